"""One table for each detection rule, in which that rule decides."""

# Tables read best with one case on a line.
# ruff: noqa: E501
# fmt: off
import pytest

from ogive.importing.detection.candidates import IS_CANDIDATE
from ogive.importing.detection.headers import HEADER
from ogive.importing.detection.items import IS_ITEM
from ogive.importing.detection.long import IS_SWAPPED
from ogive.importing.detection.orientation import TRANSPOSED
from ogive.importing.detection.rows import BY_CELLS, BY_LABEL
from ogive.importing.detector import detect
from ogive.importing.evidence import RuleSet
from ogive.importing.formats.table import Table
from ogive.importing.grid import apply
from ogive.schemas.reading import Reading

PATTERNS = ["1,1,1,1", "0,1,0,0", "1,0,1,1", "1,1,1,0", "0,0,0,0", "0,1,0,1", "1,0,0,0", "1,1,0,1"]
ANSWERS = ["A,B,C,D", "A,C,C,D", "B,B,C,A", "A,B,D,D", "C,B,C,D", "A,B,A,B", "A,D,C,D", "D,B,C,D"]
NAMES = ["Ann Lee", "Bo Ng", "Cy Wu", "Di Ford", "Ed Katz", "Flo Ito", "Gus Orr", "Hal Yu"]
ITEMS = ["Q1", "Q2", "Q3", "Q4"]
HEAD = "Name,Q1,Q2,Q3,Q4"


