from math import log, sqrt
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.stats import pointbiserialr

from ogive.neural.inputs import compute_classical_statistics, compute_paper_inputs


def compute_inputs(scores, method):
    inputs = compute_paper_inputs(compute_classical_statistics(np.array([scores], np.int8)), method)
    return {name: values[0] for name, values in inputs.items()}


# The totals are 0, 1, 1, 2 and 3: their mean is 1.4 and their variance 1.04.
SMALL_EXAM = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 0, 1], [1, 1, 1]]


def test_classical_inputs_of_a_small_exam():
    inputs = compute_inputs(SMALL_EXAM, "classical")
    assert inputs["theta"] == pytest.approx([0, 1 / 3, 1 / 3, 2 / 3, 1])
    assert inputs["b"] == pytest.approx([0.6, 0.4, 0.4])
    # (mean total of those who passed − that of those who failed) · √(pq) / SD
    mean_differences = [2 - 0.5, 2 - 1, 2.5 - 2 / 3]
    assert inputs["a"] == pytest.approx([difference * sqrt(0.24 / 1.04) for difference in mean_differences])


def test_transformed_inputs_of_a_small_exam():
    inputs = compute_inputs(SMALL_EXAM, "transformed")
    assert inputs["theta"] == pytest.approx([log(0.3 / 2.7), log(1 / 2), log(1 / 2), log(2), log(2.7 / 0.3)])
    # From tables of the normal distribution: 0.4 lies above 0.25335, where the density is 0.38634.
    biserials = [difference * 0.24 / sqrt(1.04) / 0.38634 for difference in (1.5, 1)]
    biserials.append(0.98)  # 1.117 before clipping
    assert inputs["a"] == pytest.approx([r / sqrt(1 - r**2) for r in biserials], rel=1e-4)
    assert inputs["b"] == pytest.approx(np.array([-0.25335, 0.25335, 0.25335]) / biserials, rel=1e-4)


def test_inputs_of_a_real_exam_match_scipy(shared):
    table = pd.read_csv(shared / "data/lsat7.csv").to_numpy()[:, -5:].astype(int)
    classical, transformed = compute_inputs(table, "classical"), compute_inputs(table, "transformed")
    for index, item in enumerate(table.T):
        r, p = pointbiserialr(item, table.sum(1)).statistic, item.mean()
        z = -NormalDist().inv_cdf(p)
        biserial = r * sqrt(p * (1 - p)) / NormalDist().pdf(z)
        assert (classical["a"][index], classical["b"][index]) == pytest.approx((r, p))
        assert transformed["a"][index] == pytest.approx(biserial / sqrt(1 - biserial**2))
        assert transformed["b"][index] == pytest.approx(z / biserial)


def test_transformed_inputs_approach_normal_ogive_parameters_on_long_exam():
    rng = np.random.default_rng(0)
    a, b = rng.uniform(0.5, 0.9, 300), np.linspace(-2.5, 2.5, 300)
    inputs = compute_inputs(
        rng.normal(size=(20_000, 300)) < a * (rng.normal(size=(20_000, 1)) - b), "transformed"
    )
    is_central = abs(b) < 1
    assert inputs["a"][is_central] == pytest.approx(a[is_central], abs=0.06)
    assert inputs["b"][is_central] == pytest.approx(b[is_central], abs=0.08)


def test_inputs_of_constant_and_reversed_items_are_clipped():
    inputs = compute_inputs(
        [[1, 0, 1, 0, 0], [1, 0, 0, 1, 1], [1, 0, 0, 1, 1], [1, 0, 1, 0, 0]], "transformed"
    )
    assert inputs["a"][:3] == pytest.approx(0.05 / sqrt(1 - 0.05**2))
    z = NormalDist().inv_cdf(3.7 / 4)
    assert inputs["b"][:2] == pytest.approx([-z / 0.05, z / 0.05])


@given(
    arrays(np.int8, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=9), elements=st.integers(-1, 1))
)
def test_sums_exclude_missing_responses(scores):
    table = pd.DataFrame(scores).where(scores >= 0)
    proportions, inputs = table.mean(axis=1), compute_inputs(scores, "classical")
    assert inputs["theta"] == pytest.approx(proportions.fillna(0.5).to_numpy())
    assert inputs["b"] == pytest.approx(table.mean().fillna(0.5).to_numpy())
    for index, item in table.items():
        has_variance = item.nunique() > 1 and proportions[item.notna()].nunique() > 1
        assert inputs["a"][index] == pytest.approx(item.corr(proportions) if has_variance else 0, abs=1e-6)
    assert all(np.isfinite(values).all() for values in compute_inputs(scores, "transformed").values())
