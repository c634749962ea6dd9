"""Detects the scoring rules of a class file, and scores the class by them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.importing import thresholds as th
from ogive.importing.gather import gather_cells
from ogive.importing.keys.matching import check_item_names, merge_given_keys
from ogive.importing.keys.parsing import parse_key_sheet
from ogive.importing.loaded_sheet import LoadedSheet
from ogive.importing.notes import Notes, build_choice, format_list
from ogive.importing.roster import ItemCells, Roster
from ogive.importing.rules.attempts import select_persons
from ogive.importing.rules.blanks import decide_blanks
from ogive.importing.rules.key_checks import check_keys, prompt_for_key
from ogive.importing.rules.layout import capture_layout
from ogive.importing.rules.profiles import Exam, ItemProfile
from ogive.importing.rules.totals import check_totals
from ogive.importing.rules.value_checks import check_values
from ogive.importing.rules.values import BINARY_LABELS, NUMBER_LABELS, detect_values, remove_ungraded
from ogive.importing.rules.versions import (
    build_class_inputs,
    detect_versions,
    merge_corrections,
    prompt_for_versions,
)
from ogive.importing.scoring.categories import build_scale
from ogive.importing.scoring.groups import format_names, group_items
from ogive.importing.scoring.matrix import (
    build_matrix,
    categorize_groups,
    find_credited_answers,
    find_zero_cases,
)
from ogive.importing.scoring.preview import build_preview, note_empty_cells
from ogive.importing.scoring.scorer import ScoredGroup, State, score_group, select_counted
from ogive.schemas.reading import Preview, Reading
from ogive.schemas.scoring_rules import ItemRules, ScoringRules

UNGRADED = ItemRules(is_excluded=True, source="none", max_points=0)


def score_class_file(
    sheet: LoadedSheet, notes: Notes, is_stored_reading: bool
) -> tuple[Reading, Preview, ResponseMatrix | None]:
    """Return the completed reading, the preview, and the matrix unless a prompt is open."""
    roster, items = gather_cells(sheet.grid, notes, sheet.keeps_empty_rows)
    exam = Exam(roster, _merge_keys(sheet, roster, items, notes), notes, is_stored_reading)
    versions = detect_versions(exam, items)
    merge_corrections(exam, items, versions)
    reading, inputs = exam.reading, build_class_inputs(exam, items, versions)
    other_names = [item.name for item in items] + [profile.name for profile in sheet.grid.profiles]
    check_item_names(reading, [each.name for each in inputs], other_names)
    exam.profiles = [ItemProfile(group, exam) for group in group_items(inputs)]
    remove_ungraded(exam)
    detect_values(exam)

    scored = {profile: _score_profile(profile) for profile in exam.profiles}
    is_shared = versions.profile and len(versions.labels) > 1 and not inputs[0].settings.version
    labels = versions.labels if is_shared else []
    _check_scores(exam, scored, labels)
    if versions.needs_choice and all(prompt.code != "key" for prompt in notes.prompts):
        prompt_for_versions(exam, items, versions)
    roster, groups, is_absent = select_persons(exam, [*scored.values()], sheet.keeps_empty_rows)
    blanks, reason = decide_blanks(exam, counted := select_counted(groups))
    stated = reading.model_dump(include={"not_presented", "absent", "meanings"}, exclude_none=True)
    rules = ScoringRules.from_items({}, blanks=blanks, **stated)
    note_empty_cells(roster.take(is_absent), counted, rules, reason, notes)
    for each in groups:
        _set_scale(each, rules, rules.absent == "wrong" and bool(is_absent.any()))
    categorize_groups(groups, rules)
    is_checked = not (notes.prompts or _is_total_check_waived(exam, items))
    if is_checked and check_totals(exam, roster, groups, is_absent) and (reading.key or reading.version_keys):
        reading = reading.model_copy(update={"file_totals": "matched"})
    if not notes.prompts:
        _note_scales(exam, counted)
    preview = build_preview(roster, groups, rules, sheet.sheets, notes, labels)
    if notes.prompts:
        return reading, preview, None
    by_name = {name: each.rules for each in groups for name in each.group.names}
    by_name = {each.name: by_name.get(each.name, UNGRADED) for each in inputs}
    layout = capture_layout(roster.grid, by_name, versions.profile)
    layout = layout.model_copy(update={"encoding": reading.encoding, "versions": versions.labels})
    rules = rules.replace_items(by_name).model_copy(update={"layout": layout})
    return reading, preview, replace(build_matrix(roster, counted, is_absent, rules), scoring_rules=rules)


def _merge_keys(sheet: LoadedSheet, roster: Roster, items: list[ItemCells], notes: Notes) -> Reading:
    if sheet.key is None and (key_sheet := sheet.key_sheet) and not sheet.reading.pasted_keys:
        try:
            reading = merge_given_keys(sheet.reading, parse_key_sheet(key_sheet), roster, items, notes)
            notes.add_assumption("key_sheet", f"The key is taken from the sheet “{key_sheet.name}”.")
            return reading
        except InputError as error:
            notes.add_warning("key_sheet", f"The sheet “{key_sheet.name}” cannot be used as the key. {error}")
    return merge_given_keys(sheet.reading, sheet.key, roster, items, notes)


def _score_profile(profile: ItemProfile) -> ScoredGroup:
    group, meanings, rules = profile.group, profile.exam.meanings, profile.build_rules()
    scored, shows_presence = score_group(group, rules, meanings), group.shows_presence or rules.keyed_versions
    if not (shows_presence or any(scored.answers) or State.SCORED in scored.states):
        # An item that has nothing from anyone was not set, or is not yet graded.
        return score_group(group, rules.model_copy(update={"was_presented": False}), meanings)
    if profile.source == "points" and any(scored.answers) and len(profile.row_keys) <= 1:
        key, is_consistent = find_credited_answers(scored)  # for a later file without points
        return replace(scored, rules=rules.model_copy(update={"key": key * is_consistent}))
    return scored


def _check_scores(exam: Exam, scored: dict[ItemProfile, ScoredGroup], version_labels: list[str]) -> None:
    counted = select_counted(scored.values())
    if names := format_names(each for each in scored.values() if each.rules.is_excluded):
        exam.notes.add_assumption("dropped", f"Left out, as you chose: {names}.")
    prompt_for_key(exam, counted, version_labels)
    check_keys(exam, counted)
    check_values(exam, {profile: scored[profile] for profile in exam.select()})


def _is_total_check_waived(exam: Exam, items: list[ItemCells]) -> bool:
    """Return whether the user accepted other totals, or corrected a key by which the file's were computed."""
    reading, has_own_key = exam.reading, (any(i.keys) or i.parts.keys() & {"key", "points"} for i in items)
    is_key_given = any((reading.key, *reading.version_keys.values()))
    is_corrected = is_key_given and (reading.file_totals == "matched" or any(has_own_key))
    return exam.is_stored or reading.file_totals == "ignore" or is_corrected


