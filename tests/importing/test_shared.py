"""The exports and the real data that come with the test data."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from ogive.cli import main
from ogive.importing.reader import read, read_bytes
from tests.importing.sittings import as_csv, as_xlsx

TABLES = [
    "blackboard.csv", "canvas_classic.csv", "canvas_new.csv", "gradescope.csv", "key_row.csv", "long.csv",
    "marks_gb18030.csv", "moodle.csv", "no_header.csv", "words.csv", "zipgrade.csv",
]  # fmt: skip
EXPORTS = [*TABLES, "google_forms.csv.zip", "gradebook.xlsx", "microsoft_forms.xlsx", "strings.txt"]
SHAPES = {
    "credential_form1": (1636, 170), "czmatura_mixed": (15702, 30), "ecpe": (2922, 28),
    "ecpe_class": (28, 28), "lsat6": (1000, 5), "lsat7": (1000, 5), "pisa2012_usa_math_booklets": (4978, 76),
    "pisa2018_can_math": (500, 12), "sat12_scored": (600, 32),
}  # fmt: skip


def expected(shared, name):
    cells = pd.read_csv(shared / "exports/expected.csv").iloc[:, 1:].to_numpy().tolist()
    return cells + [[-1] * 8] * (name in ("gradescope.csv", "marks_gb18030.csv"))


@pytest.mark.parametrize("name", EXPORTS)
def test_the_command_line_reads_every_export_with_no_options(shared, name):
    result = CliRunner().invoke(main, ["read", str(shared / "exports" / name)])
    assert result.exit_code == 0
    printed = pd.read_csv(io.StringIO(result.stdout), dtype={"id": str})
    assert printed.iloc[:, 1:].fillna(-1).to_numpy().tolist() == expected(shared, name)
    assert "Warning" not in result.stderr


def titled(rows):
    return [["Biology 9B, unit test"], [], *rows]


def padded_title(rows):
    return [row + [""] * (len(rows[-1]) - len(row)) for row in titled(rows)]


SAVINGS = {
    "semicolons": lambda rows: as_csv(rows, ";", "utf-8-sig"),
    "tabs in UTF-16": lambda rows: as_csv(rows, "\t", "utf-16"),
    "bars": lambda rows: as_csv(rows, "|", "gb18030"),
    "old Mac": lambda rows: as_csv(rows, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "upper case": lambda rows: as_csv([[cell.upper() for cell in row] for row in rows]),
    "lower case": lambda rows: as_csv([[cell.lower() for cell in row] for row in rows]),
    "spaces": lambda rows: as_csv([[f" {cell}\xa0" for cell in row] for row in rows]),
    "title": lambda rows: as_csv(titled(rows)),
    "padded title": lambda rows: as_csv(padded_title(rows)),
    "blank lines": lambda rows: as_csv([line for row in rows for line in (row, [])]),
    "empty rows at the ends": lambda rows: as_csv([[""] * len(rows[-1]), *rows, *[[""] * len(rows[-1])] * 3]),
    "empty columns": lambda rows: as_csv([["", *row, "", ""] for row in rows]),
}


def rows_of(shared, name):
    text = (shared / "exports" / name).read_text("gb18030" if "gb18030" in name else "utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=";" if name == "words.csv" else ","))


@pytest.mark.slow
@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", TABLES)
def test_the_same_export_saved_another_way(shared, name, saving):
    outcome = read_bytes(SAVINGS[saving](rows_of(shared, name)))
    assert outcome.require_matrix().scores.tolist() == expected(shared, name)


@pytest.mark.parametrize("name", ["no_header.csv", "moodle.csv", "canvas_classic.csv"])
def test_the_same_export_saved_by_a_spreadsheet(shared, name):
    def typed(cell):
        return float(cell) if cell.replace(".", "", 1).isdigit() else cell

    content = as_xlsx(titled([[*map(typed, row)] for row in rows_of(shared, name)]))
    assert read_bytes(content).require_matrix().scores.tolist() == expected(shared, name)


@pytest.mark.parametrize("name", SHAPES)
def test_scored_data_is_read_as_it_stands(shared, name):
    path = shared / f"data/{name}.csv"
    frame, matrix = pd.read_csv(path), read(path).require_matrix()
    assert matrix.scores.shape == SHAPES[name]
    assert [item.name for item in matrix.items] == list(frame)
    np.testing.assert_array_equal(matrix.scores, frame.fillna(-1))
    np.testing.assert_array_equal(read(frame).require_matrix().scores, matrix.scores)


def test_sat12_with_its_key_is_the_scored_file(shared):
    matrix = read(shared / "data/sat12_raw.csv", key=shared / "data/sat12_raw.key.csv").require_matrix()
    np.testing.assert_array_equal(matrix.scores, pd.read_csv(shared / "data/sat12_scored.csv"))
    assert {item.choices for item in matrix.items} == {5}
    assert [question.code for question in read(shared / "data/sat12_raw.csv").preview.questions] == ["codes"]


def test_medical_scores_with_its_multiple_select_key(shared):
    answers, key = (pd.read_csv(shared / f"data/medical_raw{part}.csv") for part in ("", ".key"))
    matrix = read(shared / "data/medical_raw.csv", key=shared / "data/medical_raw.key.csv").require_matrix()
    np.testing.assert_array_equal(matrix.scores, answers.to_numpy() == key["key"].to_numpy())


def test_science_is_asked_about_and_then_read_as_ratings(shared):
    path = str(shared / "data/science.csv")
    refused = CliRunner().invoke(main, ["read", path])
    assert (refused.exit_code, refused.stdout, "--codes" in refused.stderr) == (2, "", True)
    printed = CliRunner().invoke(main, ["read", path, "--codes", "ratings"]).stdout
    np.testing.assert_array_equal(pd.read_csv(io.StringIO(printed)).iloc[:, 1:], pd.read_csv(path) - 1)
