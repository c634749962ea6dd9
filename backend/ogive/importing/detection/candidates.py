"""Rules that exclude a column from the items by its own header and cells."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.labels import get_proportion
from ogive.importing.detection.profile import DIGITS, Profile
from ogive.importing.evidence import RuleSet
from ogive.importing.values import CellType, is_item_name, is_sentence

ITEM_NUMBER = re.compile(r"[Qq]?(\d{1,3})[.):]? ")


class Columns:
    """The filled columns, divided by whether the header suggests a role and whether the cells are text."""

    def __init__(self, profiles: list[Profile]) -> None:
        self.profiles = profiles
        filled = [profile for profile in profiles if profile.text_counts and profile.maximum != 0]
        self.metadata = dict.fromkeys(_find_metadata(filled))
        self.usable = [profile for profile in filled if profile not in self.metadata]
        self.named = dict.fromkeys(p for p in self.usable if p.header_role and not self._is_item_total(p))
        self.texts = [p for p in self.usable if p not in self.named and p.cell_type == CellType.TEXT]
        coded = [p for p in self.usable if p not in self.named and p.cell_type != CellType.TEXT]
        self.identifiers = dict.fromkeys(_find_identifiers(coded))
        self.coded = [profile for profile in coded if profile not in self.identifiers]
        self.answers = _find_text_answers(self.texts, self.coded)

    def _is_item_total(self, profile: Profile) -> bool:
        """`Q3 total` and `3. Angle sum` are items, unless other columns hold the parts of item 3."""
        if profile.header_role != "total" or not profile.stem:
            return False
        if profile.points and profile.points <= {0, 1}:
            return True
        number = ITEM_NUMBER.match(profile.name)
        nearby = self.profiles[max(0, profile.index - th.SAMPLE_COLUMNS) : profile.index + th.SAMPLE_COLUMNS]
        others = (DIGITS.search(other.name) for other in nearby if other is not profile)
        return number is not None and not any(
            found and int(found[0][:9]) == int(number[1]) for found in others
        )


def _find_metadata(profiles: list[Profile]) -> list[Profile]:
    measurements = {profile for profile in profiles if profile.is_measurement}
    others = [profile for profile in profiles if profile not in measurements]
    stems = {profile.stem for profile in others} - {None}
    has_others = sum(profile.holds_points and not profile.header_role for profile in others) > 1

    def is_metadata(p: Profile) -> bool:
        if p in measurements:  # Fractional scores are items if they are named so, or nothing else could be.
            return bool(p.header_role) or (has_others and p.stem not in stems and not is_item_name(p.name))
        return p.is_email or (p.is_time and not p.key and not is_item_name(p.name))

    return [*filter(is_metadata, profiles)]


def _find_identifiers(coded: list[Profile]) -> Iterator[Profile]:
    """Yield the leading columns of numeric IDs, and the trailing ones that are too large for points."""
    for run, min_value in ((coded, -math.inf), (coded[::-1], th.MAX_PERCENTAGE)):
        for p, neighbour in zip_longest(run, run[1:]):
            is_in_series = neighbour and p.stem and neighbour.stem == p.stem and not p.is_serial
            is_answer = p.key in p.text_counts or (is_sentence(p.header) and p.uniqueness < th.VAST_MAJORITY)
            if not p.is_numeric_id or is_in_series or is_answer or p.maximum or p.max_points <= min_value:
                break
            yield p


def _find_text_answers(texts: list[Profile], coded: list[Profile]) -> set[Profile]:
    """Return the columns of `texts` that hold answers, and not names, classes or remarks."""
    is_text_exam = len(texts) > max(2, len(coded)) and not any(p.key for p in [*texts, *coded])
    stem_counts: Counter[str | None] = Counter(p.stem for p in [*coded, *texts] if p.stem)

    def is_answer(p: Profile) -> bool:
        is_later = p.index >= th.MIN_SERIES_LENGTH
        if is_text_exam:
            is_question = p.header and (is_later or " " in p.header) and not lexicon.NAME.occurs_in(p.header)
            return bool(p.uniqueness < th.VAST_MAJORITY or is_question)
        min_count = 1 if lexicon.QUESTION.occurs_in(p.stem or "") else max(2, len(coded) / 2)
        return bool(p.key and (is_later or p.uniqueness < th.NEARLY_ALL)) or stem_counts[p.stem] > min_count

    return {*filter(is_answer, texts)}


IS_CANDIDATE = RuleSet[Columns, bool](default=True)


@IS_CANDIDATE.add_rule(False, th.DECISIVE)
def is_empty_or_unweighted(columns: Columns) -> Iterable[Profile]:
    return (profile for profile in columns.profiles if not profile.text_counts or profile.maximum == 0)


@IS_CANDIDATE.add_rule(False, th.DECISIVE)
def holds_metadata(columns: Columns) -> Iterable[Profile]:
    """E-mail addresses, times, sampling weights and estimates."""
    return columns.metadata


@IS_CANDIDATE.add_rule(False, th.STRONG)
def holds_identifiers(columns: Columns) -> Iterable[Profile]:
    return columns.identifiers


@IS_CANDIDATE.add_rule(False, th.STRONG)
def holds_free_text(columns: Columns) -> Iterable[Profile]:
    return (profile for profile in columns.texts if profile not in columns.answers)


@IS_CANDIDATE.add_rule(False, th.STRONG)
def has_person_level_header(columns: Columns) -> Iterable[Profile]:
    return columns.named


@IS_CANDIDATE.add_rule(True, th.STRONG)
def has_topic_header(columns: Columns) -> Iterable[Profile]:
    """Items that are named for their topics may be called Time, Mean or Number."""
    coded, indices = columns.coded, [profile.index for profile in (*columns.coded, *columns.answers)]
    named = [p for p in columns.named if p.header_role not in ("version", "attempt") and not p.is_serial]
    if not indices or not named:
        return []
    keyed = [p for p in named if p.key and p.uniqueness < th.NEARLY_ALL and p.index > min(indices)]
    is_by_topic = get_proportion(coded, lambda profile: profile.stem) < th.HALF
    points = {0.0}.union(*{profile.points for profile in coded}) if is_by_topic else set()
    similar = [p for p in named if p.points and p.points <= points and p.header_role != "total"]
    certain = {p for p in similar if p.header_role != "covariate" and 0 in p.points}
    certain = {profile for profile in certain if not lexicon.PASSED.occurs_in(profile.name)}
    certain |= {profile for profile in keyed if profile.cell_type == CellType.LETTERS}
    first, *_, last = sorted(2 * [*indices, *(profile.index for profile in certain)])
    # A dichotomy such as `sex` needs more than one unknown column on each side.
    dichotomies = {
        p for p in similar if p.header_role == "covariate" and len(p.points) < th.MIN_SERIES_LENGTH
    }
    similar = [
        p for p in similar if p not in dichotomies or (0 in p.points and first + 2 < p.index < last - 2)
    ]
    return certain | {profile for profile in (*similar, *keyed) if first < profile.index < last}
