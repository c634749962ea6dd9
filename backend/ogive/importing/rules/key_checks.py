"""Prompts for a key that is lacking, and warnings about one that cannot be right."""

import operator
from itertools import chain, compress, islice, permutations
from statistics import fmean

from ogive.importing import thresholds as th
from ogive.importing.keys.answers import AnswerCounts, sum_counts
from ogive.importing.notes import build_choice, format_count, format_list, truncate
from ogive.importing.rules.profiles import Exam
from ogive.importing.scoring.groups import count_items, format_names, list_names
from ogive.importing.scoring.preview import lacks_key
from ogive.importing.scoring.scorer import ScoredGroup
from ogive.importing.values import CellType, get_cell_type, parse_points
from ogive.schemas.reading import Choice


def prompt_for_key(exam: Exam, groups: list[ScoredGroup], versions: list[str]) -> None:
    """`versions` are the labels of the versions that share the items."""
    unkeyed = [e for e in groups if e.rules.source == "none" or (lacks_key(e) and not exam.is_stored)]
    if not unkeyed:
        return
    names, reading, grid = list_names(unkeyed), exam.reading, exam.roster.grid
    subject, hint = f"There is no key for {format_list(names)}", ""
    if any(each.rules.source == "key" for each in groups):
        lacking = [label for label in versions if any(label not in e.rules.keyed_versions for e in unkeyed)]
        subject += f" in version {format_list(lacking)}" * bool(lacking)
        choice = build_choice(f"Leave out {format_list(names)}", dropped=[*reading.dropped, *names])
        choices = [choice] if len(names) <= count_items(groups) / 2 else []
    else:
        subject = "The file holds the students' answers but no key" if unkeyed == groups else subject
        as_scores, row = _offer_signs_as_scores(exam, groups), int(exam.roster.rows[0]) + 1
        hint += " If the cells say only who was right, say what they mean instead." * bool(as_scores)
        hint += f" Give a key for each of the versions {format_list(versions)}." * bool(versions)
        choices = ([] if versions else _offer_best_answers(exam, unkeyed)) + as_scores
        if not (grid.is_long or grid.get_rows("key") or reading.key):
            choices.append(build_choice(f"Row {row} is the key", rows=(reading.rows or {}) | {row: "key"}))
    exam.notes.add_prompt("key", f"{subject}. Which answers are right?{hint}", *choices)


def _offer_best_answers(exam: Exam, unkeyed: list[ScoredGroup]) -> list[Choice]:
    """A total such as `8 / 8` shows a person whose answers are all right."""
    for total in exam.roster.get_columns("total")[:1]:
        is_full = total.map(lambda text: operator.eq(*parse_points(text)), bool)
        person = int(is_full.argmax())
        key = {
            name: [each.answers[index]]
            for each in unkeyed
            for name, index in zip(each.group.names, each.group.case_indices[:, person], strict=True)
        }
        if is_full[person] and all(answer for (answer,) in key.values()):
            label = f"Use the answers in row {exam.roster.rows[person] + 1}, which has full marks"
            return [build_choice(label, key=exam.reading.key | key)]
    return []


def _offer_signs_as_scores(exam: Exam, groups: list[ScoredGroup]) -> list[Choice]:
    """A file with only two texts, or with one text and empty cells, may be scored already."""
    texts = {e.answer_counts.get_label(form) for e in groups for form in islice(e.answer_counts.counts, 3)}
    shown = {text: f"“{truncate(text)}”" for text in sorted(texts, reverse=True)} | {"": "an empty cell"}
    pair = [*shown][:2]
    template = "No key is needed: {} is right and {} is wrong"
    return [
        exam.offer_meanings(template.format(shown[right], shown[wrong]), {right: "right", wrong: "wrong"})
        for right, wrong in permutations(pair, 2)
        if texts <= {*pair}
    ]


