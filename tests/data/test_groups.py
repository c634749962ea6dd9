from dataclasses import replace

import numpy as np
import pytest

from ogive.data.groups import assign_groups
from ogive.data.matrix import TEXT, ResponseMatrix
from ogive.errors import InputError
from ogive.importing.reader import read_bytes
from ogive.schemas.options import AnalysisOptions


def build_labelled_matrix(labels, absent_count=0):
    scores = np.ones((len(labels), 2), np.int8)
    scores[:absent_count] = -1
    return replace(ResponseMatrix.from_scores(scores), covariates={"class": np.array(labels, TEXT)})


def group_by_class(matrix, reference=None):
    return assign_groups(matrix, AnalysisOptions(group="class", reference_group=reference))


def test_labels_ignore_case_spacing_and_missing_codes():
    labels = ["9 b", "", "9 A", "9 B", " 9  b", "NA", "9 B", "n/a", "-", "", "9 a", "9 A"]
    names, group_indices = group_by_class(build_labelled_matrix(labels))
    assert names == ["9 B", "9 A", "(not given)"]
    assert group_indices.tolist() == [0, 2, 1, 0, 0, 2, 0, 2, 2, 2, 1, 1]


def test_absent_persons_do_not_count_towards_reference_group():
    assert group_by_class(build_labelled_matrix(["a"] * 5 + ["b"] * 3, absent_count=3)).names == ["b", "a"]


def test_reference_group_option_selects_reference():
    matrix = build_labelled_matrix(["a", "a", "a", "b", "b", "C", ""])
    assert group_by_class(matrix, " c").names == ["C", "a", "b", "(not given)"]
    with pytest.raises(InputError, match=r"no group “d”. It has a, b, C\."):
        group_by_class(matrix, "d")


@pytest.mark.parametrize(
    ("labels", "expected_message"),
    [(["x", "X", ""], "1 different value\\."), (list(map(str, range(101))), "101 different")],
)
def test_invalid_group_count_is_rejected(labels, expected_message):
    with pytest.raises(InputError, match=expected_message):
        group_by_class(build_labelled_matrix(labels))


def test_preview_offers_only_columns_that_define_groups():
    rows = [
        f"s{row},{'ab'[row % 2]},room {row % 110},{('x', 'n/a')[row % 2]},{row % 2},{row // 2 % 2}"
        for row in range(330)
    ]
    content = "\n".join(["id,class,room,track,Q1,Q2", *rows]).encode()
    import_result = read_bytes(content)
    assert set(import_result.require_matrix().covariates) == {"class", "room", "track"}
    assert import_result.preview.covariates == ["class"]


def test_nul_characters_are_removed_from_cells():
    matrix = read_bytes(
        b"id,Q\0001,Q2\n" + b"".join(b"s%d,%d,1\n" % (row, row % 2) for row in range(900))
    ).require_matrix()
    assert [item.name for item in matrix.items] == ["Q1", "Q2"]
