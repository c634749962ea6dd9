"""The choice of model on each side of a link. The server uses this module, so it imports no engine code."""

from ogive.errors import InputError
from ogive.schemas.linking import Linking
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.result import Result


def choose_scale_model(
    result: Result, linking: Linking | None, requested_model: ModelName | None
) -> ModelName:
    """Return the model of the earlier analysis `result` whose scale a new exam joins.

    Raise `InputError` if it has no fit, or `requested_model` differs from the model of its own `linking`.
    """
    if linking:
        if requested_model not in (None, linking.new.model):
            raise InputError(
                f"The earlier exam is on the scale of “{linking.scale}” under {linking.new.model}, "
                f"so a link to it cannot use {requested_model}."
            )
        return linking.new.model
    # Under a fixed slope the earlier persons' SD is assumed and not estimated.
    estimates_sd = result.recommended and MODELS[result.recommended].slopes != "fixed"
    if model := requested_model or (result.recommended if estimates_sd else result.scoring_model):
        return model
    raise InputError("No model could be fitted to the earlier exam, so it has no scale.")


def choose_matching_model(earlier: Result, model: ModelName, has_partial_credit: bool) -> ModelName:
    """Return the new exam's model. A fixed slope would fix the new persons' SD, so it becomes common."""
    spec = MODELS[model]
    family = spec.partial_credit
    # If the earlier model dichotomised polytomous items, that was requested, and the new model does too.
    if not family and all(item.max_score == 1 for item in earlier.item_statistics):
        family = "adjacent"
    family = family if has_partial_credit else None
    slopes = "free" if spec.slopes == "free" else "common"
    link = spec.link if slopes == "free" and not family else "logit"
    candidates = [
        candidate
        for candidate in MODELS.values()
        if (candidate.slopes, candidate.guessing, candidate.partial_credit, candidate.link)
        == (slopes, spec.guessing, family, link)
    ]
    return max(candidates, key=lambda candidate: candidate.family == spec.family).name
