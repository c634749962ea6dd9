"""New persons get the score that the class's rules give, through Python, the command line and the job."""

import codecs
import io
import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import ogive
from ogive.cli import main
from ogive.data.arrays import StudentScores
from ogive.importing.adapters import load_table
from ogive.importing.formats.sources import extract_sheets
from ogive.importing.reader import read_bytes
from ogive.importing.rules.records import read_records
from ogive.schemas.reading import Reading
from ogive.tasks import derived
from tests.importing.classes import simulate_class

KEY_CORRECTION = ogive.Reading(key={"Q7": ["B"]})


@pytest.fixture(scope="module")
def case_directory(shared):
    return shared / "cases/analysis"


def save_without_rules(analysis, directory):
    """Write the output directory as release 0.1.0 did."""
    analysis.save(directory)
    document = json.loads((directory / "result.json").read_bytes())
    del document["scoring_rules"]
    (directory / "result.json").write_text(json.dumps(document))
    return directory


@pytest.mark.parametrize(
    ("class_name", "reading", "late_name", "expected"),
    [
        ("keyed_class", KEY_CORRECTION, "late_with_blanks", [10, 20]),
        ("keyed_class", KEY_CORRECTION, "late_with_old_key", [20, 20]),
        ("keyed_class", KEY_CORRECTION.drop_item("Q4"), "late_plain", [19, 19]),
        ("binary_class", ogive.Reading(blanks="wrong"), "binary_late", [9, 20]),
    ],
)
def test_late_files_get_the_expected_score(
    case_directory, tmp_path, class_name, reading, late_name, expected
):
    analysis = ogive.analyze(case_directory / f"{class_name}.csv", reading=reading, models="rasch")
    analysis.save(tmp_path / "new")
    late_file = case_directory / f"{late_name}.csv"
    direct = ogive.score(late_file, analysis)
    for directory in (tmp_path / "new", save_without_rules(analysis, tmp_path / "old")):
        invocation = CliRunner().invoke(main, ["score", str(late_file), "--fit", str(directory)])
        assert ("key in this file differs" in invocation.stderr) == (late_name == "late_with_old_key")
        for table in (direct, pd.read_csv(io.StringIO(invocation.stdout))):
            assert table.loc[0, ["raw_score", "max_score"]].tolist() == expected
            assert table.loc[0, "ability"] == pytest.approx(direct.loc[0, "ability"], abs=0.01)


def test_pass_rate_is_mean_over_maximum_where_nobody_scored_zero(case_directory):
    path = case_directory / "lowest_mark_as_zero.csv"
    analysis = ogive.analyze(path, models="pcm")
    points = pd.read_csv(path, index_col="id")
    assert [item.pass_rate for item in analysis.item_statistics] == pytest.approx(
        (points.mean() / 2).tolist()
    )
    assert analysis.student_table()["raw_score"].tolist() == points.sum(axis=1).tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "layout"), [(0, "wide"), (2, "wide"), (3, "transposed"), (4, "long"), (5, "answers_and_points")]
)
def test_class_members_keep_their_totals_and_abilities(seed, layout, tmp_path):
    simulated = simulate_class(seed, layout)
    all_indices = list(range(len(simulated.cells)))
    class_file = simulated.write_file(all_indices)
    imported = read_bytes(class_file, reading=simulated.reading)
    model = "pcm" if imported.require_matrix().has_partial_credit else "rasch"
    analysis = ogive.analyze(imported.require_matrix(), models=model)
    analysis.save(tmp_path)
    expected = analysis.student_table()
    totals = expected.columns.intersection(["raw_score", "max_score", "points", "max_points"])
    shuffled_indices = np.random.default_rng(seed).permutation(all_indices).tolist()
    for person_indices in ([1], [2], shuffled_indices[:1], shuffled_indices[1:4], shuffled_indices):
        (tmp_path / "late.csv").write_bytes(simulated.write_file(person_indices))
        actual = ogive.score(tmp_path / "late.csv", tmp_path)
        np.testing.assert_array_equal(actual[totals], expected.loc[person_indices, totals])
        np.testing.assert_allclose(actual["ability"], expected.loc[person_indices, "ability"], atol=0.02)

    # The server rebuilds the rules of a result that has none from the class's file and reading.
    outputs = derived.score_file(
        None,
        file=simulated.write_file(shuffled_indices[:3]),
        file_name="late.csv",
        reading=b"{}",
        result=analysis.model_dump_json(exclude={"scoring_rules"}).encode(),
        draws=analysis._fit_records[model].draws.to_bytes(),
        model=model,
        class_file=class_file,
        class_reading=imported.reading.model_dump_json().encode(),
    )
    scores = StudentScores.from_bytes(outputs["students"])
    np.testing.assert_array_equal(scores.raw_score, expected.loc[shuffled_indices[:3], "raw_score"])
    np.testing.assert_array_equal(scores.max_score, expected.loc[shuffled_indices[:3], "max_score"])


