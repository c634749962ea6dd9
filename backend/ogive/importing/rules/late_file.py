"""Scores the rows of a later file by the stored rules of an analysis, and what the user states for it."""

from collections import Counter
from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.importing.formats.table import Column
from ogive.importing.gather import gather_cells
from ogive.importing.keys.answers import parse_key_cell
from ogive.importing.keys.matching import build_mismatch_error, check_item_names, merge_given_keys
from ogive.importing.keys.parsing import parse_key_sheet
from ogive.importing.loaded_sheet import LoadedSheet
from ogive.importing.notes import Notes, build_choice, format_list
from ogive.importing.roster import ItemCells
from ogive.importing.rules.attempts import select_persons
from ogive.importing.rules.key_checks import check_keys
from ogive.importing.rules.late_keys import check_stored_keys, find_late_versions, override_key
from ogive.importing.rules.layout import index_items_by_file_name
from ogive.importing.rules.profiles import Exam, build_choices
from ogive.importing.rules.value_checks import prompt_for_meanings, warn_above_maximum
from ogive.importing.rules.values import BINARY_CODES, BINARY_LABELS
from ogive.importing.rules.versions import build_input
from ogive.importing.scoring.groups import ItemGroup, ItemInput, group_items
from ogive.importing.scoring.matrix import build_matrix, categorize_groups
from ogive.importing.scoring.preview import build_preview, note_empty_cells
from ogive.importing.scoring.scorer import CellMode, ScoredGroup, State, score_group, select_counted
from ogive.importing.values import CellType, get_cell_type, normalize_name, split_header
from ogive.schemas.reading import Preview, Reading
from ogive.schemas.scoring_rules import ScoringRules


def score_late_file(
    sheet: LoadedSheet, rules: ScoringRules, notes: Notes, cell_modes: Mapping[str, Column] | None = None
) -> tuple[Reading, Preview, ResponseMatrix | None]:
    """Return the completed reading, the preview, and the matrix unless a prompt is open.

    `cell_modes` holds each row's `CellMode` by item name. Raises `InputError` if the items or versions are
    not those of the analysis.
    """
    roster, items = gather_cells(sheet.grid, notes, sheet.keeps_empty_rows)
    renamed = _match_names({item.name for item in items}, index_items_by_file_name(rules.items).keys())
    items = [replace(item, name=renamed[item.name]) if item.name in renamed else item for item in items]
    reading = merge_given_keys(sheet.grid.complete_reading(sheet.reading), sheet.key, roster, items, notes)
    if sheet.key is None and sheet.key_sheet:
        with suppress(InputError):  # A sheet that is no key for these items has no effect either way.
            key = merge_given_keys(Reading(), parse_key_sheet(sheet.key_sheet), roster, items, Notes()).key
            items = [replace(item, keys=key.get(item.name, item.keys)) for item in items]
    stated = reading.model_dump(include={"blanks", "not_presented", "absent"}, exclude_none=True)
    rules = rules.model_copy(update=stated | {"meanings": rules.meanings | reading.meanings})
    defaults = {"attempts": reading.attempts or "all", "meanings": rules.meanings}
    exam = Exam(roster, reading.model_copy(update=defaults), notes)
    _check_items(exam, items, rules)
    groups = _score_inputs(exam, _build_inputs(exam, items, rules, cell_modes or {}, renamed), rules)
    check_stored_keys(exam, counted := select_counted(groups), rules)
    _prompt_for_unscorable(exam, counted)
    check_keys(exam, counted, is_trusted=not (reading.key or reading.version_keys))

    roster, groups, is_absent = select_persons(exam, groups, sheet.keeps_empty_rows)
    categorize_groups(counted := select_counted(groups), rules)
    reason = "as you chose" if reading.blanks else "by this exam's rule"
    note_empty_cells(roster.take(is_absent), counted, rules, reason, notes)
    _note_extra_points(exam, counted)
    preview = build_preview(roster, counted, rules, sheet.sheets, notes, [])
    if notes.prompts:
        return reading, preview, None
    matrix, covariates = build_matrix(roster, counted, is_absent, rules), dict[str, np.ndarray]()
    # The analysis may have grouped its persons by a column that was read as an item.
    for group in (each.group for each in groups if each.rules.is_excluded and "response" in each.group.roles):
        texts = np.array([case.response for case in group.cases], matrix.ids.dtype)
        covariates |= zip(group.names, texts[group.case_indices], strict=True)
    return reading, preview, replace(matrix, covariates=covariates | matrix.covariates)


