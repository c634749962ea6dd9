"""Writers of an exam in each layout. All were written from descriptions; none comes from the product named."""

# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import csv

from tests.importing.sittings import as_csv, as_zip, side_by_side

WRITERS = {}


def export(writer):
    WRITERS[writer.__name__] = writer
    return writer


def content(name, exam):
    written = WRITERS[name](exam)
    return written if isinstance(written, bytes) else as_csv(written)


def comma(value, digits=2):
    return f"{value:.{digits}f}".replace(".", ",")


def means(exam):
    return exam.right.mean(axis=0).round(2).tolist()


@export
def bare(exam):
    return [s.right for s in exam.students]


@export
def bare_with_ids(exam):
    return [[s.id, *s.right] for s in exam.students]


@export
def bare_with_names(exam):
    return [[s.name, *s.right] for s in exam.students]


@export
def r_write_csv(exam):
    rows = [["", *exam.named("V{}")], *([str(s.number), *s.right] for s in exam.students)]
    return as_csv(rows, quoting=csv.QUOTE_NONNUMERIC)


@export
def r_write_table(exam):
    rows = [exam.named("item.{}"), *([str(s.number), *s.right] for s in exam.students)]
    return as_csv(rows, " ", quoting=csv.QUOTE_NONNUMERIC)


@export
def pandas_default(exam):
    return [["", *range(len(exam.key))], *([s.number - 1, *map(float, s.right)] for s in exam.students)]


@export
def numpy_savetxt(exam):
    return "".join(" ".join(f"{cell:.18e}" for cell in s.right) + "\n" for s in exam.students).encode()


@export
def numbered_headings(exam):
    return [["Name", *exam.numbers, "Total"], *([s.name, *s.right, s.total] for s in exam.students)]


