"""Sentences on sample size, exam length and reliability quote the counts of actual forms."""

import numpy as np
import pytest
from scipy.linalg import block_diag

from ogive.data.matrix import ResponseMatrix
from ogive.findings.collection import collect_findings
from ogive.pipeline.exam_summary import summarise_exam
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from tests.support.exams import simulate_scores


def simulate_forms(person_counts, item_counts=None):
    """Return the scores of disconnected forms, with 12 items each by default."""
    shapes = zip(person_counts, item_counts or [12] * len(person_counts), strict=True)
    return block_diag(*(simulate_scores(*shape, seed) + 1 for seed, shape in enumerate(shapes))) - 1


def get_messages(scores, code):
    findings = collect_findings(compute_classical_analysis(ResponseMatrix.from_scores(scores)))
    return [finding.message for finding in findings if finding.code == code]


def get_reliability_text(scores):
    return summarise_exam(
        compute_classical_analysis(ResponseMatrix.from_scores(scores)), None
    ).reliability_text


@pytest.mark.parametrize(
    ("person_counts", "expected"),
    [
        ([40], ["40 students, a wrong key often"]),
        (
            [40, 6],
            ["6 students in form 2, the checks can hardly", "40 students in form 1, a wrong key often"],
        ),
        ([1000, 6], ["6 students in form 2, the checks can hardly"]),
        ([60, 90], ["60 to 90 students each in forms 1 and 2, a wrong key can"]),
        ([5] * 9, ["5 students each in forms 1, 2, 3, 4, 5 and 4 more, the checks can hardly"]),
    ],
)
def test_small_class_finding_quotes_each_small_form(person_counts, expected):
    [message] = get_messages(simulate_forms(person_counts), "small_class")
    for sentence, prefix in zip(message.split("With ")[1:], expected, strict=True):
        assert sentence.startswith(prefix)


def test_large_forms_get_no_small_class_finding():
    assert not get_messages(simulate_forms([200, 300]), "small_class")


def test_typical_response_count_is_that_of_an_item_on_a_connected_exam():
    scores = simulate_scores(40, 12, 1)
    scores[6:, 6:] = -1
    [message] = get_messages(scores, "small_class")
    assert message.startswith("With 6 answers to a typical question, ")


def test_short_exam_finding_quotes_only_the_short_form():
    [message] = get_messages(simulate_forms([40, 40], [20, 4]), "short_exam")
    assert message.startswith("With 4 questions for each student in form 2, ")


@pytest.mark.parametrize(("person_counts", "expected"), [([40, 6], "form 2"), ([5, 40, 6], "forms 1 and 3")])
def test_summary_names_the_forms_with_too_few_persons(person_counts, expected):
    text = get_reliability_text(simulate_forms(person_counts))
    assert f"There are too few students in {expected} to give a reliability." in text
    assert "distinct questions" not in text


def test_summary_names_a_form_with_constant_scores():
    scores = simulate_forms([40, 40])
    scores[40:, 12:] = np.ones((40, 12))
    text = get_reliability_text(scores)
    assert "In form 2, too few distinct questions tell students apart" in text
    assert "too few students" not in text
