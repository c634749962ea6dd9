"""`ogive.analyze` and `ogive.score`."""

import arviz as az
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import ogive
from ogive.data.matrix import ResponseMatrix
from ogive.importing.rules.records import read_records
from ogive.pipeline import analysis as analysis_pipeline
from tests.support.exams import simulate_scores
from tests.support.faulty_exams import OPTIONS, simulate_four_option_exam

MODEL_NAMES = "rasch,2pl-logit"


def build_frame(values):
    frame = pd.DataFrame(values, columns=[f"Q{index + 1}" for index in range(values.shape[1])])
    frame.insert(0, "id", [f"{row:04}" for row in range(len(frame))])
    return frame


@pytest.fixture(scope="module")
def responses():
    frame = build_frame(simulate_scores(400, 12, 1).astype(float))
    frame.iloc[5, 1:] = np.nan
    return frame


@pytest.fixture(scope="module")
def analysis(responses):
    return ogive.analyze(responses, models=MODEL_NAMES)


def test_student_table_keeps_rows_and_rasch_abilities_follow_raw_score(analysis, responses):
    students = analysis.student_table()
    assert students["id"].tolist() == responses["id"].tolist()
    assert_allclose(students["raw_score"], responses.iloc[:, 1:].sum(axis=1, min_count=1))
    assert students.loc[5, ["ability", "percentile"]].isna().all()
    assert students.groupby("raw_score")["ability"].std().max() < 1e-3
    assert analysis.student_table("2pl-logit").groupby("raw_score")["ability"].std().max() > 0.05


def test_same_seed_reproduces_checks(analysis, responses):
    repeated = ogive.analyze(responses, models=MODEL_NAMES)
    assert repeated.check() == analysis.check()
    assert repeated.student_table().equals(analysis.student_table())


def test_arviz_matches_estimates_and_lpml(analysis):
    fit = analysis.fits[1]
    summary = az.summary(analysis.draws[fit.model], var_names="slope", round_to="none")
    assert_allclose(summary["mean"], [item.slope.mean for item in fit.items], rtol=1e-4)
    assert az.loo(analysis.draws_with_log_likelihood(fit.model)).elpd == pytest.approx(
        fit.criteria.lpml, abs=0.1
    )


def test_plausible_values_have_population_sd(analysis):
    values = analysis.plausible_values(count=20).drop(columns="id")
    students = analysis.student_table(analysis.recommended)
    assert values.iloc[5].isna().all()
    assert np.nanstd(values) == pytest.approx(1, abs=0.06)
    assert np.nanstd((values.mean(axis=1) - students["ability"]) / students["ability_sd"]) < 0.3


def test_item_table_has_scaled_slope_and_difficulty(analysis):
    table = analysis.item_table("2pl-logit", scaled=True)
    assert_allclose(table["slope_over_1.702"], table["slope"] / 1.702, atol=1e-5)
    assert_allclose(table["difficulty"], -table["intercept"] / table["slope"], atol=0.1)


def test_scoring_is_independent_of_other_rows_and_column_order(analysis, responses, tmp_path):
    analysis.save(tmp_path)
    columns = ["raw_score", "percentile", "ability", "ability_sd"]
    for model in ("rasch", "2pl-logit"):
        fitted = analysis.student_table(model)[columns]
        reordered = responses[["id", *responses.columns[:0:-1]]]
        assert_allclose(ogive.score(reordered, tmp_path, model=model)[columns], fitted, atol=0.01)
        assert_allclose(ogive.score(responses[:1], analysis, model=model)[columns], fitted[:1], atol=0.01)


def test_unmatched_items_are_reported(analysis, responses, caplog):
    assert (ogive.score(responses.drop(columns="Q3")[:3], analysis)["max_score"] == 11).all()
    assert "“Q3”" in caplog.text
    with pytest.raises(ogive.InputError, match=r"“Third”.*“Q3”"):
        ogive.score(responses.rename(columns={"Q3": "Third"}), analysis)


