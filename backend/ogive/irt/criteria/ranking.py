"""Ranking of fits by LPML, and the choice of the recommended one."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from ogive.irt.tuning import CRITERIA

type Exclusion = Literal["not_converged", "unreliable_pareto_k"]
type Inconclusive = Literal["too_few_persons", "no_trusted_fit", "simpler_fit_unreliable"]


class Candidate(NamedTuple):
    lpml: float
    pointwise_lpml: np.ndarray  # [person]; 0 for a person without responses
    dic: float
    high_pareto_k_count: int
    converged: bool
    is_polytomous: bool  # criteria compare only between fits that agree on this
    parameter_count: int
    tie_break: tuple[int, ...]  # among fits of equal size the lowest wins, so the seed does not decide
    # Where responses are left out:
    item_lpml: np.ndarray = np.zeros(0)
    response_count: int = 0

    @property
    def unit_count(self) -> int:
        """The number of persons or responses that are left out."""
        return self.response_count or int(np.count_nonzero(self.pointwise_lpml))

    @property
    def lpml_terms(self) -> np.ndarray:
        """The terms of LPML over which the standard error of a difference is taken."""
        return self.item_lpml if self.response_count else self.pointwise_lpml


class Difference(NamedTuple):
    """A fit's LPML minus that of the best trusted fit of the same responses, or of the best if none is."""

    value: float
    standard_error: float

    def is_within(self, standard_errors: int) -> bool:
        return -self.value <= max(standard_errors * self.standard_error, CRITERIA.negligible_lpml_difference)


class Choice[Key](NamedTuple):
    recommended: Key
    best: Key  # by LPML
    best_by_dic: Key
    too_close: list[Key]
    compared: list[Key]


class Ranking[Key](NamedTuple):
    person_count: int
    differences: dict[Key, Difference]
    exclusions: dict[Key, Exclusion]
    outcome: Choice[Key] | Inconclusive


def has_unreliable_pareto_k(high_pareto_k_count: int, unit_count: int) -> bool:
    """Return True if too many of `unit_count` persons or responses have Pareto k above the threshold."""
    return bool(high_pareto_k_count > CRITERIA.max_high_pareto_k_proportion * unit_count)


def rank_fits[Key](fits: Mapping[Key, Candidate]) -> Ranking[Key]:
    exclusions = {key: reason for key, fit in fits.items() if (reason := _get_exclusion(fit))}
    trusted = [key for key in fits if key not in exclusions]
    differences = {}
    for key, fit in fits.items():
        peers = [name for name, other in fits.items() if other.is_polytomous == fit.is_polytomous]
        reference = fits[max(peers, key=lambda name: (name in trusted, fits[name].lpml))].lpml_terms
        pointwise = (fit.lpml_terms - reference)[reference != 0]
        differences[key] = Difference(float(pointwise.sum()), float(len(pointwise) ** 0.5 * pointwise.std()))

    person_count = max((int(np.count_nonzero(fit.pointwise_lpml)) for fit in fits.values()), default=0)
    has_few_responses = all(fit.response_count < CRITERIA.min_responses_to_compare for fit in fits.values())
    if fits and person_count < CRITERIA.min_persons_to_compare and has_few_responses:
        return Ranking(person_count, differences, exclusions, "too_few_persons")
    outcome = _choose_fit(fits, trusted, differences) if trusted else "no_trusted_fit"
    return Ranking(person_count, differences, exclusions, outcome)


def _get_exclusion(fit: Candidate) -> Exclusion | None:
    if not fit.converged:
        return "not_converged"
    return "unreliable_pareto_k" if has_unreliable_pareto_k(fit.high_pareto_k_count, fit.unit_count) else None


def _choose_fit[Key](
    fits: Mapping[Key, Candidate], trusted: list[Key], differences: Mapping[Key, Difference]
) -> Choice[Key] | Inconclusive:
    """Choose the simplest trusted fit within one standard error of the best."""
    is_polytomous = any(fits[key].is_polytomous for key in trusted)
    compared = [key for key in trusted if fits[key].is_polytomous == is_polytomous]
    best = max(compared, key=lambda key: fits[key].lpml)
    adequate = [key for key in compared if differences[key].is_within(1)]
    recommended = min(adequate, key=lambda key: (fits[key].parameter_count, fits[key].tie_break))
    # A fit must not win by default over a much simpler one whose LPML, though unreliable, is as good.
    if any(
        fit.converged
        and fit.is_polytomous == is_polytomous
        and fit.parameter_count + 1 < fits[recommended].parameter_count
        and differences[key].is_within(1)
        for key, fit in fits.items()
    ):
        return "simpler_fit_unreliable"
    too_close = [key for key in compared if key != best and differences[key].is_within(2)]
    return Choice(recommended, best, min(compared, key=lambda key: fits[key].dic), too_close, compared)
