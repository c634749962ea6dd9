"""`ogive analyze` and `ogive score`."""

import io
import json
import os
import subprocess

import arviz as az
import pandas as pd
import pytest
from click.testing import CliRunner

from ogive.cli import main
from tests.support.exams import simulate_scores, write_csv
from tests.support.stack import BIN_DIRECTORY


def invoke_cli(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture(scope="module")
def exam_path(tmp_path_factory):
    return write_csv(simulate_scores(150, 10, 1), tmp_path_factory.mktemp("exam") / "exam.csv")


@pytest.fixture(scope="module")
def output_directory(exam_path):
    invoke_cli("analyze", exam_path, "--models", "rasch,2pl-logit", "--out", exam_path.with_name("fit"))
    return exam_path.with_name("fit")


def test_summary_reports_wrong_key_in_sat12(shared):
    data = shared / "data"
    invocation = invoke_cli(
        "analyze", data / "sat12_raw.csv", "--key", data / "sat12_raw.key.csv", "--models", "2pl-logit"
    )
    assert "Item.32: The key is probably wrong" in invocation.stdout
    assert "100% Done" in invocation.stderr


def test_json_output_equals_saved_result(exam_path, tmp_path):
    options = ["--models", "rasch", "--priors", "paper", "--prior", "intercept_sd=2", "--seed", 0]
    result = json.loads(invoke_cli("analyze", exam_path, *options, "--json", "--out", tmp_path).stdout)
    assert result == json.loads((tmp_path / "result.json").read_text())
    assert (result["persons"], result["items"], result["options"]["seed"]) == (150, 10, 0)
    priors = result["options"]["priors"]
    assert (priors["intercept_sd"], priors["intercept_shared_sd"]) == (2, 0)


def test_output_directory_contents(output_directory):
    assert {"id", "raw_score", "ability", "ability_sd"} <= set(pd.read_csv(output_directory / "students.csv"))
    assert pd.read_csv(output_directory / "items.csv")["name"].tolist() == [
        f"Q{number}" for number in range(1, 11)
    ]
    assert '"title":"exam"' in (output_directory / "report.html").read_text()
    assert set(az.from_netcdf(output_directory / "draws/rasch.nc")["posterior"]) == {
        "slope",
        "intercept",
        "guessing",
    }


def test_optional_outputs_are_written_then_removed_by_next_analysis(exam_path, tmp_path):
    flags = ["--xlsx", "--log-likelihood", "--plausible-values", 3]
    invoke_cli("analyze", exam_path, "--models", "rasch", "--out", tmp_path, *flags)
    lpml = pd.read_csv(tmp_path / "comparison.csv")["lpml"][0]
    with az.from_netcdf(tmp_path / "draws/rasch.nc") as draws:
        assert az.loo(draws).elpd == pytest.approx(lpml, abs=0.1)
    assert list(pd.read_excel(tmp_path / "plausible_values.xlsx", engine="calamine")) == [
        "id",
        "pv1",
        "pv2",
        "pv3",
    ]
    invoke_cli("analyze", exam_path, "--models", "2pl-logit", "--out", tmp_path)
    assert [path.name for path in (tmp_path / "draws").iterdir()] == ["2pl-logit.nc"]
    assert not [*tmp_path.glob("*.xlsx"), *tmp_path.glob("plausible*")]


def test_score_prints_csv(exam_path, output_directory):
    invocation = invoke_cli("score", exam_path, "--fit", output_directory)
    fitted = pd.read_csv(output_directory / "students.csv")["ability"].tolist()
    assert pd.read_csv(io.StringIO(invocation.stdout))["ability"].tolist() == pytest.approx(fitted, abs=0.01)
    assert (
        "Equal marks can give"
        in invoke_cli("score", exam_path, "--fit", output_directory, "--model", "2pl-logit").stderr
    )


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        (["--models", "2pl"], "2pl-logit"),
        (["--prior", "slope=2"], "slope"),
        (["--prior", "intercept_sd"], "intercept_sd"),
        (["--xlsx"], "--out"),
    ],
)
def test_invalid_options_exit_with_status_2(exam_path, arguments, expected_text):
    invocation = invoke_cli("analyze", exam_path, *arguments)
    assert (invocation.exit_code, invocation.stdout) == (2, "")
    assert expected_text in invocation.stderr


def test_score_rejects_missing_or_damaged_fit(exam_path, output_directory, tmp_path):
    def get_error_output(*arguments):
        invocation = invoke_cli("score", exam_path, "--fit", *arguments)
        assert invocation.exit_code == 2
        return invocation.stderr

    assert "Its fits: rasch, 2pl-logit" in get_error_output(output_directory, "--model", "gpcm")
    assert "There is no" in get_error_output(tmp_path)
    (tmp_path / "result.json").write_bytes((output_directory / "result.json").read_bytes())
    (tmp_path / "draws").mkdir()
    (tmp_path / "draws/rasch.nc").write_bytes((output_directory / "draws/rasch.nc").read_bytes()[:3000])
    assert "damaged" in get_error_output(tmp_path)


def test_exit_status_is_1_when_every_fit_fails(exam_path, tmp_path, monkeypatch):
    def fail_fit(*_):
        raise FloatingPointError("no curvature")

    monkeypatch.setattr("ogive.pipeline.analysis.fit_model", fail_fit)
    invocation = invoke_cli("analyze", exam_path, "--models", "rasch", "--out", tmp_path)
    assert invocation.exit_code == 1
    assert "no curvature" in invocation.stdout
    assert json.loads((tmp_path / "result.json").read_text("utf-8"))["failed"][0]["model"] == "rasch"


@pytest.mark.slow
def test_redirected_output_is_utf8_under_a_legacy_code_page(tmp_path):
    table = pd.DataFrame(simulate_scores(60, 6, 1), columns=[f"问题{index}" for index in range(6)])
    table["问题0"] = 1
    table.to_csv(tmp_path / "exam.csv", index=False)
    command = [BIN_DIRECTORY / "ogive", "analyze", "exam.csv", "--models", "rasch", "--out", "结果"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    invocation = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert invocation.returncode == 0, invocation.stderr
    assert "问题0" in invocation.stdout
    assert "结果" in invocation.stderr
    assert (tmp_path / "结果" / "result.json").exists()
