"""Brightspace (D2L): a quiz's attempt details, and the grades export."""

import math
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from ogive.importing.adapters.base import Adapter, Proposal
from ogive.importing.adapters.export import Export, define_adapter, inspect_table
from ogive.importing.formats.table import Table
from ogive.importing.values import deduplicate_names, parse_number, strip_markup
from ogive.schemas.reading import ColumnRole

ITEM_TYPE = re.compile(r"MC|T/F|M-S|SA|MSA|FIB|MAT|ORD|WR|LA|ARI\w*|SIG\w*|2\+2|x10|LIK")
GRADE_HEADER = re.compile(r"(?P<title>.*?)(?: Points Grade)? <\w+ MaxPoints:(?P<maximum>[\d.,]++)[^<]*>")
CHECKED, UNCHECKED = "Checked", "UnChecked"
HEADERS_BY_ROLE: dict[ColumnRole, str] = {
    "label": "Question",
    "response": "Answer",
    "points": "Score",
    "maximum": "Out Of",
}


class OptionRow(NamedTuple):
    """The last columns of the export. The columns before them describe the attempt."""

    section: str
    number: str
    type: str
    title: str
    text: str
    bonus: str
    difficulty: str
    answer: str
    match: str
    score: str
    out_of: str


class BrightspaceQuiz(Adapter):
    """A row per option, blank or pair of each item. It is reshaped to a row per item."""

    name, title = "brightspace", "Brightspace quiz attempt details"

    def reshape(self, table: Table) -> Table | None:
        export = inspect_table(table)
        start = len(export.headers) - len(OptionRow._fields)
        index = OptionRow._make(range(start, len(export.headers)))._asdict()
        if start < 1 or not export.holds_numbers(index["score"], index["out_of"]):
            return None
        has_options = export.mostly_satisfies((CHECKED, UNCHECKED).__contains__, index["match"])
        if not has_options and not export.mostly_satisfies(ITEM_TYPE.fullmatch, index["type"]):
            return None
        groups = defaultdict(list)
        columns = map(export.get_body, range(len(export.headers)))
        for cells in zip(*(column.values[column.codes].tolist() for column in columns), strict=True):
            option = OptionRow._make(cells[start:])
            if option.number:  # A section's heading has none.
                groups[cells[:start], option.section, option.number].append(option)
        rows = [
            [*attempt, label, _join_answers(options), _get_score(options), options[0].out_of]
            for ((attempt, *_), options), label in zip(groups.items(), _label_items(groups), strict=True)
        ]
        return Table.from_rows([[*export.headers[:start], *HEADERS_BY_ROLE.values()], *rows])

    def propose(self, table: Table) -> Proposal | None:
        export = inspect_table(table)
        parts = {
            role: index
            for index, role in enumerate(HEADERS_BY_ROLE, len(export.headers) - len(HEADERS_BY_ROLE))
        }
        has_ids = export.get_body(0).filled_count == table.row_count - 1
        return export.build_proposal([("Answer", parts)], {0: "id"} if has_ids else {})


def _label_items(groups: dict[tuple, list[OptionRow]]) -> list[str]:
    """Return each group's item name. Items may be shuffled, so their text and options identify them."""
    keys, occurrences = [], Counter[tuple]()
    for (attempt, *_), options in groups.items():
        first = options[0]
        choices = frozenset(option.answer for option in options if option.match in (CHECKED, UNCHECKED))
        key = (strip_markup(first.text) or first.title or f"Q{first.number}", first.title, choices)
        occurrences[attempt, key] += 1
        keys.append((*key, occurrences[attempt, key]))
    distinct = [*dict.fromkeys(keys)]
    # A name must not depend on the order, which differs in a later file of the same quiz.
    text_counts = Counter(text for text, *_ in distinct)
    labels = [
        f"{text} [{title or '; '.join(sorted(choices))}]" if text_counts[text] > 1 else text
        for text, title, choices, _ in distinct
    ]
    names = dict(zip(distinct, deduplicate_names(labels), strict=True))
    return [names[key] for key in keys]


def _join_answers(options: list[OptionRow]) -> str:
    if any(option.match in (CHECKED, UNCHECKED) for option in options):
        return "; ".join(sorted(option.answer for option in options if option.match == CHECKED))
    return "; ".join(filter(None, (option.match or option.answer for option in options)))


def _get_score(options: list[OptionRow]) -> str:
    """Return the item's score, which every row repeats; or the sum, if the rows differ."""
    scores = [option.score for option in options if option.score]
    return "".join(scores[:1]) if len(set(scores)) <= 1 else f"{math.fsum(map(parse_number, scores)):g}"


@define_adapter("brightspace_gradebook", "a Brightspace grades export")
def propose_brightspace_gradebook(export: Export) -> Proposal | None:
    """`<title> Points Grade <Numeric MaxPoints:10 ...>` heads each item."""
    return export.propose_gradebook(GRADE_HEADER)
