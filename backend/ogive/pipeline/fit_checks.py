"""The `FitCheck` document of one fit, from its posterior predictive statistics."""

from dataclasses import dataclass
from math import comb

import numpy as np

from ogive.data.records import FitRecord
from ogive.irt.models.parameters import ModelParameters
from ogive.pipeline.posterior import average_draws
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS
from ogive.schemas.quality import (
    ChiSquare,
    Dimensionality,
    FitCheck,
    Histogram,
    ItemFit,
    ItemPair,
    Replicated,
    ScoreCheck,
    ScoreDistribution,
)
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS
from ogive.statistics.dependence import PairStatistics
from ogive.statistics.fit.evaluator import FitStatisticEvaluator, ObservedResponses, compute_long_exam_s_x2
from ogive.statistics.fit.item_fit import ItemFitStatistics
from ogive.statistics.fit.long_exam import DRAW_COUNT, run_long_exam_check
from ogive.statistics.fit.predictive_checks import (
    PredictiveCheck,
    ResidualComponent,
    compute_histogram_p_value,
    run_predictive_check,
)
from ogive.statistics.fit.replicates import INTERVAL_QUANTILES, ReplicateComparison
from ogive.statistics.fit.summed_score import ChiSquareTest
from ogive.statistics.numerics import round_to_list
from ogive.statistics.pairs import ItemPairs
from ogive.statistics.scores import ScoreBins

_MIN_LISTED_PAIRS, _MAX_LISTED_PAIRS = 10, 500
_DEPENDENT_PAIR_PRIORITY = 1e6  # above any z, so that dependent pairs sort first
# Lower bound, upper bound and bin width.
_PERSON_FIT_BINS = -5, 4, 0.25
_ABILITY_BINS = -5, 5, 0.25
_PARETO_K_BINS = 0, 1.2, 0.05


@dataclass(frozen=True)
class FitCheckResult:
    check: FitCheck
    person_fit: np.ndarray  # [person who answered any item]: lz*
    is_unusual: np.ndarray  # [person who answered any item]
    ability_sds: np.ndarray  # [person who answered any item]: as in `PredictiveCheck`


def check_fit(
    responses: ObservedResponses,
    record: FitRecord,
    screened_pairs: ItemPairs,
    seed: int,
    thorough: bool = True,
    threads: int = 1,
) -> FitCheckResult:
    """Run the posterior predictive checks of `record`.

    On a long exam, Q3 is computed for `screened_pairs` only. On a short one, `thorough` uses more replicates,
    as findings need.
    """
    item_names = [item.name for item in record.fit.items]
    is_long_exam = len(item_names) > MAX_SHORT_EXAM_ITEMS
    ability_means, ability_sds = (
        record.abilities.mean[responses.person_indices],
        record.abilities.sd[responses.person_indices],
    )
    rng, parameter_counts = np.random.default_rng(seed), _count_item_parameters(record.fit)
    posterior_mean = average_draws(record.fit.model, record.draws)
    if is_long_exam:
        draws = ModelParameters.from_draws(record.fit.model, record.draws, DRAW_COUNT)
        statistics = run_long_exam_check(
            responses, posterior_mean, draws, (ability_means, ability_sds), screened_pairs, rng
        )
        s_x2_tests = compute_long_exam_s_x2(responses, posterior_mean, parameter_counts)
    else:
        posterior = ModelParameters.from_draws(record.fit.model, record.draws)
        evaluator = FitStatisticEvaluator(posterior_mean, responses, ability_means)
        statistics = run_predictive_check(
            evaluator, posterior, ability_means, ability_sds, rng, thorough, threads
        )
        s_x2_tests = evaluator.compute_s_x2(parameter_counts)
    pareto_k = np.nan_to_num(record.pointwise.pareto_k[responses.person_indices], posinf=2)
    replicate_count, sample_size = statistics.replicated_raw_scores.shape
    check = FitCheck(
        model=record.fit.model,
        replicates=replicate_count,
        replicated_persons=sample_size,
        items=_build_item_fits(item_names, statistics.items, s_x2_tests, responses.has_variance),
        pairs=_build_worst_pairs(item_names, statistics.pairs),
        q3=None if is_long_exam else _build_lower_triangle(statistics.pairs.q3, len(item_names)),
        dimensionality=_build_dimensionality(statistics.component) if statistics.component else None,
        scores=_build_score_check(statistics, responses.is_complete),
        person_fit=_build_histogram(statistics.person_fit, *_PERSON_FIT_BINS),
        abilities=_build_histogram(ability_means, *_ABILITY_BINS),
        pareto_k=_build_histogram(pareto_k, *_PARETO_K_BINS),
    )
    return FitCheckResult(check, statistics.person_fit, statistics.is_unusual, statistics.ability_sds)


