"""Indexing and splicing of the lists of items in stored JSON."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ogive.data.json_arrays import EACH_ELEMENT, index_arrays
from ogive.schemas.fit import Curves, ItemCurves
from ogive.server.services.item_documents import defer_items, dump_with_items

TEXT = st.sampled_from(["items", '"items":[{', "\\", "],", "第十二题", "\u0085\n"])
VALUES = st.recursive(
    st.none() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda values: st.lists(values, max_size=2) | st.dictionaries(TEXT, values, max_size=2),
    max_leaves=4,
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.lists(VALUES, max_size=3), max_size=3), VALUES)
def test_index_locates_every_element_and_keeps_the_remainder(lists, other):
    def build_document(lists):
        return {"items": other, "fits": [{"a": other, "items": items, "z": other} for items in lists]}

    content = json.dumps(build_document(lists), separators=(",", ":"), ensure_ascii=False).encode()
    remainder, offsets_by_list = index_arrays(content, ("fits", EACH_ELEMENT, "items"))
    assert json.loads(remainder) == build_document([[]] * len(lists))
    assert [
        [json.loads(content[start : stop - 1]) for start, stop in pairwise(offsets)]
        for offsets in offsets_by_list
    ] == lists


@pytest.mark.parametrize("indent", [None, 2])
def test_spliced_blocks_equal_the_whole_document(indent):
    items = [
        ItemCurves(name=f"a\n  {index}", categories=[], band_abilities=[], band_persons=[], information=[0.5])
        for index in range(3)
    ]
    curves = Curves(model="rasch", abilities=[0], items=items, information=[1], expected_score=[2])
    content = dump_with_items(defer_items(curves), [[items[:2], [], items[2:]]], indent)
    assert content == curves.model_dump_json(indent=indent).encode()
