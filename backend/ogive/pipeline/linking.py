"""A new exam on the ability scale of an earlier one, through the items that they share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ogive.data.arrays import Abilities
from ogive.data.draws import Draws
from ogive.data.matrix import Item, ResponseMatrix
from ogive.data.records import LinkRecord
from ogive.errors import InputError
from ogive.findings.formatting import format_quoted_list
from ogive.findings.link_titles import disambiguate_titles
from ogive.findings.linking import build_summary, describe_drift
from ogive.irt.models.parameters import ModelParameters, get_thinning_indices
from ogive.irt.parallel import open_thread_pool
from ogive.irt.quadrature.abilities import estimate_abilities
from ogive.pipeline.estimates import build_item_estimates, summarize_draws
from ogive.pipeline.link_items import ItemIndexPair, Pairing, find_common_splits, get_anchor_exclusion_reason
from ogive.pipeline.link_models import choose_matching_model
from ogive.pipeline.scoring_rules import build_fitted_items
from ogive.schemas.fit import Fit
from ogive.schemas.linking import Form, Linking, ScoreRow, SharedItem
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.result import Result
from ogive.statistics.blocks import limit_draw_count
from ogive.statistics.classical.design import find_forms
from ogive.statistics.linking.anchoring import CalibrationPair, rescale_to_earlier, shuffle_draws
from ogive.statistics.linking.drift import MIN_ANCHORS, AnchoredLink, estimate_anchored_link
from ogive.statistics.linking.score_table import (
    ScoredForm,
    ScoreTable,
    compute_score_table,
    reset_ability_prior,
)
from ogive.statistics.scores import build_raw_score_table, get_category_points

_MAX_DRAWS = 2000


@dataclass(frozen=True)
class CalibratedExam:
    """An analysed exam under one model."""

    title: str
    result: Result
    model: ModelName
    draws: Draws
    group_sizes: list[int]  # in each of the draws' groups
    scale: str  # the title of the exam that defines the scale of the draws
    is_linked: bool = False  # whether that is another exam

    @classmethod
    def from_fit(cls, title: str, result: Result, fit: Fit, draws: Draws) -> Self:
        """Wrap an unlinked exam's fit. Raise `InputError` if it defines no single, converged scale."""
        _require_single_form(len(result.exam.forms), "earlier")
        if not fit.convergence.converged:
            raise InputError(
                f"The {fit.model} fit of “{title}” did not converge, so it cannot carry a scale. "
                "Choose a simpler model, or analyse that exam with more draws."
            )
        return cls(title, result, fit.model, draws, [group.persons for group in fit.groups] or [1], title)

    @classmethod
    def from_link(cls, result: Result, linking: Linking, draws: Draws) -> Self:
        """Wrap an exam that is itself linked, whose `draws` are on the scale of the first in the chain."""
        _require_single_form(len(result.exam.forms), "earlier")
        return cls(linking.new.title, result, linking.new.model, draws, [1], linking.scale, is_linked=True)

    @cached_property
    def items(self) -> list[Item]:
        """The items as the model scored them."""
        items = build_fitted_items(self.result)
        return items if MODELS[self.model].partial_credit else [Item(name=item.name) for item in items]

    @cached_property
    def item_names(self) -> list[str]:
        return [item.name for item in self.result.item_statistics]

    def load_parameters(self, max_draws: int | None = None) -> ModelParameters:
        """Return the draws with the whole class as one group, which is N(0, 1) unless the exam is linked."""
        draw_count = limit_draw_count(max_draws or self.draws.diverging.size, self.result.items)
        parameters = ModelParameters.from_draws(self.model, self.draws, draw_count)
        if len(self.group_sizes) == 1:
            return parameters
        # A fit with groups fixes the reference group at N(0, 1).
        weights = np.array(self.group_sizes)[:, None] / sum(self.group_sizes)
        mean = parameters["group_mean"] @ weights
        sd = np.sqrt((parameters["group_sd"] ** 2 + (parameters["group_mean"] - mean) ** 2) @ weights)
        return parameters.replace(group_mean=mean, group_sd=sd).rescale(mean, sd)


def require_connected_design(matrix: ResponseMatrix, role: str = "new") -> None:
    """Raise `InputError` if the `matrix` of the `role` exam has disconnected forms. This needs no fit."""
    _require_single_form(len(find_forms(matrix.scores)), role)