def _match_names(names: Set[str], stored: Set[str]) -> dict[str, str]:
    """Pair the `names` and `stored` names that differ only in spelling, as `q 01` and `Q1` do."""
    forms = [(name, normalize_name(name)) for name in names ^ stored]
    counts = Counter((form, name in stored) for name, form in forms)
    by_form = {form: name for name, form in forms if form and name in stored and counts[form, True] == 1}
    return {n: by_form[f] for n, f in forms if n in names and f in by_form and counts[f, False] == 1}


def describe_unmatched_items(unknown: Collection[str], lacking: Collection[str]) -> list[str]:
    """Describe the items that only the file or only the fit has. Raise `InputError` if both have some."""
    if unknown and lacking:
        raise InputError(
            f"Questions are matched by name. The fit does not have {format_list(unknown)}; "
            f"it has {format_list(lacking)}. Rename or remove those that differ."
        )
    side, names = ("fit", unknown) if unknown else ("file", lacking)
    effect = f"so no score counts {'it' if len(names) == 1 else 'them'}"
    return [f"The {side} does not have {format_list(names)}, {effect}."] if names else []


def _check_items(exam: Exam, items: list[ItemCells], rules: ScoringRules) -> None:
    known, grid = index_items_by_file_name(rules.items), exam.roster.grid
    names = {item.name: known.get(item.name) for item in items}
    fitted = {name: each.get_source_name(name) for name, each in rules.items.items() if not each.is_excluded}
    lacking = [name for name, source_name in fitted.items() if name not in names and source_name not in names]
    if len(lacking) == len(fitted):
        raise build_mismatch_error("fit", lacking, names)
    check_item_names(exam.reading, [*names], [*known, *(profile.name for profile in grid.profiles)])
    unknown = [name for name in names if name not in known and name not in exam.reading.dropped]
    if exam.reading.separator == " " and not grid.header_rows and (unknown or lacking):
        raise InputError(
            f"The lines have {len(names)} answers each, which does not match the exam's questions, and no "
            "header says which they are. Save the answers as CSV, with a header."
        )
    counts_lacking = rules.not_presented == "wrong" and not unknown and any("label" in i.parts for i in items)
    for message in describe_unmatched_items(unknown, [] if counts_lacking else lacking):
        exam.notes.add_warning("unmatched", message)
    if excluded := [name for name, rule in names.items() if rule and rule.is_excluded and rule.max_points]:
        exam.notes.add_assumption("dropped", f"Left out, as for the class: {format_list(excluded)}.")


def _build_inputs(
    exam: Exam,
    items: list[ItemCells],
    rules: ScoringRules,
    modes: Mapping[str, Column],
    renamed: dict[str, str],
) -> list[ItemInput]:
    """Return an input for each item of `rules` that the table has, or shows as not presented."""
    reading, grid, by_name = exam.reading, exam.roster.grid, {item.name: item for item in items}
    versions, empty = find_late_versions(exam, items, rules), Column.create_empty(len(exam.roster))
    headers = set(rules.layout.headers if rules.layout else ())
    changed = [each for each in grid.get_profiles("response", "points") if each.header not in headers]
    maxima = {grid.get_item_name(each): split_header(each.header)[1] for each in changed}
    maxima = {renamed.get(name, name): value for name, value in maxima.items()}
    maxima |= reading.maxima | reading.marked_out_of
    # If rows name the items that they were asked, any other item was not presented.
    inputs, dropped, lists_items = [], set(reading.dropped), any("label" in item.parts for item in items)
    for name, index in zip(rules.item_names, rules.rule_indices, strict=True):
        rule = rules.item_rules[index]
        source_name = name if name in by_name else rule.get_source_name(name)
        if not (rule.max_points and (source_name in by_name or lists_items)) or source_name in dropped:
            continue
        cells = by_name.get(source_name) or ItemCells(name, {"response": empty, "label": empty})
        version = rule.version if rule.version and cells.name != name else ""
        if version and versions.column is None:
            subject = "Each version of this exam has questions of its own"
            raise InputError(f"{subject}, but no version is given. Add a column “Version”.")
        _, parts, settings = build_input(reading, cells, versions, version, bool(rule.version_keys))
        if not settings.given_key and (cell := versions.get_key_cells(source_name).get(version)):
            settings = settings._replace(given_key=tuple(parse_key_cell(cell)))
        parts |= {"mode": modes[source_name]} if source_name in modes else {}
        settings = settings._replace(rule_index=index, header_max=maxima.get(source_name))
        inputs.append(ItemInput(name, parts, settings))
    return inputs


