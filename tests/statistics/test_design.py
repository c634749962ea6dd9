"""Missing responses are classified as omissions or as a design."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse.csgraph import connected_components

from ogive.statistics.classical.design import find_forms

ITEM_COUNT = 30
ITEM_INDICES = np.arange(ITEM_COUNT)


def omit_at_random(rng, person_count, rate):
    return rng.random((person_count, ITEM_COUNT)) >= rate


def stop_early(rng, person_count, proportion, min_stop, max_stop=ITEM_COUNT):
    stops = rng.integers(min_stop, max_stop, (person_count, 1))
    return (stops > ITEM_INDICES) | (rng.random((person_count, 1)) >= proportion)


def assign_booklets(person_count, *booklets):
    return np.array([np.isin(ITEM_INDICES, booklet) for booklet in booklets])[
        np.arange(person_count) % len(booklets)
    ]


def draw_from_bank(rng, person_count, length):
    return rng.random((person_count, ITEM_COUNT)).argsort(axis=1) < length


OMISSIONS = {
    "2% at random": lambda rng, count: omit_at_random(rng, count, 0.02),
    "25% at random": lambda rng, count: omit_at_random(rng, count, 0.25),
    "rate varies by person": lambda rng, count: omit_at_random(rng, count, rng.beta(1, 3, (count, 1))),
    "rate varies by item": lambda rng, count: omit_at_random(rng, count, rng.beta(1, 5, ITEM_COUNT)),
    "half stop early": lambda rng, count: stop_early(rng, count, 0.5, 15),
    "all stop early": lambda rng, count: stop_early(rng, count, 1, 5),
    "most stop in the last third": lambda rng, count: stop_early(rng, count, 0.7, 20),
    "a fifth stop at one item": lambda rng, count: assign_booklets(count, np.r_[:24], *[ITEM_INDICES] * 4),
    "stops and omissions": lambda rng, count: (
        stop_early(rng, count, 0.4, 18) & omit_at_random(rng, count, 0.05)
    ),
}
DESIGNS = {
    "rotated booklets": lambda rng, count: assign_booklets(
        count, np.r_[:20], np.r_[10:30], np.r_[:10, 20:30]
    ),
    "versions with anchors": lambda rng, count: assign_booklets(count, np.r_[:18], np.r_[12:30]),
    "versions of unequal length": lambda rng, count: assign_booklets(count, np.r_[:27], np.r_[:21, 27:30]),
    "short and long form": lambda rng, count: assign_booklets(count, np.r_[:20], ITEM_INDICES),
    "a section for a third": lambda rng, count: assign_booklets(
        count, np.r_[:10, 18:30], *[ITEM_INDICES] * 2
    ),
    "bank of fixed length": lambda rng, count: draw_from_bank(rng, count, 10),
    "24 of 30": lambda rng, count: draw_from_bank(rng, count, 24),
    "bank of variable length": lambda rng, count: draw_from_bank(rng, count, rng.integers(6, 20, (count, 1))),
}


def has_common_items(answered):
    [form] = find_forms(answered.astype(np.int8) - 1)
    return form.has_common_items


@pytest.mark.parametrize("person_count", [25, 300])
@pytest.mark.parametrize("pattern", OMISSIONS)
def test_omissions_are_not_a_design(pattern, person_count):
    rng = np.random.default_rng(0)
    assert all(has_common_items(OMISSIONS[pattern](rng, person_count)) for _ in range(20))


@pytest.mark.parametrize(("person_count", "omission_rate"), [(25, 0), (300, 0), (300, 0.03)])
@pytest.mark.parametrize("design", DESIGNS)
def test_designs_are_detected(design, person_count, omission_rate):
    rng = np.random.default_rng(0)
    for _ in range(20):
        answered = DESIGNS[design](rng, person_count) & omit_at_random(rng, person_count, omission_rate)
        assert not has_common_items(answered)


@pytest.mark.parametrize(("name", "expected"), [("bfi", True), ("pisa2012_usa_math_booklets", False)])
def test_design_of_real_data_is_classified(shared, name, expected):
    answered = pd.read_csv(shared / "data" / f"{name}.csv").notna().to_numpy()
    assert has_common_items(answered) == expected


@given(
    arrays(np.int8, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.sampled_from([-1, -1, 0]))
)
def test_forms_are_scipys_connected_components(scores):
    answered = scores >= 0
    _, labels = connected_components(answered @ answered.T)
    expected = {tuple(np.flatnonzero(labels == label)) for label in labels[answered.any(axis=1)]}
    forms = find_forms(scores)
    assert {tuple(form.person_indices) for form in forms} == expected
    for form in forms:
        assert (
            form.item_indices.tolist() == np.flatnonzero(answered[form.person_indices].any(axis=0)).tolist()
        )
