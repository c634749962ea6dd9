"""Rules that compare a candidate column with the others, in a table with one column per item."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from statistics import median

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection import totals
from ogive.importing.detection.labels import get_proportion
from ogive.importing.detection.profile import DIGITS, Profile
from ogive.importing.evidence import RuleSet
from ogive.importing.values import CellType, is_item_name, is_sentence


class Candidates:
    """The candidate columns. `core` are those with a key or maximum, or else a number, if most have one."""

    def __init__(
        self, profiles: list[Profile], excluded: Collection[Profile], sums: list[Profile], has_key: bool
    ) -> None:
        self.profiles, self.has_key = profiles, has_key
        self.covariate_indices = sorted(p.index for p in excluded if p.header_role == "covariate")
        named = [p for p in excluded if p.header_role == "total" or lexicon.GRADE.matches(p.name)]
        self.total_columns = sorted({p for p in (*named, *sums) if p.holds_points}, key=lambda p: p.index)
        min_count = max(2, len(profiles) / 2)
        declared = [profile for profile in profiles if profile.key or profile.maximum]
        numbered = _drop_incidental_numbers([profile for profile in profiles if profile.stem])
        self.is_declared = len(declared) >= min_count
        self.is_series = self.is_declared or len(numbered) >= min_count
        self.core = declared if self.is_declared else numbered if self.is_series else profiles
        self.scored = [profile for profile in self.core if profile.holds_points]
        self.usual_max = float(
            np.quantile([p.max_points for p in self.scored] or [1], th.LARGE_MAJORITY, method="lower")
        )
        self.points = frozenset().union(*{profile.points for profile in self.scored})
        stems = {profile.stem for profile in self.core} - {None}
        self.outsiders = drop_declared(p for p in profiles if self.is_series and p.stem not in stems)

    def is_interior(self, profile: Profile) -> bool:
        """Return whether an outsider lies between the core columns and holds the same kind of cells."""
        is_similar = profile.holds_points == (len(self.scored) > len(self.core) / 2) and bool(profile.header)
        return (
            is_similar and not self.is_declared and self.core[0].index < profile.index < self.core[-1].index
        )

    @cached_property
    def typical_items(self) -> list[Profile]:
        """The columns with the most frequent coding, if that is a rating scale or a few points."""
        groups = defaultdict(list)
        for profile in [] if self.has_key or self.is_declared else self.scored:
            groups[_is_one_based(profile), profile.max_points].append(profile)
        items = max(groups.values(), key=len, default=[])
        limit = th.MAX_RATING if items and _is_one_based(items[0]) else th.MAX_PARTIAL_CREDIT
        return items if len(items) > th.MIN_SERIES_LENGTH and items[0].max_points <= limit else []

    @cached_property
    def summands(self) -> dict[Profile, list[Profile]]:
        """The columns that add up to each total column, where any do."""
        if any(profile.holds_answers and not profile.key for profile in self.core):
            return {}
        summable = [profile for profile in self.profiles if profile.holds_points or profile.key]
        found = {
            t: totals.find_summands(t, self.core) or totals.find_summands(t, summable)
            for t in self.total_columns[: th.MAX_TOTALS]
        }
        return {total: columns for total, columns in found.items() if columns}

    @cached_property
    def counted(self) -> set[Profile]:
        """The summands, if one of the totals covers the whole exam."""
        counted = {profile for columns in self.summands.values() for profile in columns}
        has_grand_total = any(
            not lexicon.PART.occurs_in(total.name) and not total.stem and len(columns) >= len(self.core) / 2
            for total, columns in self.summands.items()
        )
        return counted if has_grand_total and len(counted) >= th.MAJORITY * len(self.core) else set()

    @cached_property
    def uncounted_series(self) -> list[Profile]:
        """Whole numbered series outside the totals, as when only one of several scales has a total."""
        prefixes = {profile.prefix for profile in self.counted} | {None}
        series = _group_by([p for p in self.core if self.counted and p.prefix not in prefixes], "prefix")
        return [
            profile for group in series.values() if len(group) >= th.MIN_SERIES_LENGTH for profile in group
        ]


def drop_declared(profiles: Iterable[Profile]) -> list[Profile]:
    """Return `profiles` without those that a key, a maximum or a header such as `Essay` makes items."""
    undeclared = (profile for profile in profiles if not profile.key and not profile.maximum)
    return [p for p in undeclared if not (p.holds_points and lexicon.OPEN_TASK.occurs_in(p.name))]


def _group_by(profiles: list[Profile], attribute: str) -> dict[str | None, list[Profile]]:
    groups = defaultdict(list)
    for profile in profiles:
        groups[getattr(profile, attribute)].append(profile)
    return groups


def _drop_incidental_numbers(numbered: list[Profile]) -> list[Profile]:
    """Beside a series such as Q1 to Q20, drop `Year 9 set`, `KS2 score` and `PV1`."""
    groups = _group_by(numbered, "prefix")
    series = [profile for profile in numbered if len(groups[profile.prefix]) >= th.MIN_SERIES_LENGTH]
    if not series or len(series) < len(numbered) / 2:
        return numbered
    highest, first, last = max(profile.max_points for profile in series), series[0], series[-1]
    # A column before the series must adjoin it, with no person-level column in between.
    min_index = first.index - numbered.index(first)

    def is_member(p: Profile) -> bool:
        is_in_series = len(groups[p.prefix]) >= th.MIN_SERIES_LENGTH or first.index < p.index < last.index
        if is_in_series or is_item_name(p.name):
            return True
        if p.index < min_index or lexicon.get_header_role(DIGITS.sub(" ", p.name)):
            return False
        if not (p.holds_points and first.holds_points):
            return p.index > last.index
        is_plausible = 0 in p.points or p.max_points <= highest or p.index > last.index
        return is_plausible and p.max_points <= th.MAX_WEIGHT_RATIO * highest

    return [*filter(is_member, numbered)]


IS_ITEM = RuleSet[Candidates, bool](default=True)


@IS_ITEM.add_rule(False, th.STRONG)
def is_outside_series(candidates: Candidates) -> Iterable[Profile]:
    return (profile for profile in candidates.outsiders if not candidates.is_interior(profile))


@IS_ITEM.add_rule(True, th.WEAK)
def has_item_values(candidates: Candidates) -> Iterable[Profile]:
    """A column outside the series has the range of the items."""
    lowest = min(candidates.points, default=None)
    similar = (
        p for p in is_outside_series(candidates) if lowest in p.points and p.points <= candidates.points
    )
    return (
        p for p in similar if not candidates.counted and (not lowest or p.max_points >= candidates.usual_max)
    )


@IS_ITEM.add_rule(True, th.WEAK)
def correlates_with_items(candidates: Candidates) -> Iterable[Profile]:
    similar = has_item_values(candidates)
    return (p for p in similar if totals.compute_correlation(p, candidates.scored) > th.MIN_ITEM_CORRELATION)


@IS_ITEM.add_rule(True, th.WEAK)
def has_question_as_header(candidates: Candidates) -> Iterable[Profile]:
    return (profile for profile in has_item_values(candidates) if is_sentence(profile.name))


@IS_ITEM.add_rule(False, th.WEAK)
def interrupts_series(candidates: Candidates) -> Iterable[Profile]:
    """An unnumbered column lies between two series, or has values that no item has."""
    core = candidates.core
    for profile in filter(candidates.is_interior, candidates.outsiders):
        position = bisect(core, profile.index, key=lambda p: p.index)
        if core[position - 1].prefix != core[position].prefix or profile.points - candidates.points:
            yield profile


@IS_ITEM.add_rule(False, th.STRONG)
def has_other_cell_type(candidates: Candidates) -> Iterable[Profile]:
    """Among unnumbered columns: numbers beside answers, or answers before or after all the points."""
    core, scored = candidates.core, candidates.scored
    if candidates.is_series or len(core) <= th.MIN_SERIES_LENGTH:
        return []
    if len(scored) < th.LARGE_MAJORITY * len(core):
        return drop_declared(scored) if len(scored) < (1 - th.VAST_MAJORITY) * len(core) else []
    return drop_declared(p for p in core if not scored[0].index <= p.index <= scored[-1].index)


@IS_ITEM.add_rule(False, th.STRONG)
def has_other_magnitude(candidates: Candidates) -> Iterable[Profile]:
    """An outer unnumbered column is a percentage, a rank, or a code such as 1 and 2 beside zeros and ones."""
    core, scored, usual_max = candidates.core, candidates.scored, candidates.usual_max
    if candidates.is_series or len(core) <= th.MIN_SERIES_LENGTH:
        return
    is_binary = usual_max == 1 and get_proportion(scored, lambda profile: 0 in profile.points) >= th.MAJORITY
    items = [profile for profile in scored if profile.max_points <= 2 * usual_max]
    for p in drop_declared(p for p in (*core[:2], *core[-2:]) if p.cell_type == CellType.NUMBER):
        is_large = p.max_points > th.MAGNITUDE_RATIO * usual_max and len(p.points) >= th.MAX_OPTION_TEXTS
        is_derived = p.max_points > 2 * usual_max and totals.is_monotonic_in_total(p, items)
        if is_large or is_derived or (is_binary and _is_one_based(p)):
            yield p


def _has_plain_points(profile: Profile) -> bool:
    return not any(value % 0.25 for value in profile.points)


def _is_coded_unlike(profile: Profile, item: Profile) -> bool:
    """Return whether `profile` has another origin or range than the typical `item`, or holds means."""
    highest, usual = profile.max_points, item.max_points
    is_on_scale = highest <= th.MAX_RATING if profile.prefix else usual / 2 < highest <= usual
    is_similar = _is_one_based(profile) and is_on_scale if _is_one_based(item) else not _is_one_based(profile)
    return bool(profile.points) and (not is_similar or (highest > 1 and not _has_plain_points(profile)))


def _is_one_based(profile: Profile) -> bool:
    return profile.max_points > 1 and min(profile.points) > 0


@IS_ITEM.add_rule(False, th.WEAK)
def has_other_coding(candidates: Candidates) -> Iterable[Profile]:
    """A series, or an unnumbered column, is not coded like most items, as a background variable is not."""
    items = candidates.typical_items
    if not items or len(items[0].column) < th.MIN_CODING_ROWS:
        return
    prefixes = {profile.prefix for profile in items} - {None}
    others = [p for p in candidates.scored if p.prefix not in prefixes and _is_coded_unlike(p, items[0])]
    for prefix, group in _group_by(others, "prefix").items():
        correlations = (totals.compute_correlation(p, items) for p in group[: th.MAX_TOTALS])
        # An item that is worth many points may lack zeros, but follows the total.
        may_be_items = not _is_one_based(items[0]) and all(map(_has_plain_points, group))
        is_varied_exam = may_be_items and not prefix and len(items) < th.HALF * len(candidates.scored)
        if is_varied_exam or lexicon.QUESTION.occurs_in(prefix or ""):
            continue
        if not (may_be_items and median(correlations) > th.MAX_BACKGROUND_CORRELATION):
            yield from drop_declared(group)


@IS_ITEM.add_rule(False, th.WEAK)
def adjoins_covariates(candidates: Candidates) -> Iterable[Profile]:
    """An unnumbered column next to `age` or `sex` is cut off from most items, or is unlike them."""
    bounds, items = candidates.covariate_indices, candidates.typical_items
    sizes = Counter(bisect(bounds, profile.index) for profile in candidates.profiles)
    is_uniform = len(items) >= th.MAJORITY * len(candidates.profiles)
    for p in candidates.profiles:
        if not p.stem and any(abs(p.index - bound) <= th.MIN_SERIES_LENGTH for bound in bounds):
            is_cut_off = sizes[bisect(bounds, p.index)] < th.SOME * sizes.total()
            is_interior = candidates.is_series and candidates.is_interior(p)
            if (
                is_cut_off
                or is_interior
                or (is_uniform and _is_one_based(items[0]) and _is_coded_unlike(p, items[0]))
            ):
                yield from drop_declared([p])


@IS_ITEM.add_rule(False, th.DECISIVE)
def accompanies_items(candidates: Candidates) -> Iterable[Profile]:
    """A series such as `rt_1` or `Q1 comment` holds something about each item."""
    undeclared = [
        p
        for p in candidates.core
        if p.stem and len(p.stem) < th.MAX_STEM_LENGTH and not p.key and not p.maximum
    ]
    series = {stem or "": group for stem, group in _group_by(undeclared, "stem").items() if len(group) > 1}
    longest = sorted(series.values(), key=len)[-th.MAX_TOTALS :]
    companions = {p for p in undeclared if p.cell_type == CellType.TEXT and lexicon.ASIDE.occurs_in(p.name)}
    for stem, group in series.items():
        if (lexicon.ASIDE.occurs_in(stem) and not _are_binary(group)) or any(
            _is_companion(group, items) for items in longest
        ):
            companions.update(group)
    return companions if len(companions) <= th.LARGE_MAJORITY * len(candidates.core) else []


def _are_binary(series: list[Profile]) -> bool:
    return all(profile.holds_points and profile.points <= {0, 1} for profile in series)


def _is_companion(series: list[Profile], items: list[Profile]) -> bool:
    """Return whether `series` has far higher numbers than `items`, or a rating after each binary one."""
    if not len(series) == len(items) > th.MIN_SERIES_LENGTH or series is items:
        return False
    series_max, item_max = (median(profile.max_points for profile in group) for group in (series, items))
    is_rating = all(
        p.index == item.index + 1 and 0 not in p.points for p, item in zip(series, items, strict=True)
    )
    return series_max > th.MAGNITUDE_RATIO * item_max > 0 or (
        is_rating and series_max > 1 and _are_binary(items)
    )


@IS_ITEM.add_rule(True, th.STRONG + th.WEAK)
def counts_in_total(candidates: Candidates) -> Iterable[Profile]:
    return (profile for profile in candidates.counted if profile.points != {0})


@IS_ITEM.add_rule(False, th.DECISIVE)
def is_outside_total(candidates: Candidates) -> Iterable[Profile]:
    kept = {*candidates.counted, *candidates.uncounted_series}
    return (p for p in candidates.profiles if candidates.counted and p not in kept and not p.key)


@IS_ITEM.add_rule(False, th.WEAK)
def is_in_series_without_total(candidates: Candidates) -> Iterable[Profile]:
    return (profile for profile in candidates.uncounted_series if not profile.key)


def find_unanswered_items(profiles: list[Profile], items: list[Profile]) -> list[Profile]:
    """Return the empty columns that are items. Spare columns after a keyed or weighted exam are not."""
    empty = [p for p in profiles if items and not p.text_counts and p.header_role is None and p.maximum != 0]
    stems = (
        set() if any(item.key or item.maximum for item in items) else {item.stem for item in items} - {None}
    )
    has_headers = any(item.header for item in items)

    def is_interior(p: Profile) -> bool:
        is_headed = bool(p.header) or not has_headers
        return (
            is_headed and items[0].index < p.index < items[-1].index and not lexicon.ASIDE.occurs_in(p.name)
        )

    return [p for p in empty if p.key or p.maximum or p.stem in stems or is_interior(p)]
