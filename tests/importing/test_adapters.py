"""One adapter per known format, on invented files of the real structure."""

# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import csv
import json

import pytest

from ogive.errors import InputError
from ogive.importing.reader import read_bytes
from tests.importing.exports import content
from tests.importing.helpers import names, read_text, scores
from tests.importing.sittings import as_csv, as_xlsx, random_exam

PERSONS = [("Ada", "Alder"), ("Bo", "Birch"), ("Cy", "Cedar"), ("Dee", "Dogwood")]
CORRECT = [(1, 0, 1), (0, 1, 1), (1, 1, 0), (0, 0, 0)]
SCORES = "101 011 110 000"
ROSTER = [(number, *person, correct) for number, (person, correct) in enumerate(zip(PERSONS, CORRECT, strict=True), 1)]


def read_export(source, adapter, **reading):
    """Read `source`, and check its adapter and that the completed reading gives the same matrix."""
    source = as_csv(source) if isinstance(source, list) else source
    result = read_text(source, **reading)
    assert result.reading.adapter == adapter
    repeated = read_text(source, **result.reading.model_dump())
    assert (scores(repeated), names(repeated)) == (scores(result), names(result))
    return result


def get_ids(result):
    return result.require_matrix().ids.tolist()


GENERATED_LAYOUTS = {
    "canvas_classic": "canvas_classic canvas_classic_with_numeric_answers",
    "canvas_new": "canvas_new canvas_new_in_norwegian",
    "moodle_grades": "moodle moodle_in_german moodle_in_hungarian moodle_in_greek",
    "moodle_responses": "moodle_responses",
    "blackboard": "blackboard blackboard_by_question blackboard_in_spanish blackboard_in_polish",
    "google_forms": "google_forms google_forms_anonymous google_forms_in_thai",
    "microsoft_forms": "microsoft_forms microsoft_forms_in_mixed_languages",
    "gradescope": "gradescope",
    "zipgrade": "zipgrade zipgrade_with_unused_slots zipgrade_with_hashes",
    "qualtrics": "survey_tool",
    "irw": "long long_by_item",
    "winsteps": "winsteps",
    "fixed_width": "strings strings_with_names",
    None: "gradebook answers_then_marks with_response_times merged_headings long_with_answers key_row",
}


@pytest.mark.parametrize(("adapter", "layout"), [(a, layout) for a, layouts in GENERATED_LAYOUTS.items() for layout in layouts.split()])
def test_layout_is_recognised_by_its_adapter(adapter, layout):
    assert read_bytes(content(layout, random_exam(1))).reading.adapter == adapter


@pytest.mark.parametrize("name", ["fixed_omit_letter.dat", "winsteps_label.txt", "winsteps_label_comma.txt", "gradebook_max_columns.csv", "canvas_posting_row.csv", "qualtrics_first_student.csv", "d2l_row_per_option.csv"])
def test_shared_case_gives_expected_cells(name, shared):
    path = shared / "cases" / "import" / name
    key = path.with_suffix(".key.csv")
    matrix = read_bytes(path.read_bytes(), key=key.read_bytes() if key.exists() else None).require_matrix()
    header, *rows = csv.reader(path.with_suffix(".expected.csv").read_text(encoding="utf-8").splitlines())
    assert [item.name for item in matrix.items] == header[1:]
    assert matrix.ids.tolist() == [row[0] for row in rows]
    assert matrix.scores.tolist() == [[int(cell or -1) for cell in row[1:]] for row in rows]


@pytest.mark.parametrize("maximum", ["1.0.1", "#REF!", ""])
def test_canvas_classic_with_renamed_maxima_and_an_item_not_presented(maximum):
    rows = [["nom", "id", "71: Un", "1.0", "72: Deux", maximum, "73: Trois", "1.0.2", "n justes", "n fausses", "note"]]
    rows += [[given, 900 + n, *(cell for c in correct for cell in ("BA"[c], c)), sum(correct), 3 - sum(correct), sum(correct)] for n, given, _, correct in ROSTER]
    rows[1][4:6] = ["", ""]
    assert scores(read_export(rows, "canvas_classic")) == "1.1 011 110 000"


