"""Sentences about a neural estimator and its estimates."""

from ogive.neural.distribution_shift import DistributionShift, OutlyingFeature
from ogive.schemas.neural import EstimatorSummary
from ogive.schemas.neural_estimate import NeuralComparison

MAX_LISTED_ITEMS = 10
PARTIAL_CREDIT_WARNING = "The estimator knows only right and wrong, so only full credit counts as right."
# Each feature's label, then the phrases for a value below and above its range.
FEATURE_PHRASES = {
    "pass_rate": ("share of right answers", "is harder", "is easier"),
    "spread": ("spread of pass rates", "has more similar difficulties", "has more varied difficulties"),
    "correlation": ("mean item-total correlation", "separates students less", "separates students more"),
}


def describe_distribution_shift(
    shift: DistributionShift, summary: EstimatorSummary, item_names: list[str]
) -> list[str]:
    """Return a warning for each difference. `shift.reversed_items` indexes `item_names`."""
    design, simulated = summary.design, summary.trained_on
    warnings = []
    if shift.differs_in_size:
        warnings.append(
            f"This exam has {shift.person_count:,} students and {shift.item_count:,} questions, but the "
            f"estimator was trained for {design.persons:,} and {design.items:,}. Train one for this size."
        )
    elif shift.exceeds_simulated_size:
        warnings.append(
            f"To keep training short, the estimator was trained and tested on smaller exams than this one: "
            f"{simulated.persons:,} students and {simulated.items:,} questions."
        )
    if shift.differs_in_missingness:
        warnings.append(
            f"This exam has {shift.missing_proportion:.0%} of its answers missing, but the estimator was "
            f"trained for {design.missing:.0%}. Train one for this share."
        )
    warnings += map(_describe_outlying_feature, shift.outlying_features)
    if reversed_names := [item_names[index] for index in shift.reversed_items]:
        listed = ", ".join(reversed_names[:MAX_LISTED_ITEMS])
        listed += ", …" if len(reversed_names) > MAX_LISTED_ITEMS else ""
        warnings.append(
            f"Weaker students did better on {listed}. The estimator was trained on no such item; "
            "check the key."
        )
    return warnings


def _describe_outlying_feature(feature: OutlyingFeature) -> str:
    label, below, above = FEATURE_PHRASES[feature.name]
    return (
        f"This exam {below if feature.value < feature.lower else above} than those the estimator was trained "
        f"on: its {label} is {feature.value:.2f}, and theirs ran from {feature.lower:.2f} to "
        f"{feature.upper:.2f}."
    )


def describe_comparison(comparison: NeuralComparison) -> str:
    """Return the caption of the agreement table."""
    caveat = "" if comparison.converged else ", which did not converge"
    return f"Agreement with {comparison.bayesian_model}{caveat}:"


def describe_estimator(summary: EstimatorSummary) -> str:
    """Return the design and the training set, as the caption of the error table."""
    design, simulated = summary.design, summary.trained_on
    plural = "s" if simulated.exams > 1 else ""
    return (
        f"The {design.method} estimator of the {design.model.upper()} for {design.persons:,} students and "
        f"{design.items:,} questions, with {design.missing:.0%} of answers missing.\n"
        f"Trained on {simulated.exams:,} simulated exam{plural} of {simulated.persons:,} students and "
        f"{simulated.items:,} questions. Error on {summary.tested_on.exams:,} new ones:"
    )
