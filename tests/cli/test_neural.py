import json
from io import StringIO
from xml.etree import ElementTree

import pandas as pd
import pytest
from click.testing import CliRunner

from ogive.cli import main
from tests.support.stack import simulate_exam_csv


def run_neural_command(*arguments, expected_exit_code=0):
    result = CliRunner().invoke(main, ["neural", *map(str, arguments)])
    assert result.exit_code == expected_exit_code, result.output
    return result


@pytest.fixture(scope="module")
def estimator_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("neural") / "new folder" / "estimator.json"
    run_neural_command("train", "--persons=60", "--items=8", "--method=refined", "--exams=200", "--out", path)
    return path


@pytest.fixture
def exam_paths(tmp_path):
    for name, persons in (("first.csv", 60), ("second.csv", 200)):
        (tmp_path / name).write_bytes(simulate_exam_csv(persons, 8))
    return [tmp_path / "first.csv", tmp_path / "second.csv"]


def test_estimate_prints_one_document_per_file(estimator_path, exam_paths):
    result = run_neural_command("estimate", *exam_paths, "--using", estimator_path, "--json")
    sizes = [[len(estimate[name]) for name in ("a", "b", "theta")] for estimate in json.loads(result.stdout)]
    assert sizes == [[8, 8, 60], [8, 8, 200]]
    assert "second.csv: This exam has 200 students" in result.stderr


def test_estimate_prints_csv_tables(estimator_path, exam_paths):
    students = pd.read_csv(
        StringIO(
            run_neural_command("estimate", exam_paths[0], "--using", estimator_path, "--students").stdout
        )
    )
    assert students.id[59] == "zq59"
    assert (students.theta_lower < students.theta_upper).all()
    result = run_neural_command("estimate", exam_paths[1], "--using", estimator_path, "--compare")
    items = pd.read_csv(StringIO(result.stdout))
    assert items.b_median.corr(items.bayesian_b_median) > 0.95
    assert "Agreement with 2pl-logit" in result.stderr


def test_show_prints_design_and_errors(estimator_path):
    text = run_neural_command("show", estimator_path).stdout
    assert "200 simulated exams of 60 students and 8 questions" in text
    summary = json.loads(run_neural_command("show", estimator_path, "--json").stdout)
    assert 0.8 < summary["errors"]["theta"]["coverage"] < 0.95


def test_invalid_input_exits_with_message(exam_paths, tmp_path):
    def get_error(*arguments):
        return run_neural_command(*arguments, expected_exit_code=2).stderr

    assert "not an Ogive estimator" in get_error("estimate", exam_paths[0], "--using", exam_paths[1])
    assert "persons" in get_error("train", "--persons=0", "--items=8", "--out", tmp_path / "x")
    assert "folder" in get_error("train", "--persons=50", "--items=8", "--out", exam_paths[0] / "x")
    assert "not a valid integer" in get_error("study", "--training-items=10,many")


@pytest.mark.slow
def test_study_writes_files_and_is_independent_of_worker_count(tmp_path):
    sizes = "study", "--training-items=10,20", "--repetitions=2", "--no-references"
    assert "RMSE over 2 conditions" in run_neural_command(*sizes, "--workers=1", "--out", tmp_path).stdout
    assert list(pd.read_csv(tmp_path / "mab.csv")) == [
        "parameter",
        "series",
        "mean",
        "sd",
        "least",
        "greatest",
    ]
    assert len(pd.read_csv(tmp_path / "conditions.csv")) == 2 * 3 * 2
    assert ElementTree.parse(tmp_path / "errors.svg").getroot().tag.endswith("svg")
    assert (
        run_neural_command(*sizes, "--workers=2", "--json").stdout.strip()
        == (tmp_path / "study.json").read_text()
    )
