import pytest

from ogive.data.item_matching import has_same_items, match_names
from ogive.schemas.reading import Reading


def format_names(template, numbers):
    return [template.format(number) for number in numbers]


def get_numbered_flags(names, earlier_names):
    return {match.numbered for match in match_names(names, earlier_names)}


GENERIC_TEMPLATES = [
    "Q{}", "q_{}", "Question {}", "Item {:02}", "ITEM{:03}", "{}", "{}.", "#{}", "V{}", "X{}", "Frage {}",
    "第{}题", "問{}", "{}번", "Вопрос {}", "प्रश्न {}", "Câu {}", "{}a", "Q{}(ii)", "1.{}", "Column {}", "Ｑ{}",
    "Q. {} /1.00", "Question {} (2 pts)", "Q{} (A)", "Part B Q{}", "QuestionNo{}", "Answer ({})", "Q1{:02}",
    "Q20{:02}", "Midterm_Q{}",
]  # fmt: skip


@pytest.mark.parametrize("template", GENERIC_TEMPLATES)
@pytest.mark.parametrize("numbers", [range(1, 21), range(11, 31), [3, 8, 9, 11, 17]])
def test_generic_names_are_numbered_at_any_offset(template, numbers):
    earlier_names = format_names(template, range(1, 21))
    assert get_numbered_flags(format_names(template, numbers), earlier_names) == {True}


@pytest.mark.parametrize(
    "template",
    ["algebra_{}", "Cwestiwn {}", "Cwestiwn {}b", "CS101_Q{}", "{}. Choose one", "Ceist {} (2 mharc)"],
)
@pytest.mark.parametrize("numbers", [range(1, 21), range(2, 31), [3, 8, 9, 15]])
def test_any_series_that_counts_from_the_start_is_numbered(template, numbers):
    names, earlier_names = format_names(template, numbers), format_names(template, range(1, 21))
    assert get_numbered_flags(names, earlier_names) == get_numbered_flags(earlier_names, names) == {True}


@pytest.mark.parametrize(
    "names",
    [
        list("abcde"),
        ["I", "II", "III", "IV"],
        ["第一题", "第二题", "第十二题"],
        ["Question one", "Essay"],
        ["①", "②"],
    ],
)
def test_numbering_without_digits(names):
    assert get_numbered_flags(names, names) == {True}


@pytest.mark.parametrize(
    "names",
    [
        ["M033Q01", "M034Q01T", *format_names("M155Q{:02}", range(1, 5)), "R055Q01"],
        format_names("ALG-{}", range(101, 121)),
        ["M032166", "M032167", "M032168", "S042007"],
        ["Item 48213", "Item 51007", "Item 90211"],
        ["What is the capital of Peru?", "1. Name a noble gas", "2. Who wrote Emma?", "3. Define entropy"],
        ["1+1", "1+2", "2+3", "What is 3 × 4?"],
        ["猫", "狗", "photosynthesis", "reason.4", "reason.16", "reason.17", "reason.19"],
    ],
)
def test_codes_and_question_texts_identify_items(names):
    assert get_numbered_flags(names, names) == {False}


@pytest.mark.parametrize("numbers", [range(11, 31), [4, 9, 12, 17]])
def test_selections_from_a_coded_bank_identify_items(numbers):
    bank = format_names("ALG-{:03}", range(1, 21))
    assert get_numbered_flags(format_names("ALG-{:03}", numbers), bank) == {False}


def test_readings_have_the_same_items_unless_names_denote_other_cells():
    reading = Reading(sheet="A", header_rows=[1], columns=[{"role": "response"}] * 3)
    fewer_columns = [{"role": "ignored"}, {"role": "response"}, {"role": "response"}]
    assert has_same_items(reading, reading.replace_fields(columns=fewer_columns, dropped=["Q2"]))
    assert not has_same_items(reading, reading.replace_fields(sheet="B"))
    headerless = reading.replace_fields(header_rows=[])
    assert has_same_items(headerless, headerless.drop_item("Q2"))
    assert not has_same_items(headerless, headerless.replace_fields(columns=fewer_columns))
