"""A shared result does not depend on the responses to the items that it suppresses."""

from dataclasses import replace

import numpy as np
import pytest

from ogive.data.matrix import ResponseMatrix
from ogive.pipeline.analysis import run_analysis
from ogive.privacy import build_shared_result
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.quality import Finding
from tests.support.exams import simulate_scores


def analyze_scores(scores, labels=None):
    matrix = replace(ResponseMatrix.from_scores(scores), covariates={} if labels is None else {"set": labels})
    options = AnalysisOptions(models=["rasch"], group=None if labels is None else "set")
    record, _ = run_analysis(matrix, options, threads=1)
    return record.result, record.distributions


def build_two_forms(large_form_size, small_form_scores):
    scores = np.full((large_form_size + len(small_form_scores), 12), -1)
    scores[:large_form_size, :6] = simulate_scores(large_form_size, 6, 1)
    scores[large_form_size:, 6:] = small_form_scores
    return scores


def remove_forms(result, distributions):
    """Return the documents as release 0.1.0 stored them."""
    exam = result.exam.model_copy(update={"forms": []})
    scores = distributions.scores.model_copy(update={"by_form": []})
    return result.model_copy(update={"exam": exam}), distributions.model_copy(update={"scores": scores})


@pytest.mark.parametrize("large_form_size", [11, 40])
def test_shared_values_are_independent_of_small_form(large_form_size):
    small_forms = [[[0, 0, 0, 0, 0, 1]], [[1, 1, 1, 0, 1, 1]], simulate_scores(9, 6, 2)]
    analyses = [analyze_scores(build_two_forms(large_form_size, scores)) for scores in small_forms]
    assert len({result.exam.sd_score for result, _ in analyses}) == 3

    for stored in (analyses, [remove_forms(*analysis) for analysis in analyses]):
        shared = [build_shared_result(*analysis) for analysis in stored]
        summaries = [(result.persons, result.exam, charts.scores) for result, charts in shared]
        assert summaries[0] == summaries[1] == summaries[2]
        items = [result.item_statistics for result, _ in shared]
        assert items[0] == items[1] == items[2]
        messages = [{finding.code: finding.message for finding in result.findings} for result, _ in shared]
        for code in ("disconnected_design", "small_class", "short_exam"):
            assert messages[0][code] == messages[1][code] == messages[2][code]

    result, distributions = shared[0]
    assert (result.persons, result.exam.scored) == (large_form_size, large_form_size)
    assert result.exam.mean_share == pytest.approx(simulate_scores(large_form_size, 6, 1).mean(), abs=1e-4)
    assert {item.answered for item in result.item_statistics[6:]} == {0}
    assert distributions.scores.counts == distributions.scores.edges == []


@pytest.fixture(scope="module")
def sparse_item_analysis():
    """120 persons in two groups, of whom one was given the last item and scored 3."""
    scores = simulate_scores(120, 9, 3)
    scores[0, -1], scores[1:, -1] = 3, -1
    return analyze_scores(scores, np.tile(["a", "b"], 60))


def test_sparse_item_withholds_pooled_values_of_large_class(sparse_item_analysis):
    result, distributions = build_shared_result(*sparse_item_analysis)
    exam, item = result.exam, result.item_statistics[-1]
    assert sparse_item_analysis[0].item_statistics[-1].max_score == 3
    assert (item.answered, item.max_score, item.marks) == (0, 1, [])
    assert (exam.scored, exam.max_score, exam.forms[0].max_score, exam.sd_score) == (120, 8, 8, 0)
    assert {exam.alpha, exam.reliability, exam.ability_reliability, exam.score_error} == {None}
    assert {exam.forms[0].reliability, exam.forms[0].score_error, exam.targeting_text} == {None}
    assert {(item.alpha_without, item.reliability_without) for item in result.item_statistics} == {
        (None, None)
    }
    assert distributions.scores.counts == exam.share_counts == []
    assert [group.mean_share for group in result.groups.groups] == [None, None]
    contrast = result.groups.groups[1].items[-1]
    assert (contrast.answered, contrast.reference_answered) == (0, 0)


def test_findings_quote_no_pooled_value(sparse_item_analysis):
    result, distributions = sparse_item_analysis
    common = {"severity": "warning", "title": "", "advice": ""}
    gain = "Weak. Without it, reliability would rise from 0.61 to 0.66."
    findings = [
        Finding(code="suspect_key", item=None, message="Students got 24% right.", **common),
        Finding(code="dependence", item="Q1", message="Alike.", related_items=["Q9"], **common),
        Finding(code="weak_discrimination", item="Q2", message=gain, **common),
    ]
    shared, _ = build_shared_result(result.model_copy(update={"findings": findings}), distributions)
    assert [finding.message for finding in shared.findings] == ["Weak."]


def test_group_sizes_do_not_give_size_of_small_form():
    result, distributions = analyze_scores(build_two_forms(40, [[1, 0] * 3]), np.resize(["a", "b"], 41))
    shared, _ = build_shared_result(result, distributions)
    assert sum(group.persons for group in result.groups.groups) == 41
    assert (shared.groups, shared.fits[0].groups) == (None, [])


def test_histogram_of_one_bin_is_empty():
    scores = np.zeros((12, 6), int)
    scores[0], scores[1:, 0] = 1, np.arange(11) % 2
    result, distributions = analyze_scores(scores)
    histogram = build_shared_result(result, distributions)[1].scores
    assert sum(distributions.scores.counts) == 12
    assert histogram.counts == histogram.edges == []