@pytest.mark.parametrize(("policy", "label"), [("Manual Posting", "    Points Possible"), ("Publicación manual", "Puntos posibles"), (None, "Points Possible")])
def test_canvas_gradebook(policy, label):
    rows = [["Student", "ID", "SIS Login ID", "Section", "Age (years)", "Lab (11)", "Survey (12)", "Quiz (13)", "Exam (14)", "Later (15)", "Labs Current Points", "Final Score"]]
    rows += [[*[""] * 5, policy, "", policy, "", "", "", ""]] * bool(policy)
    rows += [[label, "", "", "", "", "1.00", "0.00", "1.00", "1.00", "5.00", "(read only)", "(read only)"]]
    rows += [[f"{family}, {given}", 700 + n, f"u{n}", "A", 17, a, 0, b, c, "", a, 31.5 * n] for n, given, family, (a, b, c) in ROSTER]
    rows[-1][5:9] = ["EX", 0, "N/A", 0]
    rows += [["Student, Test", 999, "f00d", "A", "", "", "", "", "", "", 0, 0]]
    result = read_export(rows, "canvas_gradebook")
    assert (scores(result), names(result)) == ("101 011 110 ..0", ["Lab (11)", "Quiz (13)", "Exam (14)"])


def test_moodle_grades_in_an_unlisted_language():
    rows = [["Perekonnanimi", "Eesnimi", "Olek", "Alustatud", "Hinne/3,00", "K. 1 /1,00", "K. 2 /1,00", "K. 3 /1,00", "K. 4 /0,00"]]
    rows += [[family, given, "Lõpetatud", "2.03.2026 9:00", f"{sum(correct)},00", *(f"{c},00" for c in correct), "-"] for _, given, family, correct in ROSTER]
    rows[4][4:6] = ["Hindamata", "Vajab hindamist"]
    rows += [["Üldkeskmine", "", "", "", "1,50", "0,50", "0,50", "0,50", "-"]]
    assert scores(read_export(rows, "moodle_grades")) == "101 011 110 .00"


@pytest.mark.parametrize("stems", [("Küsimus", "Vastus", "Õige vastus"), ("Vastus", "Õige vastus")])
def test_moodle_responses_in_an_unlisted_language(stems):
    rows = [["Perekonnanimi", "Eesnimi", "Hinne/3,00", *(f"{stem} {n}" for n in (1, 2, 3) for stem in stems)]]
    for _, given, family, correct in ROSTER:
        cells = [(f"Mis puu on pildil {n}?", ("kask", "tamm")[c], "tamm")[-len(stems):] for n, c in enumerate(correct)]
        rows.append([family, given, sum(correct), *(cell for item in cells for cell in item)])
    assert scores(read_export(rows, "moodle_responses")) == SCORES


@pytest.mark.parametrize(("adapter", "total", "header"), [
    ("blackboard_gradebook", "Total [Total Pts: up to 6 Score] |40", "{} [Total Pts: 2 Score] |41"),
    ("blackboard_gradebook", "Total [Puntos totales: hasta 6 Puntuación] |40", "{} [Puntos totales: 2 Puntuación] |41"),
    ("brightspace_gradebook", "Calculated Final Grade Numerator", "{} Points Grade <Numeric MaxPoints:2 Weight:10>"),
])
def test_gradebook_with_maxima_in_headers(adapter, total, header):
    rows = [["Username", "Last Name", *map(header.format, ["Lab", "Quiz", "Exam", "Later"]), total]]
    rows += [[f"u{n}", family, 2 * a, 2 * b, c, "", 2 * a + 2 * b + c] for n, _, family, (a, b, c) in ROSTER]
    result = read_export(rows, adapter)
    assert (scores(result), names(result)) == (SCORES, ["Lab", "Quiz", "Exam"])
    assert [item.maximum for item in result.preview.item_details] == [2, 2, 2]


