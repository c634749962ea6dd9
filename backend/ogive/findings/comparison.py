"""The ranking of fits, in words."""

from collections.abc import Mapping

from ogive.irt.criteria.ranking import Choice, Exclusion, Ranking
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS, ModelName


def describe_ranking(ranking: Ranking[ModelName], fits: Mapping[ModelName, Fit]) -> tuple[str, list[str]]:
    """Return the recommendation as one sentence, and the notes on it."""
    notes = [
        f"{MODELS[model].label} {_describe_exclusion(exclusion, fits[model])}, so it is not recommended."
        for model, exclusion in ranking.exclusions.items()
    ]
    if len({fit.partial_credit for fit in fits.values()}) > 1:
        notes.append(
            "The right-or-wrong models count only full credit. They were fitted to other responses than the "
            "partial-credit models, so each kind is ranked on its own."
        )
    match ranking.outcome:
        case Choice() as choice:
            return _describe_choice(choice), notes + _list_choice_notes(choice, fits)
        case "too_few_persons":
            reason = f"{ranking.person_count} students are too few to say which describes the exam best"
            unconverged = (model for model, fit in fits.items() if not fit.convergence.converged)
            notes = [f"{MODELS[model].label} did not converge." for model in unconverged]
        case "no_trusted_fit":
            reason = "none of the fits can be trusted"
        case "simpler_fit_unreliable":
            reason = "there are too few students to say whether a simpler model would do"
    return f"No model can be recommended, because {reason}.", notes


def _describe_exclusion(exclusion: Exclusion, fit: Fit) -> str:
    if exclusion == "not_converged":
        return "did not converge"
    count = fit.criteria.high_pareto_k
    noun = "answer" if fit.criteria.unit == "response" else "student"
    units = f"a single {noun}" if count == 1 else f"{count:,} single {noun}s"
    return f"leans so heavily on {units} that its LPML is unreliable"


def _describe_choice(choice: Choice[ModelName]) -> str:
    if len(choice.compared) == 1:
        reason = "it is the only trusted fit, so there is nothing to compare it with"
    elif choice.recommended == choice.best:
        reason = "it predicts the students' answers best"
    else:
        reason = "it predicts the students' answers about as well as the best, and none that does is simpler"
    return f"Use the {MODELS[choice.recommended].label} model: {reason}."


def _list_choice_notes(choice: Choice[ModelName], fits: Mapping[ModelName, Fit]) -> list[str]:
    notes, predicted = [], "a new student"
    if fits[choice.best].criteria.unit == "response":
        predicted = "an answer that it has not seen"
        if len(choice.compared) > 1:
            notes.append(
                "With so many questions for so few students, LPML and WAIC leave out one answer at a time, "
                "not one student."
            )
    if choice.too_close:
        labels = ", ".join(MODELS[model].label for model in choice.too_close)
        notes.append(f"Too close to call against {MODELS[choice.best].label}, the highest in LPML: {labels}.")
    if choice.best_by_dic != choice.recommended:
        difference = fits[choice.recommended].criteria.dic - fits[choice.best_by_dic].criteria.dic
        notes.append(
            f"DIC prefers {MODELS[choice.best_by_dic].label}, by {difference:,.0f}. "
            "DIC judges a model with each student's ability taken as known; "
            f"LPML judges how well it predicts {predicted}, and decides."
        )
    if any(fits[model].guessing_assumed for model in choice.compared if model != choice.recommended):
        notes.append(
            "The file does not say which questions are multiple-choice, so the models with guessing "
            "expect some on every question. Where none is possible, that prior counts against them."
        )
    return notes
