"""Any class member, scored alone or with any others, gets their class's row of the matrix."""

from dataclasses import replace

import numpy as np
import pytest

from ogive.data.matrix import ResponseMatrix
from ogive.importing.reader import read_bytes
from ogive.schemas.reading import Reading
from tests.importing.classes import LAYOUTS, simulate_class
from tests.importing.exports import WRITERS, content
from tests.importing.sittings import as_csv, random_exam


def assert_rows_match(late_file, class_matrix, persons):
    late = read_bytes(late_file, rules=class_matrix.scoring_rules).require_matrix()
    np.testing.assert_array_equal(late.scores, class_matrix.scores[persons])
    assert [(i.name, i.marks) for i in late.items] == [(i.name, i.marks) for i in class_matrix.items]
    for name in {*late.extra_points, *class_matrix.extra_points}:
        np.testing.assert_allclose(late.extra_points.get(name, 0), class_matrix.extra_points[name][persons])
    return late


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(8))
def test_class_members_keep_their_scores_under_any_rules(layout, seed):
    is_stored = seed % 2 == 0
    simulated = simulate_class(seed, layout, is_stored_reading=is_stored)
    everyone = list(range(len(simulated.cells)))
    outcome = read_bytes(
        simulated.write_file(everyone), reading=simulated.reading, is_stored_reading=is_stored
    )
    stored = outcome.require_matrix().to_bytes()
    matrix = ResponseMatrix.from_bytes(stored)
    shuffled = np.random.default_rng(seed).permutation(everyone).tolist()
    for persons in ([0], [1], [2], *([p] for p in shuffled[:4]), shuffled[4:6], shuffled[6:12], shuffled):
        late = assert_rows_match(simulated.write_file(persons), matrix, persons)
        assert late.ids.tolist() == [simulated.get_id(person) for person in persons]
    assert not any(simulated.get_id(person) in matrix.scoring_rules.model_dump_json() for person in everyone)


@pytest.mark.slow
@pytest.mark.parametrize("layout", WRITERS)
def test_class_members_keep_their_scores_in_every_export_layout(layout):
    for seed in (1, 2):
        exam = random_exam(seed)
        matrix = read_bytes(content(layout, exam)).require_matrix()
        by_total = np.argsort(exam.right.sum(axis=1)).tolist()
        for persons in ([0], by_total[:1], by_total[-1:], [11, 3], [5, 6, 7, 20]):
            subset = replace(exam, students=[exam.students[person] for person in persons])
            assert_rows_match(content(layout, subset), matrix, persons)
        rules = matrix.scoring_rules.model_dump_json()
        assert not any(text in rules for s in exam.students for text in (s.name, s.email, f'"{s.id}"'))


@pytest.mark.parametrize("layout", ["answers_and_points", "key_columns"])
@pytest.mark.parametrize("cell", ["x", "", "d"])
def test_stray_key_cell_keeps_scores_in_unlabelled_versions(layout, cell):
    header, *rows = (
        line.split(",") for line in simulate_class(0, layout).write_file(range(24)).decode().splitlines()
    )
    rows[0][header.index("Key1")] = cell
    reading = Reading(versions="separate", blanks="wrong")
    matrix = read_bytes(as_csv([header, *rows]), reading=reading).require_matrix()
    assert_rows_match(as_csv([header, *rows[:6]]), matrix, range(6))


def test_stray_version_label_is_not_matched_with_another_version():
    content = b"id,Version,Q1,Q2\nKEY,A,A,B\nKEY,B,C,D\ns1,A,A,B\ns2,B,C,A\ns3,A,C,B\ns4,n/a,A,B\n"
    matrix = read_bytes(content, reading=Reading(versions="same"), is_stored_reading=True).require_matrix()
    assert matrix.scores[3].tolist() == [-1, -1]
    assert_rows_match(content, matrix, range(4))