def _count_item_parameters(fit: Fit) -> np.ndarray:
    """Return the number of estimated parameters of each item. A common slope belongs to no item."""
    spec = MODELS[fit.model]
    names = [name for name in spec.item_parameter_names if name != "slope" or spec.slopes == "free"]
    return np.array(
        [
            sum(getattr(item, name) is not None for name in names) + len(item.intercepts or [0])
            for item in fit.items
        ]
    )


def _build_item_fits(
    item_names: list[str],
    statistics: ItemFitStatistics,
    s_x2_tests: list[ChiSquareTest | None],
    has_variance: np.ndarray,
) -> list[ItemFit]:
    return [
        ItemFit(
            name=name,
            s_x2=ChiSquare(**test._asdict()) if test and has_variance[index] else None,
            band_x2=_build_replicated(statistics.band_x2[index]),
            rmsd=rmsd,
            infit=_build_replicated(statistics.infit[index]),
            outfit=_build_replicated(statistics.outfit[index]),
            misfit=bool(statistics.is_misfit[index]),
        )
        for index, (name, test, rmsd) in enumerate(
            zip(item_names, s_x2_tests, round_to_list(statistics.rmsd), strict=True)
        )
    ]


def _build_replicated(comparison: ReplicateComparison | None) -> Replicated | None:
    return Replicated(**comparison._asdict()) if comparison else None


def _build_worst_pairs(item_names: list[str], statistics: PairStatistics) -> list[ItemPair]:
    tested, is_dependent = np.flatnonzero(np.isfinite(statistics.z)), statistics.is_dependent
    priority = (statistics.z + _DEPENDENT_PAIR_PRIORITY * is_dependent)[tested]
    worst = np.argsort(-priority)[: np.clip(is_dependent.sum(), _MIN_LISTED_PAIRS, _MAX_LISTED_PAIRS)]
    return [
        ItemPair(
            first=item_names[statistics.pairs.earlier[index]],
            second=item_names[statistics.pairs.later[index]],
            persons=int(statistics.person_counts[index]),
            q3=round(statistics.q3[index], 4),
            expected=round(statistics.expected_q3[index], 4),
            z=round(statistics.z[index], 2),
            dependent=bool(is_dependent[index]),
        )
        for index in tested[worst]
    ]


def _build_lower_triangle(values: np.ndarray, item_count: int) -> list[list[float | None]]:
    """Split `values` [pair], in the order of `ItemPairs.list_all`, into one row per item."""
    rounded = round_to_list(values, 3)
    return [rounded[comb(row, 2) : comb(row + 1, 2)] for row in range(item_count)]


def _build_dimensionality(component: ResidualComponent) -> Dimensionality:
    return Dimensionality(
        eigenvalue=Replicated(**component.eigenvalue._asdict()),
        loadings=np.round(component.loadings, 3).tolist(),
        second_dimension=component.is_second_dimension,
    )


def _build_score_check(statistics: PredictiveCheck, is_complete: bool) -> ScoreCheck:
    bins = ScoreBins(statistics.max_raw_scores, is_complete)
    observed = ScoreDistribution(
        unit="marks" if bins.is_complete else "percent",
        edges=bins.edges.tolist(),
        counts=bins.count_scores(statistics.raw_scores[None])[0].tolist(),
    )
    replicated_counts = bins.count_scores(statistics.replicated_raw_scores)
    lower, upper = np.round(np.quantile(replicated_counts, INTERVAL_QUANTILES, axis=0), 2).tolist()
    return ScoreCheck(
        **observed.model_dump(),
        expected=np.round(replicated_counts.mean(axis=0), 2).tolist(),
        lower=lower,
        upper=upper,
        p_value=round(compute_histogram_p_value(np.array(observed.counts), replicated_counts), 5),
    )


def _build_histogram(values: np.ndarray, low: float, high: float, width: float) -> Histogram:
    """Count the finite `values` in bins of `width`. The outer bins include values beyond the range."""
    bin_count = round((high - low) / width)
    bin_indices = np.clip((values[np.isfinite(values)] - low) / width, 0, bin_count - 1).astype(int)
    edges = np.round(low + width * np.arange(bin_count + 1), 6)
    return Histogram(edges=edges.tolist(), counts=np.bincount(bin_indices, minlength=bin_count).tolist())
