"""Detects persons with several rows, and selects the attempt that counts."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.profile import Profile
from ogive.importing.evidence import RuleSet
from ogive.importing.formats.table import Column, factorize_rows
from ogive.importing.notes import build_choice, format_count
from ogive.importing.roster import Roster
from ogive.importing.rules.profiles import Exam, build_choices
from ogive.importing.scoring.matrix import find_absent
from ogive.importing.scoring.preview import format_persons
from ogive.importing.scoring.scorer import ScoredGroup, select_counted
from ogive.importing.thresholds import STRONG
from ogive.importing.values import parse_number

ANONYMOUS = re.compile(r"0*|-+|\?+|(?i:n/?a|anonym\w*|an[oó]nimo|unknown|unidentified|none)|匿名")
UNAMBIGUOUS_DATE = re.compile(r"^\d{4}[-/]|[A-Za-z]{3}.*\d{4}")
NUMERIC_DATE = re.compile(r"^(\d\d?)([-/.])(\d\d?)\2(?:20)?(\d\d)\b,?")
DATE_TEMPLATES = {"day-first": r"20\4-\3-\1", "month-first": r"20\4-\1-\3"}
DATE_LABELS = {"day-first": "The day comes first", "month-first": "The month comes first"}
ATTEMPT_LABELS = {
    "first": "The first",
    "last": "The last",
    "best": "The best",
    "all": "All, each as a student of its own",
}


class Repeats(NamedTuple):
    roster: Roster
    persons: np.ndarray  # [row]: equal for rows with the same identity
    first_rows: np.ndarray  # [person]


def _list_order_columns(roster: Roster) -> list[Profile]:
    """Return the columns that may order a person's attempts."""
    others = roster.grid.get_profiles("ignored", "covariate", "total")
    return roster.grid.get_profiles("attempt") + [each for each in others if each.is_time]


def _number_rows(roster: Roster, columns: list[Column]) -> Repeats:
    is_known = np.any([~column.map(ANONYMOUS.fullmatch, bool) for column in columns], axis=0)
    serials = np.where(is_known, 0, np.arange(1, len(is_known) + 1))
    return Repeats(roster, *factorize_rows([*(each.map_texts(str.casefold) for each in columns), serials]))


ID_DECIDES, ARE_ATTEMPTS = RuleSet[Repeats, bool](default=False), RuleSet[Repeats, bool](default=True)


@ID_DECIDES.add_rule(True, STRONG)
def has_similar_names(repeats: Repeats) -> bool:
    """Most rows that repeat an ID have a variant of its first name, such as `Ana` for `Ana García`."""
    earlier, names = repeats.first_rows[repeats.persons], np.asarray(repeats.roster.get_names())
    rows = np.flatnonzero(earlier != np.arange(len(earlier)))[: th.SAMPLE_COLUMNS]
    return sum(map(_are_similar, names[rows], names[earlier[rows]], strict=True)) > th.MAJORITY * len(rows)


def _are_similar(*names: str) -> bool:
    first, second = map(lexicon.fold_text, names)
    shares_word = not (first and second and set(first.split()).isdisjoint(second.split()))
    return shares_word or SequenceMatcher(None, first, second).ratio() > th.VAST_MAJORITY


@ID_DECIDES.add_rule(True, STRONG)
def has_student_id_header(repeats: Repeats) -> bool:
    """Unlike a serial number, a student ID does not start again in each class."""
    is_named = any(
        lexicon.STUDENT_ID.occurs_in(each.header) for each in repeats.roster.grid.get_profiles("id")
    )
    return is_named and len(repeats.first_rows) > th.LARGE_MAJORITY * len(repeats.persons)


@ARE_ATTEMPTS.add_rule(False, STRONG)
def is_unique_within_groups(repeats: Repeats) -> bool:
    """IDs start again in each class, or two classes have a person of the same name."""
    roster, persons, first_rows = repeats
    is_rare = len(first_rows) > th.LARGE_MAJORITY * len(roster) and roster.grid.get_profiles("id")
    if is_rare or roster.grid.is_long or _list_order_columns(roster):
        return False
    groups = (each for each in roster.get_covariates().values() if each.distinct_count <= len(roster) / 4)
    return any(len(factorize_rows([persons, column])[1]) == len(roster) for column in groups)


def _identify_persons(exam: Exam) -> np.ndarray | None:
    """Return [row]: a number for its person, or None if nobody has several rows."""
    roster, ids, names = exam.roster, exam.roster.get_columns("id"), exam.roster.get_columns("name")
    if not ids + names or any(column.distinct_count == len(roster) for column in ids or names):
        return None
    if exam.is_stored and not (ids or roster.grid.is_long or _list_order_columns(roster)):
        return None
    repeats = _number_rows(roster, ids + names)
    by_id = _number_rows(roster, ids) if ids and names and not exam.is_stored else repeats
    if len(by_id.first_rows) < len(repeats.first_rows) and exam.decide(ID_DECIDES, by_id, "identity"):
        lacks_id = np.all([column.map(ANONYMOUS.fullmatch, bool) for column in ids], axis=0)
        persons = np.where(lacks_id, repeats.persons, by_id.persons)
        repeats = Repeats(roster, *factorize_rows([persons, lacks_id]))
    if len(repeats.first_rows) == len(roster):
        return None
    if exam.decide(ARE_ATTEMPTS, repeats, "attempts"):
        return repeats.persons
    subject = f"Rows with the same {'ID' if ids else 'name'} are in different groups"
    exam.notes.add_assumption("same_id", f"{subject}, so each row is taken as a student of its own.")
    return None


