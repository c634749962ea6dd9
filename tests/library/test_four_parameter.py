"""A model's extra item parameter reaches every output, with `4pl-logit` as the example."""

import arviz as az
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ogive
from ogive.pipeline.output_directory import read_fit
from ogive.privacy import build_shared_result
from ogive.reports.traces import build_item_traces
from tests.support.exams import simulate_scores

MODEL = "4pl-logit"


@pytest.fixture(scope="module")
def responses():
    return pd.DataFrame(simulate_scores(150, 8, 1), columns=[f"Q{number}" for number in range(1, 9)])


@pytest.fixture(scope="module")
def analysis(responses):
    return ogive.analyze(responses, models=MODEL, threads=1)


@pytest.fixture(scope="module")
def output_directory(analysis, tmp_path_factory):
    directory = tmp_path_factory.mktemp("fit")
    analysis.save(directory)
    return directory


@pytest.fixture(scope="module")
def expected_means(analysis):
    means = [item.upper_asymptote.mean for item in analysis.fits[0].items]
    assert 0.5 < min(means) < max(means) < 1
    return means


def test_item_table_has_upper_asymptote(output_directory, expected_means):
    table = pd.read_csv(output_directory / "items.csv")
    assert_allclose(table["upper_asymptote"], expected_means, atol=1e-5)
    assert (table["upper_asymptote_lower"] < table["upper_asymptote_upper"]).all()


def test_netcdf_has_upper_asymptote(output_directory, expected_means):
    with az.from_netcdf(output_directory / "draws" / f"{MODEL}.nc") as tree:
        assert_allclose(
            tree["posterior"]["upper_asymptote"].mean(["chain", "draw"]), expected_means, atol=1e-4
        )


def test_traces_have_upper_asymptote(output_directory):
    _, fit, draws = read_fit(output_directory, MODEL)
    traces = {trace.parameter: trace for trace in build_item_traces(fit.model, fit.items[2], draws, 2).traces}
    assert list(traces) == ["slope", "intercept", "guessing", "upper asymptote"]
    first_draws = [chain[0] for chain in traces["upper asymptote"].chains]
    assert_allclose(first_draws, draws["upper_asymptote"][:, 0, 2], atol=1e-4)


def test_shared_result_has_upper_asymptote(analysis, expected_means):
    record = analysis._analysis_record
    shared, _ = build_shared_result(record.result, record.distributions)
    assert [item.upper_asymptote.mean for item in shared.fits[0].items] == expected_means


def test_scoring_from_output_directory_reproduces_abilities(analysis, responses, output_directory):
    columns = ["raw_score", "percentile", "ability", "ability_sd"]
    scored = ogive.score(responses[:5], output_directory)
    assert_allclose(scored[columns], analysis.student_table()[columns][:5], atol=0.01)