def build_text(header, pattern="{name},{scores}", *footer, row_count=8):
    """`pattern` formats each person's row. `flag` is unrelated to the scores, and `passed` follows them."""
    rows = []
    for n in range(row_count):
        scores = PATTERNS[n % 8]
        total = scores.count("1")
        rows.append(pattern.format(
            n=n + 1, name=NAMES[n % 8], scores=scores, other=PATTERNS[(n + n // 8 + 3) % 8], answers=ANSWERS[n % 8], total=total, percent=25 * total,
            points=scores.replace("1", "3"), flag=n // 8 % 2 if row_count > 8 else n % 2, passed=int(total > 2), level=1 + 2 * n % 5, mean=total / 3,
        ))
    return " // ".join([*filter(None, [header]), *rows, *footer])


def build_labelled_text(header, labels):
    return " // ".join([header, *(f"{label},{scores}" for label, scores in zip(labels.split(","), PATTERNS, strict=False))])


def build_long_text(header, pattern):
    return " // ".join([header, *(pattern.format(p=p, i=i, y=int(p > i), name=NAMES[p]) for p in range(3) for i in range(5))])


def detect_with_rule(rule, text):
    """Return the detection, after checking that `rule` gave evidence and that `apply` reproduces the grid."""
    table = Table.from_rows([line.split(",") for line in text.split(" // ")])
    detection = detect(table, Reading())
    assert rule in {evidence.rule for evidence in detection.notes.evidence}
    grid = apply(table, detection.reading)
    assert (grid.person_rows.tolist(), [*grid.items]) == (detection.grid.person_rows.tolist(), [*detection.grid.items])
    return detection


def get_outcome(detection, value):
    """Return "prompt" if the detection has one, and else `value`."""
    return "prompt" if detection.notes.prompts or detection.reading.transposed is None else value


HEADER_CASES = {
    "differs_from_cells_below": (build_text("Unit test // Q1,Q2,Q3,Q4", "{scores}"), [2]),
    "has_name_header": (build_text("Name,A,A,B,B", "{name},{answers}"), [1]),
    "lists_alphabet": (build_text("A,B,C,D", "{answers}"), "prompt"),
    "lists_unchosen_letters": (build_text("a,b,c,d", "{answers}"), [1]),
}
MANY_HEADERS = ",".join(f"{first}{second}" for first in ("ka", "mo", "ru", "ze", "pi") for second in "klmnp")
ORIENTATION_CASES = {
    "headers_name_items": (build_labelled_text(",item1,item2,item3,item4", "Q01,Q02,Q03"), False),
    "labels_name_persons": (build_labelled_text("Question,1,2,3,4", "Anna,Ben,Zsófi"), False),
    "corner_names_person_codes": (build_labelled_text("id,add,divide,round,area", "Q01,Q02,Q03"), False),
    "corner_names_items": (build_labelled_text("Question,1,2,3,4", "1,2,3"), "prompt"),
    "corner_names_items_only": (build_labelled_text("item_id,north,south,east,west", "f3a,77c,0be"), True),
    "has_key_column": (" // ".join(["correct,b01x,b02x,b03x,b04x,b05x", *(f"{key},{key},a,{key},{key},b" for key in "cabd")]), True),
    "labels_name_items": (build_labelled_text(",V1,V2,V3,V4", "Item 1,Item 2,Item 3"), True),
    "labels_may_name_items": (build_labelled_text(",north,south,east,west", "Why?,How?,When?"), "prompt"),
    "headers_may_name_persons": (build_labelled_text("Topic,Anna,Ben,Zsófi,Ilkka", "add,divide,round"), "prompt"),
    "headers_name_persons": (build_labelled_text("id,gpt-4o,Llama-3-8B,qwen2.5,acme/owl-7b-chat", "f3a,77c,0be"), True),
    "only_labels_form_series": (" // ".join([f",{MANY_HEADERS}", *(f"algebra_{n}" + f",{n % 2}" * 25 for n in range(4))]), "prompt"),
}
ROW_CASES = {
    "has_key_label": (build_text(f"{HEAD} // KEY,A,B,C,D", "{name},{answers}"), {2: "key"}),
    "counts_correct_answers": (build_text(HEAD, "{name},{scores}", "Correct,5,5,3,4"), {10: "ignored"}),
    "has_maximum_label": (build_text(f"{HEAD} // Out of,1,1,1,1"), {2: "maximum"}),
    "has_observed_maximum_label": (build_text(HEAD, "{name},{scores}", "Max,1,1,1,1"), {10: "ignored"}),
    "has_summary_label": (build_text(HEAD, "{name},{scores}", "Median,1,1,0,1"), {10: "ignored"}),
    "is_section_title": (build_text(HEAD).replace("Di Ford", "Period 2 // Di Ford"), {5: "ignored"}),
    "is_in_footer": (build_text(HEAD, "{name},{scores}", "", "Band,From,To", "A,7,8", "B,5,6"), {11: "ignored", 12: "ignored", 13: "ignored"}),
    "is_note": (build_text(HEAD, "{name},{scores}", "Printed by: the office"), {10: "ignored"}),
    "is_lower_name_header": (build_text("Question,Q1,Q2,Q3,Q4 // Answer,A,B,C,D // Name", "{name},{answers}"), {2: "key", 3: "ignored"}),
    "describes_items": (build_text("id,Q1,Q2,Q3,Q4 // KEY,A,B,C,D // ,choice,choice,choice,choice", "S{n},{answers}"), {2: "key", 3: "ignored"}),
    "holds_statistics": (build_text(HEAD, "{name},{scores}", "Jak Si,0.62,0.62,0.38,0.5"), {10: "ignored"}),
    "has_key_word_as_id": (build_text("Name,Roll Number,Q1,Q2,Q3,Q4 // Ida Tan,ANSWER,A,B,C,D", "{name},R{n},{answers}"), {2: "key"}),
    "holds_modal_answers": (build_text(f"{HEAD} // ,A,B,C,D", "{name},{answers}"), {2: "key"}),
    "holds_highest_points": (build_text(f"{HEAD} // Valor,3,3,3,3", "{name},{points}"), {2: "maximum"}),
    "holds_foreign_values": (build_text(f"{HEAD} // Marks,1,1,1,1 // AO,AO1,AO2,AO1,AO2"), {2: "maximum", 3: "ignored"}),
    "exceeds_all_persons": (build_text(HEAD, "{name},{scores}", "Jak Si,2,2,2,2"), "prompt"),
}
COLUMN_CASES = {
    "is_empty_or_unweighted": (build_text(f"{HEAD},Q5 (0 pts)", "{name},{scores},{flag}"), ITEMS),
    "holds_metadata": (build_text(f"{HEAD},F1", "{name},{scores},0.{n}417"), ITEMS),
    "holds_identifiers": (build_text("", "{n},{scores}"), ITEMS),
    "holds_free_text": (build_text("", "{name},{scores}"), ITEMS),
    "has_person_level_header": (build_text("female,add,divide,round,area", "{flag},{scores}"), ["add", "divide", "round", "area"]),
    "has_topic_header": (build_text("add,Time,Mean,area", "{scores}"), ["add", "Time", "Mean", "area"]),
    "is_outside_series": (build_text("books,Q1,Q2,Q3,Q4", "{level},{scores}"), ITEMS),
    "has_item_values": (build_text("Q1,Q2,Q3,Q4,ELL", "{scores},{flag}", row_count=32), ITEMS),
    "correlates_with_items": (build_text("Q1,Q2,Q3,Q4,Graph", "{scores},{passed}", row_count=32), "prompt"),
    "has_question_as_header": (build_text("Q1,Q2,Q3,Q4,Why?", "{scores},{passed}", row_count=32), [*ITEMS, "Why?"]),
    "interrupts_series": (build_text("A1,A2,A3,A4,agree,B1,B2,B3,B4", "{scores},{mean:.2f},{other}"), "prompt"),
    "has_other_cell_type": (build_text("set,add,divide,round,area", "B,{scores}"), ["add", "divide", "round", "area"]),
    "has_other_magnitude": (build_text("books,add,divide,round,area", "{level},{scores}"), ["add", "divide", "round", "area"]),
    "has_other_coding": (build_text("ST01,ST02,ST03,RD1,RD2,RD3,RD4", "{level},{level},{level},{scores}", row_count=32), "prompt"),
    "adjoins_covariates": (build_text("native,age,add,divide,round,area", "{flag},2{level},{scores}"), "prompt"),
    "accompanies_items": (build_text("Q1,Q2,Q3,Q4,rt1,rt2,rt3", "{scores},{level},{percent},{level}"), ITEMS),
    "counts_in_total": (build_text("Q1,Q2,Q3,Graph,Total", "{scores},{total}"), ["Q1", "Q2", "Q3", "Graph"]),
    "is_outside_total": (build_text("Q1,Q2,Q3,Q4,Q5,Total", "{scores},{flag},{total}"), ITEMS),
    "is_in_series_without_total": (" // ".join(["A1,A2,A3,A4,A5,B1,B2,B3,Total", *(f"{p},{n % 2},{PATTERNS[n * 3 % 7][:5]},{p.count('1') + n % 2}" for n, p in enumerate(PATTERNS * 2))]), "prompt"),
}
LONG_CASES = {
    "headers_name_roles": (build_long_text("model,x,y", "{p},{i},{y}"), "id"),
    "cells_name_persons": (build_long_text("a,b,y", "S{p},{i},{y}"), "id"),
    "cells_name_items": (build_long_text("a,b,y", "{p},Item {i},{y}"), "id"),
    "has_unusual_order_or_size": (build_long_text("a,b,y", "{p},{i},{y}"), "prompt"),
}


def test_every_rule_has_a_case():
    rule_sets = (HEADER, TRANSPOSED, BY_LABEL, BY_CELLS, IS_CANDIDATE, IS_ITEM, IS_SWAPPED)
    cases = [*HEADER_CASES, *ORIENTATION_CASES, *ROW_CASES, *COLUMN_CASES, *LONG_CASES]
    assert sorted(rule.name for rule_set in rule_sets for rule in rule_set.rules) == sorted(cases)


@pytest.mark.parametrize("rule", HEADER_CASES)
def test_header_rule(rule):
    text, expected = HEADER_CASES[rule]
    detection = detect_with_rule(rule, text)
    assert get_outcome(detection, detection.reading.header_rows) == expected


@pytest.mark.parametrize("rule", ORIENTATION_CASES)
def test_orientation_rule(rule):
    text, expected = ORIENTATION_CASES[rule]
    detection = detect_with_rule(rule, text)
    assert get_outcome(detection, detection.reading.transposed) == expected


@pytest.mark.parametrize("rule", ROW_CASES)
def test_row_rule(rule):
    text, expected = ROW_CASES[rule]
    detection = detect_with_rule(rule, text)
    assert get_outcome(detection, detection.reading.rows) == expected


STATISTICS = "Question analysis,Q1,Q2,Q3,Q4 // Mean,.6,.6,.4,.5 // SD,.5,.5,.5,.5 // Count,8,8,8,8 // Status,ok,ok,ok,ok // Sum,5,5,3,4"


@pytest.mark.parametrize(("text", "header_rows", "roles", "person_count"), [
    (build_text("A,B,C,D // Q1,Q2,Q3,Q4", "{answers}"), [2], {1: "key"}, 8),
    (build_text("Timestamp,Email,Name,Roll Number" + "," * 12, "9:0{n},u{n}@x.org,{name},R{n},{answers},{answers},{answers}"), [1], {}, 8),
    (build_text(f"{STATISTICS} // {HEAD}"), [7], dict.fromkeys(range(1, 7), "ignored"), 8),
    (build_text(build_text("9A,Q1,Q2,Q3,Q4") + f" // {HEAD}", "{name}x,{scores}"), [1], None, 16),
], ids=["key above the header", "items without headers", "statistics above the persons", "persons above a second header"])
def test_header_position(text, header_rows, roles, person_count):
    detection = detect(Table.from_rows([line.split(",") for line in text.split(" // ")]), Reading())
    assert detection.reading.header_rows == header_rows
    assert roles in (None, detection.reading.rows)
    assert len(detection.grid.person_rows) >= person_count


@pytest.mark.parametrize("rule", COLUMN_CASES)
def test_column_rule(rule):
    text, expected = COLUMN_CASES[rule]
    detection = detect_with_rule(rule, text)
    assert get_outcome(detection, [*detection.grid.items]) == expected


@pytest.mark.parametrize("rule", LONG_CASES)
def test_long_table_rule(rule):
    text, expected = LONG_CASES[rule]
    detection = detect_with_rule(rule, text)
    assert get_outcome(detection, detection.reading.columns[0].role) == expected


@pytest.mark.parametrize(("weights", "value", "is_narrow"), [([], "default", False), ([1], "default", True), ([1, 1], "other", False)])
def test_decision_margin(weights, value, is_narrow):
    rules = RuleSet(default="default")
    for weight in weights:
        rules.add_rule("other", weight)(bool)
    decision = rules.decide(True, "subject")
    assert (decision.value, decision.is_narrow, len(decision.evidence)) == (value, is_narrow, len(weights))
