"""The notes that say what could not be compared for a group, and why."""

from ogive.statistics.dif.sample_sizes import (
    MIN_PERSONS_FOR_ABILITY,
    MIN_PERSONS_FOR_ITEMS,
    MIN_RESPONSES_PER_ITEM,
)

TOO_SMALL_FOR_ABILITY = f"Too small to judge, which takes at least {MIN_PERSONS_FOR_ABILITY} students."
TOO_SMALL_FOR_ITEMS = (
    f"Too small to judge single questions, which takes at least {MIN_PERSONS_FOR_ITEMS} students."
)
REFERENCE_TOO_SMALL_FOR_ITEMS = "The reference group is too small for a comparison on single questions."
REFERENCE_TOO_SMALL_FOR_ABILITY = (
    f"Not compared, since the reference group has fewer than {MIN_PERSONS_FOR_ABILITY} students. "
    "Choose a larger one."
)
ALL_MIN_SCORES = (
    "Every student has the lowest possible score, so neither ability nor questions can be judged."
)
ALL_MAX_SCORES = "Every student has full marks, so neither ability nor questions can be judged."
EXTREME_REFERENCE = (
    "Not compared, since every student in the reference group has the lowest possible score, or every one "
    "has full marks."
)
NO_OVERLAP = (
    "No question could be judged. That takes students who have the same score as some in the reference "
    "group, but not the same answers."
)
NO_GROUP = "Students whose group is not given are not compared on single questions."
NO_ANCHORS = (
    f"Too few fair questions have {MIN_RESPONSES_PER_ITEM} answers both here and in the reference group "
    "for the model to compare single questions."
)
NOT_CONVERGED = "A fit did not converge, so some of the model's estimates are withheld. Allow more draws."
