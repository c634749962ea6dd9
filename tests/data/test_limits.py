"""Input size limits and the observer of cell counts."""

import pytest

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing.reader import read_bytes


class ParseInterruptedError(Exception):
    pass


def interrupt_large_parse(cell_count):
    if cell_count > 1_000_000:
        raise ParseInterruptedError(cell_count)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"Q1,Q2,Q3,Freq\n0,0,1,300000\n0,1,1,200000\n1,1,0,100000\n", 600_000 * 3),
        (
            b"id,item,resp\n" + b"".join(b"s%d,Q%d,%d\n" % (n // 2, n % 900, n % 3 % 2) for n in range(3000)),
            1500 * 900,
        ),
    ],
    ids=["pattern frequencies", "sparse long table"],
)
def test_observer_receives_expanded_cell_count(content, expected):
    with limits.observe_cell_counts(interrupt_large_parse), pytest.raises(ParseInterruptedError) as raised:
        read_bytes(content)
    assert raised.value.args == (expected,)
    limits.check_exam_size(1_000_000, 2)  # The observer is removed on exit.


@pytest.mark.parametrize(("person_count", "item_count"), [(1_000_000, 100), (2_000, 50_000)])
def test_matrix_at_limit_passes_with_header_rows_and_id_columns(person_count, item_count):
    limits.check_table_size(person_count + 5, item_count + 5)
    limits.check_exam_size(person_count, item_count)
    for shape in ((person_count + 1, item_count), (person_count, item_count + 1)):
        with pytest.raises(InputError, match="limit"):
            limits.check_exam_size(*shape)
