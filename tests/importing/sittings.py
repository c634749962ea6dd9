"""A random exam, and the means to save rows as teachers' tools do."""

import csv
import io
import zipfile
from dataclasses import dataclass

import numpy as np

GIVEN = ["Ada", "Max", "José", "Mei", "Noah", "Zoë", "Ola", "Priya", "Min", "Tom", "Søren", "Eva", "Ali"]
FAMILY = ["Key", "Müller", "O'Neil", "Ng", "García", "Li", "Marks", "Smith", "Novák", "Rossi", "Wood"]
CITIES = ["Lima", "Oslo", "Quito", "Rome, Italy", "None", "Accra", "Hanoi", "NA", "Bern", "Cairo", "Doha"]
TOPICS = ["cells", "energy", "time", "forces", "acids", "the mean", "light", "waves", "ratios", "the state"]


@dataclass(frozen=True)
class Student:
    number: int
    id: str
    given: str
    family: str
    group: str
    answers: list[str]  # "" where omitted
    right: list[int]

    @property
    def name(self):
        return f"{self.given} {self.family}"

    @property
    def email(self):
        return f"u{self.id}@example.org"

    @property
    def total(self):
        return sum(self.right)

    @property
    def time(self):
        return f"2026-03-02 09:{self.number % 60:02}:{self.number // 60:02}"


@dataclass(frozen=True)
class Exam:
    students: list[Student]
    key: list[str]
    worth: list[int]
    rng: np.random.Generator

    @property
    def right(self):
        return np.array([student.right for student in self.students])

    @property
    def numbers(self):
        return range(1, len(self.key) + 1)

    @property
    def texts(self):
        return [f"About {TOPICS[n % 10]}: which is true of case {n}, and why?" for n in self.numbers]

    def named(self, pattern):
        return [pattern.format(number) for number in self.numbers]

    def points(self, student):
        return [right * worth for right, worth in zip(student.right, self.worth, strict=True)]

    def in_words(self, answers):
        return [
            answer and CITIES[(place + "ABCD".index(answer)) % len(CITIES)]
            for place, answer in enumerate(answers)
        ]


def random_exam(seed, students=24, items=8):
    """Every student answers something, and every question is right for someone."""
    rng = np.random.default_rng(seed)
    ease = rng.normal(size=(students, 1)) + rng.normal(0.5, 1, items)
    right = rng.random((students, items)) < 1 / (1 + np.exp(-ease))
    right[rng.integers(students, size=items), np.arange(items)] = True
    key = rng.integers(4, size=items)
    answers = np.array([*"ABCD"])[(key + ~right * rng.integers(1, 4, right.shape)) % 4]
    answers[:, 1:][(~right & (rng.random(right.shape) < 0.06))[:, 1:]] = ""
    people = [
        Student(
            number=row + 1,
            id=f"{number:06}",
            given=GIVEN[(row + seed) % 13],
            family=FAMILY[(row + seed // 13) % 11],
            group=f"9{'AB'[rng.integers(2)]}",
            answers=answers[row].tolist(),
            right=right[row].astype(int).tolist(),
        )
        for row, number in enumerate(rng.choice(90_000, students, replace=False) + 1)
    ]
    return Exam(people, ["ABCD"[place] for place in key], rng.integers(1, 6, items).tolist(), rng)


def side_by_side(*parts):
    """[a1, a2], [b1, b2] -> [a1, b1, a2, b2]. A part that is no list is repeated."""
    length = max(len(part) for part in parts if isinstance(part, list))
    return [part[place] if isinstance(part, list) else part for place in range(length) for part in parts]


def as_csv(rows, separator=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows=None, **sheets):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    for name, cells in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_zip(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, inner in files.items():
            archive.writestr(name, inner)
    return content.getvalue()
