import pytest

import ogive
from ogive.errors import InputError
from ogive.pipeline.neural import build_study_result, run_study_part
from ogive.schemas.study import Repetitions, StudyOptions, StudyPart


def test_default_options_are_paper_design():
    options = StudyOptions()
    assert options.training_items == [10 * step for step in range(1, 61)]
    sizes = options.repetitions, options.training_persons, options.test_persons, options.test_items
    assert sizes == (30, 100, 100, 20)
    assert StudyOptions(preset="quick", repetitions=3).repetitions == 3


def test_tables_and_verdicts_of_known_errors():
    errors = {
        ("classical", 10): [0.5, 0.7],
        ("classical", 20): [0.3, 0.5],
        ("transformed", 10): [0.3, 0.4],
        ("transformed", 20): [0.1, 0.2],
    }
    rows = [
        Repetitions(training_items=item_count, series=series, parameter=name, mab=mab, rmse=[1, 2])
        for (series, item_count), mab in errors.items()
        for name in ("a", "b", "theta")
    ]
    options = StudyOptions(training_items=[10, 20], repetitions=2, references=False)
    result = build_study_result(options, [StudyPart(rows=rows)])
    first_row = result.mab[0]
    assert (first_row.parameter, first_row.series) == ("a", "classical")
    assert (first_row.mean, first_row.sd, first_row.least, first_row.greatest) == pytest.approx(
        (0.5, 0.02**0.5, 0.4, 0.6)
    )
    findings = {(finding.parameter, finding.measure): finding for finding in result.findings}
    a_finding = findings["a", "mab"]
    assert (a_finding.advantage, a_finding.standard_error) == pytest.approx((0.25, (0.005 / 4) ** 0.5))
    assert (a_finding.verdict, a_finding.conditions_won) == ("held", 2)
    assert (findings["b", "mab"].verdict, findings["b", "rmse"].verdict) == ("reversed", "unclear")


def test_condition_is_independent_of_other_conditions():
    sizes = {"repetitions": 2, "references": False}
    expected = run_study_part(StudyOptions(training_items=[30], **sizes), 0)
    assert run_study_part(StudyOptions(training_items=[10, 30], **sizes), 1) == expected
    assert run_study_part(StudyOptions(training_items=[30], seed=2, **sizes), 0) != expected


@pytest.mark.slow
def test_references_have_lower_error_than_paper_methods():
    result = ogive.neural_study(training_items=[40], repetitions=8, radial=True)
    theta = {row.series: row.mean for row in result.rmse if row.parameter == "theta"}
    refined, floor = theta.pop("refined"), theta.pop("floor")
    assert refined == pytest.approx(floor, rel=0.05)
    assert len(theta) == 4
    assert all(refined * 1.15 < error < 0.7 for error in theta.values())


@pytest.mark.parametrize(
    "options",
    [
        {"repetitions": 1},
        {"training_items": []},
        {"training_items": [2]},
        {"test_persons": 2000},
        {"workers": -1},
    ],
)
def test_out_of_range_options_are_rejected(options):
    with pytest.raises(InputError):
        ogive.neural_study(**options)