@pytest.fixture(scope="module")
def essay_analysis():
    """Q1 to Q4 are binary. On Q5 the class has 0, 3 and 10."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(2, size=(40, 4)), columns=["Q1", "Q2", "Q3", "Q4"])
    frame["Q5 /10"] = rng.choice([0, 3, 10], 40)
    return ogive.analyze(frame, models="pcm")


def test_unobserved_score_counts_in_total_and_percentile(essay_analysis):
    late = pd.DataFrame({"Q1": 1, "Q2": 1, "Q3": 0, "Q4": 0, "Q5 /10": [3, 7.5, 10]})
    scored = ogive.score(late, essay_analysis)
    assert (scored["raw_score"].tolist(), scored["max_score"].tolist()) == ([5, 9.5, 12], [14] * 3)
    assert (np.diff(scored["percentile"]) > 0).all()
    assert scored["ability"][1] == pytest.approx(scored["ability"][0])


def test_record_maximum_is_independent_of_other_records(essay_analysis):
    students = [{"answers": {"Q1": 1, "Q2": 0}}, {"answers": {f"Q{number}": 0 for number in range(1, 6)}}]
    scored = ogive.score(read_records(students, essay_analysis.scoring_rules), essay_analysis)
    assert scored["max_score"].tolist() == [2, 14]
    assert scored["percentile"].isna().tolist() == [True, False]


def test_csv_files_have_a_byte_order_mark_and_are_read_back(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(2, size=(12, 4)), columns=[f"Übung {number}" for number in range(1, 5)])
    frame.insert(0, "Name", [f"Zoë {letter}" for letter in "ABCDEFGHIJKL"])
    analysis = ogive.analyze(frame, models="rasch")
    analysis.save(tmp_path)
    for name in ("students.csv", "items.csv"):
        assert (tmp_path / name).read_bytes().startswith(codecs.BOM_UTF8)
    assert pd.read_csv(tmp_path / "students.csv").columns[0] == analysis.student_table().columns[0]
    table, _ = load_table(extract_sheets((tmp_path / "students.csv").read_bytes())[0], Reading())
    assert (table.get_row(0), table.get_row(1)[1]) == (list(analysis.student_table().columns), "Zoë A")
    assert ogive.score(frame, tmp_path)["raw_score"].tolist() == frame.iloc[:, 1:].sum(axis=1).tolist()


def test_banded_item_gives_exact_totals_and_percentiles_in_class_and_late():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(2, size=(57, 4)), columns=["Q1", "Q2", "Q3", "Q4"])
    frame["Q5 /56"] = np.arange(57)
    analysis, totals = ogive.analyze(frame, models="pcm"), frame.sum(axis=1)
    percentiles = (100 * (totals.rank() - 0.5) / len(frame)).to_numpy()
    late = ogive.score(frame.iloc[3:9], analysis)
    for table, rows in ((analysis.student_table(), slice(None)), (late, slice(3, 9))):
        assert table["raw_score"].tolist() == totals.iloc[rows].tolist()
        assert table["percentile"].tolist() == pytest.approx(percentiles[rows], abs=0.06)