BRIGHTSPACE_HEADERS = "Org Defined ID,Username,FirstName,LastName,Attempt #,Attempt Start,Attempt End,Section #,Q #,Q Type,Q Title,Q Text,Bonus?,Difficulty,Answer,Answer Match,Score,Out Of"


def build_brightspace_rows(number, given, family, correct, attempt=1):
    """Two items share their text, and even-numbered persons see the items in reverse order."""
    first, second, third = correct
    items = [
        ("MC", "Which tree?", first, [("oak", first), ("elm", not first)]),
        ("M-S", "Which tree?", second, [("fir", True), ("yew", second), ("ash", False)]),
        ("SA", "Name it", third, [("", ("moss", "fern")[third])]),
    ][:: 1 if number % 2 else -1]
    start = [880 + number, f"user{number}", given, family, attempt, f"2/{attempt}/2026 15:10", f"2/{attempt}/2026 16:10"]
    return [[*start, 1, "", "", "Part A", *[""] * 7]] + [
        [*start, "", position, kind, "", text, "FALSE", 1, option, match if kind == "SA" else ("UnChecked", "Checked")[match], score, 1]
        for position, (kind, text, score, options) in enumerate(items, 1) for option, match in options
    ]


@pytest.mark.parametrize("headers", [BRIGHTSPACE_HEADERS.split(","), [f"Veerg {letter}" for letter in "abcdefghijklmnopqr"]], ids=["English", "translated"])
def test_brightspace_attempt_details(headers):
    rows = [headers, *(row for person in ROSTER for row in build_brightspace_rows(*person))]
    result = read_export(rows, "brightspace")
    assert (scores(result), get_ids(result)) == (SCORES, ["881", "882", "883", "884"])
    assert names(result) == ["Which tree? [elm; oak]", "Which tree? [ash; fir; yew]", "Name it"]
    assert sorted(result.matrix.items[1].options) == ["fir", "fir; yew"]
    rows += build_brightspace_rows(4, "Dee", "Dogwood", (1, 1, 1), attempt=2)
    assert [prompt.code for prompt in read_bytes(as_csv(rows)).preview.questions] == ["attempts"]
    assert scores(read_export(rows, "brightspace", attempts="last")) == "101 011 110 111"


def test_microsoft_forms_with_points_before_answers_and_repeated_texts():
    texts = ["Pick one", "Pick one2", "Why " + "so " * 40]
    rows = [["ID", "Name", *(header[:100] for t in texts for header in (f"Punkte - {t}", f"Feedback - {t}", t))]]
    rows += [[n, given, *(cell for c in correct for cell in (c, "", "BA"[c]))] for n, given, _, correct in ROSTER]
    result = read_export(rows, "microsoft_forms")
    assert scores(result) == SCORES
    assert all(item.options for item in result.matrix.items)


def test_gradescope_course_with_unsubmitted_and_pointless_assignments():
    titles = {"Lab 1": 1, "Homework 1": 1, "Survey": 0, "Lab 2": 1}
    rows = [["Name", "SID", *(t + s for t in titles for s in ("", " - Max Points", " - Submission Time", " - Lateness (H:M:S)")), "Total Lateness (H:M:S)"]]
    for n, given, _, (a, b, c) in ROSTER:
        cells = [(points, maximum, "2026-03-10 10:10:00 -0700", "00:00:00") for points, maximum in zip((a, b, 0, c), titles.values(), strict=True)]
        rows.append([given, f"B{n}", *(cell for item in cells for cell in item), "00:00:00"])
    rows[1][6:10] = ["", 1, "", "00:00:00"]
    result = read_export(rows, "gradescope_course")
    assert (scores(result), names(result)) == (SCORES, ["Lab 1", "Homework 1", "Lab 2"])


