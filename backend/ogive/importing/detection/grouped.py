"""Detects several columns per item, such as `Q1 answer` and `Q1 score`, from what their headers share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.labels import get_proportion
from ogive.importing.detection.profile import Profile
from ogive.importing.formats.table import factorize_rows
from ogive.importing.values import CellType, deduplicate_names
from ogive.schemas.reading import ColumnReading, ColumnRole

ITEM_NUMBER = re.compile(r"\d+(?:[.(]\d+\)?)*")
AFFIX = re.compile(r"(?!\d).*[^\W\d_]{2}")
Group = tuple[str, dict[str, Profile]]  # an item's name, and its columns by the rest of their headers


def detect_groups(profiles: list[Profile]) -> dict[int, ColumnReading]:
    """Return the roles of the grouped columns by index; an empty dict if the table has no groups."""
    finders = (_group_by_affix, _group_by_number, _group_by_repeated_header)
    proposals = [_assign_roles(groups) for groups in (find(profiles) for find in finders)]
    return max(proposals, key=lambda roles: len({column.item for column in roles.values()} - {None}))


def _group_by_affix(profiles: list[Profile]) -> list[Group]:
    """Group `Q1` with the adjacent `Q1 score` or `Points - Q1`."""
    groups: list[Group] = []
    for profile in profiles:
        members = groups[-1][1] if groups else {}
        base, header = members[""].header.lower() if members else "", profile.header.lower()
        affix = header.removeprefix(base) if header.startswith(base) else header.removesuffix(base)
        if len(affix) < min(len(header), th.MAX_LABEL_LENGTH) and affix not in members and AFFIX.match(affix):
            members[affix] = profile
        else:
            groups.append((profile.name, {"": profile}))
    return [group for group in groups if len(group[1]) > 1]


def _group_by_number(profiles: list[Profile]) -> list[Group]:
    """Group `Answer 1`, `Key 1` and `Points 1`, wherever they are."""
    groups: dict[str, dict[str, Profile]] = defaultdict(dict)
    for profile in profiles:
        if profile.stem and (match := ITEM_NUMBER.search(profile.name)):
            groups[f"Q{match[0]}"].setdefault(profile.name.replace(match[0], " ", 1), profile)
    counts = Counter(affix for members in groups.values() for affix in members)
    min_count = max(2, max(counts.values(), default=0) / 4)
    kept = {
        name: {a: p for a, p in group.items() if counts[a] >= min_count} for name, group in groups.items()
    }
    return [group for group in kept.items() if group[1]]


def _group_by_repeated_header(profiles: list[Profile]) -> list[Group]:
    """Group `Q1` with the `Score` that follows it, if nearly every numbered column is followed by one."""
    counts = Counter(profile.header for profile in profiles)
    groups: list[Group] = []
    for profile in profiles:
        if profile.stem:
            groups.append((profile.name, {"": profile}))
        elif groups and counts[profile.header] > 1:
            groups[-1][1].setdefault(profile.header, profile)
    return groups if get_proportion(groups, lambda group: len(group[1]) > 1) >= th.VAST_MAJORITY else []


def _assign_roles(groups: list[Group]) -> dict[int, ColumnReading]:
    families: dict[str, dict[int, Profile]] = defaultdict(dict)
    for index, (_, members) in enumerate(groups):
        for affix, profile in members.items():
            families[affix][index] = profile
    affixes = _choose_affixes(families) if len(groups) > 1 and 1 < len(families) <= th.MAX_TOTALS else {}
    roles: dict[int, ColumnReading] = {}
    for name, (_, members) in zip(
        deduplicate_names([name for name, _ in groups]), groups if affixes else [], strict=False
    ):
        parts = {role: members[affix] for role, affix in affixes.items() if affix in members}
        # The header of the points may be in another language.
        for profile in members.values():
            if "points" in affixes and profile.holds_points and profile not in parts.values():
                parts.setdefault("points", profile)
        is_graded = _is_graded(parts, "points" in affixes)
        # An ungraded question often asks for a name or a class, so its answer is left to the other rules.
        roles |= {
            p.index: ColumnReading(role="ignored") for p in members.values() if p is not parts.get("response")
        }
        roles |= {p.index: ColumnReading(role=role, item=name) for role, p in parts.items() if is_graded}
    return roles if any(column.item for column in roles.values()) else {}


def _choose_affixes(families: dict[str, dict[int, Profile]]) -> dict[ColumnRole, str]:
    """Return the affix that marks each role; an empty dict if the groups are only similar names."""
    usable = [
        affix
        for affix in families
        if not lexicon.ASIDE.occurs_in(affix) and not lexicon.ITEM_ATTRIBUTE.occurs_in(affix)
    ]
    columns = {
        affix: [profile for profile in families[affix].values() if profile.text_counts] for affix in usable
    }
    filled = [affix for affix in usable if columns[affix]]
    numeric = [
        affix for affix in filled if get_proportion(columns[affix], lambda p: p.holds_points) >= th.NEARLY_ALL
    ]
    max_count = max((len(families[affix]) for affix in usable), default=0)
    # Possible, automatic and manual points may all be called points. The automatic ones include zeros.
    earned = sorted(
        (a for a in numeric if len(families[a]) >= th.HALF * max_count),
        key=lambda a: (not any(0 in p.points for p in columns[a]), -len(families[a])),
    )
    roles: dict[ColumnRole, str] = {}

    def assign(role: ColumnRole, affixes: Iterable[str], words: lexicon.Words | None = None) -> None:
        for affix in affixes:
            if role not in roles and affix not in roles.values() and (not words or words.occurs_in(affix)):
                roles[role] = affix

    assign("maximum", numeric, lexicon.MAXIMUM)
    assign("override", usable, lexicon.OVERRIDE)
    assign("key", filled, lexicon.KEY)
    assign("points", earned, lexicon.POINTS)
    assign("maximum", (a for a in earned if not any(0 in p.points for p in columns[a])), lexicon.POINTS)
    assign("response", filled, lexicon.ANSWER)
    if "response" in roles:
        assign(
            "label",
            (a for a in filled if all(p.cell_type == CellType.TEXT for p in columns[a])),
            lexicon.QUESTION,
        )
    # Unnamed numbers are answers only if they determine the points. Else both are series of items.
    scored = (a for a in numeric for b in earned if a != b and _determines(families[a], families[b]))
    assign("response", chain((a for a in filled if not a), (a for a in filled if a not in numeric), scored))
    if "response" in roles and "key" not in roles:
        assign(
            "points", (affix for affix in earned if _determines(families[roles["response"]], families[affix]))
        )
    if roles.keys() & {"points", "key", "maximum"} == {"maximum"} and roles.get("response") in numeric:
        roles["points"] = roles.pop("response")
    pairs = ({"response", "key"}, {"response", "points"}, {"points", "maximum"})
    return roles if any(pair <= roles.keys() for pair in pairs) else {}


def _determines(answers: dict[int, Profile], points: dict[int, Profile]) -> bool:
    """Return whether there are more answers than scores, and equal answers always have equal points."""
    pairs = [(answers[index], points[index]) for index in [*answers][: th.SAMPLE_LABELS] if index in points]
    pairs = [(a, p) for a, p in pairs if len(a.text_counts) > 1 and len(p.text_counts) > 1 and 0 in p.points]
    is_function = [len(factorize_rows([a.sample, p.sample])[1]) == len(set(a.sample.codes)) for a, p in pairs]
    is_coarser = sum(len(a.text_counts) - len(p.text_counts) for a, p in pairs) > 0 or all(
        a.holds_answers for a, _ in pairs
    )
    return len(pairs) > 1 and is_coarser and sum(is_function) >= th.LARGE_MAJORITY * len(pairs)


def _is_graded(parts: dict[ColumnRole, Profile], expects_points: bool) -> bool:
    points, maximum, key = parts.get("points"), parts.get("maximum"), parts.get("key")
    has_key = key is not None and bool(key.column.count_texts(2).keys() - {"-"})
    if maximum and not maximum.points - {0}:
        return False
    if points is None:
        return not expects_points and "response" in parts and has_key
    if points.maximum == 0:
        return False
    is_unused = key is not None and not has_key and not points.points - {0}
    return maximum is not None or (points.column.filled_count > 0 and not is_unused)
