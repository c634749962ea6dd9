"""All findings of an analysis, in order of severity."""

from typing import get_args

import numpy as np

from ogive.findings import items, model_fit
from ogive.findings.condensation import condense_findings
from ogive.findings.keys import build_key_fault_finding, build_reversed_finding, build_suspect_key_finding
from ogive.findings.limitations import find_size_limitations
from ogive.schemas.fit import Fit
from ogive.schemas.quality import Finding, FindingCode, FitCheck, Severity
from ogive.statistics.classical import flags
from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.classical.keys import detect_key_fault, find_suspect_keys

# From this proportion of reversed items, the rest score and the fit no longer measure the forward items.
_DISTORTING_PROPORTION = 0.2
_ADAPTIVE_FINDING = Finding(
    code="adaptive",
    severity="note",
    item=None,
    title="Students seem to have had questions chosen for their level",
    message="Raw scores, pass rates and correlations then say little, "
    "because stronger students met harder questions.",
    advice="Compare students by ability, and questions by difficulty and slope.",
)
_DOMINATED_FIT_FINDING = Finding(
    code="unchecked",
    severity="warning",
    item=None,
    title="Some checks could not be made",
    message="Some questions are so alike that the model took what they share for ability. "
    "Its slopes are distorted, so misfit and other links were not looked for. "
    "Raw scores do not depend on it.",
    advice="Keep one question of each such set, and analyse again.",
)
_NO_FIT_FINDING = Finding(
    code="unchecked",
    severity="warning",
    item=None,
    title="Some checks could not be made",
    message="No model gave a usable fit, so misfit, unusual patterns and all but the "
    "closest links between questions were not looked for. "
    "Raw scores and the other findings need no model.",
    advice="Use the raw scores. To try again, choose a simpler model or allow more draws.",
)
_DISTORTED_FIT_FINDING = Finding(
    code="unchecked",
    severity="note",
    item=None,
    title="Some checks could not be made",
    message="The questions that run backwards distort the scores, the reliability and the model, so misfit "
    "and all but the closest links between questions were not looked for.",
    advice="Correct those questions, and analyse again.",
)


def collect_findings(
    classical: ClassicalAnalysis,
    check: FitCheck | None = None,
    fit: Fit | None = None,
    *,
    adaptive: bool = False,
    is_preliminary: bool = False,
) -> list[Finding]:
    """Return the sorted findings. `fit` is the converged fit that `check` describes, if there is one.

    `is_preliminary` means that the fits are still to come, so that their absence is no finding.
    """
    findings = _list_findings(classical, check, fit, adaptive)
    findings += [_NO_FIT_FINDING] if check is None and not is_preliminary else []
    return sort_findings(condense_findings(findings) if classical.is_long_exam else findings)


def _list_findings(
    classical: ClassicalAnalysis, check: FitCheck | None, fit: Fit | None, adaptive: bool
) -> list[Finding]:
    findings = [*items.find_constant_items(classical), *find_size_limitations(classical)]
    exempt_names = _select_discriminating_names(fit) if adaptive and fit else set()
    reversed_names = _select_reversed_names(classical) - exempt_names
    fault = detect_key_fault(classical)
    # Wrong keys on true-or-false items are reversals, which bring the mean score close to guessing.
    if fault and not (reversed_names and not fault.shift and (fault.guessing_probability or 0) >= 0.5):
        # A faulty key invalidates the scores, so findings that depend on them are omitted.
        count_findings = [
            finding
            for finding in items.find_distractor_faults(classical)
            if finding.code == "distractor_outdrew_key"
        ]
        return [build_key_fault_finding(classical, fault), *findings, *count_findings]

    is_distorted = len(reversed_names) >= _DISTORTING_PROPORTION * classical.has_variance.sum() > 0
    confounded_names = _select_confounded_names(classical, is_distorted)
    key_findings = _build_key_findings(classical, reversed_names, exempt_names, confounded_names)
    findings += [_ADAPTIVE_FINDING] if adaptive else []
    findings += key_findings
    # A wrong key explains the other findings on its item.
    explained_names = {finding.item for finding in key_findings if finding.item}
    item_findings = [*items.find_weak_items(classical), *items.find_extreme_items(classical)]
    item_findings += items.find_distractor_faults(classical)
    excused_names = exempt_names | confounded_names
    item_findings = [
        finding
        for finding in item_findings
        if finding.item not in excused_names or finding.severity == "note"
    ]

    if fit and classical.inter_item.dominates_fit(_get_slopes(fit)):
        findings.append(_DOMINATED_FIT_FINDING)
        check = None
    duplicated_names = _select_names(
        classical, classical.inter_item.mask_items(classical.inter_item.is_duplicate)
    )
    dimension = model_fit.find_second_dimension(check, explained_names | duplicated_names)
    if check and is_distorted:
        findings.append(_DISTORTED_FIT_FINDING)
        # Unlike the fit's residuals, the correlations' eigenvalues do not depend on the items' directions.
        is_multidimensional = classical.inter_item.polarity.is_multidimensional.any()
        dimension = model_fit.find_second_dimension(check, duplicated_names) if is_multidimensional else None
        check = None
    item_findings += model_fit.find_misfits(check) if check else []
    dimension_names = dimension.related_items if dimension else []
    findings += model_fit.find_dependences(classical, check, explained_names, dimension_names)
    findings += [dimension] if dimension else []
    findings += [
        finding
        for finding in item_findings
        if finding.item not in explained_names or finding.code == "distractor_outdrew_key"
    ]
    return findings