@export
def topic_headings(exam):
    topics = ["Fractions", "Time", "Angles", "Mean", "Number", "Area", "Ratio", "Graphs", "Money", "Shape"]
    headings = [topics[n % 10] + " b" * (n // 10) for n in range(len(exam.key))]
    return [["Pupil", *headings], *([s.name, *s.right] for s in exam.students)]


@export
def research_matrix(exam):
    return [
        ["pid", "female", "age", *exam.named("math{:02}"), "weight"],
        *([1000 + s.number, s.number % 2, 14 + s.number % 3, *s.right, 1 + s.number / 7] for s in exam.students),
    ]


@export
def with_response_times(exam):
    return [
        ["id", *exam.named("y{}"), *exam.named("rt_{}")],
        *([s.id, *s.right, *exam.rng.lognormal(3, 1, len(exam.key)).round(1)] for s in exam.students),
    ]


@export
def key_row(exam):
    return [
        ["Name", "ID", *exam.named("Q{}")],
        ["KEY", "", *exam.key],
        *([s.name, s.id, *(a.lower() + " " if s.number % 3 else a for a in s.answers)] for s in exam.students),
    ]


@export
def key_row_last(exam):
    return [["Student", *exam.numbers], *([s.name, *s.answers] for s in exam.students), [], ["Answer key", *exam.key]]


@export
def key_above_the_headings(exam):
    return [
        ["Correct answer", "", *exam.key],
        ["Name", "Class", *exam.named("Q{}")],
        *([s.name, s.group, *s.answers] for s in exam.students),
    ]


@export
def key_row_without_headings(exam):
    return [["KEY", *exam.key], *([s.id, *s.answers] for s in exam.students)]


@export
def key_row_in_digits(exam):
    def digits(answers):
        return [answer and "ABCD".index(answer) + 1 for answer in answers]

    return [
        ["id", *exam.named("i{}"), "score"],
        ["key", *digits(exam.key), ""],
        *([s.id, *digits(s.answers), s.total] for s in exam.students),
    ]


@export
def key_row_in_words(exam):
    return [
        ["Name", *exam.texts],
        ["Answers", *exam.in_words(exam.key)],
        *([s.name, *exam.in_words(s.answers)] for s in exam.students),
    ]


@export
def key_row_portuguese(exam):
    rows = [
        ["Matrícula", "Aluno", "Turma", *exam.named("Questão {}"), "Acertos"],
        ["", "GABARITO", "", *exam.key, ""],
        *([s.id, s.name, s.group, *s.answers, s.total] for s in exam.students),
    ]
    return as_csv(rows, ";", "cp1252")


@export
def scanner_with_key_and_weights(exam):
    return [
        ["Student Name", "Student ID", "Score", "Percent", *exam.named("Question {}")],
        ["Answer Key", "", sum(exam.worth), "100%", *exam.key],
        ["Points", "", "", "", *exam.worth],
        *([s.name, s.id, sum(exam.points(s)), f"{sum(exam.points(s)) / sum(exam.worth):.0%}", *s.answers]
          for s in exam.students),
    ]


@export
def answers_then_marks(exam):
    return [
        ["ID", *exam.named("Q{} answer"), *exam.named("Q{} score"), "Total"],
        *([s.id, *s.answers, *s.right, s.total] for s in exam.students),
    ]


@export
def gradebook(exam):
    items = len(exam.key)
    return [
        ["Chemistry, term 2"], ["Teacher:", "Ms Wood"], [],
        ["No.", "Name", "Class", *exam.named("Q{}"), "Total", "%", "Grade"],
        *([s.number, s.name, 1 + s.number % 2, *s.right, s.total, round(100 * s.total / items), "FDCBA"[4 * s.total // items]]
          for s in exam.students),
        [], ["", "Average", "", *means(exam)], ["", "Number correct", "", *exam.right.sum(axis=0)],
    ]


@export
def gradebook_in_finnish(exam):
    items = len(exam.key)
    rows = [
        ["Kemian koe 2"],
        ["Nro", "Oppilas", "Luokka", *exam.named("T{}"), "Yhteensä", "Arvosana"],
        *([s.number, s.name, s.group, *s.right, s.total, 4 + 6 * s.total // items] for s in exam.students),
        ["", "Keskiarvo", "", *map(comma, means(exam)), comma(exam.right.sum(axis=1).mean())],
    ]
    return as_csv(rows, ";", "utf-8-sig")


@export
def gradebook_with_two_header_rows(exam):
    half = len(exam.key) // 2
    return [
        ["Name", "Section A", *[""] * half, "Section B", *[""] * (len(exam.key) - half), "Total"],
        ["", *exam.named("Q{}")[:half], "Subtotal", *exam.named("Q{}")[half:], "Subtotal", ""],
        *([s.name, *s.right[:half], sum(s.right[:half]), *s.right[half:], sum(s.right[half:]), s.total]
          for s in exam.students),
    ]


@export
def gradebook_with_topics_and_maxima(exam):
    return [
        ["Surname", "Forename", "Gender", *(f"{(n + 1) // 2}{'ba'[n % 2]}" for n in exam.numbers), "Total"],
        ["Topic", "", "", *(["Algebra", "Number", "Geometry"][n % 3] for n in exam.numbers), ""],
        ["Max marks", "", "", *exam.worth, sum(exam.worth)],
        *([s.family, s.given, "MF"[s.number % 2], *exam.points(s), sum(exam.points(s))] for s in exam.students),
    ]


@export
def gradebook_of_points(exam):
    return [
        ["Name", *exam.named("Aufgabe {}"), "Summe", "Note"],
        *([s.name, *exam.points(s), sum(exam.points(s)), 6 - 5 * sum(exam.points(s)) // sum(exam.worth)]
          for s in exam.students),
    ]


@export
def students_in_columns(exam):
    return [["Question", *(s.name for s in exam.students)], *zip(exam.named("Q{}"), *exam.right.tolist(), strict=True)]


@export
def students_in_columns_with_key(exam):
    columns = (s.answers for s in exam.students)
    return [["Item", "Key", *(s.id for s in exam.students)], *zip(exam.numbers, exam.key, *columns, strict=True)]


def _in_words(wrong, right, **options):
    def writer(exam):
        rows = [["id", *exam.named("Q{}")], *([s.id, *((wrong, right)[r] for r in s.right)] for s in exam.students)]
        return as_csv(rows, **options)

    return writer


WRITERS |= {
    "true_false": _in_words("FALSE", "TRUE", separator=";", encoding="utf-8-sig"),
    "correct_incorrect": _in_words("Incorrect", "correct", separator="\t"),
    "y_n": _in_words("N", "Y"),
    "ticks": _in_words("×", "√"),
    "ticks_and_x": _in_words("x", "✓"),
    "plus_minus": _in_words("-", "+"),
    "dui_cuo": _in_words("错", "对"),
}


@export
def long(exam):
    return [
        ["id", "item", "resp", "cov_group", "cov_age", "rt"],
        *([s.id, f"Q{n}", s.right[n - 1], s.group, 14 + s.number % 3, round(exam.rng.lognormal(3), 1)]
          for s in exam.students for n in exam.numbers),
    ]


@export
def long_by_item(exam):
    return [["item", "id", "resp"], *([n, s.number, s.right[n - 1]] for n in exam.numbers for s in exam.students)]


@export
def long_in_czech(exam):
    return [["žák", "úloha", "body"], *([s.id, f"u{n}", s.right[n - 1]] for s in exam.students for n in exam.numbers)]


@export
def long_with_answers(exam):
    return [
        ["student_id", "question_id", "answer", "correct_answer", "is_correct", "answered_at"],
        *([s.id, 700 + n, s.answers[n - 1], exam.key[n - 1], bool(s.right[n - 1]), s.time]
          for s in exam.students for n in exam.numbers),
    ]


def _string(cells, blank=" "):
    return "".join(str(cell) or blank for cell in cells)


@export
def strings(exam):
    return "".join(f"{s.id} {_string(s.right)}\n" for s in exam.students).encode()


@export
def strings_without_ids(exam):
    return "".join(f"{_string(s.right)}\r\n" for s in exam.students).encode()


@export
def strings_with_key_line(exam):
    lines = [f"KEY    {_string(exam.key)}", *(f"{s.id} {_string(s.answers)}" for s in exam.students)]
    return "\n".join(lines).encode()


@export
def strings_with_names(exam):
    lines = [f"{'KEY':20}{_string(exam.key)}", *(f"{s.name:20}{_string(s.answers, '-')}" for s in exam.students)]
    return "\n".join(lines).encode()


@export
def winsteps(exam):
    head = f"&INST\nTITLE = Unit 4\nNI = {len(exam.key)}\nITEM1 = 1\nCODES = ABCD\nKEY1 = {_string(exam.key)}\n&END\n"
    return (head + "END NAMES\n" + "".join(f"{_string(s.answers)} {s.name}\n" for s in exam.students)).encode()


@export
def strings_in_a_column(exam):
    return [["ID", "Name", "Answers"], ["", "KEY", _string(exam.key)], *([s.id, s.name, _string(s.answers, "-")] for s in exam.students)]


def _zipgrade_student(exam, s):
    return ["Unit 4", s.group, s.given, s.family, s.id, "", s.total, len(exam.key), round(100 * s.total / len(exam.key), 1), "2026-03-02", "A"]


ZIPGRADE = ["QuizName", "QuizClass", "FirstName", "LastName", "StudentID", "CustomID", "Earned Points", "Possible Points", "PercentCorrect", "QuizCreated", "Key Version"]


@export
def zipgrade(exam):
    return [
        [*ZIPGRADE, *side_by_side(*map(exam.named, ["Stu{}", "PriKey{}", "Points{}", "Mark{}"]))],
        *([*_zipgrade_student(exam, s), *side_by_side(s.answers, exam.key, s.right, ["XC"[r] for r in s.right])]
          for s in exam.students),
    ]


@export
def zipgrade_with_unused_slots(exam):
    slots = range(1, len(exam.key) + 6)
    return [
        [*ZIPGRADE, *(f"{part}{n}" for part in ("Stu", "Key", "EarnedPt", "PossPt") for n in slots)],
        *([*_zipgrade_student(exam, s), *s.answers, *[""] * 5, *exam.key, *[""] * 5, *s.right, *[0] * 5, *[1] * len(exam.key), *[0] * 5]
          for s in exam.students),
    ]


@export
def zipgrade_with_hashes(exam):
    parts = ["#{} Student Response", "#{} Primary Answer", "#{} Points Earned", "#{} Mark"]
    return [
        [*ZIPGRADE, *side_by_side(*map(exam.named, parts))],
        *([*_zipgrade_student(exam, s), *side_by_side(s.answers, exam.key, exam.points(s), ["XC"[r] for r in s.right])]
          for s in exam.students),
    ]


def _google(time, total, score, feedback, name=None):
    def writer(exam):
        def headings(texts):
            return side_by_side(texts, [f"{t} [{score}]" for t in texts], [f"{t} [{feedback}]" for t in texts])

        rows = [[time, total, *(headings([name]) if name else []), *headings(exam.texts)]]
        for s in exam.students:
            marks = [f"{p:.2f} / {w}" for p, w in zip(exam.points(s), exam.worth, strict=True)]
            rows.append([
                s.time + " GMT+1", f"{sum(exam.points(s)):.2f} / {sum(exam.worth)}",
                *([s.name, "-- / 0", ""] if name else []), *side_by_side(exam.in_words(s.answers), marks, ""),
            ])
        return as_zip({"Quiz.csv": as_csv(rows, quoting=csv.QUOTE_ALL)})

    return writer


def _microsoft(student, points, feedback):
    def writer(exam):
        texts = ["Your class", *exam.texts]
        marked = [f"{points[n % len(points)]} - {text}" for n, text in enumerate(texts)]
        return [
            [*student, *side_by_side(texts, marked, [f"{feedback} - {text}" for text in texts])],
            *([s.number, s.time, s.time, "anonymous", "", sum(exam.points(s)), "",
               *side_by_side([s.group, *exam.in_words(s.answers)], ["", *exam.points(s)], "")]
              for s in exam.students),
        ]

    return writer


def _moodle(student, finished, grade, question, averages, decimal=comma):
    def writer(exam):
        # Moodle scales the marks so that they add up to the quiz's grade.
        share = 10 / sum(exam.worth)
        rows = [[*student, f"{grade}/{decimal(10)}", *(f"{question} {n} /{decimal(share * exam.worth[n - 1])}" for n in exam.numbers)]]
        for s in exam.students:
            marks = [decimal(share * p) if a else "-" for p, a in zip(exam.points(s), s.answers, strict=True)]
            rows.append([s.family, s.given, s.email, finished, "2 March 2026  9:00", "2 March 2026  9:20", f"{9 + s.number % 20} min {s.number} s", decimal(share * sum(exam.points(s))), *marks])
        average = share * exam.right.mean(axis=0) * exam.worth
        rows += [[label, *[""] * 6, decimal(average.sum()), *map(decimal, average)] for label in averages]
        return as_csv(rows, encoding="utf-8-sig")

    return writer


WRITERS |= {
    "google_forms": _google("Timestamp", "Total score", "Score", "Feedback", "Your name"),
    "google_forms_anonymous": _google("Marca temporal", "Puntuación total", "Puntuación", "Comentarios"),
    "google_forms_in_thai": _google("ประทับเวลา", "คะแนนรวม", "คะแนน", "ความคิดเห็น", "ชื่อ"),
    "microsoft_forms": _microsoft(["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"], ["Points"], "Feedback"),
    "microsoft_forms_in_mixed_languages": _microsoft(["Id", "Starttid", "Sluttid", "E-post", "Namn", "Totalpoäng", "Feedback om test"], ["Poäng", "Points"], "Feedback"),
    "moodle": _moodle(["Last name", "First name", "Email address", "State", "Started on", "Completed", "Time taken"], "Finished", "Grade", "Q.", ["Group average", "Overall average"], "{:.2f}".format),
    "moodle_in_german": _moodle(["Nachname", "Vorname", "E-Mail-Adresse", "Status", "Begonnen", "Beendet", "Dauer"], "Beendet", "Bewertung", "F", ["Gesamtdurchschnitt"]),
    "moodle_in_hungarian": _moodle(["Vezetéknév", "Keresztnév", "E-mail cím", "Állapot", "Kezdés ideje", "Befejezés dátuma", "Felhasznált idő"], "Befejezte", "Pont", "K.", ["Csoportátlag", "Globális átlag"]),
    "moodle_in_greek": _moodle(["Επώνυμο", "Όνομα", "Διεύθυνση", "Κατάσταση", "Έναρξη", "Ολοκλήρωση", "Χρόνος"], "Ολοκληρωμένο", "Βαθμός", "Ε.", ["Γενικός μέσος όρος"]),
}


@export
def moodle_responses(exam):
    def question(text):
        return text + "\n: " + "\n; ".join(exam.rng.permutation(["Lima", "Oslo", "Bern"]))

    return [
        ["Last name", "First name", "Email address", "State", f"Grade/{len(exam.key)}.00", *side_by_side(*map(exam.named, ["Question {}", "Response {}", "Right answer {}"]))],
        *([s.family, s.given, s.email, "Finished", s.total, *side_by_side([*map(question, exam.texts)], [a or "-" for a in exam.in_words(s.answers)], exam.in_words(exam.key))]
          for s in exam.students),
    ]


@export
def canvas_classic(exam):
    questions = [f"{4100 + n}: {text}" for n, text in enumerate([*exam.texts, "Any comments?"])]
    return [
        ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt", *side_by_side(questions, [*map(float, exam.worth), 0.0]), "n correct", "n incorrect", "score"],
        *([s.name, 900 + s.number, s.id, s.group, 77, "", s.time + " UTC", 1, *side_by_side([*exam.in_words(s.answers), "fine"], [*map(float, exam.points(s)), 0.0]), s.total, len(exam.key) - s.total, float(sum(exam.points(s)))]
          for s in exam.students),
    ]


@export
def canvas_classic_with_numeric_answers(exam):
    def numbers(answers):
        return [answer and 1.5 * place + "ABCD".index(answer) for place, answer in enumerate(answers)]

    return [
        ["name", "id", "section", "submitted", "attempt", *side_by_side([f"{4100 + n}: {n} + x = ?" for n in exam.numbers], 1.0), "n correct", "n incorrect", "score"],
        *([s.name, 900 + s.number, s.group, s.time, 1, *side_by_side(numbers(s.answers), s.right), s.total, len(exam.key) - s.total, s.total] for s in exam.students),
    ]


def _canvas_new(student, identifier, kind, earned, status, totals):
    def writer(exam):
        identifiers = [5200 + n for n in exam.numbers]
        return [
            [*student, *side_by_side(identifier, kind, exam.texts, earned, status), *totals],
            *([s.name, s.id, s.group, s.time, "00:20:00", 1,
               *side_by_side(identifiers, "choice", [a and f"<p>{a}&nbsp;</p>" for a in exam.in_words(s.answers)], exam.points(s), ["Graded" if a else "Not Attempted" for a in s.answers]),
               s.total, sum(exam.worth), sum(exam.points(s))] for s in exam.students),
        ]

    return writer


WRITERS |= {
    "canvas_new": _canvas_new(["Name", "ID", "SectionNames", "Submitted", "ElapsedTime", "Attempt"], "ItemID", "ItemType", "EarnedPoints", "Status", ["NumberOfCorrect", "PointsPossible", "OverallScore"]),
    "canvas_new_in_norwegian": _canvas_new(["Navn", "ID", "Seksjoner", "Levert", "Tidsbruk", "Forsøk"], "Elementnøkkel", "Elementtype", "Opptjent", "Tilstand", ["AntallRiktige", "Mulige", "Samlet"]),
}


@export
def gradescope(exam):
    parts = [f"{(n + 1) // 2}.{2 - n % 2}: Total time, part {n} ({exam.worth[n - 1]:.1f} pts)" for n in exam.numbers]
    return [
        ["First Name", "Last Name", "SID", "Email", "Sections", "Total Score", "Max Points", "Status", "Submission ID", "Submission Time", "Lateness (H:M:S)", "View Count", "Submission Count", "0: Honor code (0.0 pts)", *parts],
        *([s.given, s.family, s.id, s.email, s.group, float(sum(exam.points(s))), float(sum(exam.worth)), "Graded", 31000 + s.number, s.time, "00:00:00", s.number % 2, 1, 0.0, *map(float, exam.points(s))]
          for s in exam.students),
    ]


def _blackboard_answers(exam, s):
    """The first student sees the questions in order. Some marks are put right by hand."""
    order = exam.rng.permutation(len(exam.key)) if s.number > 1 else range(len(exam.key))
    for place, item in enumerate(order, 1):
        points, by_hand = exam.points(s)[item], s.answers[item] and exam.rng.random() < 0.05
        automatic, manual = (exam.worth[item] - points, points) if by_hand else (points, "")
        answer = exam.in_words(s.answers)[item] or "<Unanswered>"
        yield [f"Question ID {place}", f"<p>{exam.texts[item]}</p>", answer, exam.worth[item], automatic, manual]


def _blackboard(student, parts, by_question=False):
    def writer(exam):
        if by_question:
            rows = [[*student, *parts]]
            rows += [[f"s{s.id}", s.family, s.given, *cells] for s in exam.students for cells in _blackboard_answers(exam, s)]
        else:
            rows = [[*student, *(f"{part} {n}" for n in exam.numbers for part in parts)]]
            rows += [[f"s{s.id}", s.family, s.given, *(c for cells in _blackboard_answers(exam, s) for c in cells)] for s in exam.students]
        return as_csv(rows, "\t", "utf-16", quoting=csv.QUOTE_ALL)

    return writer


BLACKBOARD = ["Username", "Last Name", "First Name"], ["Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score"]
WRITERS |= {
    "blackboard": _blackboard(*BLACKBOARD),
    "blackboard_by_question": _blackboard(*BLACKBOARD, by_question=True),
    "blackboard_in_spanish": _blackboard(["Nombre de usuario", "Apellidos", "Nombre"], ["ID de pregunta", "Pregunta", "Respuesta", "Puntos posibles", "Puntuación automática", "Puntuación manual"]),
    "blackboard_in_polish": _blackboard(["Użytkownik", "Nazwisko", "Imię"], ["Identyfikator pytania", "Pytanie", "Odpowiedź", "Możliwe punkty", "Wynik automatyczny", "Wynik ręczny"]),
}


def _chinese_name(s):
    return "王李陳林黃"[s.number % 5] + "明華文英志美安"[s.number % 7] + "一二三四五六七八九"[s.number % 9]


@export
def marks_in_big5(exam):
    rows = [
        ["高一數學期中考試得分明細"],
        ["班級", "座號", "姓名", "總分", *(f"{25 + (n + 1) // 2}({2 - n % 2})" for n in exam.numbers), "名次"],
        ["滿分", "", "", sum(exam.worth), *exam.worth, ""],
        *([101 + s.number // 13, s.number % 13 + 1, _chinese_name(s), sum(exam.points(s)), *exam.points(s), s.number] for s in exam.students),
        ["平均分", "", "", "", *(exam.right.mean(axis=0) * exam.worth).round(2), ""],
    ]
    return as_csv(rows, encoding="big5")


@export
def answers_and_marks_in_gb18030(exam):
    half = len(exam.key) // 2
    rows = [
        ["姓名", "学号", "总分", "客观题", *exam.named("第{}题")],
        ["标准答案", "", "", "", *exam.key[:half], *[""] * (len(exam.key) - half)],
        ["满分", "", sum(exam.worth), sum(exam.worth[:half]), *exam.worth],
        *([_chinese_name(s), s.id, sum(exam.points(s)), sum(exam.points(s)[:half]), *s.answers[:half], *exam.points(s)[half:]] for s in exam.students),
    ]
    return as_csv(rows, encoding="gb18030")


@export
def survey_tool(exam):
    headings = ["StartDate", "Progress", "Duration (in seconds)", "Finished", "ResponseId", *exam.named("Q{}"), "SC0"]
    return [
        headings,
        ["Start Date", "Progress", "Duration (in seconds)", "Finished", "Response ID", *exam.texts, "Score"],
        [f'{{"ImportId":"{heading}"}}' for heading in headings],
        *([s.time, 100, 300 + 7 * s.number, 1, f"R_{s.id}x", *s.right, s.total] for s in exam.students),
    ]


@export
def scanner_with_key_beside_totals(exam):
    return [
        ["StudentID", "Last Name", "First Name", "Pts", "Raw", "%", *exam.numbers],
        ["", "", "", "", "", "Key", *exam.key],
        *([s.id, s.family, s.given, s.total, s.total, round(100 * s.total / len(exam.key), 2), *s.answers]
          for s in exam.students),
    ]


@export
def merged_headings(exam):
    return [
        ["Name", *side_by_side(exam.named("Q{}"), "")],
        ["", *["Answer", "Mark"] * len(exam.key)],
        *([s.name, *side_by_side(s.answers, s.right)] for s in exam.students),
    ]


@export
def numbers_in_other_headings(exam):
    return [
        ["Name", "Year 9 set", "KS2 score", *exam.named("Q{}"), "PV1"],
        *([s.name, 1 + s.number % 3, 95 + s.number % 20, *s.right, 431.5 + 9 * s.number] for s in exam.students),
    ]


@export
def students_in_columns_with_descriptions(exam):
    return [
        ["#", "Question", "Question Type", "Question Accuracy", *(s.name for s in exam.students)],
        *([n, exam.texts[n - 1], "Multiple Choice", f"{means(exam)[n - 1]:.0%}", *exam.right[:, n - 1]]
          for n in exam.numbers),
    ]


@export
def long_with_key_rows(exam):
    return [
        ["person", "item", "response"],
        *(["KEY", f"i{n}", exam.key[n - 1]] for n in exam.numbers),
        *([s.id, f"i{n}", s.answers[n - 1]] for s in exam.students for n in exam.numbers),
    ]


@export
def marks_in_shift_jis(exam):
    rows = [
        ["出席番号", "氏名", "組", *exam.named("問{}"), "合計"],
        ["", "配点", "", *exam.worth, sum(exam.worth)],
        *([s.number, "山田 " + "太次三四五"[s.number % 5] + "郎子美"[s.number % 3], 1, *exam.points(s),
           sum(exam.points(s))] for s in exam.students),
    ]
    return as_csv(rows, encoding="cp932")