def _parse_times(column: Column, template: str) -> np.ndarray:
    import pandas as pd  # Slow to import, and seldom needed.

    texts = pd.Series([NUMERIC_DATE.sub(template, text) for text in column.values.tolist()])
    texts = texts.str.replace(r"\s(?![AP]M)[A-Z]{3,4}([-+]\d+)?$", "", regex=True)
    times = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
    return (times - times.min()).dt.total_seconds().to_numpy().take(column.codes)


def _list_date_orders(exam: Exam, column: Column) -> list[str]:
    """Return the orders in which all dates of `column` are valid. Dates with dots have the day first."""
    dates = [match for text in column.count_texts(len(column)) if (match := NUMERIC_DATE.match(text))]
    is_valid = {
        "day-first": all(int(date[3]) <= th.MONTH_COUNT for date in dates),
        "month-first": all(int(date[1]) <= th.MONTH_COUNT and date[2] != "." for date in dates),
    }
    orders = [order for order in is_valid if is_valid[order]]
    return [exam.reading.date_order] if exam.reading.date_order in orders else orders


def _rank_rows(exam: Exam) -> tuple[list[np.ndarray], str]:
    """Return the rows' ranks in time under each possible date order, and what gives them."""
    for profile in _list_order_columns(exam.roster):
        column = exam.roster.get_cells(profile)
        is_numeric_date = profile.mostly_matches(NUMERIC_DATE) and not exam.is_stored
        times = [] if profile.is_time else [column.map(parse_number)]
        if profile.is_time and (is_numeric_date or profile.mostly_matches(UNAMBIGUOUS_DATE)):
            times = [_parse_times(column, DATE_TEMPLATES[order]) for order in _list_date_orders(exam, column)]
        is_valid = times and np.isfinite(times[0]).mean() > th.VAST_MAJORITY
        if is_valid and np.nanmin(times[0]) < np.nanmax(times[0]):
            return [each.argsort(kind="stable").argsort() for each in times], f"the column “{profile.header}”"
    return [np.arange(len(exam.roster))], "the order of the rows"


def _select_attempts(
    exam: Exam, groups: list[ScoredGroup], persons: np.ndarray, is_absent: np.ndarray
) -> np.ndarray:
    rule, notes, (rankings, basis) = exam.reading.attempts, exam.notes, _rank_rows(exam)
    totals, sign = np.zeros(len(persons)), -1 if rule == "last" else 1
    for each in select_counted(groups) if rule == "best" else ():
        totals += each.group.expand(np.nan_to_num(each.points)).sum(axis=0)
    orders = (np.lexsort((sign * ranks, -totals.round(6), is_absent, persons)) for ranks in rankings)
    kept, *alternatives = (order[np.diff(persons[order], prepend=-1) != 0] for order in orders)
    repeated = exam.roster.take(kept[np.bincount(persons, ~is_absent) > 1])
    subject = f"{format_count(len(repeated), 'student')} ({format_persons(repeated, 3)})"
    if not len(repeated):
        empty = format_count(len(persons) - len(kept), "empty attempt")
        notes.add_assumption("attempts", f"Left out: {empty} of students who have another row.")
    elif rule is None:
        message = f"The file has repeated attempts, for {subject}. Which one counts?"
        notes.add_prompt("attempts", message, *build_choices("attempts", ATTEMPT_LABELS))
    elif rule != "best" and any((kept != other)[~is_absent[kept]].any() for other in alternatives):
        message = f"Which attempt is the {rule} depends on how the dates in {basis} are read."
        choices = build_choices("date_order", DATE_LABELS)
        notes.add_prompt("date_order", f"{message} Does the day or the month come first?", *choices)
    else:
        message = f"The {rule} attempt counts for {subject}{f', by {basis}' * (rule != 'best')}."
        notes.add_assumption("attempts", message, build_choice("Choose again", attempts=None))
    return kept


def select_persons(
    exam: Exam, groups: list[ScoredGroup], keeps_empty_rows: bool
) -> tuple[Roster, list[ScoredGroup], np.ndarray]:
    """Return the roster and groups of the rows that count, and who is absent. The counts omit the absent."""
    roster, is_absent = exam.roster, find_absent(exam.roster, groups)
    kept, persons = np.arange(len(roster)), _identify_persons(exam)
    if persons is not None and exam.reading.attempts == "all":
        message = "Each attempt counts as a student of its own."
        exam.notes.add_assumption("attempts", message, build_choice("Choose again", attempts=None))
    elif persons is not None:
        kept = _select_attempts(exam, groups, persons, is_absent)
    if not keeps_empty_rows:  # Formulas copied down a sheet leave rows with neither a person nor an answer.
        kept = kept[~(is_absent & roster.lacks_identity())[kept]]
    is_uncounted, rows = np.ones(len(roster), bool), slice(None) if len(kept) == len(roster) else kept
    is_uncounted[kept] = is_absent[kept]
    if not len(uncounted := np.flatnonzero(is_uncounted)):
        return roster, groups, is_absent
    groups = [replace(e, group=part) for e in groups for part in e.group.select_persons(rows, uncounted)]
    return roster.take(rows), groups, is_absent[rows]
