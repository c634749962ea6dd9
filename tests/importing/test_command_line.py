import pytest
from click.testing import CliRunner

from ogive.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Writes `files` and runs `ogive read`."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return CliRunner().invoke(main, ["read", *arguments])

    return invoke


ANSWERS = "id,Q1,Q2\n007,A,C\n010,B,\n013,,\n"


def test_the_matrix_goes_to_standard_output_and_the_assumptions_to_standard_error(run):
    result = run("answers", "--key", "key", answers=ANSWERS, key="A,C")
    assert result.stdout == "id,Q1,Q2\n007,1,1\n010,0,0\n013,,\n"
    assert "1 empty answer" in result.stderr
    assert "010,0,\n" in run("answers", "--key", "key", "--blanks", "missing").stdout


def test_an_open_question_names_the_option_that_settles_it(run):
    result = run("answers", answers=ANSWERS)
    assert (result.exit_code, result.stdout, "--key FILE" in result.stderr) == (2, "", True)
    assert "--means TEXT=" in run("marks", marks="a,b\n1,late\n0,1\n1,0\n").stderr
    assert run("marks", "--means", "late=wrong").stdout == "id,a,b\n1,1,0\n2,0,1\n3,1,0\n"


def test_a_shown_reading_can_be_edited_and_given_back(run):
    shown = run("answers", "--key", "key", "--show-reading", answers=ANSWERS, key="A,C").stdout
    result = run("answers", "--reading", "reading", reading=shown.replace('"A"', '"B"'))
    assert result.stdout == "id,Q1,Q2\n007,0,1\n010,1,0\n013,,\n"


@pytest.mark.parametrize(
    "reading", ["not JSON", '{"blank": "wrong"}', '{"columns": []}', '{"dropped": ["Q3"]}']
)
def test_a_faulty_reading_is_refused(run, reading):
    result = run("marks", "--reading", "reading", marks="Q1,Q2\n1,0\n0,1\n", reading=reading)
    assert (result.exit_code, result.stdout) == (2, "")


def test_names_stand_in_for_ids_and_formulas_stay_text(run):
    result = run("marks", marks='Name,=1+1,Q2\n"Lee, Ann",1,0\n@SUM(A1),0,1\n')
    assert result.stdout == "id,'=1+1,Q2\n\"Lee, Ann\",1,0\n'@SUM(A1),0,1\n"


def test_an_unclear_orientation_is_settled_by_an_option(run):
    refused = run("marks", marks=",1,2,3\nQ01,1,0,1\nQ02,0,0,1\n")
    assert (refused.exit_code, "--transposed yes or no" in refused.stderr) == (2, True)
    assert run("marks", "--transposed", "no").stdout == "id,1,2,3\nQ01,1,0,1\nQ02,0,0,1\n"
    assert run("marks", "--transposed", "yes").stdout == "id,Q01,Q02\n1,1,0\n2,0,0\n3,1,1\n"
