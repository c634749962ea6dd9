"""The items and codes of a preview, and the notes on how cells were counted."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

import numpy as np

from ogive.importing import thresholds as th
from ogive.importing.notes import Notes, build_choice, format_count, format_list, truncate
from ogive.importing.preview import assemble_preview
from ogive.importing.roster import Roster
from ogive.importing.scoring.groups import list_names
from ogive.importing.scoring.scorer import ScoredGroup, State, count_states, select_counted
from ogive.importing.values import normalize_code, parse_number
from ogive.schemas.reading import Meaning, Preview, PreviewCode, PreviewItem
from ogive.schemas.scoring_rules import ScoringRules

MAX_CODES, MAX_OPTIONS = 24, 12
EFFECTS = {"wrong": "Counted as wrong", "missing": "Counted as missing, neither right nor wrong"}
OPPOSITES = {"wrong": "missing", "missing": "wrong"}
ABSENT_TEXTS = {  # the effect, and the label of the opposite choice
    "wrong": ("Scored zero", "Give them no score"),
    "missing": ("Kept in the list with no score", "Score them zero"),
}


def build_preview(
    roster: Roster,
    groups: list[ScoredGroup],
    rules: ScoringRules,
    sheets: list[str],
    notes: Notes,
    versions: list[str],
) -> Preview:
    """`versions` are the labels of the versions that share the items."""
    by_name = {item.name: item for each in groups for item in _describe_items(each, versions)}
    items, codes = [*map(by_name.__getitem__, list_names(groups))], _describe_codes(select_counted(groups))
    preview = assemble_preview(roster, sheets, notes, rules.blanks, items, codes)
    return preview.model_copy(update={"versions": versions})


def lacks_key(scored: ScoredGroup) -> bool:
    """Return whether no key scores the item, or none does in a version whose persons answered it."""
    rules, scorer, answered = scored.rules, scored.scorer, compress(scored.group.cases, scored.answers)
    if rules.source == "key" and rules.keyed_versions and "key" not in scored.group.roles:
        return any(case.version and not scorer.get_key(case) for case in answered)
    return rules.source == "none"


def _describe_items(scored: ScoredGroup, versions: list[str]) -> Iterator[PreviewItem]:
    categories, holds_answers = scored.categories, scored.scorer.uses_key or any(scored.answers)
    group, rules, points = scored.group, scored.rules, np.array(scored.rules.category_points)
    proportions = np.minimum((points[categories] + scored.extra_points - points[0]) / np.ptp(points), 1)
    counts = group.counts * (categories >= 0) * (rules.source != "none")
    sums = zip((counts @ proportions).tolist(), counts.sum(axis=1).tolist(), strict=True)
    # Numbers with a zero or a declared maximum are points. Any other responses may be answers.
    values = [parse_number(case.response) for case in group.cases]
    is_points = any(value >= 0 for value in values) and not (holds_answers or scored.scorer.has_points)
    is_points &= bool(rules.file_max_points) or 0 in values or rules.unweighted_max_points == 1
    shared_key = rules.key if scored.scorer.uses_key else []
    labels = versions if holds_answers else ()
    template = PreviewItem(
        name="",
        dropped=rules.is_excluded,
        keyable="response" in group.roles and not is_points,
        needs_key=lacks_key(scored),
        options=[truncate(option, 200) for option in scored.item.options[:MAX_OPTIONS]],
        key=scored.item.key,
        version_keys={label: shared_key or rules.version_keys.get(label, rules.key) for label in labels},
        maximum=None if rules.source == "none" else rules.max_points,
        mean=None,
    )
    for name, (total, count) in zip(group.names, sums, strict=True):
        yield template.model_copy(update={"name": name, "mean": total / count if count else None})


def _describe_codes(groups: list[ScoredGroup]) -> list[PreviewCode]:
    """Return the most frequent texts. Those with a special meaning come first, however rare."""
    counts: Counter[str] = Counter()
    codes: dict[str, tuple[str, Meaning | None]] = {}
    for each in groups:
        interpret = each.scorer.interpret_answer if each.scorer.uses_key else each.scorer.interpret_points
        texts = each.group.count_texts(map(each.scorer.get_points_cell, each.group.cases))
        for text in [text for text in texts if len(text) <= th.MAX_LABEL_LENGTH][: th.MAX_TEXTS_PER_ITEM]:
            counts[form := normalize_code(text)] += round(texts[text] * len(each.group))
            if codes.setdefault(form, (text, "value"))[1] == "value":
                codes[form] = codes[form][0], interpret(text)
    forms = sorted(counts, key=lambda form: (codes[form][1] == "value", -counts[form]))[:MAX_CODES]
    return [PreviewCode(text=codes[form][0], meaning=codes[form][1], count=counts[form]) for form in forms]


def note_empty_cells(
    absent: Roster, groups: list[ScoredGroup], rules: ScoringRules, reason: str | None, notes: Notes
) -> None:
    """`absent` holds the absent persons. `reason` explains `rules.blanks`, or is None during its prompt."""
    counts = count_states(groups)

    def add_note(field: str, detail: str) -> None:
        opposite = OPPOSITES[rule := getattr(rules, field)]
        choice = build_choice(f"Count them as {opposite}", **{field: opposite})
        notes.add_assumption(field, f"{EFFECTS[rule]}{detail}.", choice)

    if (count := counts[State.OMITTED]) and reason:
        add_note("blanks", f", {reason}: {format_count(count, 'empty answer')}")
    if count := counts[State.NOT_PRESENTED]:
        subject = format_count(count, "case")
        add_note("not_presented", f": {subject} where the file shows that a question was not given")
    if count := counts[State.MISSING]:
        subject = f"{format_count(count, 'answer')} marked as such or not yet graded"
        notes.add_assumption("missing", f"{EFFECTS['missing']}: {subject}.")
    if len(absent):
        subject = f"{format_count(len(absent), 'student')} who answered nothing or did not attend"
        effect, label = ABSENT_TEXTS[rules.absent]
        choice = build_choice(label, absent=OPPOSITES[rules.absent])
        notes.add_assumption("absent", f"{effect}: {subject} ({format_persons(absent)}).", choice)


def format_persons(persons: Roster, max_count: int = 6) -> str:
    """Return the persons' IDs, or else their names, or else their row numbers."""
    labels = persons.get_ids() if persons.grid.get_profiles("id") else persons.get_names()
    prefix, labels = ("row ", persons.rows + 1) if labels is None else ("", labels)
    return prefix + format_list(labels.tolist(), max_count)
