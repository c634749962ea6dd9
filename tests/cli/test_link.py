import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from ogive.cli import main
from tests.support.group_exams import ItemBank

NAME_WITH_SEPARATORS = "Is 1+1=2, really?"


def run_cli(*arguments, exit_code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == exit_code, result.output
    return result


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    directory, rng = tmp_path_factory.mktemp("link"), np.random.default_rng(0)
    bank = ItemBank.sample_items(14, rng)
    for name, mean, columns in (("autumn", 0, slice(10)), ("spring", 0.8, slice(4, 14))):
        names = [NAME_WITH_SEPARATORS if item == 4 else f"Q{item + 1}" for item in range(14)]
        frame = pd.DataFrame(bank.simulate_scores(rng.normal(mean, 1, 400), rng), columns=names)
        frame.iloc[:, columns].to_csv(directory / f"{name}.csv", index=False)
    run_cli("analyze", directory / "autumn.csv", "--models=rasch", "--out", directory / "autumn")
    return directory


def run_link(directory, *options, exit_code=0):
    return run_cli(
        "link", directory / "spring.csv", "--fit", directory / "autumn", *options, exit_code=exit_code
    )


@pytest.mark.slow
def test_output_directory_and_json_hold_same_link(directory):
    document = json.loads(run_link(directory, "--json", "--same-numbers").stdout)
    assert document["new"]["mean"]["lower"] < 0.8 < document["new"]["mean"]["upper"]
    summary = run_link(directory, "--same-numbers", "--out", directory / "spring").stdout
    assert "“spring” is on the scale of “autumn”" in summary
    assert json.loads((directory / "spring/linking.json").read_text()) == document
    assert len(pd.read_csv(directory / "spring/linked_scores.csv")) == 22
    linked, unlinked = (
        pd.read_csv(directory / f"spring/{name}.csv") for name in ("linked_students", "students")
    )
    assert linked.ability.mean() > unlinked.ability.mean() + 0.3
    assert document["summary"][0] in (directory / "spring/report.html").read_text()

    run_cli("analyze", directory / "spring.csv", "--models=rasch", "--out", directory / "spring")
    assert not list((directory / "spring").rglob("link*"))


def test_shared_option_pairs_items(directory):
    document = json.loads(
        run_link(directory, "--json", "--shared", NAME_WITH_SEPARATORS, "--shared", "Q6, q7=Q7,Q8=Q8").stdout
    )
    assert [item["name"] for item in document["shared"]] == [NAME_WITH_SEPARATORS, "Q6", "Q7", "Q8"]


def test_disconnected_forms_are_rejected_before_any_output(directory):
    frame = pd.read_csv(directory / "spring.csv").astype(str)
    frame.iloc[:200, 5:] = frame.iloc[200:, :5] = "NA"
    frame.to_csv(directory / "forms.csv", index=False)
    options = "--fit", directory / "autumn", "--same-numbers", "--out", directory / "forms"
    assert (
        "new exam falls into 2 forms"
        in run_cli("link", directory / "forms.csv", *options, exit_code=2).stderr
    )
    assert not (directory / "forms").exists()


def test_invalid_requests_are_rejected_before_any_fit(directory):
    unconfirmed = run_link(directory, "--out", directory / "unconfirmed", exit_code=2).stderr
    assert "confirm that with `--same-numbers`" in unconfirmed
    assert not (directory / "unconfirmed").exists()
    assert run_link(directory, "--shared=Q6,Q7", exit_code=2).stderr.count("%") == 0
    assert "Too few shared questions" in run_link(directory, "--shared=Q6,Q7", exit_code=2).stderr
    assert "would overwrite" in run_link(directory, "--out", directory / "autumn", exit_code=2).stderr
    assert "no fit of the model “2pl”" in run_link(directory, "--model=2pl", exit_code=2).stderr