@pytest.mark.parametrize("filled_column", [0, 1], ids=["ZipGradeID", "ExternalID"])
def test_zipgrade_with_other_headers_keeps_the_id(filled_column):
    rows = [["QuizName", "FirstName", "LastName", "ZipGradeID", "ExternalID", "EarnedPts", "PossiblePts", "KeyVersion", *(f"{s}{n}" for n in (1, 2, 3, 4) for s in ("Stu", "Key", "EarnedPt", "PossPt"))]]
    for n, given, family, correct in ROSTER:
        ids = [f"4{n}", ""] if filled_column == 0 else [0, f"4{n}"]
        rows.append(["Unit", given, family, *ids, sum(correct), 3, "A", *(cell for c in correct for cell in ("BA"[c], "A", c, 1)), "", "", 0, 0])
    result = read_export(rows, "zipgrade")
    assert (scores(result), get_ids(result)) == (SCORES, ["41", "42", "43", "44"])


@pytest.mark.parametrize("option_count", [4, 6])
def test_kahoot_report_is_scored_by_correctness(option_count):
    headers = ["Question Number", "Question", *(f"Answer {n + 1}" for n in range(option_count)), "Correct Answers", "Time Allotted to Answer (seconds)", "Player", "Answer", "Correct / Incorrect", "Correct", "Incorrect", "Score (points)", "Score without Answer Streak Bonus (points)", "Current Total Score (points)", "Answer Time (%)", "Answer Time (seconds)"]
    options = ["oak", "elm", *[""] * (option_count - 2)]
    raw = [headers] + [
        [f"{item + 1} Quiz", f"Tree {item}?", *options, "oak", 20, given, options[1 - c], ("Incorrect", "Correct")[c], c, 1 - c, c * (600 + 37 * n), c * (600 + 37 * n), 900 * n, 0.1 * n, 2 * n]
        for item in range(3) for n, given, _, correct in ROSTER for c in [correct[item]]
    ]
    raw += [["4 Poll", "Fun?", *options, "", 20, given, "oak", "Correct", 1, 0, 0, 0, 900 * n, 0.1, 2] for n, given, *_ in ROSTER]
    summary = [["Trees"], ["Kahoot! Summary"], ["Rank", "Player", "Total Score (points)", "Q1", "Q2", "Q3"], *([n, given, sum(c) * 637, *(637 * each for each in c)] for n, given, _, c in ROSTER)]
    result = read_export(as_xlsx(Summary=summary, Raw=raw), "kahoot")
    assert (scores(result), names(result)) == (SCORES, ["Tree 0?", "Tree 1?", "Tree 2?"])


def test_kahoot_report_without_responses_is_refused():
    overview = [["Trees"], ["Played on", "3 Feb 2026"], ["Hosted by", "teacher"], ["Played", "3 of 3"], [], ["Overall Performance"], ["Total correct answers (%)", "", 0.5], ["Average score (points)", "", 955.5], ["Number of responses", "", 0], ["How fun was it?", "", 0], ["Did you learn something?", "", 0, "", 0], ["Do you recommend it?", "", 0, "", 0], ["How do you feel?", "", "◉", 0, "◉", 0, "◉", 0]]
    totals = [["Rank", "Player", "Total Score (points)"], *([n, given, sum(c) * 637] for n, given, _, c in ROSTER)]
    with pytest.raises(InputError, match="“Overview” is a summary"):
        read_bytes(as_xlsx(Overview=overview, Totals=totals))


@pytest.mark.parametrize("header_count", [1, 2, 3])
def test_qualtrics_keeps_every_response(header_count):
    headers = ["StartDate", "Status", "Progress", "Finished", "ResponseId", "RecipientEmail", "Q1", "Q2", "Q3", "Q4_Click Count"]
    texts = ["開始日", "回答タイプ", "進捗", "完了", "回答ID", "メール", "木は?", "花は?", "草は?", "クリック"]
    rows = [headers, texts, [json.dumps({"ImportId": header}) for header in headers]][:header_count]
    rows += [[f"2026-02-03 09:1{n}:00", 0, 100, 1, f"R_3m70kb70bmm9d6{n}", "", *("BA"[c] for c in correct), n % 2] for n, _, _, correct in ROSTER]
    result = read_export(rows, "qualtrics", key={name: ["A"] for name in headers[6:9]})
    assert (scores(result), get_ids(result)[0]) == (SCORES, "R_3m70kb70bmm9d61")


