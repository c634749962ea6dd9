"""The responses of one exam in the form that the engine fits."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ogive.irt.kernels.patterns import Patterns, pack_responses

_PSEUDO_COUNT = 0.7


class StepStatistics(NamedTuple):
    """Arrays by [item, step]."""

    proportions: np.ndarray  # of the responses that reach the step
    precisions: np.ndarray  # of the logit of that proportion


@dataclass(frozen=True)
class ResponseData:
    scores: np.ndarray  # int8 [person, item]; negative for missing
    category_counts: np.ndarray  # [item]
    option_counts: list[int | None] | None = None  # per item: 0 for a free response, None where unknown
    groups: np.ndarray | None = None  # [person]; group 0 defines the scale
    min_group_count: int = 1  # for persons who come from only some of a fit's groups
    custom_category_scores: np.ndarray | None = None  # see `category_scores`; None for 0, 1, 2, …

    @cached_property
    def group_count(self) -> int:
        return max(self.min_group_count, 1 if self.groups is None else int(self.groups.max()) + 1)

    @cached_property
    def _packed(self) -> tuple[Patterns, np.ndarray]:
        return pack_responses(self.scores, self.category_counts, self.groups, self.group_count)

    @property
    def patterns(self) -> Patterns:
        return self._packed[0]

    @property
    def pattern_indices(self) -> np.ndarray:
        """[person]; −1 for a person without responses."""
        return self._packed[1]

    def expand_to_persons(self, values: np.ndarray, fill_value: float) -> np.ndarray:
        """Map [..., pattern] to [..., person], with `fill_value` for persons without responses."""
        fill = np.full((*values.shape[:-1], 1), fill_value, values.dtype)
        return np.concatenate([values, fill], axis=-1)[..., self.pattern_indices]

    @cached_property
    def frequencies(self) -> np.ndarray:
        """The number of responses by [item, category]."""
        categories = range(self.category_counts.max())
        return np.stack(
            [np.count_nonzero(self.scores == category, axis=0) for category in categories], axis=1
        )

    @cached_property
    def smoothed_frequencies(self) -> np.ndarray:
        """[item, category]; positive for every category that the item has."""
        exists = np.arange(self.frequencies.shape[1]) < self.category_counts[:, None]
        return (self.frequencies + _PSEUDO_COUNT) * exists

    @cached_property
    def step_statistics(self) -> StepStatistics:
        cumulative = self.smoothed_frequencies[:, ::-1].cumsum(axis=1)[:, ::-1]
        proportions = cumulative[:, 1:] / cumulative[:, :1]
        return StepStatistics(proportions, cumulative[:, :1] * proportions * (1 - proportions))

    @cached_property
    def max_responses_per_person(self) -> int:
        return int(np.count_nonzero(self.scores >= 0, axis=1).max())

    @property
    def has_polytomous_items(self) -> bool:
        return bool((self.category_counts > 2).any())

    @property
    def category_scores(self) -> np.ndarray:
        """What each [item, category] adds to a raw score, with the maximum repeated past the last."""
        if self.custom_category_scores is not None:
            return self.custom_category_scores
        return np.minimum(np.arange(self.category_counts.max()), self.category_counts[:, None] - 1)
