"""Statistics against mirt's at the same parameters. mirt.R wrote the expected values."""

import json
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from ogive.data.matrix import ResponseMatrix
from ogive.irt.models.parameters import ModelParameters
from ogive.pipeline.exam_summary import summarise_exam
from ogive.pipeline.item_statistics import build_item_statistics
from ogive.schemas.models import MODELS
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from ogive.statistics.fit.evaluator import FitStatisticEvaluator, ObservedResponses

CASES = json.loads(Path(__file__).with_name("mirt.json").read_text())["cases"]
COMPLETE_CASES = [case for case in CASES if not case["with_gaps"]]


@dataclass(frozen=True)
class MirtCase:
    mirt: SimpleNamespace
    scores: np.ndarray
    parameters: ModelParameters
    evaluator: FitStatisticEvaluator


def parametrize_cases(cases):
    names = [f"{case['file']}-{case['model']}{'-gaps' * case['with_gaps']}" for case in cases]
    return pytest.mark.parametrize("case", cases, ids=names, indirect=True)


@pytest.fixture
def case(request, shared):
    mirt = SimpleNamespace(**request.param)
    scores = pd.read_csv(shared / "data" / f"{mirt.file}.csv").to_numpy(np.int8, copy=True)
    scores -= scores.min()
    if mirt.with_gaps:
        row, column = np.indices(scores.shape) + 1
        scores[(row + 2 * column) % 5 == 0] = -1
    item_count = scores.shape[1]
    parameters = ModelParameters.from_arrays(
        MODELS[mirt.model],
        np.array([mirt.slope], float),
        np.reshape(mirt.intercepts, (1, item_count, -1)),
        guessing=np.array([mirt.guessing or [0] * item_count], float),
    )
    evaluator = FitStatisticEvaluator(
        parameters, ObservedResponses.from_scores(scores), np.zeros(len(scores))
    )
    return MirtCase(mirt, scores, parameters, evaluator)


@parametrize_cases(COMPLETE_CASES)
def test_classical_statistics(case: MirtCase):
    classical = compute_classical_analysis(ResponseMatrix.from_scores(case.scores))
    exam, items = summarise_exam(classical, None), build_item_statistics(classical)
    # mirt's standard error is alpha's, and ours is the congeneric reliability's.
    alpha_error = exam.score_error * np.sqrt((1 - exam.alpha) / (1 - exam.reliability))
    overall = [exam.mean_score, exam.sd_score, exam.alpha, alpha_error]
    assert_allclose(overall, case.mirt.overall, rtol=1e-5)
    assert_allclose([item.pass_rate * item.max_score for item in items], case.mirt.mean, atol=1e-5)
    assert_allclose([item.sd for item in items], case.mirt.sd, atol=1e-5)
    assert_allclose([item.item_rest_correlation for item in items], case.mirt.item_rest, atol=1e-5)
    assert_allclose([item.alpha_without for item in items], case.mirt.alpha_without, atol=1e-5)


@parametrize_cases(CASES)
def test_infit_outfit_and_q3(case: MirtCase):
    sums, pairs, _ = case.evaluator.compute_observed_statistics()
    assert_allclose(sums.infit[0], case.mirt.infit, atol=5e-4)
    assert_allclose(sums.outfit[0], case.mirt.outfit, atol=1e-3)
    leading_q3 = pairs.moments.correlation[:12, :12]
    assert_allclose(leading_q3[np.tril_indices(len(leading_q3), -1)], case.mirt.q3, atol=5e-4)


@parametrize_cases(CASES)
def test_abilities_and_uncorrected_lz(case: MirtCase):
    sampled_scores = case.scores[np.arange(40) * (len(case.scores) // 40)]
    ability = case.evaluator.compute_residual_statistics(sampled_scores[None], np.zeros(40, int)).abilities[0]
    assert_allclose(ability, case.mirt.ability, atol=5e-4)
    assert_allclose(case.evaluator.person_fit.compute_lz(sampled_scores, ability), case.mirt.lz, atol=2e-3)


@parametrize_cases(COMPLETE_CASES)
def test_s_x2(case: MirtCase):
    tests = case.evaluator.compute_s_x2(case.parameters.category_counts + case.parameters.spec.guessing)
    assert [test.df for test in tests] == case.mirt.s_x2_df
    assert_allclose([test.statistic for test in tests], case.mirt.s_x2, rtol=2e-3)
    assert_allclose([test.p_value for test in tests], case.mirt.s_x2_p, atol=2e-3)
