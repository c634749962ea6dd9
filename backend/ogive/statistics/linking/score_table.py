"""From a raw score to an ability (Thissen and others 1995), and to the score on another form."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.interpolate import make_interp_spline
from scipy.special import entr, ndtri

from ogive.irt.models.parameters import ModelParameters, get_thinning_indices
from ogive.irt.quadrature.abilities import INTERVAL_LEVELS, summarize_posteriors
from ogive.irt.quadrature.grid import build_scoring_grid
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS, iterate_row_blocks
from ogive.statistics.fit.summed_score import convolve_items

_MAX_ABILITY = 7
_MAX_SPACING = 0.2
_OPERATION_BUDGET = 1e9
_MIN_PROBABILITY = 1e-30  # `convolve_items` drops far smaller ones
_SCORE_UNITS = np.array(
    [1e6, 1e5, 1e4, 1000, 100, 50, 25, 10, 5, 3, 2, 1, *(1 / np.array([2, 3, 4, 5, 6, 10, 12, 20, 100]))]
)
_MAX_ROWS = 500  # unless the items have more categories than this
_MAX_LONG_FORM_ROWS, _MIN_PROPORTION = 1_000, 1e-7
_MIN_TABLE_DRAWS, _MAX_TABLE_DRAWS = 50, 500
_CURVE_DRAW_COUNT, _CURVE_ABILITIES = 100, np.linspace(-_MAX_ABILITY, _MAX_ABILITY, 71)
_NODES_PER_ROOT_ITEM = 15  # across the range of abilities, whose posterior SD falls with that root


class ScoreTable(NamedTuple):
    raw_scores: np.ndarray  # [row]
    abilities: np.ndarray  # [(mean, SD, lower, upper), row]
    equivalents: np.ndarray  # [row]: the raw scores on the other form


@dataclass(frozen=True)
class ScoredForm:
    """A form's item parameters, with the scores of its categories."""

    parameters: ModelParameters
    category_scores: np.ndarray  # [item, category]: what each adds to the raw score

    @cached_property
    def score_moments(self) -> np.ndarray:
        """The raw score's mean and variance by [draw, moment, ability], at `_CURVE_ABILITIES`."""
        moments = []
        for draw in get_thinning_indices(len(self.parameters), _CURVE_DRAW_COUNT):
            parameters, sums = (
                self.parameters.select_draws(slice(draw, draw + 1)),
                np.zeros((2, len(_CURVE_ABILITIES))),
            )
            for items in iterate_row_blocks(len(self.category_scores), len(_CURVE_ABILITIES)):
                probabilities = parameters.select_items(items).compute_probabilities(_CURVE_ABILITIES)[0]
                scores = self.category_scores[items, : probabilities.shape[1]]
                mean, square = np.moveaxis(np.stack([scores, scores**2], axis=1) @ probabilities, 1, 0)
                sums += mean.sum(axis=0), (square - mean**2).sum(axis=0)
            moments.append(sums)
        return np.array(moments)

    def compute_expected_scores(self) -> np.ndarray:
        """Return the expected raw scores on a fixed grid, extended by the minimum and the maximum."""
        expected = self.score_moments[:, 0].mean(axis=0)
        return np.r_[self.category_scores[:, 0].sum(), expected, self.category_scores[:, -1].sum()]

    def choose_score_unit(self) -> float:
        """Return the largest unit that best divides the category scores, within the limit on rows."""
        max_row_count = max(_MAX_ROWS, 2 * (self.parameters.category_counts - 1).sum())
        units = _SCORE_UNITS[self.category_scores[:, -1].sum() / _SCORE_UNITS <= max_row_count]
        errors = [
            abs(self.category_scores - unit * np.rint(self.category_scores / unit)).max() for unit in units
        ]
        return units[np.argmin(np.round(errors, 2))]


def compute_score_table(form: ScoredForm, other_form: ScoredForm) -> ScoreTable:
    """Tabulate the raw scores of `form`. Both forms are on one scale, whose N(0, 1) is the prior."""
    is_long = len(form.category_scores) > MAX_SHORT_EXAM_ITEMS
    scores, abilities = _approximate_abilities(form) if is_long else _convolve_abilities(form)
    equivalents = np.interp(scores, form.compute_expected_scores(), other_form.compute_expected_scores())
    return ScoreTable(scores, abilities, equivalents)


