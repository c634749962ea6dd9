"""A link between two exams, as tables and as text."""

from itertools import zip_longest

import pandas as pd

from ogive.reports.text import wrap_text
from ogive.schemas.linking import Form, Linking

SCORING_NOTE = (
    "Abilities are on the common scale. They follow from the raw score, except for a student who did not see "
    "every question."
)


def build_score_table(linking: Linking) -> pd.DataFrame:
    """Return the score tables of both forms, one below the other."""
    forms = {"new": linking.new, "earlier": linking.earlier}
    return pd.DataFrame({"form": name, **dict(row)} for name, form in forms.items() for row in form.scores)


def format_link_summary(linking: Linking, width: int = 100) -> str:
    """Return the summary, the excluded items and both score tables, as text of `width` columns."""
    lines = [wrap_text(" ".join(linking.summary), width=width)]
    if notes := [f"{item.name}: {item.note}" for item in linking.shared if item.note]:
        lines += [
            "",
            "Left out of the link",
            *(wrap_text(note, "  - ", "    ", width=width) for note in notes),
        ]
    columns = [
        _format_score_lines("New", linking.new, "earlier"),
        _format_score_lines("Earlier", linking.earlier, "new"),
    ]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join([*lines, "", *(f"{new:38}{earlier}".rstrip() for new, earlier in rows)])


def _format_score_lines(header: str, form: Form, other_label: str) -> list[str]:
    return [
        f"{header} exam",
        f"score  ability     SD {'on ' + other_label:>11}",
        *(
            f"{row.raw_score:5g}{row.ability:z9.2f}{row.ability_sd:7.2f}{row.equivalent:12.1f}"
            for row in form.scores
        ),
    ]
