"""Exports of surveys and benchmarks: background variables, subscale scores, long tables and item banks."""

import numpy as np
import pandas as pd
import pytest

from ogive.importing import thresholds
from ogive.importing.reader import read_bytes
from ogive.schemas.reading import Reading
from tests.importing.sittings import as_xlsx


def simulate_scores(person_count, names, category_count=2):
    rng = np.random.default_rng(0)
    logits = rng.normal(size=(person_count, 1)) - rng.normal(size=len(names))
    return pd.DataFrame(rng.binomial(category_count - 1, 1 / (1 + np.exp(-logits))), columns=names)


def read_frame(frame, index=False, **fields):
    return read_bytes(frame.to_csv(index=index, na_rep="NA").encode(), reading=Reading(**fields))


def assert_scores(result, expected):
    matrix = result.require_matrix()
    assert [item.name for item in matrix.items] == [*map(str, expected.columns)]
    np.testing.assert_array_equal(matrix.scores, expected)


def stack_scores(scores, person="id", item="item", response="resp"):
    return scores.rename_axis(index=person, columns=item).stack().rename(response).reset_index()


SCORES = simulate_scores(60, [f"{scale}{number}" for scale in "AB" for number in range(1, 7)])
LEVELS = 1 + np.random.default_rng(1).integers(5, size=(60, 4))


def test_background_variables_prompt_until_answered():
    frame = pd.concat([pd.DataFrame(LEVELS, columns=["ST01Q1", "ST02Q1", "PA41Q1", "MEDU"]), SCORES], axis=1)
    frame["MEDU"] -= 1
    result = read_frame(frame)
    assert [prompt.code for prompt in result.preview.questions] == ["columns"]
    assert read_frame(frame, **result.reading.model_dump() | {"blanks": "wrong"}).matrix is None
    exclude, include = (result.reading.model_dump() | c.change for c in result.preview.questions[0].choices)
    assert_scores(read_frame(frame, **exclude), SCORES)
    assert [*read_frame(frame, **exclude).matrix.covariates] == [*frame.columns[:4]]
    assert read_frame(frame, **include).preview.items == 16


