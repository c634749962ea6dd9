"""The minimum sample sizes for comparing two groups. Each applies to both groups."""

MIN_PERSONS_FOR_ABILITY = 10
MIN_PERSONS_FOR_ITEMS = 50
MIN_RESPONSES_PER_ITEM = 20
