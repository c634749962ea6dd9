"""The comparison of groups: their ability distributions, and differential item functioning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ogive.data.groups import NOT_GIVEN, assign_groups
from ogive.data.matrix import MISSING, ResponseMatrix
from ogive.data.records import FitRecord
from ogive.findings import group_notes
from ogive.findings.dif import summarize_groups
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.models.response_data import ResponseData
from ogive.irt.parallel import open_thread_pool
from ogive.pipeline.dif_documents import build_group_curves, build_mantel_haenszel
from ogive.pipeline.estimates import summarize_draws
from ogive.pipeline.fitting import Calibration, build_response_data, calibrate_model
from ogive.schemas.fit import Estimate
from ogive.schemas.groups import Group, GroupComparison, GroupCurves, ItemContrast
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS, limit_draw_count
from ogive.statistics.classical.totals import ScoreSums
from ogive.statistics.dif.purification import (
    PurificationResult,
    adjust_over_groups,
    is_flagged,
    purify_matching_score,
)
from ogive.statistics.dif.sample_sizes import (
    MIN_PERSONS_FOR_ABILITY,
    MIN_PERSONS_FOR_ITEMS,
    MIN_RESPONSES_PER_ITEM,
)
from ogive.statistics.linking.anchoring import CalibrationPair, rescale_to_earlier, shuffle_draws

_MAX_DRAWS = 1000


class _Contrast(NamedTuple):
    """One group against the reference group."""

    items: list[ItemContrast]
    is_biased: np.ndarray  # [item]: excluded from the estimate of the group's ability
    parameters: ModelParameters | None  # the group's own, on the reference group's scale
    note: str | None


def compare_groups(
    matrix: ResponseMatrix,
    sums: ScoreSums,
    records: Mapping[ModelName, FitRecord],
    recommended: ModelName | None,
    options: AnalysisOptions,
    report_stage: Callable[[str], None] = lambda stage: None,
    threads: int = 1,
) -> tuple[GroupComparison, GroupCurves]:
    """Compare each group with the reference group. A fit in `records` is reused if its model is needed."""
    assert options.group
    matrix = matrix.with_covariate(options.group)
    model = _choose_model(recommended, matrix.has_partial_credit)
    group_names, group_indices = assign_groups(matrix, options)
    group_sizes, group_totals, group_max_totals = (
        np.bincount(group_indices, values) for values in (sums.max_total > 0, sums.total, sums.max_total)
    )

    report_stage("Comparing the groups")
    data, _ = build_response_data(matrix, model, options)
    joint = (
        Calibration.from_record(records[model])
        if model in records
        else calibrate_model(data, model, options, threads)
    )
    item_names = [item.name for item in matrix.items]
    dif_analysis = _DifAnalysis(data, item_names, group_indices, joint.parameters, options, threads)
    ability_reasons = _get_ability_exclusion_reasons(matrix, group_indices, group_sizes)
    exclusion_reasons = [
        reason or _get_item_exclusion_reason(name, int(size), int(group_sizes[0]))
        for name, size, reason in zip(group_names, group_sizes, ability_reasons, strict=True)
    ]
    tested_groups = [group for group in range(1, len(group_names)) if not exclusion_reasons[group]]
    purifications: list[PurificationResult] = []
    for group in tested_groups:
        report_stage(f"Matching students between groups ({len(purifications) + 1} of {len(tested_groups)})")
        reference_scores, focal_scores = dif_analysis.select_scores(0), dif_analysis.select_scores(group)
        with open_thread_pool(1):
            purifications.append(purify_matching_score(reference_scores, focal_scores, joint.parameters))
    contrasts: dict[int, _Contrast] = {}
    for group, purified, p_values in zip(
        tested_groups, purifications, adjust_over_groups(purifications), strict=True
    ):
        report_stage(f"Comparing each question between groups ({len(contrasts) + 1} of {len(tested_groups)})")
        contrasts[group] = dif_analysis.compare_group(group, purified, p_values)

    if any(contrast.is_biased.any() for contrast in contrasts.values()):
        report_stage("Comparing the groups without the flagged questions")
        fair_scores = data.scores.copy()
        for group, contrast in contrasts.items():
            fair_scores[np.ix_(group_indices == group, contrast.is_biased)] = MISSING
        joint = calibrate_model(replace(data, scores=fair_scores), model, options, threads)
    means, sds = map(summarize_draws, joint.parameters.compute_group_moments())

    def build_group(group: int) -> Group:
        contrast = contrasts.get(group)
        note = contrast.note if contrast else exclusion_reasons[group]
        has_estimate = not ability_reasons[group]
        if has_estimate and group and not joint.converged:
            has_estimate, note = False, group_notes.NOT_CONVERGED
        is_too_small = group_sizes[group] < MIN_PERSONS_FOR_ABILITY
        return Group(
            name=group_names[group],
            persons=int(group_sizes[group]),
            mean_share=None if is_too_small else group_totals[group] / group_max_totals[group],
            mean=means[group] if has_estimate else None,
            sd=sds[group] if has_estimate else None,
            note=note,
            items=contrast.items if contrast else [],
        )

    groups = [build_group(group) for group in range(len(group_names))]
    comparison = GroupComparison(
        column=options.group,
        reference=group_names[0],
        model=model,
        summary=summarize_groups(groups),
        groups=groups,
    )
    curve_inputs = {
        group_names[group]: (
            contrast.parameters,
            _select_curve_items(contrast.items),
        )
        for group, contrast in contrasts.items()
        if contrast.parameters
    }
    if curve_inputs and dif_analysis.reference_parameters:
        curve_inputs = {
            group_names[0]: (
                dif_analysis.reference_parameters,
                np.any([item_mask for _, item_mask in curve_inputs.values()], axis=0),
            ),
            **curve_inputs,
        }
    return comparison, build_group_curves(item_names, curve_inputs)


def _select_curve_items(contrasts: list[ItemContrast]) -> np.ndarray:
    """Return the mask of the items with an estimate; of a long exam, those with the smallest p-values."""
    p_values = [item.mantel_haenszel.p_value if item.mantel_haenszel else 1 for item in contrasts]
    is_selected = np.array([bool(item.difference) for item in contrasts])
    is_selected[np.argsort(p_values, kind="stable")[MAX_SHORT_EXAM_ITEMS:]] = False
    return is_selected


def _get_ability_exclusion_reasons(
    matrix: ResponseMatrix, group_indices: np.ndarray, group_sizes: np.ndarray
) -> list[str | None]:
    """Return, for each group, the reason why its ability cannot be estimated, or None.

    If all of a group's scores are at one extreme, its likelihood has no maximum: the prior sets the mean.
    """
    scores = matrix.scores
    above_min_counts = np.bincount(group_indices, scores.max(axis=1) > 0)
    below_max_counts = np.bincount(
        group_indices, ((scores >= 0) & (scores < matrix.category_counts - 1)).any(axis=1)
    )
    reasons = {
        group_notes.TOO_SMALL_FOR_ABILITY: group_sizes < MIN_PERSONS_FOR_ABILITY,
        group_notes.ALL_MIN_SCORES: above_min_counts == 0,
        group_notes.ALL_MAX_SCORES: below_max_counts == 0,
    }
    group_reasons = [
        next((reason for reason, applies in reasons.items() if applies[group]), None)
        for group in range(len(group_sizes))
    ]
    if not group_reasons[0]:
        return group_reasons
    reference_reason = (
        group_notes.REFERENCE_TOO_SMALL_FOR_ABILITY
        if group_reasons[0] == group_notes.TOO_SMALL_FOR_ABILITY
        else group_notes.EXTREME_REFERENCE
    )
    return [reason or reference_reason for reason in group_reasons]


def _get_item_exclusion_reason(group_name: str, group_size: int, reference_size: int) -> str | None:
    """Return the reason why the items cannot be tested in a group whose ability can be estimated, or None."""
    reasons = {
        group_notes.TOO_SMALL_FOR_ITEMS: group_size < MIN_PERSONS_FOR_ITEMS,
        group_notes.NO_GROUP: group_name == NOT_GIVEN,
        group_notes.REFERENCE_TOO_SMALL_FOR_ITEMS: reference_size < MIN_PERSONS_FOR_ITEMS,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _choose_model(recommended: ModelName | None, has_partial_credit: bool) -> ModelName:
    """Return a model with free slopes. Under a common slope, steep items would favour an abler group."""
    spec = MODELS[recommended] if recommended else None
    if spec and spec.slopes == "free" and (spec.partial_credit or not has_partial_credit):
        return spec.name
    return "gpcm" if has_partial_credit else "2pl-logit"


@dataclass(frozen=True)
class _DifAnalysis:
    """Calibrates each group alone and links it to the reference group, whose index is 0."""

    data: ResponseData
    item_names: list[str]
    group_indices: np.ndarray
    joint_parameters: ModelParameters  # fitted to all groups
    options: AnalysisOptions
    threads: int

    def select_scores(self, group: int) -> np.ndarray:
        return self.data.scores[self.group_indices == group]

    @cached_property
    def response_counts(self) -> np.ndarray:
        """[group, item]"""
        return np.stack(
            [(self.select_scores(group) >= 0).sum(axis=0) for group in range(self.group_indices.max() + 1)]
        )

    @cached_property
    def reference_parameters(self) -> ModelParameters | None:
        return self.calibrate_group(0)

    def calibrate_group(self, group: int) -> ModelParameters | None:
        """Fit the items to `group` alone. Return None if the fit did not converge."""
        group_data = replace(self.data, scores=self.select_scores(group), groups=None)
        parameters, converged = calibrate_model(
            group_data, self.joint_parameters.spec.name, self.options, self.threads
        )
        return parameters.thin(limit_draw_count(_MAX_DRAWS, len(self.item_names))) if converged else None

    def compare_group(
        self, group: int, purified: PurificationResult, adjusted_p_values: np.ndarray
    ) -> _Contrast:
        is_comparable = self.response_counts[[0, group]].min(axis=0) >= MIN_RESPONSES_PER_ITEM
        anchors, no_estimates = purified.anchors & is_comparable, [None] * len(is_comparable)
        # Without an anchor, leaving items out could disconnect the group from the scale.
        flags = np.array(list(map(is_flagged, purified.final, adjusted_p_values, strict=True)))
        is_biased = flags & ~purified.anchors & anchors.any()

        def build_contrast_without_model(note: str) -> _Contrast:
            return _Contrast(
                self._build_item_contrasts(group, purified, adjusted_p_values, no_estimates, no_estimates),
                is_biased,
                None,
                note,
            )

        if anchors.sum() < 2:
            return build_contrast_without_model(group_notes.NO_ANCHORS)
        if not any(purified.final):
            return build_contrast_without_model(group_notes.NO_OVERLAP)
        if not self.reference_parameters or not (focal_parameters := self.calibrate_group(group)):
            return build_contrast_without_model(group_notes.NOT_CONVERGED)
        reference = shuffle_draws(
            self.reference_parameters,
            len(focal_parameters),
            np.random.default_rng([self.options.seed, group]),
        )
        with open_thread_pool(1):
            link = CalibrationPair.from_equal_categories(focal_parameters, reference).estimate_link(anchors)
        differences, ratios = (
            [
                estimate if has_enough_responses else None
                for estimate, has_enough_responses in zip(summarize_draws(draws), is_comparable, strict=True)
            ]
            for draws in (link.difference, np.exp(link.log_slope_ratio))
        )
        items = self._build_item_contrasts(group, purified, adjusted_p_values, differences, ratios)
        return _Contrast(items, is_biased, rescale_to_earlier(focal_parameters, link), None)

    def _build_item_contrasts(
        self,
        group: int,
        purified: PurificationResult,
        adjusted_p_values: np.ndarray,
        differences: Sequence[Estimate | None],
        ratios: Sequence[Estimate | None],
    ) -> list[ItemContrast]:
        return [
            ItemContrast(
                name=name,
                answered=self.response_counts[group, index],
                reference_answered=self.response_counts[0, index],
                anchor=bool(purified.anchors[index]),
                mantel_haenszel=build_mantel_haenszel(purified.final[index]),
                unpurified=build_mantel_haenszel(purified.initial[index]),
                difference=differences[index],
                slope_ratio=ratios[index],
                adjusted_p_value=adjusted_p_values[index] if purified.final[index] else None,
            )
            for index, name in enumerate(self.item_names)
        ]
