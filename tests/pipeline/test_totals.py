"""Percentiles, distributions and the student table, for the class and for new persons."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import percentileofscore

import ogive
from ogive.importing.rules.records import read_records
from ogive.library.loading import load_matrix
from ogive.pipeline.item_statistics import build_item_statistics
from ogive.pipeline.percentiles import build_percentile_table, look_up_percentiles
from ogive.reports.html import build_report
from ogive.reports.spreadsheets import to_csv
from ogive.reports.students import build_student_page, build_student_table
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from tests.support.exams import apply_booklet_design, simulate_scores

SCORE_COLUMNS = ["raw_score", "max_score", "percentile"]


def build_frame(scores, weights=1):
    frame = pd.DataFrame(np.where(scores < 0, np.nan, scores * weights)).rename(
        columns=lambda index: f"Q{index + 1}"
    )
    frame.insert(0, "id", [f"S{index}" for index in range(len(frame))])
    return frame


def assert_percentiles_match_scipy(percentiles, values):
    assert_allclose(percentiles, percentileofscore(values, values, "mean"), atol=0.051)


def assert_late_scores_equal_class_scores(frame, analysis, **options):
    expected = analysis.student_table()[SCORE_COLUMNS]
    assert_array_equal(ogive.score(frame, analysis, **options)[SCORE_COLUMNS], expected)
    assert_array_equal(ogive.score(frame[:1], analysis, **options)[SCORE_COLUMNS], expected[:1])


def test_blanks_score_zero_in_total_and_percentile():
    scores = simulate_scores(80, 20, 1)
    scores[np.random.default_rng(0).random(scores.shape) < 0.05] = -1
    scores[0] = [1] * 6 + [-1] * 14
    frame = build_frame(scores)
    analysis = ogive.analyze(frame, models="rasch")
    students = analysis.student_table()
    assert (students["max_score"] == 20).all()
    assert_percentiles_match_scipy(students["percentile"], (scores == 1).sum(axis=1))
    assert_late_scores_equal_class_scores(frame, analysis)


@pytest.mark.parametrize(
    ("cell", "person_count", "item_count", "expected_maximum"),
    [("excused", 2, 2, 18), (".", 2, 14, 20), (".", 30, 2, 20), ("9", 2, 2, 20)],
)
def test_only_rare_exemptions_lower_the_maximum(cell, person_count, item_count, expected_maximum):
    scores = simulate_scores(60, 20, 1)
    cells = scores.astype(object)
    cells[:person_count, :item_count], scores[:person_count, :item_count] = cell, 0
    frame = build_frame(scores).astype(object)
    frame.iloc[:, 1:] = cells
    analysis = ogive.analyze(frame, models="rasch", reading=ogive.Reading(blanks="wrong"))
    students = analysis.student_table()
    maxima = np.where(np.arange(60) < person_count, expected_maximum, 20)
    assert students["max_score"].tolist() == maxima.tolist()
    assert_percentiles_match_scipy(students["percentile"], scores.sum(axis=1) / maxima)
    assert_late_scores_equal_class_scores(frame, analysis)


def test_item_not_shown_affects_only_that_late_person():
    analysis = ogive.analyze(build_frame(simulate_scores(40, 3, 1)), models="rasch")
    records = [{"answers": {"Q1": 1, "Q2": 1}}, {"answers": {"Q1": 1, "Q2": 1, "Q3": ""}}]
    students = ogive.score(read_records(records, analysis.scoring_rules), analysis)
    assert students["max_score"].tolist() == [2, 3]
    assert students["percentile"].isna().tolist() == [True, False]


def test_late_points_between_categories_count_in_full():
    scores = simulate_scores(60, 6, 1, category_count=3)
    analysis = ogive.analyze(build_frame(scores), models="pcm")
    [student] = ogive.score(build_frame(np.array([[1.5, 1, 1, 1, 1, 1]])), analysis).itertuples()
    assert student.raw_score == 6.5
    assert student.percentile == pytest.approx(100 * np.mean(scores.sum(axis=1) < 6.5), abs=0.051)


@pytest.mark.parametrize(("codes", "origin"), [("marks", 0), ("ratings", 1)])
def test_pass_rate_is_the_mean_over_the_maximum(codes, origin):
    points = simulate_scores(60, 4, 1, category_count=3) + 1
    points[:, 0] = np.array([1, 12, 20])[points[:, 0] - 1]
    statistics = build_item_statistics(
        compute_classical_analysis(load_matrix(build_frame(points), codes=codes))
    )
    expected = (points.mean(axis=0) - origin) / (points.max(axis=0) - origin)
    assert_allclose([item.pass_rate for item in statistics], expected, atol=1e-6)


def test_summary_and_percentiles_follow_the_points():
    scores, weights = simulate_scores(80, 20, 1), np.array([2] * 15 + [10] * 5)
    frame, points = build_frame(scores, weights), scores @ weights
    analysis = ogive.analyze(frame, models="rasch")
    exam, distribution = analysis.exam, analysis._analysis_record.distributions.scores
    assert_percentiles_match_scipy(analysis.student_table()["percentile"], points)
    assert (exam.mean_score, exam.max_score) == pytest.approx((points.mean(), 80))
    assert exam.alpha == pytest.approx(20 / 19 * (1 - (scores * weights).var(axis=0).sum() / points.var()))
    assert exam.score_error == pytest.approx(points.std(ddof=1) * np.sqrt(1 - exam.reliability), rel=1e-5)
    assert distribution.counts == np.bincount(points // 2, minlength=41).tolist()
    assert distribution.counts == np.histogram(points, distribution.edges)[0].tolist()
    assert_late_scores_equal_class_scores(frame, analysis)


@pytest.mark.parametrize(
    ("models", "categories"), [("rasch,2pl-logit", 2), ("3pl-probit", 2), ("pcm,graded", 3)]
)
def test_booklets_are_ranked_by_ability(models, categories):
    frame = build_frame(
        apply_booklet_design(simulate_scores(90, 15, 1, category_count=categories), 10, 1, cluster_size=5)
    )
    analysis = ogive.analyze(frame, models=models)
    students = analysis.student_table()
    assert [form.ranked_by for form in analysis.exam.forms] == ["ability"]
    assert_percentiles_match_scipy(students["percentile"], students["ability"])
    assert_late_scores_equal_class_scores(frame, analysis, model=models.split(",")[-1])


def test_noise_in_booklets_has_no_reliability_under_fixed_slopes():
    scores = apply_booklet_design(simulate_scores(600, 30, 1, slopes=np.zeros(30)), 20, 1)
    exam = ogive.analyze(build_frame(scores), models="1pl-logit").exam
    assert exam.reliability < 0.15 < 0.4 < exam.ability_reliability
    assert not exam.adaptive


def test_a_large_percentile_table_is_rounded():
    keys = np.random.default_rng(0).normal(size=50_000)
    table = build_percentile_table(keys, keys)
    assert len(table.values) <= 5000
    assert_allclose(look_up_percentiles(table, keys), keys.argsort().argsort() / 500, atol=0.3)


@pytest.fixture(scope="module")
def disconnected_exam():
    scores = simulate_scores(120, 20, 1, abilities=np.random.default_rng(0).normal(np.repeat([-1, 1], 60)))
    scores[:60, 10:] = scores[60:, :10] = -1
    frame = build_frame(scores).assign(school=np.resize(["North", "=South", "north ", ""], 120))
    return frame, ogive.analyze(
        frame, models="rasch", group="school", reading=ogive.Reading(blanks="missing")
    )


def test_disconnected_forms_are_ranked_separately(disconnected_exam):
    frame, analysis = disconnected_exam
    assert analysis.findings[0].code == "disconnected_design"
    assert analysis.exam.reliability_text.startswith("The exam's 2 forms share no question")
    assert analysis.exam.targeting_text is analysis.exam.score_error is None
    assert "share no question" in analysis.groups.summary[0]
    students = analysis.student_table()
    assert students["form"].tolist() == [1] * 60 + [2] * 60
    distributions = analysis._analysis_record.distributions.scores.by_form
    for (_, form), distribution in zip(students.groupby("form"), distributions, strict=True):
        assert_percentiles_match_scipy(form["percentile"], form["raw_score"])
        assert distribution.counts == np.bincount(form["raw_score"].astype(int), minlength=11).tolist()
    assert_late_scores_equal_class_scores(frame, analysis)


def test_late_person_is_ranked_only_within_one_form(disconnected_exam):
    frame, analysis = disconnected_exam
    second_form = frame[60:].dropna(axis="columns")
    assert_array_equal(
        ogive.score(second_form, analysis)["percentile"], analysis.student_table()["percentile"][60:]
    )
    on_both = ogive.score(frame[:3].fillna(1), analysis)
    assert on_both["percentile"].isna().all()


def test_student_table_has_the_group_column(disconnected_exam):
    frame, analysis = disconnected_exam
    expected = ["North", "=South", "North", ""] * 30
    assert analysis.student_table()["school"].fillna("").tolist() == expected
    assert ogive.score(frame, analysis)["school"].fillna("").tolist() == expected
    assert "school" not in ogive.score(frame.drop(columns="school"), analysis)
    assert pd.read_csv(io.BytesIO(to_csv(analysis.student_table())))["school"][1] == "'=South"
    page = build_student_page(analysis._analysis_record.students, None, None, order="group", with_groups=True)
    assert [student.group for student in page.items[29:31]] == ["=South", "North"]


@pytest.mark.parametrize("column", ["=cmd()", 'a,"b"', "Percentile", "note"])
def test_unsafe_or_reserved_group_header_is_replaced(disconnected_exam, column):
    students = replace(disconnected_exam[1]._analysis_record.students, group_column=np.array(column))
    assert build_student_table(students, None).columns[1] == "group"


def test_anonymous_report_omits_each_persons_group(disconnected_exam):
    analysis = disconnected_exam[1]
    report = build_report("Exam", analysis._analysis_record, {"rasch": analysis.curves("rasch")}, None)
    assert [student.group for student in report.students] == [None] * 120


@pytest.mark.parametrize("name", ["skipper", "weighted"])
def test_shared_cases_are_ranked_by_the_files_total(shared, name):
    path = shared / "cases" / "analysis" / f"{name}.csv"
    students = ogive.analyze(path, models="rasch").student_table()
    assert_percentiles_match_scipy(students["percentile"], pd.read_csv(path, index_col=0).sum(axis=1))
