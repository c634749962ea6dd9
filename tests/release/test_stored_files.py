"""Output directories and estimator files of an earlier release keep their values."""

import json
from pathlib import Path

import pandas as pd
import pytest

import ogive
from tests.release.comparison import list_differences

TOLERANCES = {"raw_score": 0, "max_score": 0, "percentile": 0, "ability": 1e-3, "ability_sd": 1e-3}


def test_output_directory_gives_the_same_scores(release_directory):
    expected = pd.read_csv(release_directory / "scores.csv", dtype={"id": str})
    actual = ogive.score(release_directory / "autumn.csv", release_directory / "autumn")
    assert list(actual.id) == list(expected.id)
    for column, tolerance in TOLERANCES.items():
        assert list(actual[column]) == pytest.approx(list(expected[column]), abs=tolerance + 1e-5), column


def test_each_stored_model_can_score_responses(release_directory):
    directory = release_directory / "spring"
    result = json.loads((directory / "result.json").read_text("utf-8"))
    expected = pd.read_csv(directory / "students.csv").ability
    for path in (directory / "draws").glob("*.nc"):
        actual = ogive.score(release_directory / "spring.csv", directory, model=path.stem).ability
        assert actual.corr(expected) > 0.9
        if path.stem == result["scoring_model"]:
            assert list(actual) == pytest.approx(list(expected), abs=0.01)


def test_linked_output_directory_continues_a_chain(release_directory):
    """Linking the same responses to their stored link reproduces that link's scale and mean."""
    stored = json.loads((release_directory / "spring/linking.json").read_text("utf-8"))
    names = [item["name"] for item in stored["items"]]
    link = ogive.link(
        release_directory / "spring.csv", release_directory / "spring", shared=names, models="rasch"
    )
    assert link.scale == stored["scale"]
    assert link.new.mean.mean == pytest.approx(stored["new"]["mean"]["mean"], abs=0.05)


def test_estimator_file_keeps_its_contents(release_directory, tmp_path):
    stored = json.loads((release_directory / "estimator.json").read_text("utf-8"))
    ogive.load_estimator(release_directory / "estimator.json").save(tmp_path / "copy.json")
    copy = json.loads((tmp_path / "copy.json").read_text("utf-8"))
    assert list_differences({key: stored[key] for key in ("networks", "summary")}, copy) == []


@pytest.mark.parametrize(
    "directory", sorted(Path(__file__).with_name("fixtures").iterdir()), ids=lambda path: path.name
)
def test_estimator_file_gives_the_same_estimates(directory):
    [expected] = json.loads((directory / "estimate.json").read_text("utf-8"))
    actual = ogive.neural_estimate(directory / "autumn.csv", directory / "estimator.json")
    for name in ("a", "b", "theta"):
        assert getattr(actual, name) == pytest.approx(expected[name], abs=1e-3)
