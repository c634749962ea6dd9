"""How one group's abilities compare with another's, in a sentence."""

from ogive.schemas.fit import Estimate


def describe_ability_gap(group_label: str, other_label: str, mean: Estimate, sd: Estimate) -> str:
    """Describe a group's `mean` and `sd`, given on the scale on which the other group is N(0, 1)."""
    if mean.lower < 0 < mean.upper:
        interval = f"95% interval {mean.lower:z.2f} to {mean.upper:z.2f}".replace("-", "−")
        mean_sentence = (
            f"The average ability of {group_label} cannot be told from that of {other_label} "
            f"(difference: {interval})."
        )
    else:
        # The bounds are distances in the stated direction, like the estimate.
        lower, upper = sorted([abs(mean.lower), abs(mean.upper)])
        interval = f"95% interval {lower:.2f} to {upper:.2f}"
        direction = "above" if mean.median > 0 else "below"
        mean_sentence = (
            f"The average ability of {group_label} is {abs(mean.median):.2f} standard deviations {direction} "
            f"that of {other_label} ({interval})."
        )
    if sd.lower < 1 < sd.upper:
        return mean_sentence
    comparative = "more" if sd.median > 1 else "less"
    return f"{mean_sentence} Its abilities are {abs(sd.median - 1):.0%} {comparative} spread out."
