"""Drift detection among shared items, and the link that is estimated from the stable ones."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS
from ogive.statistics.linking.anchoring import CalibrationPair, LinkDraws
from ogive.statistics.multiplicity import SIGNIFICANCE_LEVEL

MIN_ANCHORS = 4
MIN_ANCHOR_RESPONSES = 10  # in each exam
# An item has drifted when it has changed by this much, and the 99% interval of the change excludes zero.
_MIN_DRIFT = 0.3  # in log odds
MIN_SLOPE_RATIO = 1.5
_CRITICAL_Z = 2.576
_MAX_ROUNDS = 10
# The SD of the difference from an earlier item, in log odds, for the same item and for an unrelated one.
_STABLE_SD, _UNRELATED_SD = 0.2, 1.2
_PRIOR_DRIFT_PROBABILITY = 0.2
# The likelihood ratio above which items count as unrelated, without and with prior suspicion.
_UNRELATED_ODDS, _SUSPECTED_ODDS = 20, 3


class AnchoredLink(NamedTuple):
    link: LinkDraws
    anchors: np.ndarray  # [item]
    drift_sd: float  # the SD of the anchors' true drifts, in log odds

    def are_items_unrelated(self, is_suspected: bool) -> bool:
        """Return True if half of the items drifted, or the likelihood favours unrelated items.

        The likelihood ratio also works where the sample is too small to flag single items.
        """
        drift, posterior_sd = self.link.difference.mean(axis=0), self.link.difference.std(axis=0)
        sds = np.hypot(posterior_sd, [[_STABLE_SD], [_UNRELATED_SD]])
        stable_log_density, unrelated_log_density = -((drift / sds) ** 2) / 2 - np.log(sds)
        mixture_log_density = np.logaddexp(
            stable_log_density + np.log(1 - _PRIOR_DRIFT_PROBABILITY),
            unrelated_log_density + np.log(_PRIOR_DRIFT_PROBABILITY),
        )
        min_odds = _SUSPECTED_ODDS if is_suspected else _UNRELATED_ODDS
        return bool(
            self.anchors.mean() <= 0.5
            or (unrelated_log_density - mixture_log_density).sum() > np.log(min_odds)
        )


def estimate_anchored_link(calibrations: CalibrationPair, rng: np.random.Generator) -> AnchoredLink:
    """Link on the items without drift. The link is invalid if fewer than `MIN_ANCHORS` remain."""
    link = calibrations.estimate_link(np.ones(len(calibrations.has_same_categories), bool))
    anchors = _find_consensus_anchors(link)
    tried_anchor_sets: set[bytes] = set()
    while anchors.sum() >= 2:
        link = calibrations.estimate_link(anchors)
        tried_anchor_sets.add(anchors.tobytes())
        is_stable = ~_detect_drift(link, calibrations)
        if is_stable.tobytes() in tried_anchor_sets or len(tried_anchor_sets) == _MAX_ROUNDS:
            break
        anchors = is_stable
    if anchors.sum() < MIN_ANCHORS:
        return AnchoredLink(link, anchors, 0)
    # Other anchors would have given another link. With many persons that is most of the error.
    drift_sd = _estimate_drift_sd(link, anchors)
    selection_sd = drift_sd * np.linalg.norm(link.anchor_weights / link.log_odds_slopes)
    return AnchoredLink(link._replace(mean=rng.normal(link.mean, selection_sd)), anchors, drift_sd)


def _get_critical_z(link: LinkDraws) -> float:
    """Return the z of a drift. Among very many shared items it has Bonferroni's correction."""
    item_count = len(link.anchor_weights)
    return (
        _CRITICAL_Z
        if item_count <= MAX_SHORT_EXAM_ITEMS
        else float(-ndtri(SIGNIFICANCE_LEVEL / 2 / item_count))
    )


def _find_consensus_anchors(link: LinkDraws) -> np.ndarray:
    """Return a mask of the items that agree with the single-item link that fits the most items.

    Starting from the mean of all would let several items that drifted alike mask one another.
    """
    residuals = link.difference * (1 - link.anchor_weights)
    mean_residuals, tolerance = (
        residuals.mean(axis=0),
        np.maximum(_get_critical_z(link) * link.difference.std(axis=0), _MIN_DRIFT),
    )
    # Of many items, a sample is enough to propose links.
    proposals = (mean_residuals / link.log_odds_slopes)[:: -(-len(tolerance) // MAX_SHORT_EXAM_ITEMS)]
    distances = abs(mean_residuals - proposals[:, None] * link.log_odds_slopes) / tolerance
    return distances[np.minimum(distances**2, 1).sum(axis=1).argmin()] < 1


def _detect_drift(link: LinkDraws, calibrations: CalibrationPair) -> np.ndarray:
    def exceeds_threshold(draws: np.ndarray, threshold: float) -> np.ndarray:
        return abs(draws.mean(axis=0)) > np.maximum(_get_critical_z(link) * draws.std(axis=0), threshold)

    has_slope_drift = exceeds_threshold(link.log_slope_ratio, np.log(MIN_SLOPE_RATIO))
    return exceeds_threshold(link.difference, _MIN_DRIFT) | (
        has_slope_drift & calibrations.has_comparable_slopes
    )


def _estimate_drift_sd(link: LinkDraws, anchors: np.ndarray) -> float:
    """Return the SD of the anchors' drifts beyond their posterior variance, by the method of moments."""
    draws, weight_complements = link.difference[:, anchors], 1 - link.anchor_weights[anchors]
    precision = 1 / draws.var(axis=0)
    excess = (weight_complements * (precision * draws.mean(axis=0) ** 2 - 1)).sum()
    return float(np.sqrt(max(excess, 0) / precision.sum()))