def test_legacy_qualtrics_with_questions_about_the_person():
    rows = [[*(f"V{n}" for n in range(1, 11)), "Q1", "Q2", "Q3", "Q4", "Q5", "LocationAccuracy", ""]]
    rows += [["ResponseID", "ResponseSet", "Name", "ExternalDataReference", "EmailAddress", "IPAddress", "Status", "StartDate", "EndDate", "Finished", "What is your name?", "Gender", "Oak?", "Elm?", "Fir?", "LocationAccuracy", ""]]
    rows += [[f"R_2YPOQ602ER1jkf{n}", "Default", "Anonymous", "", "", "192.0.2.1", 0, "2017-07-18 08:28:09", "2017-07-18 08:28:48", 1, given, 1 + n % 2, *correct, -1, ""] for n, given, _, correct in ROSTER]
    result = read_export(rows, "qualtrics")
    assert (scores(result), names(result)) == (SCORES, ["Q3", "Q4", "Q5"])
    assert (result.matrix.names[0], [*result.matrix.covariates]) == ("Ada", ["Q2"])


def test_irw_ignores_response_details():
    rows = [["item", "rt", "itemcov_level", "qmatrix1", "resp", "id", "cov_sex"]]
    rows += [[f"i{item}", item + n, item, item % 2, c, n, n % 2] for n, _, _, correct in ROSTER for item, c in enumerate(correct)]
    result = read_export(rows, "irw")
    assert (scores(result), [*result.matrix.covariates]) == (SCORES, ["cov_sex"])


def test_py_irt_items_are_matched_by_name():
    result = read_export(
        '{"subject_id": "key", "responses": {"total": 1, "7": 0}} // {"responses": {"id": 1, "total": 0}, "subject_id": 12} //  // '
        '{"subject_id": "c", "responses": {"7": 1.0, "id": 0, "total": null}}', "py_irt")
    assert (scores(result), names(result), get_ids(result)) == ("10. 0.1 .10", ["total", "7", "id"], ["key", "12", "c"])


@pytest.mark.parametrize("line", ['{"subject_id": "b"}', '{"subject_id": "b", "responses": {"q": [1]}}', '{"subject_id": "b", "respo', "7"])
def test_py_irt_names_the_faulty_line(line):
    with pytest.raises(InputError, match="Line 2 is not"):
        read_text('{"subject_id": "a", "responses": {"q": 1}} // ' + line)


WINSTEPS_FILES = {
    "label before the responses": "ITEM1 = 12 ; first // NI = 3 // NAME1 = 1 // NAMLEN = 10 // &END // END NAMES // Alder, A 1 101 // Birch, B 0 011 // ; absent // Cedar, C 1 110 // Cedar, C 1 000",
    "no gap, lower case": "item1=3 ni=3 name1=1 namelen=2 // &End // END LABELS // 11101 // 12011 // 13110 // 14000",
    "two characters each": 'NI=3 // ITEM1=1 // NAME1=8 // XWIDE=2 // CODES=" 1 210" // KEY1="10 2 1" // &END // END NAMES // 10 1 1 a //  2 2 1 b // 10 210 c //  1 1 2 d',
    "second key": "NI=3 // ITEM1=3 // NAME1=1 // CODES=ABCD // KEY1=ABC // KEY2=D** // KEYSCR=11 // MISSCORE=0 // NEWSCORE=1000 // &END // END NAMES // a AAC // b BBC // c DBD // d CMA",
    "rescored items": "NI=3 // ITEM1=3 // NAME1=1 // CODES=01 // NEWSCORE=10 // RESCORE=010 // &END // END NAMES // a 111 // b 001 // c 100 // d 010",
    "item types": "NI=3 // ITEM1=3 // NAME1=1 // CODES=YN // IREFER=FRF // IVALUEF=10 // IVALUER=01 // &END // END NAMES // a YYY // b NNY // c YNN // d NYN",
    "invalid codes scored 0": "NI=3 // ITEM1=3 // NAME1=1 // CODES=0 1 // MISSCORE=0 // TFILE=* // NI=9 // * // &END // END NAMES // a 1M1 // b 911 // c 11 // d 000",
    "deleted entries": "NI=5 // ITEM1=3 // NAME1=1 // IDELETE=2-4 +3 // PDELETE=+1 +3-5 // &END // END NAMES // a 10001 // x 11111 // b 01111 // c 10100 // d 01010 // y 11111",
    "continuation and commas": "NI=3, // ITEM1=3, // NAME1=1 // KEY1=AB+ // +C // &END // END NAMES // a AAC // b BBC // c ABD // d CCA",
    "default codes, first item rescored": "NI=3 // ITEM1=3 // NAME1=1 // NEWSCORE=10 // RESCORE=1 // &END // END NAMES // a 001 // b 111 // c 010 // d 100",
    "one item not keyed": 'NI=3 // ITEM1=3 // NAME1=1 // CODES=AB01 // KEY1=AAB // RESCORE="1 1" // &END // END NAMES // a A0B // b B1B // c A1A // d B0A',
    "delimited": 'NI=3 // ITEM1=2 // NAME1=1 // DELIMITER=, // &END // END NAMES // "Alder, A",1,0,1 // b,0,1,1 // c,1,1,0 // d,0,0,0',
}