def _select_names(classical: ClassicalAnalysis, mask: np.ndarray) -> set[str]:
    return {classical.items[index].name for index in np.flatnonzero(mask)}


def _select_reversed_names(classical: ClassicalAnalysis) -> set[str]:
    """Return the reversed items. Ambiguous ones with several distractors are left to the key test."""
    polarity = classical.inter_item.polarity
    is_deferred = polarity.is_ambiguous & _has_several_distractors(classical)
    return _select_names(classical, polarity.is_reversed & ~is_deferred)


def _has_several_distractors(classical: ClassicalAnalysis) -> np.ndarray:
    return classical.select_slots("distractor").sum(axis=1) > 1


def _select_confounded_names(classical: ClassicalAnalysis, is_distorted: bool) -> set[str]:
    """Return the items whose correlation with the rest score reflects the other items' faults."""
    inter_item = classical.inter_item
    is_duplicated = inter_item.mask_items(inter_item.is_duplicate)
    if 2 * is_duplicated.sum() > classical.has_variance.sum():
        return _select_names(classical, ~is_duplicated & (classical.rest_correlation > 0))
    return _select_names(
        classical, is_distorted & (inter_item.polarity.correlation >= flags.WEAK_CORRELATION)
    )


def _build_key_findings(
    classical: ClassicalAnalysis, reversed_names: set[str], exempt_names: set[str], confounded_names: set[str]
) -> list[Finding]:
    """Return one finding per suspect or reversed item, preferring the one that names the likely answer."""
    # With two outcomes, `find_suspect_keys` has only the sign of the item-rest correlation as evidence.
    unreliable_names = confounded_names | _select_names(classical, classical.inter_item.polarity.is_ambiguous)
    excluded_names = exempt_names | (
        unreliable_names - _select_names(classical, _has_several_distractors(classical))
    )
    findings = {}
    for suspect in sorted(find_suspect_keys(classical), key=lambda suspect: -suspect.odds):
        if (name := classical.items[suspect.item_index].name) not in excluded_names:
            findings[name] = build_suspect_key_finding(classical, suspect)
    for index, item in enumerate(classical.items):
        if item.name in reversed_names and not (item.name in findings and findings[item.name].suggested_key):
            findings[item.name] = build_reversed_finding(classical, index)
    return list(findings.values())


def _get_slopes(fit: Fit) -> np.ndarray:
    return np.array([item.slope.mean if item.slope else 1 for item in fit.items])


def _select_discriminating_names(fit: Fit) -> set[str]:
    """Return the items whose slope exceeds half the median.

    On an adaptive exam any item can correlate negatively with the rest score, so these are not flagged.
    """
    slopes = _get_slopes(fit)
    return {fit.items[index].name for index in np.flatnonzero(slopes > np.median(slopes) / 2)}


def sort_findings(findings: list[Finding]) -> list[Finding]:
    """Sort by severity, then by the order of the codes."""
    severities, codes = get_args(Severity), get_args(FindingCode)
    return sorted(
        findings, key=lambda finding: (severities.index(finding.severity), codes.index(finding.code))
    )
