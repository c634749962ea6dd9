"""Two calibrations of the same items, brought onto one scale draw by draw.

Each calibration takes its own persons to be N(0, 1). The link is the mean and SD of the new persons on the
earlier scale at which the anchor items agree. As a function of a draw from each posterior, it carries the
uncertainty of both, and it changes neither.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from ogive.irt.models.parameters import ModelParameters
from ogive.schemas.models import LOGIT_PER_PROBIT

_NODES, _WEIGHTS = hermegauss(13)
_MAX_BLOCK_CELLS = 500_000
_MAX_NEWTON_STEPS = 30
_TOLERANCE = 2e-3  # of a Newton step in the mean; the remaining error is many times smaller
_DRAW_TOLERANCE = 10 * _TOLERANCE  # of the steps of all draws together
_MAX_STEP = 1
_FINITE_DIFFERENCE_STEP = 0.01
_NEGLIGIBLE_WEIGHT = 1e-6


class LinkDraws(NamedTuple):
    """The new persons' mean and SD on the earlier scale, and each item's drift."""

    mean: np.ndarray  # [draw]
    sd: np.ndarray  # [draw]
    # [draw, item], each against the link that the other anchors give.
    difference: np.ndarray  # in log odds, new less earlier
    log_slope_ratio: np.ndarray
    anchor_weights: np.ndarray  # [item]: its weight in the mean
    log_odds_slopes: np.ndarray  # [item]: the change in log odds per unit of ability


def rescale_to_earlier(new: ModelParameters, link: LinkDraws) -> ModelParameters:
    return new.rescale((-link.mean / link.sd)[:, None], 1 / link.sd[:, None])


def shuffle_draws(earlier: ModelParameters, draw_count: int, rng: np.random.Generator) -> ModelParameters:
    """Return `draw_count` draws in random order. Draws of two fits with one seed are correlated."""
    return earlier.select_draws(np.resize(rng.permutation(len(earlier)), draw_count))


@dataclass(frozen=True)
class CalibrationPair:
    """Two calibrations with the same items in the same order, and equally many draws."""

    new: ModelParameters
    earlier: ModelParameters
    splits: np.ndarray  # [new then earlier, item, split]: categories of equal points; 0 for none

    @classmethod
    def from_equal_categories(cls, new: ModelParameters, earlier: ModelParameters) -> CalibrationPair:
        categories = np.arange(1, new.category_counts.max())
        return cls(
            new, earlier, np.stack([np.where(categories < new.category_counts[:, None], categories, 0)] * 2)
        )

    @cached_property
    def has_same_categories(self) -> np.ndarray:
        """[item]: whether both have the same categories."""
        shared_counts = np.count_nonzero(self.splits[0], axis=1) + 1
        return (self.new.category_counts == shared_counts) & (self.earlier.category_counts == shared_counts)

    @property
    def has_comparable_slopes(self) -> np.ndarray:
        """[item]: whether its slope ratio is specific to the item."""
        return self.has_same_categories & (self.new.spec.slopes == self.earlier.spec.slopes == "free")

    @cached_property
    def log_slope_ratios(self) -> np.ndarray:
        """[draw, item], before the link."""
        new, earlier = (
            parameters.slope * (LOGIT_PER_PROBIT if parameters.spec.link == "probit" else 1)
            for parameters in (self.new, self.earlier)
        )
        return np.log(new / earlier)

    def estimate_link(self, anchors: np.ndarray) -> LinkDraws:
        """Estimate the link from the mask `anchors` of at least two items, weighted by their precision."""
        slope_weights = (
            anchors
            * np.where(self.has_same_categories, 1, _NEGLIGIBLE_WEIGHT)
            / self.log_slope_ratios.var(axis=0)
        )
        slope_weights /= slope_weights.sum()
        log_sd = self.log_slope_ratios @ slope_weights
        sd = np.exp(log_sd)

        at_means = replace(self, new=self.new.compute_mean(), earlier=self.earlier.compute_mean())
        start_mean, mean_sd = np.zeros(1), sd.mean(keepdims=True)
        for _ in range(_MAX_NEWTON_STEPS):
            start_differences = at_means.compute_differences(start_mean, mean_sd)[0]
            shifted_differences = at_means.compute_differences(start_mean + _FINITE_DIFFERENCE_STEP, mean_sd)[
                0
            ]
            log_odds_slopes = (start_differences - shifted_differences) / _FINITE_DIFFERENCE_STEP
            step = np.clip(
                start_differences[anchors].sum() / log_odds_slopes[anchors].sum(), -_MAX_STEP, _MAX_STEP
            )
            start_mean += step
            if abs(step) < _TOLERANCE:
                break

        mean = np.full(len(sd), start_mean[0])
        differences = self.compute_differences(mean, sd)
        weights = anchors * log_odds_slopes / differences.var(axis=0)
        weights /= weights @ log_odds_slopes
        for _ in range(_MAX_NEWTON_STEPS):
            steps = np.clip(differences @ weights, -_MAX_STEP, _MAX_STEP)
            mean += steps
            if steps.std() + abs(steps.mean()) < _DRAW_TOLERANCE:
                differences -= steps[:, None] * log_odds_slopes
                break
            differences = self.compute_differences(mean, sd)
        anchor_weights = weights * log_odds_slopes
        linked_log_ratios = (self.log_slope_ratios - log_sd[:, None]) / (1 - slope_weights)
        return LinkDraws(
            mean, sd, differences / (1 - anchor_weights), linked_log_ratios, anchor_weights, log_odds_slopes
        )

    def compute_differences(self, mean: np.ndarray, sd: np.ndarray) -> np.ndarray:
        """Return [draw, item]: the Mantel-Haenszel log odds ratio under matching on true ability.

        For two logistic curves of one slope, that is the difference between their intercepts.
        """
        earlier = self.earlier.rescale(mean[:, None], sd[:, None])
        block_size = _MAX_BLOCK_CELLS // (self.splits.size * len(_NODES)) + 1
        blocks = []
        for start in range(0, len(mean), block_size):
            new_cumulative, earlier_cumulative = (
                _compute_cumulative_probabilities(
                    parameters.select_draws(slice(start, start + block_size)), splits
                )
                for parameters, splits in zip((self.new, earlier), self.splits, strict=True)
            )
            numerator, denominator = (
                (success * (1 - failure) @ _WEIGHTS * (self.splits[0] > 0)).sum(axis=2)
                for success, failure in (
                    (new_cumulative, earlier_cumulative),
                    (earlier_cumulative, new_cumulative),
                )
            )
            blocks.append(np.log(np.maximum(numerator, 1e-12) / np.maximum(denominator, 1e-12)))
        return np.concatenate(blocks)


def _compute_cumulative_probabilities(parameters: ModelParameters, splits: np.ndarray) -> np.ndarray:
    """Return [draw, item, split, node]: the probability of the split's category or a higher one."""
    if splits.shape[1] == 1 and parameters.intercepts.shape[2] == 1:
        return parameters.compute_table(_NODES)[:, len(splits) :, None]  # the rows of category 1
    is_reached = np.arange(parameters.category_counts.max()) >= splits[..., None]
    return is_reached.astype(float) @ parameters.compute_probabilities(_NODES)
