"""The summary that `ogive analyze` prints."""

import textwrap
from functools import partial

from ogive.data.fits import rank_fits
from ogive.findings.overview import describe_absence_of_faults, describe_alpha, describe_exam, join_truncated
from ogive.findings.student_notes import describe_scoring
from ogive.schemas.quality import Finding
from ogive.schemas.result import Result

_MAX_DETAILED_FINDINGS = 10
_MAX_NAME_LENGTH = 50
# Terminals interpret control characters, and item names may contain any.
_CONTROL_CHARACTERS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def wrap_text(
    text: str, initial_indent: str = "", subsequent_indent: str | None = None, *, width: int
) -> str:
    """Wrap `text` to `width` with an indent for the first line and one for the others."""
    return textwrap.fill(
        text.translate(_CONTROL_CHARACTERS),
        width,
        initial_indent=initial_indent,
        subsequent_indent=initial_indent if subsequent_indent is None else subsequent_indent,
        break_on_hyphens=False,
    )


def render_text_summary(result: Result, width: int = 100) -> str:
    """Return the summary of `result` as plain text, wrapped to `width` columns."""
    wrap_line = partial(wrap_text, width=width)

    def format_detailed(finding: Finding) -> list[str]:
        header = f"{_truncate_name(finding.item)}: {finding.title}" if finding.item else finding.title
        bullet = "  ! " if finding.severity == "problem" else "  - "
        return [wrap_line(header, bullet, "    "), wrap_line(f"{finding.message} {finding.advice}", "    ")]

    def format_abbreviated(findings: list[Finding]) -> list[str]:
        names_by_title: dict[str, list[str]] = {}
        for finding in findings:
            names_by_title.setdefault(finding.title, []).append(_truncate_name(finding.item or ""))
        return [
            wrap_line(f"{title}: {join_truncated(items)}", "  - ", "    ")
            for title, items in names_by_title.items()
        ]

    exam = result.exam
    lines = [describe_exam(result), "", wrap_line(f"{exam.reliability_text} {exam.targeting_text or ''}")]
    if alpha_sentence := describe_alpha(exam):
        lines.append(wrap_line(alpha_sentence))

    urgent = [finding for finding in result.findings if finding.severity != "note"]
    notes = [finding for finding in result.findings if finding.severity == "note"]
    lines += ["", "Needs attention" if urgent else describe_absence_of_faults(notes)]
    abbreviated = [finding for finding in urgent[_MAX_DETAILED_FINDINGS:] if finding.item]
    lines += [line for finding in urgent if finding not in abbreviated for line in format_detailed(finding)]
    lines += format_abbreviated(abbreviated)
    if notes:
        lines += ["", "Worth knowing", *format_abbreviated([finding for finding in notes if finding.item])]
        lines += [line for finding in notes if not finding.item for line in format_detailed(finding)]

    if result.groups:
        lines += ["", wrap_line(f"Groups by {result.groups.column}")]
        lines += [wrap_line(sentence, "  - ", "    ") for sentence in result.groups.summary]

    lines += ["", *_format_model_table(result), "", wrap_line(result.comparison.recommendation)]
    lines += [wrap_line(note) for note in result.comparison.notes]
    lines += [wrap_line(f"{failure.model} failed: {failure.reason}") for failure in result.failed]
    return "\n".join([*lines, wrap_line(describe_scoring(result, result.scoring_model))])


def _truncate_name(name: str) -> str:
    return name if len(name) <= _MAX_NAME_LENGTH else f"{name[: _MAX_NAME_LENGTH - 1]}…"


def _format_model_table(result: Result) -> list[str]:
    if not result.fits:
        return []
    rows = [["Model", "DIC", "pD", "LPML", "difference", "SE", ""]]
    for fit in rank_fits(result):
        criteria = fit.criteria
        values = (criteria.dic, criteria.p_d, criteria.lpml, criteria.lpml_diff, criteria.lpml_diff_se)
        status = "recommended" if fit.model == result.recommended else ""
        status = status if fit.convergence.converged else "did not converge"
        rows.append([fit.model, *(f"{value or 0:z.1f}" for value in values), status])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            [row[0].ljust(widths[0]), *map(str.rjust, row[1:-1], widths[1:-1], strict=True), row[-1]]
        ).rstrip()
        for row in rows
    ]
