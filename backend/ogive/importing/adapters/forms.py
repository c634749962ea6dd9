"""Quizzes of Google Forms and Microsoft Forms: an answer, points and feedback for every question."""

import re

from ogive.importing import lexicon, thresholds
from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, ItemColumns, define_adapter, ignore_columns
from ogive.importing.values import parse_points, split_header

BRACKETED_SUFFIX = re.compile(r"(.*?) ?\[[^][]+\]")
DASHED_PREFIX = re.compile(r"(\D{1,30}?) [-–] (.+)")


@define_adapter("google_forms", "a Google Forms quiz")
def propose_google_forms(export: Export) -> Proposal | None:
    """`<text>`, `<text> [Score]` and `<text> [Feedback]`. Points are `1.00 / 1`, or `-- / 0` if ungraded."""
    texts = {index: match[1] for index, match in export.match_headers(BRACKETED_SUFFIX).items()}
    answers = {
        index: index - 1
        for index, text in texts.items()
        if index
        and export.headers[index - 1] == text
        and export.mostly_satisfies(re.compile("/").search, index)
    }
    graded = [index for index in answers if (export.get_body(index).map(_parse_maximum) > 0).any()]
    feedback = [index + 1 for index in answers if texts.get(index + 1) == texts[index]]
    return _propose_items(export, answers, graded, feedback)


@define_adapter("microsoft_forms", "a Microsoft Forms quiz")
def propose_microsoft_forms(export: Export) -> Proposal | None:
    """`Points - <text>` and `Feedback - <text>` beside `<text>`. An ungraded question's points are empty."""
    matches = export.match_headers(DASHED_PREFIX)
    stems = {index: _get_stem(match[2]) for index, match in matches.items()}
    starts = [
        i
        for i, stem in stems.items()
        if stems.get(i + 1) == stem and not lexicon.ASIDE.occurs_in(matches[i][1])
    ]
    # The answer precedes its points and feedback, or follows them.
    offset = -1 if starts and _get_stem(export.headers[starts[0] - 1]) == stems[starts[0]] else 2
    answers = {
        i: i + offset for i in starts if _get_stem("".join(export.headers[i + offset :][:1])) == stems[i]
    }
    if not export.holds_numbers(*answers) or export.holds_numbers(*(index + 1 for index in answers)):
        return None
    graded = [index for index in answers if export.get_body(index).filled_count]
    return _propose_items(export, answers, graded, [index + 1 for index in answers])


def _parse_maximum(text: str) -> float:
    return parse_points(text)[1]


def _get_stem(text: str) -> str:
    """Return the part of a question's text that survives the truncation and numbering of headers."""
    return text[: thresholds.HEADER_STEM_LENGTH].rstrip("0123456789 ")


def _propose_items(
    export: Export, answers: dict[int, int], graded: list[int], feedback: list[int]
) -> Proposal | None:
    """`answers` maps each points column to its answer column. An ungraded answer may be a name or class."""
    names = [split_header(export.headers[answers[i]])[0] or f"Q{n}" for n, i in enumerate(graded, 1)]
    items: list[ItemColumns] = [
        (name, {"response": answers[i], "points": i}) for name, i in zip(names, graded, strict=True)
    ]
    return export.build_proposal(items, ignore_columns(answers, feedback)) if items else None