def check_keys(exam: Exam, groups: list[ScoredGroup], is_trusted: bool = False) -> None:
    """Check the keys against the answers. With `is_trusted`, check only that they use the same coding."""
    keyed = [each for each in groups if each.scorer.uses_key and each.rules.key and any(each.answers)]
    keys = {e: " or ".join(map(e.answer_counts.get_label, e.rules.key)) for e in keyed if e.rules.key[1:]}
    if either := format_list(f"{name}: {key}" for each, key in keys.items() for name in each.group.names):
        exam.notes.add_assumption("either_answer", f"More than one answer is accepted for {either}.")
    keyed = [each for each in keyed if not is_trusted or each.answer_counts.total >= th.MIN_LATE_CLASS_SIZE]
    unchosen = [each for each in keyed if not (each.points > 0).any()]
    if _prompt_for_foreign_key(exam, keyed, unchosen) or is_trusted:
        return
    if names := format_names(unchosen):
        exam.notes.add_warning("key_unchosen", f"Nobody gave the key's answer to {names}. Check the key.")
    if "right" not in exam.reading.meanings.values():
        _check_against_chance(exam, [each for each in keyed if each.answer_counts.is_single_choice])


def _prompt_for_foreign_key(exam: Exam, keyed: list[ScoredGroup], unchosen: list[ScoredGroup]) -> bool:
    if unchosen == keyed and count_items(keyed) >= th.MIN_RECURRENCES:
        # Scanners may print a dot or a plus for a right answer, and the letter only for a wrong one.
        cases = chain(*(zip(each.group.cases, each.group.case_counts, strict=True) for each in keyed))
        counts = sum_counts((case.response, count) for case, count in cases if case.response)
        sign = next(iter(counts))
        if len(sign) == 1 and not sign.isalnum() and counts[sign] > sum(counts.values()) / 4:
            message = f"Nobody gave the key's answer to any question, and many cells hold “{sign}”."
            choice = exam.offer_meanings("Yes: only wrong answers are written out", {sign: "right"})
            exam.notes.add_prompt("meaning", f"{message} Does that stand for a right answer?", choice)
            return True
    foreign = [*filter(_is_foreign, unchosen)]
    if is_foreign := count_items(foreign) >= max(2, count_items(keyed) / 2):
        group, key = foreign[0].group, format_list(foreign[0].rules.key)
        answers = format_list(group.count_texts(foreign[0].answers), 4)
        detail = f"For “{group.names[0]}” it says {key}, and the file holds {answers}."
        exam.notes.add_prompt("key", f"The key does not fit the answers. {detail} Which answers are right?")
    return is_foreign


def _is_foreign(scored: ScoredGroup) -> bool:
    """Return whether the answers are scores, or free text, or of another type than the key."""
    cell_type = get_cell_type(next(iter(scored.group.count_texts(scored.answers))))
    is_scored = scored.answer_counts.counts.keys() <= {"0", "1"}
    return is_scored or cell_type == CellType.TEXT or get_cell_type(scored.rules.key[0]) != cell_type


def _check_against_chance(exam: Exam, groups: list[ScoredGroup]) -> None:
    by_name = {name: (each, index) for each in groups for index, name in enumerate(each.group.names)}
    keys, items = [], []
    for scored, index in (by_name[name] for name in list_names(groups)[: th.SAMPLE_COLUMNS]):
        counts = zip(scored.answers, scored.group.counts[index].tolist(), strict=True)
        items.append(AnswerCounts(sum_counts(compress(counts, scored.answers)), scored.scorer.format))
        keys.append(scored.rules.key)
    if len(items) < th.MIN_PATTERN_ITEMS or sum(each.total for each in items) < th.MIN_GAP_SAMPLE_SIZE:
        return

    def compute_rate(shift: int) -> float:
        pairs = zip(items[max(shift, 0) :], keys[max(-shift, 0) :], strict=False)
        return fmean(sum(map(answers.get_count, key)) / answers.total for answers, key in pairs)

    guessing_rate = fmean(
        len(key) / max(len(answers.counts), 2) for answers, key in zip(items, keys, strict=True)
    )
    rate, shift = compute_rate(0), max((-1, 1, -2, 2, -3, 3)[: 2 * (len(items) // 4)], key=compute_rate)
    is_shifted = compute_rate(shift) > max(rate, guessing_rate) + th.MIN_SHIFT_GAIN
    if rate < guessing_rate + th.MIN_GUESSING_MARGIN or is_shifted:
        moved = f"Moved {format_count(abs(shift), 'place')} {'later' if shift > 0 else 'earlier'}"
        hint = f" {moved}, it would give {compute_rate(shift):.0%}." * is_shifted
        exam.notes.add_warning(
            "chance_scores",
            f"With this key {rate:.0%} of the answers are right, where blind guessing gives "
            f"{guessing_rate:.0%}. The key is probably wrong, shifted or for another version.{hint}",
        )