def test_sampling_design_columns_are_not_items():
    design = {"IDSTUD": 10101 + np.arange(60), "WGTADJ1": 1, "TOTWGT": 17.1234 + np.arange(60) / 7}
    design |= {"JKZONE": 1 + np.arange(60) // 4, "JKREP": np.arange(60) % 2}
    result = read_frame(pd.concat([pd.DataFrame(design), SCORES], axis=1), index=True)
    assert_scores(result, SCORES)
    assert result.matrix.ids[0] == "10101"


@pytest.mark.parametrize("names", [("A_total", "B_total"), ("agree", "boldness"), ("scale1", "scale2")])
@pytest.mark.parametrize("statistic", ["sum", "mean"])
def test_subscale_scores_are_excluded_or_prompted(names, statistic):
    ratings = simulate_scores(60, SCORES.columns, 5)
    frame = ratings + 1
    for name, scale in zip(names, "AB", strict=True):
        frame[name] = (ratings.filter(like=scale) + 1).agg(statistic, axis=1).round(2)
    result = read_frame(frame, codes="ratings")
    if result.preview.questions:
        result = read_frame(frame, codes="ratings", extra_columns="covariates")
    assert_scores(result, ratings)


@pytest.mark.parametrize("position", [0, 4])
def test_pattern_frequencies_with_row_names(position):
    counts = SCORES.iloc[:, :4].value_counts()
    frame = counts.index.to_frame(index=False)
    frame.insert(position, "Freq", counts.to_numpy())
    assert_scores(read_frame(frame, index=True), counts.index.repeat(counts).to_frame())


def test_repeated_block_is_not_a_block_of_totals():
    frame = pd.concat([SCORES, SCORES], axis=1).set_axis([f"Q{n}" for n in range(24)], axis=1)
    assert_scores(read_frame(frame), frame)


def test_series_named_like_points_is_a_series_of_items():
    frame = SCORES.set_axis([f"{task}_{n}" for task in ("arc", "grade_school") for n in range(6)], axis=1)
    assert_scores(read_frame(frame), frame)


def test_item_rows_with_key_and_weight_columns():
    options = np.where(SCORES[:10].T, 3, 1 + np.arange(10) % 2)
    lines = [
        "Final exam",
        "Item,Type,Correct Response,Weight,Data",
        "Candidate ID,,,," + ",".join(map(str, range(3100, 3110))),
    ]
    lines += [
        f"QUIZ_{name},CHOICE,3,2," + ",".join(map(str, row))
        for name, row in zip(SCORES, options, strict=True)
    ]
    result = read_bytes(("\n".join(lines) + "\n").encode())
    assert_scores(result, SCORES[:10].add_prefix("QUIZ_"))
    assert {item.maximum for item in result.preview.item_details} == {2}


def test_repeated_score_header_belongs_to_preceding_item():
    columns = [
        (pd.Series(np.where(SCORES[name], "B", "C"), name=name), SCORES[name].rename("Score"))
        for name in SCORES
    ]
    assert_scores(read_frame(pd.concat([column for pair in columns for column in pair], axis=1)), SCORES)


def test_mask_sheet_is_not_read_as_responses():
    def build_sheets(mask):
        tables = {"data$Z": mask, "data$U": SCORES}
        return as_xlsx(**{name: [[*frame], *frame.to_numpy().tolist()] for name, frame in tables.items()})

    assert_scores(read_bytes(build_sheets(SCORES * 0 + 1)), SCORES)
    content = build_sheets(1 - SCORES)
    (prompt,) = read_bytes(content).preview.questions
    assert_scores(read_bytes(content, reading=Reading(**prompt.choices[1].change)), SCORES)


def test_long_table_prefers_item_id_to_position():
    long = stack_scores(SCORES, "lms_user_id", "lms_bank_question_id", "learner_response")
    long.insert(1, "question_order", 1 + (long.index + long.index // 12) % 12)
    assert_scores(read_frame(long), SCORES)


def test_long_table_prompts_between_unnamed_responses():
    long = stack_scores(SCORES, "student", "question", "first").assign(
        second=lambda frame: 1 - frame["first"]
    )
    result = read_frame(long)
    (prompt,) = result.preview.questions
    assert_scores(read_frame(long, **prompt.choices[1].change), 1 - SCORES)


def test_identical_rows_count_once_but_a_second_attempt_stays_whole():
    long = stack_scores(SCORES)
    retake = long[long["id"] == 59].assign(resp=[1, 0] * 6)
    frame = pd.concat([long, long[:30], retake])
    expected = pd.concat([SCORES, pd.DataFrame([[1, 0] * 6], columns=SCORES.columns)])
    result = read_frame(frame, attempts="all")
    assert_scores(result, expected)
    assert read_frame(frame, **result.reading.model_dump() | {"duplicate_rows": None}).preview.persons == 64


@pytest.mark.parametrize("layout", ["wide", "transposed", "long"])
def test_benchmark_with_far_more_items_than_persons(layout):
    scores = simulate_scores(12, [f"mmlu_{n}" for n in range(1500)])
    scores = scores.set_axis([f"lab/net-{n}" for n in range(12)]).rename_axis(
        index="model", columns="item_id"
    )
    frames = {
        "wide": scores,
        "transposed": scores.T,
        "long": stack_scores(scores, "model", "item_id", "correct"),
    }
    result = read_frame(frames[layout], index=layout != "long")
    assert_scores(result, scores)
    assert max(len(row.cells) for row in result.preview.rows) <= thresholds.PREVIEW_COLUMNS


@pytest.mark.parametrize("dashes", ["-", "--", "—", ":-:", "-----"])
def test_row_of_dashes_below_header_is_no_person(dashes):
    scores = simulate_scores(20, [f"Q{index}" for index in range(1, 7)])
    header, body = scores.rename(index="S{}".format).to_csv(index_label="ID").split("\n", 1)
    assert_scores(read_bytes(f"{header}\n{','.join([dashes] * 7)}\n{body}".encode()), scores)