def _approximate_abilities(form: ScoredForm) -> tuple[np.ndarray, np.ndarray]:
    """Return evenly spaced raw scores and their abilities.

    The score given ability is taken as a scaled binomial with the same mean and variance. That is normal in
    the middle, and Poisson near the lowest and the highest score.
    """
    unit = form.choose_score_unit()
    min_score, max_score = np.rint(form.category_scores[:, [0, -1]].sum(axis=0) / unit)
    step = np.ceil((max_score - min_score) / _MAX_LONG_FORM_ROWS)
    scores = unit * np.r_[np.arange(min_score, max_score, step), max_score]
    nodes = np.linspace(
        -_MAX_ABILITY, _MAX_ABILITY, round(_NODES_PER_ROOT_ITEM * len(form.category_scores) ** 0.5)
    )
    powers, moments = nodes[:, None] ** np.arange(3), np.zeros((len(scores), 2))
    low, score_range = unit * min_score, unit * (max_score - min_score)
    observed = (scores - low) / score_range
    # [row, term]: its product with the terms of a node is the saddlepoint approximation's logarithm.
    row_terms = np.column_stack(
        [observed, 1 - observed, entr(observed) + entr(1 - observed), np.ones(len(scores))]
    )
    for expected, variance in make_interp_spline(_CURVE_ABILITIES, form.score_moments, axis=2)(nodes):
        proportion = np.clip((expected - low) / score_range, _MIN_PROPORTION, 1 - _MIN_PROPORTION)
        trial_count = (
            proportion * (1 - proportion) / np.maximum(variance / score_range**2, _MIN_PROPORTION**2)
        )
        node_terms = trial_count * [np.log(proportion), np.log1p(-proportion), np.ones(len(nodes))]
        log_posterior = row_terms @ np.vstack([node_terms, (np.log(trial_count) - nodes**2) / 2])
        log_posterior -= log_posterior.max(axis=1, keepdims=True)
        sums = np.exp(np.maximum(log_posterior, np.log(_MIN_PROBABILITY))) @ powers
        moments += sums[:, 1:] / sums[:, :1] / len(form.score_moments)
    mean, sd = moments[:, 0], np.sqrt(np.maximum(moments[:, 1] - moments[:, 0] ** 2, 0))
    # Far below the expected score at any ability, the approximation could reverse the order of the scores.
    mean = np.minimum.accumulate(mean[::-1])[::-1]
    return scores, np.stack([mean, sd, *(mean + ndtri(level) * sd for level in INTERVAL_LEVELS)])


def _convolve_abilities(form: ScoredForm) -> tuple[np.ndarray, np.ndarray]:
    """Return the raw scores that are possible under every draw, and their abilities."""
    unit, parameters = form.choose_score_unit(), reset_ability_prior(form.parameters)
    nodes = build_scoring_grid(parameters, None, max_spacing=_MAX_SPACING)
    unit_scores = np.rint(form.category_scores / unit).astype(np.int64)
    max_unit_scores = unit_scores[:, -1].copy()
    category_indicators = (unit_scores[..., None] == np.arange(max_unit_scores.max() + 1)).astype(float)
    affordable_count = _OPERATION_BUDGET / len(nodes) / max_unit_scores.sum() ** 2
    thinned = parameters.thin(int(np.clip(affordable_count, _MIN_TABLE_DRAWS, _MAX_TABLE_DRAWS)))

    prior = np.zeros((len(nodes), max_unit_scores.sum() + 1))
    prior[:, 0] = np.exp(-(nodes**2) / 2)
    posterior, is_possible = np.zeros(prior.shape), np.ones(prior.shape[1], bool)
    for draw in range(len(thinned)):
        probabilities = (
            thinned.select_draws(np.array([draw])).compute_probabilities(nodes)[0].swapaxes(1, 2)
            @ category_indicators
        )
        joint = convolve_items(
            prior,
            np.ascontiguousarray(probabilities.swapaxes(0, 1)),
            max_unit_scores,
            0,
            len(max_unit_scores),
        )
        marginal = joint.sum(axis=0)
        is_possible &= marginal > _MIN_PROBABILITY
        posterior += joint / np.maximum(marginal, _MIN_PROBABILITY)

    scores = unit * np.flatnonzero(is_possible)
    abilities = summarize_posteriors((posterior[:, is_possible].T / len(thinned)).astype(np.float32), nodes)
    return scores, abilities


def reset_ability_prior(parameters: ModelParameters) -> ModelParameters:
    """Set the latent distribution to the scale's N(0, 1), so that no ability depends on other persons."""
    return parameters.replace(
        **{name: np.full((len(parameters), 1), value) for name, value in parameters.latent.defaults.items()}
    )