def _score_inputs(exam: Exam, inputs: list[ItemInput], rules: ScoringRules) -> list[ScoredGroup]:
    """Score the items. A row that holds only points where the class had answers is taken as scored."""

    def score(group: ItemGroup) -> ScoredGroup:
        rule, codes = rules.item_rules[group.settings.rule_index], exam.reading.codes
        fields = override_key(rule, group, exam.reading)
        if codes and codes in ("marks", *BINARY_CODES) and rule.source == "points":
            others = {text: meaning for text, meaning in rule.codes.items() if text not in ("1", "2")}
            fields["codes"] = others | ({} if rule.has_partial_credit else BINARY_CODES.get(codes, {}))
        return score_group(group, rule.model_copy(update=fields), exam.meanings)

    groups = [*map(score, group_items(inputs))]
    keyed = [e for e in groups if e.scorer.uses_key and e.rules.source == "key" and e.rules.answer_format]
    has_points, has_answer = np.zeros((2, len(exam.roster)), bool)
    for each in keyed:
        scorer, texts = each.scorer, ["" if case.mode else case.response for case in each.group.cases]
        is_answer = [get_cell_type(t) != CellType.BLANK and not scorer.resembles_points(t) for t in texts]
        has_points |= each.group.expand(np.array([*map(scorer.is_surely_points, texts)])).any(axis=0)
        has_answer |= each.group.expand(np.array(is_answer)).any(axis=0)
    if not (is_scored := has_points & ~has_answer).any():
        return groups
    for item in (inputs[position] for each in keyed for position in each.group.positions):
        modes = item.parts.get("mode") or Column.create_empty(len(exam.roster))
        item.parts["mode"] = modes.replace_cells(is_scored & (modes.codes == 0), CellMode.SCORED)
    return [*map(score, group_items(inputs))]


def _prompt_for_unscorable(exam: Exam, groups: list[ScoredGroup]) -> None:
    is_binary = all(e.rules.unweighted_max_points == 1 and not e.rules.has_partial_credit for e in groups)
    cells = []
    for each in groups:
        is_above = each.points > each.rules.max_points + each.rules.tolerance
        is_stray = is_above & (is_binary and not each.rules.is_max_declared)
        for index in np.flatnonzero((each.states == State.UNKNOWN) | is_stray).tolist():
            if not (is_stray[index] and exam.meanings.get(each.get_points_cell(index))):
                cells.append((each, index, f"is not a mark from 0 to {each.rules.unweighted_max_points:g}"))
    texts = {each.get_points_cell(index) for each, index, _ in cells}
    if is_binary and texts == {"2"} and not exam.reading.codes:
        message = "The class's answers were 0 and 1, and these have a 2. What do 1 and 2 stand for?"
        exam.notes.add_prompt("codes", message, *build_choices("codes", BINARY_LABELS))
    elif "0" in texts and any("2" in each.rules.codes for each, _, _ in cells):
        message = "The class's answers were 1 and 2, and these have a 0. Is 0 wrong and 1 right?"
        exam.notes.add_prompt("codes", message, build_choice("0 is wrong and 1 is right", codes="marks"))
    else:
        prompt_for_meanings(exam, cells)


def _note_extra_points(exam: Exam, groups: list[ScoredGroup]) -> None:
    """Note the points that are no category of the model, and those above an item's maximum."""
    between, above = list[str](), list[str]()
    for each in groups:
        is_extra = (each.group.case_counts > 0) & (each.states == State.SCORED) & (each.extra_points != 0)
        for points in np.unique(each.points[is_extra]).tolist():
            is_above = points > each.rules.max_points
            if not (each.rules.is_max_declared if is_above else each.rules.is_banded):
                (above if is_above else between).extend(f"{name}: {points:g}" for name in each.group.names)
    effect = "They count in full in the total, and as the {} for the ability.".format
    if between:
        message = f"Nobody in the class had these marks: {format_list(between)}."
        exam.notes.add_assumption("between_steps", f"{message} {effect('next lower mark (or the lowest)')}")
    if above:
        message = "These marks are above the class's highest, which was taken as the maximum"
        exam.notes.add_warning("above_class_maximum", f"{message}: {format_list(above)}. {effect('maximum')}")
    warn_above_maximum(exam, groups)
