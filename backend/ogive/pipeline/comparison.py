"""The comparison of an analysis's fits."""

from collections.abc import Sequence

from ogive.data.records import FitRecord
from ogive.findings.comparison import describe_ranking
from ogive.irt.criteria.ranking import Candidate, Choice, rank_fits
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.result import Comparison


def compare_fits(records: Sequence[FitRecord]) -> tuple[list[Fit], ModelName | None, Comparison]:
    """Return the fits with their LPML differences, the recommended model and the comparison in words."""
    ranking = rank_fits({record.fit.model: _build_candidate(record) for record in records})
    fits = {}
    for fit in (record.fit for record in records):
        difference = ranking.differences[fit.model]
        update = {"lpml_diff": difference.value, "lpml_diff_se": difference.standard_error}
        fits[fit.model] = fit.model_copy(update={"criteria": fit.criteria.model_copy(update=update)})
    choice = ranking.outcome if isinstance(ranking.outcome, Choice) else None
    recommendation, notes = describe_ranking(ranking, fits)
    comparison = Comparison(
        recommendation=recommendation,
        best=choice.best if choice else None,
        too_close=choice.too_close if choice else [],
        notes=notes,
    )
    return list(fits.values()), choice.recommended if choice else None, comparison


def _build_candidate(record: FitRecord) -> Candidate:
    fit = record.fit
    return Candidate(
        lpml=fit.criteria.lpml,
        pointwise_lpml=record.pointwise.lpml,
        dic=fit.criteria.dic,
        high_pareto_k_count=fit.criteria.high_pareto_k,
        converged=fit.convergence.converged,
        is_polytomous=fit.partial_credit,
        parameter_count=fit.parameters,
        tie_break=(MODELS[fit.model].link != "logit", list(MODELS).index(fit.model)),
        item_lpml=record.pointwise.item_lpml,
        response_count=int(record.pointwise.response_count),
    )
