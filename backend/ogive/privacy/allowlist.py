"""The fields and finding codes that a share link may show. Whatever is not listed here is private."""

from typing import Any

from pydantic import BaseModel

from ogive.schemas import fit, groups, options, priors, quality, result
from ogive.schemas.models import EXTRA_PARAMETERS

# fmt: off
PUBLIC_FIELDS: dict[type[BaseModel], tuple[str, ...]] = {
    result.Result: (
        "format", "persons", "items", "options", "recommended", "scoring_model", "checked_model",
        "comparison", "exam", "findings", "item_statistics", "fits", "failed", "groups",
    ),
    result.Comparison: ("recommendation", "best", "too_close", "notes"),
    result.FailedFit: ("model", "reason"),
    options.AnalysisOptions: (
        "models", "priors", "seed", "sampling", "sampler", "harmonic_lpml", "group", "reference_group",
    ),
    priors.Priors: (
        "intercept_mean", "intercept_sd", "intercept_shared_sd", "log_slope_mean", "log_slope_sd",
        "log_slope_shared_sd", "common_log_slope_sd", "rescale_probit", "guessing_alpha", "guessing_beta",
        "guessing_from_options", "step_sd", "item_population",
    ),
    options.Sampling: ("min_ess", "max_draws"),
    quality.ExamSummary: (
        "scored", "complete", "max_score", "mean_score", "sd_score", "mean_share", "share_counts", "alpha",
        "ability_reliability", "adaptive", "reliability", "score_error", "reliability_text", "targeting_text",
        "in_points", "forms",
    ),
    quality.ExamForm: (
        "number", "persons", "items", "ranked_by", "max_score", "mean_share", "reliability", "score_error",
    ),
    quality.Finding: (
        "code", "severity", "item", "title", "message", "advice", "related_items", "suggested_key",
        "is_pooled",
    ),
    quality.ItemStatistics: (
        "name", "max_score", "marks", "key", "answered", "pass_rate", "sd", "item_rest_correlation",
        "alpha_without", "reliability_without", "options",
    ),
    quality.OptionStatistics: ("label", "kind", "count", "share", "rest_correlation"),
    quality.Distributions: ("scores", "options"),
    quality.ScoreDistribution: ("edges", "counts", "unit", "in_points", "by_form"),
    quality.OptionCurves: ("name", "band_percentiles", "band_persons", "shares"),
    fit.Fit: (
        "model", "parameters", "partial_credit", "guessing_assumed", "cpu_seconds", "summary_cpu_seconds",
        "criteria", "convergence", "method", "items", "groups", "item_population",
    ),
    fit.ItemPopulation: ("log_slope_mean", "log_slope_sd", "location_mean", "location_sd", "correlation"),
    fit.Criteria: (
        "dic", "p_d", "dic_marginal", "p_d_marginal", "waic", "lpml", "lpml_se", "lpml_mcse", "lpml_diff",
        "lpml_diff_se", "lpml_harmonic", "high_pareto_k", "pareto_k_threshold", "unit",
    ),
    fit.Convergence: ("converged", "min_ess", "max_rhat", "divergences", "chains", "draws"),
    fit.Method: ("formula", "priors", "seed", "sampler", "grid_nodes", "grid_spacing", "versions"),
    fit.Estimate: ("mean", "sd", "median", "lower", "upper"),
    fit.ItemEstimates: (
        "name", "slope", "intercept", "difficulty", "guessing", "intercepts", *EXTRA_PARAMETERS,
    ),
    fit.GroupEstimates: ("name", "persons", "mean", "sd"),
    fit.Curves: ("model", "abilities", "items", "information", "expected_score"),
    fit.ItemCurves: ("name", "categories", "band_abilities", "band_persons", "information"),
    fit.CategoryCurve: ("category", "mean", "lower", "upper", "observed"),
    groups.GroupComparison: ("column", "reference", "model", "summary", "groups"),
    groups.Group: ("name", "persons", "mean_share", "mean", "sd", "note", "items"),
    groups.ItemContrast: (
        "name", "answered", "reference_answered", "anchor", "mantel_haenszel", "unpurified", "difference",
        "slope_ratio", "adjusted_p_value",
    ),
    groups.MantelHaenszel: (
        "odds_ratio", "delta", "delta_se", "chi_square", "p_value", "ets_class", "gap", "effect_size",
        "effect_size_se",
    ),
}

PUBLIC_FINDING_CODES: frozenset[quality.FindingCode] = frozenset({
    "suspect_key", "no_variance", "weak_discrimination", "attractive_distractor", "dependence", "misfit",
    "second_dimension", "too_hard", "too_easy", "distractor_outdrew_key", "unused_distractor", "small_class",
    "short_exam", "adaptive", "unchecked", "disconnected_design",
    "dif",  # names only the groups whose items were compared, which takes 50 persons in each
})
# fmt: on


def is_public_finding(finding: quality.Finding) -> bool:
    return finding.code in PUBLIC_FINDING_CODES


def copy_public_fields[D: BaseModel](document: D) -> D:
    """Rebuild `document` from its fields in `PUBLIC_FIELDS`, recursively. Other fields get their defaults.

    Raises
    ------
    KeyError
        If a public field holds a document whose type is not in `PUBLIC_FIELDS`.
    pydantic.ValidationError
        If a private field has no default.
    """
    document_type = type(document)
    values = {name: _copy_value(getattr(document, name)) for name in PUBLIC_FIELDS[document_type]}
    return document_type(**values)


def _copy_value(value: Any) -> Any:
    match value:
        case float() | int() | str() | None:
            return value
        case list():
            return [_copy_value(element) for element in value]
        case dict():
            return {key: _copy_value(element) for key, element in value.items()}
        case _:
            return copy_public_fields(value)
