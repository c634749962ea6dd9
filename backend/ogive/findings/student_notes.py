"""The notes of the student table. The server imports this module, so it must not import the engine."""

from ogive.data.fits import get_fit, has_sufficient_raw_score, weights_points_equally
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.result import Result

ABSENT_NOTE = "Answered nothing, so has no score."
UNUSUAL_PATTERN_NOTE = (
    "Unusual pattern: did worse on easier questions and better on harder ones than others at this level."
)
NO_ABILITIES_NOTE = "No model could be fitted, so students have no abilities."
_DISCONNECTED_NOTE = (
    "The forms share no question, so compare scores, abilities and percentiles only within a form."
)
_RANKED_BY_ABILITY_NOTE = (
    "Students had different questions, so percentiles follow the abilities of the {} model."
)
_BLANKS_IGNORED_NOTE = "A blank earns nothing in the score and the percentile, but the ability leaves it out."


def describe_scoring(result: Result, model: ModelName | None) -> str:
    """Describe how the scores, abilities and percentiles in the student table relate to each other."""
    exam = result.exam
    sentences = [_DISCONNECTED_NOTE] if len(exam.forms) > 1 else []
    if model is None:
        return " ".join([*sentences, NO_ABILITIES_NOTE])
    sentences.append(_describe_abilities(result, model))
    answer_counts = {item.name: item.answered for item in result.item_statistics}
    if result.scoring_model and any(form.ranked_by == "ability" for form in exam.forms):
        sentences.append(_RANKED_BY_ABILITY_NOTE.format(MODELS[result.scoring_model].label))
    elif exam.complete and any(
        answer_counts[name] < form.persons for form in exam.forms for name in form.items
    ):
        sentences.append(_BLANKS_IGNORED_NOTE)
    elif exam.complete or exam.forms:
        total_label = "points" if exam.in_points else "raw scores"
        sentences.append(
            f"To grade a class, use {total_label}{', which percentiles follow' * bool(exam.forms)}."
        )
    return " ".join(sentences)


def _describe_abilities(result: Result, model: ModelName) -> str:
    spec, fit = MODELS[model], get_fit(result, model)
    source = f"Abilities come from the {spec.label} model"
    warning = "" if fit.convergence.converged else " This fit did not converge, so they may be off."
    if not fit.partial_credit and any(item.max_score > 1 for item in result.item_statistics):
        reason = "only full marks on a question count"
    elif has_sufficient_raw_score(model) and not weights_points_equally(result, fit):
        reason = "it counts steps on a question, whatever marks they are worth"
    elif has_sufficient_raw_score(model):
        return f"{source}, under which equal raw scores on the same questions give equal abilities.{warning}"
    elif spec.slopes == "free":
        reason = "questions that better separate strong from weak students count for more"
    else:
        reason = "it also looks at which questions were answered well"
    if spec.guessing:
        reason += ", and a right answer that may be a guess counts for less"
    return (
        f"{source}. Equal marks can give different abilities, and fewer marks a higher one, "
        f"because {reason}.{warning}"
    )