def _require_single_form(form_count: int, role: str) -> None:
    """A fit puts each disconnected form at N(0, 1), so no one transformation links them all."""
    if form_count > 1:
        raise InputError(
            f"The {role} exam falls into {form_count} forms with no question in common, so it has no single "
            "scale to link. Analyse and link each form on its own."
        )


def link_exams(
    title: str,
    matrix: ResponseMatrix,
    result: Result,
    get_fit: Callable[[ModelName], tuple[Fit, Draws]],
    earlier: CalibratedExam,
    pairing: Pairing,
) -> LinkRecord:
    """Link the new exam, given by `matrix` and `result`, to `earlier`.

    `get_fit` returns the new exam's fit under a model. Raise `InputError` if the exams cannot be linked.
    """
    require_connected_design(matrix)
    pairs = pairing.pairs
    model = choose_matching_model(earlier.result, earlier.model, matrix.has_partial_credit)
    titles = disambiguate_titles(title, earlier.title, earlier.scale if earlier.is_linked else None)
    earlier = replace(earlier, title=titles.earlier)
    new = CalibratedExam.from_fit(titles.new, result, *get_fit(model))
    rng = np.random.default_rng(result.options.seed)
    new_parameters, earlier_parameters = new.load_parameters(_MAX_DRAWS), earlier.load_parameters()

    splits = {
        pair: find_common_splits(
            get_category_points(new.items[pair.new]), get_category_points(earlier.items[pair.earlier])
        )
        for pair in pairs
    }
    statistics = result.item_statistics, earlier.result.item_statistics
    exclusion_reasons = {
        pair: reason
        for pair in pairs
        if (
            reason := get_anchor_exclusion_reason(
                statistics[0][pair.new], statistics[1][pair.earlier], splits[pair]
            )
        )
    }
    usable_pairs = [pair for pair in pairs if pair not in exclusion_reasons]
    if len(usable_pairs) < MIN_ANCHORS:
        pair, reason = next(iter(exclusion_reasons.items()))
        raise InputError(
            f"Too few shared questions: {len(usable_pairs)} of the {len(pairs)} can be compared, and a link "
            f"needs at least {MIN_ANCHORS}. For example, “{new.item_names[pair.new]}” cannot. {reason}"
        )

    with open_thread_pool(1):
        shuffled_earlier = shuffle_draws(earlier_parameters, len(new_parameters), rng)
        calibrations = _build_calibration_pair(
            new_parameters, shuffled_earlier, {pair: splits[pair] for pair in usable_pairs}
        )
        anchored_link = estimate_anchored_link(calibrations, rng)
        _require_agreement(
            anchored_link, [new.item_names[pair.new] for pair in usable_pairs], pairing.matches_every_name
        )
        linked_parameters = rescale_to_earlier(new_parameters, anchored_link.link)
        scored_forms = (
            ScoredForm(linked_parameters, build_raw_score_table(new.items)),
            ScoredForm(earlier_parameters, build_raw_score_table(earlier.items)),
        )
        forms = _build_form(new, *scored_forms), _build_form(earlier, *scored_forms[::-1])
        abilities = _score_new_persons(matrix, scored_forms[0], forms[0].scores)

    drift_fields = dict(zip(usable_pairs, _build_drift_fields(anchored_link, calibrations), strict=True))
    excluded_fields = {"anchor": False, "drifted": False, "drift": None, "slope_ratio": None}
    shared_items = [
        SharedItem(
            name=new.item_names[pair.new],
            earlier_name=earlier.item_names[pair.earlier],
            **(drift_fields.get(pair) or excluded_fields | {"note": exclusion_reasons[pair]}),
        )
        for pair in pairs
    ]
    # Draw by draw, so that the error of an earlier link, which both classes share, cancels.
    differences = np.hstack(
        [linked_parameters["group_mean"] - shuffled_earlier["group_mean"], linked_parameters["group_sd"]]
    )
    shift, sd_ratio = summarize_draws(differences / shuffled_earlier["group_sd"])
    linking = Linking(
        scale=earlier.scale,
        summary=[],
        new=forms[0],
        earlier=forms[1],
        shift=shift,
        sd_ratio=sd_ratio,
        shared=shared_items,
        items=build_item_estimates(linked_parameters, new.item_names),
    )
    summary = build_summary(
        linking, pairing.unconfirmed_names, earlier_has_groups=len(earlier.group_sizes) > 1
    )
    linking = linking.model_copy(update={"summary": summary})
    return LinkRecord(linking, _build_linked_draws(linked_parameters, new.draws), abilities)