def _set_scale(scored: ScoredGroup, rules: ScoringRules, has_absent_zero: bool) -> None:
    """Give `scored.rules` categories for the points that the counted persons earned."""
    item, is_counted = scored.rules, scored.group.case_counts > 0
    observed = scored.points[is_counted & (scored.states == State.SCORED)] / item.weight
    max_points = item.unweighted_max_points
    if item.is_rating:
        min_points = observed.min(initial=min(1, max_points))
        scale = build_scale(observed, min_points if min_points < max_points else 0, max_points)
    else:
        has_zero = has_absent_zero or find_zero_cases(scored, rules)[is_counted].any()
        scale = build_scale(np.append(observed, [0] * int(has_zero)), 0, max_points)
        # Of two categories the lower is taken as wrong, so it must be worth 0.
        if scale.points[0] > 0 and len(scale.points) <= th.BINARY_CODE_COUNT:
            scale = replace(scale, points=np.append(0, scale.points))
    scored.rules = item.model_copy(update=scale.get_rule_fields(item.weight))


SCALE_NOTES: dict[str, tuple[Callable[[ItemRules], bool], str]] = {
    "maxima": (
        lambda item: not (item.is_max_declared or item.is_rating or item.unweighted_max_points == 1),
        "No maximum is declared for {}, so it is the highest mark seen.",
    ),
    "weights": (
        lambda item: item.weight != 1,
        "The marks for {} are rescaled to the full marks that you set.",
    ),
    "points": (
        lambda item: item.max_points != 1 and not item.has_partial_credit,
        "Full marks count as right and anything less as wrong, whatever a question is worth.",
    ),
    "partial_credit": (
        lambda item: item.has_partial_credit and not item.is_rating,
        "Partial credit is kept for {}. Right-or-wrong models count only full marks as right.",
    ),
    "half_points": (
        lambda item: not item.is_banded and any(points % 1 for points in item.category_points[1:-1]),
        "Half points and other fractions are steps of their own in {}.",
    ),
    "banded": (
        lambda item: item.is_banded,
        "There are too many different marks to model in {}. Totals use the exact marks. "
        "The models use them rounded down to tenths of full marks.",
    ),
}


def _note_scales(exam: Exam, groups: list[ScoredGroup]) -> None:
    notes = exam.notes
    if codes := exam.reading.codes:
        message = BINARY_LABELS.get(codes) or f"The numbers are {NUMBER_LABELS[codes].lower()}"
        message += ". The lowest becomes 0, the next 1, and so on." if codes == "ratings" else "."
        notes.add_assumption("codes", message, build_choice("Choose again", codes=None))
    for code, (applies, template) in SCALE_NOTES.items():
        if names := format_names(each for each in groups if applies(each.rules)):
            add_note = notes.add_warning if code == "banded" else notes.add_assumption
            add_note(code, template.format(names))
    gaps = []
    for scored in (each for each in groups if each.rules.has_partial_credit):
        reached = scored.categories[(scored.group.case_counts > 0) & (scored.categories >= 0)]
        if unreached := ", ".join(f"{each:g}" for each in np.delete(scored.rules.category_points, reached)):
            gaps += [f"{name}: {unreached}" for name in scored.group.names]
    if gaps:
        message = f"Nobody reached these categories, so the data say little about them: {format_list(gaps)}."
        notes.add_assumption("unreached", message)
