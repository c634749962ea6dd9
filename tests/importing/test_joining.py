"""Several files as one exam. Expected scores are computed from the simulated responses."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from ogive.cli.read import read as read_command
from ogive.errors import InputError
from ogive.importing.joining.reader import read_files
from ogive.importing.joining.sources import Source, build_labels, build_title, separate_keys
from ogive.importing.reader import read_bytes
from ogive.library.loading import load_matrix
from ogive.pipeline.preliminary import build_preliminary_record
from ogive.reports.tables import build_item_table
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.reading import Reading
from tests.support.classes import ITEMS, KEY_A, KEY_B, build_class_csv, encode_rows, simulate_class

CLASS_A, CLASS_B = simulate_class(KEY_A, 12, seed=1), simulate_class(KEY_B, 14, seed=2)
FILE_A, FILE_B = build_class_csv(CLASS_A, "Ann", KEY_A), build_class_csv(CLASS_B, "Bob", KEY_B)
EXPECTED = np.concatenate([np.equal(CLASS_A, [*KEY_A]), np.equal(CLASS_B, [*KEY_B])])


def join(*contents, **fields):
    reading = Reading(**{"joined": True} | fields)
    sources = [Source(f"{name}.csv", content) for name, content in zip("abcd", contents, strict=False)]
    return read_files(*separate_keys(sources, reading, None), reading)


def list_prompt_codes(result):
    return [prompt.code for prompt in result.preview.questions]


def choose(result, label, *contents):
    """Return the result after the choice of the first prompt whose label contains `label`."""
    (change,) = (each.change for each in result.preview.questions[0].choices if label in each.label)
    return join(*contents, **result.reading.model_dump() | change)


def compute_points(matrix):
    columns = [np.array(item.marks or range(item.categories), float) for item in matrix.items]
    return np.column_stack([marks[scores] for marks, scores in zip(columns, matrix.scores.T, strict=True)])


def test_each_class_is_scored_by_its_own_key_after_confirmation():
    unconfirmed = join(FILE_A, FILE_B, joined=None)
    assert (list_prompt_codes(unconfirmed), unconfirmed.matrix) == (["join"], None)
    result = choose(unconfirmed, "one exam", FILE_A, FILE_B)
    matrix = result.matrix
    assert matrix.scores.tolist() == EXPECTED.tolist()
    assert matrix.covariates["Class"].tolist() == ["a"] * 12 + ["b"] * 14
    assert matrix.ids.tolist() == [str(number) for number in range(1, 27)]
    assert [item.key for item in matrix.items[-3:]] == [[KEY_A[-3]], [], []]
    assert result.preview.item_details[-1].version_keys == {"a": [KEY_A[-1]], "b": [KEY_B[-1]]}
    chosen = [matrix.items[0].options[index] for index in matrix.answers[:, 0]]
    assert chosen == [*CLASS_A[:, 0], *CLASS_B[:, 0]]
    assert (
        join(FILE_A, FILE_B, **result.reading.model_dump()).preview.item_details
        == result.preview.item_details
    )


KEY_FILES = {
    "string": KEY_A.encode(),
    "row": encode_rows([ITEMS, KEY_A]),
    "labelled_row": encode_rows([["Name", *ITEMS], ["KEY", *KEY_A]]),
    "columns": encode_rows([["item", "key"], *zip(ITEMS, KEY_A, strict=True)]),
    "numbered": "\n".join(f"{number}. {answer}" for number, answer in enumerate(KEY_A, 1)).encode(),
    "topics": encode_rows(
        [["Question", "Key", "Topic"], *zip(ITEMS, KEY_A, ["Area", "Ratio"] * 4, strict=True)]
    ),
    "points": encode_rows([["item", "key", "points"], *zip(ITEMS, KEY_A, "1" * 8, strict=True)]),
}


@pytest.mark.parametrize("form", KEY_FILES)
def test_key_file_is_recognised_in_either_order(form):
    responses = build_class_csv(CLASS_A[:3], "Ann")
    for contents in ((responses, KEY_FILES[form]), (KEY_FILES[form], responses)):
        result = join(*contents)
        assert result.preview.files == []
        assert result.matrix.scores.tolist() == EXPECTED[:3].tolist()


def test_shared_key_workbook_is_recognised_although_larger(shared):
    paths = [shared / "cases/import" / name for name in ("answers_no_key.key.xlsx", "answers_no_key.csv")]
    expected = read_bytes(paths[1].read_bytes(), key=paths[0].read_bytes()).matrix
    assert load_matrix(paths).scores.tolist() == expected.scores.tolist()


def test_key_files_go_to_the_classes_that_they_fit():
    keyless_a, keyless_b = build_class_csv(CLASS_A, "Ann"), build_class_csv(CLASS_B, "Bob")
    for contents in (
        (KEY_B.encode(), keyless_a, KEY_A.encode(), keyless_b),
        (FILE_A, keyless_b, KEY_B.encode()),
    ):
        assert join(*contents).matrix.scores.tolist() == EXPECTED.tolist()


@pytest.mark.parametrize("key", [KEY_B, None])
def test_class_of_one_is_not_taken_for_a_key(key):
    rows = [["ID", "Name", "Email", *ITEMS], ["7", "Bob Ox", "bob@example.org", *CLASS_B[0]]]
    rows[1:1] = [["KEY", "", "", *key]] if key else []
    for content in (encode_rows(rows), build_class_csv(CLASS_B[:1], "Bob", key)):
        assert join(FILE_A, content).preview.persons == 13


def test_keys_alone_are_refused():
    with pytest.raises(InputError, match="only keys"):
        join(KEY_FILES["row"], KEY_FILES["columns"])


def test_items_are_paired_by_name_across_order_spelling_and_separator():
    rows = [["Name", *(f"q{number:02}" for number in range(8, 0, -1))], ["KEY", *KEY_B[::-1]]]
    rows += [[f"Bob {index}x", *row[::-1]] for index, row in enumerate(CLASS_B)]
    reversed_file = encode_rows(rows).replace(b",", b";")
    assert join(FILE_A, reversed_file).matrix.scores.tolist() == EXPECTED.tolist()
    corrected = join(FILE_A, reversed_file, dropped=["Q2"], key={"Q1": ["D"]}).matrix
    assert corrected.scores[:, 0].tolist() == [answer == "D" for answer in (*CLASS_A[:, 0], *CLASS_B[:, 0])]
    assert corrected.scores[:, 1:].tolist() == EXPECTED[:, 2:].tolist()


def test_differing_names_prompt_and_are_never_paired_by_position_silently():
    renamed = FILE_B.replace(b"Q8", b"Q9")
    result = join(FILE_A, renamed)
    assert list_prompt_codes(result) == ["match"]
    assert choose(result, "same order", FILE_A, renamed).matrix.scores.tolist() == EXPECTED.tolist()
    by_name = choose(result, "same name", FILE_A, renamed).matrix.scores
    assert (by_name[12:, 7] == -1).all()
    assert by_name[12:, 8].tolist() == EXPECTED[12:, 7].tolist()
    assert list_prompt_codes(join(FILE_A, encode_rows(EXPECTED.astype(int)))) == ["match"]


def test_mostly_different_keys_prompt():
    assert list_prompt_codes(join(FILE_A, build_class_csv(CLASS_B, "Bob", "BCDABCDA"))) == ["match"]


def test_prompt_of_one_file_changes_only_its_reading():
    coded = encode_rows([["Name", *ITEMS], *([f"Bob {i}x", *row] for i, row in enumerate(EXPECTED[12:] + 1))])
    result = join(FILE_A, coded)
    assert [(prompt.code, prompt.file) for prompt in result.preview.questions] == [("codes", 1)]
    assert choose(result, "1 is wrong", FILE_A, coded).matrix.scores.tolist() == EXPECTED.tolist()


def test_correction_applies_to_one_class_and_one_key_for_differing_keys_is_refused():
    scores = join(FILE_A, FILE_B, version_keys={"b": {"Q8": ["A"]}}).matrix.scores
    assert scores[:, 7].tolist() == [*EXPECTED[:12, 7], *(CLASS_B[:, 7] == "A")]
    with pytest.raises(InputError, match="differs between"):
        join(FILE_A, FILE_B, key={"Q8": ["A"]})
    with pytest.raises(InputError, match="No file has"):
        join(FILE_A, FILE_B, dropped=["Q77"])


def build_marks_csv(marks, first_id, suffix=""):
    header = ["ID", *(f"Q{number}{suffix}" for number in range(1, 4))]
    return encode_rows([header, *([f"S{first_id + index}", *row] for index, row in enumerate(marks))])


MARKS = np.array([[0, 1, 4], [4, 3, 0], [2, 0, 3], [3, 4, 2], [1, 2, 1], [0, 4, 4]])


def test_marks_get_one_scale_although_the_classes_reach_different_marks():
    other = np.array([[0, 5, 2.5], [5, 0, 0], [5, 5, 4], [0, 0, 4]])
    matrix = join(build_marks_csv(MARKS, 0), build_marks_csv(other, 10)).matrix
    assert compute_points(matrix).tolist() == [*MARKS.tolist(), *other.tolist()]


def test_differing_declared_maxima_prompt():
    contents = build_marks_csv(MARKS, 0, " /4"), build_marks_csv(2 * MARKS, 10, " /8")
    result = join(*contents)
    assert list_prompt_codes(result) == ["maxima"]
    assert compute_points(choose(result, "Rescale", *contents).matrix).tolist() == 2 * (2 * MARKS).tolist()


def test_zeros_and_ones_beside_higher_marks_prompt():
    contents = build_marks_csv(MARKS % 2, 0), build_marks_csv(MARKS, 10)
    result = join(*contents)
    for label, factor in (("Keep", 1), ("Rescale", 4)):
        points = compute_points(choose(result, label, *contents).matrix)
        assert points.tolist() == [*(MARKS % 2 * factor).tolist(), *MARKS.tolist()]


def test_differing_rules_for_blanks_prompt():
    keyed = FILE_A.replace(b"x,A,", b"x,,", 1)
    plain = encode_rows(
        [["Name", *ITEMS], ["Bob Ox", "", *"1010101"], ["Bob Ux", *"11110000"], ["Bo Li", *"00101111"]]
    )
    result = join(keyed, plain)
    assert list_prompt_codes(result) == ["blanks"]
    assert choose(result, "wrong", keyed, plain).matrix.scores.min() == 0


def test_repeated_ids_prompt_and_stay_distinct():
    contents = build_marks_csv(MARKS, 0), build_marks_csv(MARKS[::-1], 5)
    result = join(*contents)
    assert list_prompt_codes(result) == ["attempts"]
    assert choose(result, "every row", *contents).matrix.ids.tolist()[4:8] == ["S4", "S5 (a)", "S5 (b)", "S6"]
    last = choose(result, "last", *contents).matrix
    assert last.ids.tolist() == [f"S{number}" for number in range(11)]
    assert last.covariates["Class"].tolist() == ["a"] * 5 + ["b"] * 6


def test_late_student_is_scored_by_the_key_of_their_class():
    rules = join(FILE_A, FILE_B).matrix.scoring_rules
    late = encode_rows([["Name", "Class", *ITEMS], ["Cy Ax", "a", *KEY_A], ["Di Ex", "b", *KEY_A]])
    assert read_bytes(late, rules=rules).matrix.scores.sum(axis=1).tolist() == [8, 6]


def test_python_joins_data_frames_but_reads_a_list_of_lists_as_one_matrix():
    frames = [pd.DataFrame(part.astype(int), columns=ITEMS) for part in (EXPECTED[:12], EXPECTED[12:])]
    joined = load_matrix([frames[0], frames[1][ITEMS[::-1]]], group="class")
    assert joined.scores.tolist() == EXPECTED.tolist()
    assert set(joined.covariates["class"].tolist()) == {"Class 1", "Class 2"}
    assert load_matrix(EXPECTED.astype(int).tolist()).covariates == {}


def test_command_line_joins_files_and_names_the_flag_for_a_prompt(tmp_path):
    (tmp_path / "a.csv").write_bytes(FILE_A)
    (tmp_path / "b.csv").write_bytes(FILE_B.replace(b"Q8", b"Q9"))
    paths = [str(tmp_path / name) for name in ("a.csv", "b.csv")]
    assert "--match name or position" in str(CliRunner().invoke(read_command, paths).exception)
    lines = CliRunner().invoke(read_command, [*paths, "--match", "position"]).stdout.splitlines()
    assert [[*map(int, line.split(",")[1:])] for line in lines[1:]] == EXPECTED.tolist()


def test_title_and_labels_come_from_file_names():
    assert build_title(["Unit 4 - class A.csv", "Unit 4 - class B.xlsx"]) == "Unit 4 (2 classes)"
    assert build_title(["Smith.csv", "Jones.csv"]) == "Exam (2 classes)"
    assert build_labels(["9a.csv.zip", "9b.csv"]) == ["9a", "9b"]
    assert build_labels(["export.csv", "Export.xlsx"]) == ["Class 1", "Class 2"]


def test_faulty_class_with_a_key_row_is_reported_and_not_taken_for_a_key():
    ragged = FILE_B.replace(b"Bob Adx,", b"Bob Adx,A,")
    with pytest.raises(InputError, match=r"b\.csv: Row 6"):
        join(build_class_csv(CLASS_A, "Ann"), ragged)


def test_new_key_of_one_class_replaces_only_its_own_corrections():
    sources = [Source("a.csv", FILE_A), Source("b.csv", FILE_B)]
    reading = Reading(joined=True, key={"Q1": ["C"]}, version_keys={"b": {"Q8": ["A"]}})
    scores = read_files(sources, [None, KEY_B.encode()], reading).matrix.scores
    assert scores[:12, 0].tolist() == (CLASS_A[:, 0] == "C").tolist()
    assert scores[12:].tolist() == EXPECTED[12:].tolist()


def test_key_correction_leaves_a_prescored_class_unchanged():
    scores = EXPECTED[12:].astype(int)
    matrix = join(FILE_A, build_class_csv(scores, "Bob"), key={"Q1": ["B"]}).matrix
    assert matrix.scores[:, 0].tolist() == [*(CLASS_A[:, 0] == "B"), *scores[:, 0]]


def test_key_that_is_mistyped_in_one_class_gets_a_warning_and_a_correction():
    def list_warnings(result):
        return [note for note in result.preview.assumptions if note.code == "class_key_suspect"]

    assert list_warnings(join(FILE_A, FILE_B)) == []
    contents = FILE_A, build_class_csv(CLASS_B, "Bob", "C" + KEY_B[1:])
    (warning,) = list_warnings(result := join(*contents))
    assert f"{(CLASS_B[:, 0] == 'A').sum()} chose “A”" in warning.message
    corrected = join(*contents, **result.reading.model_dump() | warning.choices[0].change)
    assert (corrected.matrix.scores.tolist(), list_warnings(corrected)) == (EXPECTED.tolist(), [])


def test_item_table_has_each_key_of_an_item():
    matrix = join(FILE_A, FILE_B).matrix
    result = build_preliminary_record(matrix, AnalysisOptions()).result
    assert build_item_table(result)["key"].tolist() == [*KEY_A[:6], "a: C; b: D", "a: D; b: B"]


def test_corrections_do_not_change_which_class_gets_a_key_file():
    contents = FILE_B, build_class_csv(CLASS_A, "Ann"), KEY_FILES["columns"]
    result = join(*contents, version_keys={"a": {"Q1": ["B"]}, "b": {"Q1": ["C"]}})
    expected = np.concatenate([np.equal(CLASS_B, ["B", *KEY_B[1:]]), np.equal(CLASS_A, ["C", *KEY_A[1:]])])
    assert result.matrix.scores.tolist() == expected.tolist()
    assert join(*contents, **result.reading.model_dump()).matrix.scores.tolist() == expected.tolist()


def test_pasted_keys_are_assigned_by_class_label():
    contents = build_class_csv(CLASS_A, "Ann"), build_class_csv(CLASS_B, "Bob")
    assert join(*contents, pasted_keys={"b": KEY_B, "a": KEY_A}).matrix.scores.tolist() == EXPECTED.tolist()