def test_scoring_uses_stored_key():
    exam = simulate_four_option_exam(200, 1, item_count=12)
    letters = build_frame(np.array(OPTIONS)[exam.answers])
    analysis = ogive.analyze(letters, key=[item.key[0] for item in exam.items], models="rasch")
    assert ogive.score(letters[:4], analysis)["raw_score"].tolist() == exam.scores[:4].sum(axis=1).tolist()
    correct_answer, incorrect_answer = (
        exam.items[0].key[0].lower(),
        next(option for option in OPTIONS if option not in exam.items[1].key),
    )
    typed_matrix = read_records(
        [{"id": "=x", "answers": {"Q1": correct_answer, "Q2": incorrect_answer}}], analysis.scoring_rules
    )
    assert ogive.score(typed_matrix, analysis).loc[0, ["id", "raw_score", "max_score"]].tolist() == [
        "=x",
        1,
        2,
    ]
    assert ogive.score(typed_matrix, analysis)["percentile"].isna().all()


def test_partial_credit_raw_score_uses_file_points(tmp_path):
    values = np.c_[simulate_scores(300, 6, 1), simulate_scores(300, 3, 1, category_count=4) / 2]
    frame = build_frame(values)
    analysis = ogive.analyze(frame, models="pcm,rasch")
    students = analysis.student_table()
    assert analysis.scoring_model == "pcm"
    assert_allclose(students["raw_score"], values.sum(axis=1))
    has_equal_abilities = students.groupby("raw_score")["ability"].std().max() < 1e-3
    assert has_equal_abilities == ("equal raw scores" in " ".join(str(analysis).split()))
    analysis.save(tmp_path)
    assert_allclose(ogive.score(frame[:2], tmp_path)["ability"], students["ability"][:2], atol=0.01)
    out_of_range = ResponseMatrix.from_scores(np.full((1, 9), 3))
    with pytest.raises(ogive.InputError, match="“Q1” has the mark 3"):
        ogive.score(out_of_range, tmp_path)


@pytest.mark.parametrize(
    "scores",
    [
        simulate_scores(8, 10, 2),
        simulate_scores(50, 2, 1),
        np.eye(2),
        np.ones((10, 5)),
        np.zeros((10, 5)),
        np.tri(11, 10, -1),
    ],
    ids=["class of 8", "two items", "2 by 2", "all right", "all wrong", "perfectly ordered"],
)
def test_degenerate_data_gives_finite_results(scores, tmp_path):
    analysis = ogive.analyze(ResponseMatrix.from_scores(scores.astype(np.int8)), models="rasch")
    analysis.save(tmp_path)
    assert np.isfinite(analysis.student_table()[["ability", "ability_sd"]]).all(axis=None)
    assert "small_class" in [finding.code for finding in analysis.findings]
    assert "nan" not in str(analysis).split()


def test_classical_findings_remain_when_every_fit_fails(monkeypatch, tmp_path):
    def fail_fit(*arguments):
        raise FloatingPointError("overflow")

    monkeypatch.setattr(analysis_pipeline, "fit_model", fail_fit)
    analysis = ogive.analyze(simulate_four_option_exam(300, 1, ["suspect_key"]), models=MODEL_NAMES)
    assert (analysis.recommended, len(analysis.failed)) == (None, 2)
    assert {"suspect_key", "unchecked"} <= {finding.code for finding in analysis.findings}
    analysis.save(tmp_path, xlsx=True, plausible_values=2)
    assert pd.read_csv(tmp_path / "students.csv")["raw_score"].notna().all()


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        ({"models": "4pl"}, "4pl"),
        ({"priors": "flat"}, "pooled"),
        ({"priors": {"intercept_sd": -1}}, "intercept_sd"),
        ({"sampling": {"min_ess": 3}}, "min_ess"),
        ({"seed": -1}, "seed"),
        ({"codes": "letters"}, "codes"),
        ({"group": "school"}, "school"),
        ({"threads": -1}, "threads"),
    ],
)
def test_invalid_option_is_named_in_error(responses, options, expected_text):
    with pytest.raises(ogive.InputError, match=expected_text):
        ogive.analyze(responses, **options)


def test_single_person_is_rejected(responses):
    with pytest.raises(ogive.InputError, match="at least two"):
        ogive.analyze(responses[:1])


def test_prior_overrides_apply_to_base_set():
    def resolve_priors(overrides):
        return analysis_pipeline.parse_analysis_options(None, overrides, None).prior_values

    pooled, paper = resolve_priors({"intercept_sd": 2}), resolve_priors({"base": "paper", "intercept_sd": 2})
    assert (pooled.intercept_sd, pooled.log_slope_sd) == (2, 0.5)
    assert (paper.intercept_sd, paper.log_slope_sd) == (2, 1)
