"""A long exam with planted faults, from the fit to the downloads."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import ogive
from ogive.data.arrays import Abilities
from ogive.errors import InputError
from ogive.privacy import build_shared_result
from ogive.reports.html import build_report
from ogive.reports.latex import render_comparison_latex
from ogive.reports.students import build_student_page, build_student_table
from ogive.schemas.neural import Design, Recipe

pytestmark = pytest.mark.slow

PERSON_COUNT, ITEM_COUNT = 300, 320
SECOND_DIMENSION = range(240, 320)


def simulate_exam(seed, mean_ability=0.0):
    """Q1 misfits, Q2 repeats Q3, Q4 and Q5 favour even rows, and the last row answers at random."""
    item_rng, rng = np.random.default_rng(0), np.random.default_rng(seed)
    slopes, intercepts = item_rng.lognormal(0.2, 0.2, ITEM_COUNT), item_rng.normal(size=ITEM_COUNT)
    intercepts[:5] = 0
    ability, other = rng.normal(size=(2, PERSON_COUNT))
    logits = np.outer(ability + mean_ability, slopes) + intercepts
    logits[:, SECOND_DIMENSION] += 0.6 * other[:, None]
    logits[:, 0] = 2 - 2 * (ability - 0.5) ** 2
    logits[:, 3:5] += np.resize([1.0, -1.0], PERSON_COUNT)[:, None]
    logits[-1] = 0
    scores = (rng.random(logits.shape) < expit(logits)).astype(int)
    scores[:, 1] = np.where(rng.random(PERSON_COUNT) < 0.6, scores[:, 2], scores[:, 1])
    return pd.DataFrame(scores, columns=[f"Q{number}" for number in range(1, ITEM_COUNT + 1)])


@pytest.fixture(scope="module")
def analysis():
    frame = simulate_exam(1).assign(school=np.resize(["north", "south"], PERSON_COUNT))
    return ogive.analyze(frame, models=["2pl-logit"], group="school")


def select_findings(analysis, code):
    return [finding for finding in analysis.findings if finding.code == code]


def test_planted_item_faults_and_no_others_are_found(analysis):
    assert "Q1" in {finding.item for finding in select_findings(analysis, "misfit")} <= {"Q1", "Q4", "Q5"}
    assert [(each.item, each.related_items) for each in select_findings(analysis, "dependence")] == [
        ("Q2", ["Q3"])
    ]
    assert {finding.item for finding in select_findings(analysis, "dif")} == {"Q4", "Q5"}
    assert not select_findings(analysis, "suspect_key")


def test_second_dimension_is_named(analysis):
    [finding] = select_findings(analysis, "second_dimension")
    members = set(finding.related_items) & {f"Q{index + 1}" for index in SECOND_DIMENSION}
    assert len(members) > max(0.9 * len(finding.related_items), 30)


def test_person_fit_singles_out_random_responses(analysis):
    students = analysis.student_table()
    assert students["person_fit"].idxmin() == PERSON_COUNT - 1
    assert students["note"].notna().iloc[-1]
    assert students["note"].notna().sum() <= 6


def test_ranks_follow_abilities(analysis):
    students = analysis.student_table()
    order = students["ability"].rank(ascending=False)
    assert ((students["rank_lower"] <= order) & (order <= students["rank_upper"])).all()
    record = analysis._analysis_record
    abilities = analysis._fit_records["2pl-logit"].abilities
    [best] = build_student_page(record.students, "2pl-logit", abilities, order="rank", limit=1).items
    assert best.rank == students["rank"].min() <= 2


def test_ranks_are_absent_from_earlier_records_and_disconnected_forms(analysis):
    students, abilities = analysis._analysis_record.students, analysis._fit_records["2pl-logit"].abilities
    earlier = Abilities(abilities.mean, abilities.sd, abilities.lower, abilities.upper)
    assert "rank" not in build_student_table(students, earlier)
    assert "rank" not in build_student_table(
        replace(students, form_numbers=np.resize([1, 2], PERSON_COUNT)), abilities
    )


def test_report_holds_only_notable_items(analysis):
    report = build_report("Exam", analysis._analysis_record, {"2pl-logit": analysis.curves()}, None)
    names = [item.name for item in report.result.item_statistics]
    assert len(names) == 100
    assert {"Q1", "Q2", "Q3", "Q4", "Q5"} <= set(names)
    lists = [report.result.fits[0].items, report.curves[0].items, report.checks[0].items]
    lists += [report.distributions.options, report.result.groups.groups[1].items]
    assert all([item.name for item in items] == names for items in lists)
    assert len(report.checks[0].dimensionality.loadings) == 100
    assert len(analysis.item_table()) == report.result.items == ITEM_COUNT


def test_shared_result_and_latex_describe_a_long_exam(analysis):
    record = analysis._analysis_record
    assert build_shared_result(record.result, record.distributions)[0].findings == analysis.findings
    assert "leave out one response" in render_comparison_latex(record.result)


def test_draws_hold_the_item_population(analysis):
    means = analysis.draws["2pl-logit"]["posterior"]["item_population"].mean(["chain", "draw"])
    for name, estimate in analysis.fits[0].item_population:
        assert means.sel(hyperparameter=name).item() == pytest.approx(estimate.mean, abs=0.01)


def test_late_students_are_scored_and_checked(analysis):
    late = ogive.score(simulate_exam(2), analysis)
    assert late["ability"].corr(late["raw_score"]) > 0.97
    assert abs(late["person_fit"].median()) < 0.5
    assert late["person_fit"].idxmin() == PERSON_COUNT - 1


def test_neural_estimate_refuses_too_many_items():
    with pytest.raises(InputError, match="at most 2,000 questions, and this exam has 2,001"):
        Design.from_scores(Recipe(), np.zeros((10, 2001), np.int8))
