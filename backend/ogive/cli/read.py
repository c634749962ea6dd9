"""The `ogive read` command."""

import csv
import io
import sys

import click

from ogive.cli.files import ExamFile, add_class_files_options, require_matrix

_ROWS_PER_BATCH = 20_000


@click.command()
@add_class_files_options
@click.option("--group", metavar="COLUMN", help="A column that groups the students and is no question.")
@click.option(
    "--show-reading", is_flag=True, help="Print the reading as JSON, to edit and pass to --reading."
)
def read(exam: ExamFile, group: str | None, show_reading: bool) -> None:
    """Print the scored matrix as CSV: id, then the questions. An empty cell is missing.

    Several FILES are joined as the classes of one exam. A key among them is recognised by its content.
    """
    import numpy as np

    import_result = exam.import_file(group)
    if show_reading:
        click.echo(import_result.reading.model_dump_json(indent=2))
        return
    matrix = require_matrix(import_result)
    previews = [file.preview for file in import_result.preview.files] or [import_result.preview]
    has_ids = any(column.role == "id" for preview in previews for column in preview.columns)
    ids = matrix.ids if has_ids or matrix.names is None else matrix.names
    score_texts = np.array([*map(str, range(matrix.category_counts.max())), ""], object)
    for start in range(0, len(ids), _ROWS_PER_BATCH):
        batch = slice(start, start + _ROWS_PER_BATCH)
        buffer = io.StringIO()
        writer = csv.writer(buffer, lineterminator="\n")
        if start == 0:
            writer.writerow(["id", *_escape_texts([item.name for item in matrix.items])])
        rows = zip(
            _escape_texts(ids[batch].tolist()), score_texts[matrix.scores[batch]].tolist(), strict=True
        )
        writer.writerows([label, *cells] for label, cells in rows)
        sys.stdout.buffer.write(buffer.getvalue().encode())


def _escape_texts(texts: list[str]) -> list[str]:
    if all(text[:1].isalnum() for text in texts):
        return texts
    # These import pandas, which takes longer than reading most files.
    import pyarrow as pa

    from ogive.reports.spreadsheets import escape_formulas

    return escape_formulas(pa.chunked_array([texts], pa.string())).to_pylist()
