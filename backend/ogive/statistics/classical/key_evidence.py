"""Bayes factors for each option of an item being the correct one, with priors from the other items.

The probability of the correct option follows one of a grid of increasing curves, and the wrong options divide
the remainder by a Dirichlet distribution. The hyperparameters of both are estimated from the other items. So
on a very hard exam, a key with a low and almost flat curve is not evidence of an error.
"""

import numpy as np
from scipy.special import expit, gammaln

from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS, iterate_row_blocks
from ogive.statistics.classical.item_analysis import REST_SCORE_LEVELS

# Counts are scaled down to this total: more would only resolve the discretisation error of the grid.
_MAX_RESPONSE_COUNT = 1000
_MIN_LOG_LIKELIHOOD_RATIO = -300  # avoids underflow
_GUESSING = np.array([0, 0.1, 0.2, 0.3])
_INTERCEPTS = np.linspace(-4.5, 4.5, 37)
_SLOPES = np.array([0.02, 0.12, 0.25, 0.4, 0.55, 0.75, 1.0, 1.3, 1.7, 2.2, 3.0])
_LOGISTIC_CURVES = expit(_INTERCEPTS[:, None, None] + _SLOPES[:, None] * REST_SCORE_LEVELS)
# [level, curve], with curves ordered by guessing, intercept and slope.
_CURVES = (
    (_LOGISTIC_CURVES + np.multiply.outer(_GUESSING, 1 - _LOGISTIC_CURVES))
    .reshape(-1, len(REST_SCORE_LEVELS))
    .T
)
_LOG_CURVES = np.vstack([np.log(_CURVES), np.log1p(-_CURVES)])  # [correct or not and level, curve]

# An exam type is one point on the grid of guessing, intercept location and scale, and median slope.
_LOCATIONS, _SCALES = (grid.ravel() for grid in np.meshgrid(np.arange(-3, 3.1, 0.5), [0.8, 1.2, 1.7]))
_MEDIAN_SLOPES = np.array([0.15, 0.3, 0.45, 0.6, 0.8, 1.05, 1.4])
_FLAT_ITEM_PROPORTION = 0.05
# At a concentration of 2, three distractors have proportions such as 50, 30 and 20%.
_CONCENTRATIONS = np.array([0.7, 1.2, 2, 3.5, 6])