@pytest.mark.parametrize("name", WINSTEPS_FILES)
def test_winsteps_control_block_is_obeyed(name):
    assert scores(read_export("&INST // TITLE = NI=7 is no variable here, Zoë // " + WINSTEPS_FILES[name], "winsteps")) == SCORES


@pytest.mark.parametrize(("control", "expected"), [("MISSING-SCORED=-1", "11. 001 100"), ("MISSCORE=0", "110 001 100"), ("KEY2=B*A", "11. 201 102")])
def test_winsteps_scores_invalid_codes_and_second_key(control, expected):
    text = f"NI=3 // ITEM1=3 // NAME1=1 // CODES=ABC // KEY1=ABC // {control} // &END // END NAMES // a ABM // b BCC // c AAA"
    assert scores(read_export(text, "winsteps")) == expected


def test_winsteps_labels_name_items_and_persons():
    result = read_export("NI=3 // ITEM1=1 // NAME1=5 // NAMELENGTH=2 // CODES=012 // &END // Age ; tapping // Total // END NAMES // 102 07 F // 9M1 08 M // 210 09 F // 020 10 F", "winsteps")
    assert (scores(result), names(result), get_ids(result)) == ("102 ..1 210 020", ["Age", "Total", "Q3"], ["07", "08", "09", "10"])


@pytest.mark.parametrize(("control", "message"), [
    ("NI=3 // DATA=exam.txt // &END // a // b // c // END NAMES", "no data"),
    ("NI=3 // FORMAT=(3A) // &END // END NAMES // 101", "FORMAT= is not supported"),
    ("NI=3 // CODERANGE=0-4 // &END // END NAMES // 101", "CODERANGE= is not supported"),
    ("NI=3 // IDFILE=drop.txt // &END // END NAMES // 101", "IDFILE= is not supported"),
    ("NI=3 // IDELETE=Q1 // &END // END NAMES // 101", "IDELETE= must list entry numbers"),
    ("NI=3 // PDELETE=1 // &END // END NAMES // 101", "PDELETE= deletes all"),
    ("NI=x // &END // END NAMES // 101", "NI= must be a positive integer"),
    ("NI=3 // ITEM1=40 // &END // END NAMES // 101", "the lines have 3"),
    ("NI=3 // KEY1=AB // &END // END NAMES // ABC", "key has 2 answers"),
])
def test_winsteps_faults_are_named(control, message):
    with pytest.raises(InputError, match=message):
        read_text(control)