def _build_calibration_pair(
    new: ModelParameters, earlier: ModelParameters, splits: dict[ItemIndexPair, list[tuple[int, int]]]
) -> CalibrationPair:
    table = np.zeros((2, len(splits), max(map(len, splits.values()))), int)
    for item, categories in enumerate(splits.values()):
        table[:, item, : len(categories)] = np.transpose(categories)
    item_indices = np.transpose(list(splits))
    return CalibrationPair(new.select_items(item_indices[0]), earlier.select_items(item_indices[1]), table)


def _require_agreement(anchored_link: AnchoredLink, names: list[str], numbered_alike: bool) -> None:
    if anchored_link.are_items_unrelated(is_suspected=numbered_alike):
        raise InputError(
            f"The {len(names)} shared questions do not behave like the same questions: too many have "
            "changed in difficulty. If the exams merely number their questions alike, say "
            "which are really the same. Otherwise check both keys."
        )
    if anchored_link.anchors.sum() < MIN_ANCHORS:
        drifted = [
            name for name, is_anchor in zip(names, anchored_link.anchors, strict=True) if not is_anchor
        ]
        raise InputError(
            f"Too few shared questions: without {format_quoted_list(drifted)}, which drifted, "
            f"{anchored_link.anchors.sum()} are left, and a link needs at least {MIN_ANCHORS}."
        )


def _build_drift_fields(anchored_link: AnchoredLink, calibrations: CalibrationPair) -> list[dict]:
    drifts, ratios = (
        summarize_draws(anchored_link.link.difference),
        summarize_draws(np.exp(anchored_link.link.log_slope_ratio)),
    )
    ratios = [
        ratio if is_comparable else None
        for ratio, is_comparable in zip(ratios, calibrations.has_comparable_slopes, strict=True)
    ]
    return [
        {
            "anchor": is_anchor,
            "drifted": not is_anchor,
            "drift": drift,
            "slope_ratio": ratio,
            "note": None if is_anchor or not drift else describe_drift(drift, ratio),
        }
        for is_anchor, drift, ratio in zip(anchored_link.anchors.tolist(), drifts, ratios, strict=True)
    ]


def _build_form(exam: CalibratedExam, form: ScoredForm, other_form: ScoredForm) -> Form:
    mean, sd = summarize_draws(np.hstack([form.parameters["group_mean"], form.parameters["group_sd"]]))
    table = compute_score_table(form, other_form)
    scores = _build_score_rows(table)
    persons = exam.result.exam.scored
    return Form(title=exam.title, model=exam.model, persons=persons, mean=mean, sd=sd, scores=scores)


def _build_score_rows(table: ScoreTable) -> list[ScoreRow]:
    rows = np.column_stack(
        [table.raw_scores.round(2), table.abilities.T.round(4), table.equivalents.round(2)]
    )
    return [ScoreRow(**dict(zip(ScoreRow.model_fields, row, strict=True))) for row in rows.tolist()]


def _score_new_persons(matrix: ResponseMatrix, form: ScoredForm, table: list[ScoreRow]) -> Abilities:
    """Look up abilities by raw score in `table`. Score persons with missing responses by their pattern."""
    scores = matrix.scores if form.parameters.spec.partial_credit else matrix.dichotomize_scores()
    raw_scores = sum(
        item_scores[column] for item_scores, column in zip(form.category_scores, scores.T, strict=True)
    )
    if form.parameters.spec.partial_credit:
        raw_scores = raw_scores + sum(matrix.extra_points.values())
    rows = [
        (row.raw_score, row.ability, row.ability_sd, row.ability_lower, row.ability_upper) for row in table
    ]
    table_scores, *columns = np.transpose(rows)
    values = np.array([np.interp(raw_scores, table_scores, column) for column in columns])
    if (is_incomplete := scores.min(axis=1) < 0).any():
        estimated = estimate_abilities(reset_ability_prior(form.parameters), scores[is_incomplete])
        values[:, is_incomplete] = estimated.mean, estimated.sd, estimated.lower, estimated.upper
    return Abilities(*values)


def _build_linked_draws(linked: ModelParameters, source: Draws) -> Draws:
    draw_indices = get_thinning_indices(source.diverging.size, len(linked)).reshape(len(source.diverging), -1)
    return linked.to_draws(source.diverging.ravel()[draw_indices], source.log_density.ravel()[draw_indices])