def _normalise_rows(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(axis=1, keepdims=True)


# [location and scale, intercept]: Student t with 6 degrees of freedom.
_INTERCEPT_PRIOR = _normalise_rows(
    (1 + ((_INTERCEPTS - _LOCATIONS[:, None]) / _SCALES[:, None]) ** 2 / 6) ** -3.5
)
# [median slope, slope]: log-normal, mixed with a uniform distribution on the three lowest slopes.
_SLOPE_PRIOR = (1 - _FLAT_ITEM_PROPORTION) * _normalise_rows(
    np.exp(-0.5 * (np.log(_SLOPES / _MEDIAN_SLOPES[:, None]) / 0.45) ** 2) * np.gradient(_SLOPES) / _SLOPES
) + _FLAT_ITEM_PROPORTION / 3 * (np.arange(len(_SLOPES)) < 3)
_EXAM_TYPE_LOG_PRIOR = np.tile(
    -(((_LOCATIONS[:, None] - 0.5) / 1.2) ** 2 + (np.log(_MEDIAN_SLOPES / 0.8) / 0.5) ** 2).ravel() / 2,
    len(_GUESSING),
)
_CONCENTRATION_LOG_PRIOR = -((np.log(_CONCENTRATIONS / 2) / 0.6) ** 2) / 2


def compute_log_bayes_factors(
    counts: np.ndarray, is_option: np.ndarray, is_candidate: np.ndarray
) -> np.ndarray:
    """Return [item, option]: the log Bayes factor of a candidate being correct, against the key; else −∞.

    `counts` is [item, option, rest score level], with the key first. The masks are [item, option].
    """
    scales = np.minimum(1, _MAX_RESPONSE_COUNT / counts.sum(axis=(1, 2)))

    def compute_log_likelihoods(items: np.ndarray, options: np.ndarray) -> list[np.ndarray]:
        """Return [row, hyperparameter] for the curve and for the split, if `options` are correct."""
        scaled, rows = counts[items] * scales[items, None, None], np.arange(len(items))
        return [
            _compute_curve_log_likelihood(scaled[rows, options], scaled.sum(axis=1)),
            _compute_split_log_likelihood(scaled.sum(axis=2), is_option[items], options),
        ]

    # The hyperparameters are well determined by a sample of a long exam's items.
    is_sampled = np.arange(len(counts)) % -(-len(counts) // MAX_SHORT_EXAM_ITEMS) == 0
    sampled = compute_log_likelihoods(np.flatnonzero(is_sampled), np.zeros(is_sampled.sum(), int))
    log_posteriors = [
        _EXAM_TYPE_LOG_PRIOR + sampled[0].sum(axis=0),
        _CONCENTRATION_LOG_PRIOR + sampled[1].sum(axis=0),
    ]
    log_factors = np.where(is_candidate, 0, -np.inf)
    candidate_items, candidate_options = np.nonzero(is_candidate)
    for block in iterate_row_blocks(len(candidate_items), _CURVES.shape[1]):
        items, options = candidate_items[block], candidate_options[block]
        for log_posterior, under_key, under_candidate in zip(
            log_posteriors,
            compute_log_likelihoods(items, np.zeros_like(options)),
            compute_log_likelihoods(items, options),
            strict=True,
        ):
            # The item's own term is left out, so that no count is used twice.
            log_weights = log_posterior - is_sampled[items, None] * under_key
            log_factors[items, options] += _sum_exponentials(log_weights + under_candidate)
            log_factors[items, options] -= _sum_exponentials(log_weights + under_key)
    return log_factors


def _exponentiate_rows(log_values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's maximum [row, 1], and the exponential of the row less that maximum."""
    row_max = log_values.max(axis=1, keepdims=True)
    return row_max, np.exp(np.maximum(log_values - row_max, _MIN_LOG_LIKELIHOOD_RATIO))


def _sum_exponentials(log_values: np.ndarray) -> np.ndarray:
    """Return log Σ exp over each row, several times faster than SciPy's `logsumexp`."""
    row_max, values = _exponentiate_rows(log_values)
    return row_max[:, 0] + np.log(values.sum(axis=1))


def _compute_curve_log_likelihood(correct_counts: np.ndarray, response_counts: np.ndarray) -> np.ndarray:
    """Return [row, exam type]: the log marginal likelihood of `correct_counts` [row, level]."""
    counts = np.hstack([correct_counts, response_counts - correct_counts])
    row_max, likelihood = _exponentiate_rows(counts @ _LOG_CURVES)
    by_median_slope = likelihood.reshape(-1, len(_SLOPES)) @ _SLOPE_PRIOR.T
    by_exam_type = _INTERCEPT_PRIOR @ by_median_slope.reshape(-1, len(_INTERCEPTS), len(_MEDIAN_SLOPES))
    return row_max + np.log(by_exam_type).reshape(len(counts), -1)


def _compute_split_log_likelihood(
    option_counts: np.ndarray, is_option: np.ndarray, correct_options: np.ndarray
) -> np.ndarray:
    """Return [row, concentration]: the Dirichlet-multinomial log-likelihood of each row's wrong options."""
    wrong_counts = option_counts * (np.arange(option_counts.shape[1]) != correct_options[:, None])
    distractor_counts = is_option.sum(axis=1, keepdims=True) - 1
    concentration = _CONCENTRATIONS * np.minimum(1, 4 / distractor_counts)
    option_terms = gammaln(wrong_counts.T[..., None] + concentration) - gammaln(concentration)
    total_concentration = distractor_counts * concentration
    normaliser = gammaln(wrong_counts.sum(axis=1, keepdims=True) + total_concentration)
    return option_terms.sum(axis=0) - normaliser + gammaln(total_concentration)