FIXED_WIDTH_FILES = {
    "omission letters": ("S001 aMMMMM // S002 Mbcdea // S003 abcdeM // S004 MMMMMM // S005 bMcOea", "100000 011111 111110 000000 001011"),
    "unaligned": ("s1 aMcdea // s25 abcdeM // s3467 bbcdea", "101111 111110 011111"),
    "stray code": ("11 abcdea // 12 bbcdea // 13 ab#dea // 14 abcdeb // 15 aacdea // 16 abbdea // 17 abcdaa", "111111 011111 110111 111110 101111 110111 111101"),
    "commas in names": ("Alder, Ada  abcdea // Birch, Bo   bbcdea // Cedar, Cy   abcdeb", "111111 011111 111110"),
}


@pytest.mark.parametrize("name", FIXED_WIDTH_FILES)
def test_fixed_width_keeps_every_response(name):
    text, expected = FIXED_WIDTH_FILES[name]
    result = read_export(text, "fixed_width", key={f"Q{n}": [key] for n, key in enumerate("abcdea", 1)}, absent="wrong")
    assert scores(result) == expected
    assert not {"M", "O"} & {option.upper() for item in result.matrix.items for option in item.options}


@pytest.mark.parametrize(("stems", "build_cells"), [
    (("Key", "Answer", "Points", "Max"), lambda c: ("A", "BA"[c], c, 1)),
    (("Answer", "Key", "Max", "Points"), lambda c: ("BA"[c], "A", 1, c)),
    (("Answer", "Points", "Max"), lambda c: ("BA"[c], c, 1)),
], ids=["key first", "maximum first", "no key"])
def test_typed_sheet_that_resembles_an_export_meets_no_adapter(stems, build_cells):
    rows = [["Name", "Total/3", *(f"{stem} {n}" for n in (1, 2, 3) for stem in stems)]]
    rows += [[given, sum(correct), *(cell for c in correct for cell in build_cells(c))] for _, given, _, correct in ROSTER]
    assert scores(read_export(rows, None)) == SCORES


@pytest.mark.parametrize("stem", ["SC", "V"])
def test_qualtrics_items_may_be_named_like_its_metadata(stem):
    rows = [["Finished", "ResponseId", *(f"{stem}{n}" for n in (1, 2, 3))], ["Finished", "Response ID", "Oak?", "Elm?", "Fir?"]]
    rows += [[1, f"R_3m70kb70bmm9d6{n}", *correct] for n, _, _, correct in ROSTER]
    assert scores(read_export(rows, "qualtrics")) == SCORES


@pytest.mark.parametrize(("text", "expected"), [
    ("10234 10110 01M01 1 // 20871 00111 11010 0 // 30555 01000 10011 1", "1011001.011 00111110100 01000100111"),
    ("10234 10110 1 // 20871 00111 0 // 30555 01000 1", "10110 00111 01000"),
], ids=["blocks", "group code"])
def test_fixed_width_blocks_are_joined(text, expected):
    assert scores(read_export(text, "fixed_width")) == expected


def test_typed_sheet_with_maxima_in_brackets_is_no_canvas_gradebook():
    rows = [["ID", "Section", "Q1 (1)", "Q2 (1)", "Q3"], *([f"s{n}", "A", *correct] for n, _, _, correct in ROSTER)]
    assert scores(read_export(rows, None)) == SCORES


LATER_FILES = {
    "brightspace": lambda roster: as_csv([BRIGHTSPACE_HEADERS.split(","), *(row for person in roster for row in build_brightspace_rows(*person))]),
    "winsteps": lambda roster: "NI=3 // ITEM1=3 // NAME1=1 // &END // Oak // Elm // Fir // END NAMES" + "".join(f" // {n} {a}{b}{c}" for n, _, _, (a, b, c) in roster),
    "py_irt": lambda roster: " // ".join(json.dumps({"subject_id": given, "responses": dict(zip("xyz", correct, strict=True))}) for _, given, _, correct in roster),
}


@pytest.mark.parametrize("adapter", LATER_FILES)
def test_later_file_of_one_person_is_scored_by_stored_rules(adapter):
    rules = read_export(LATER_FILES[adapter](ROSTER), adapter).matrix.scoring_rules
    assert scores(read_text(LATER_FILES[adapter](ROSTER[1:2]), rules=rules)) == "011"
