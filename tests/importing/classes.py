"""Random classes with blanks, corrections, versions and partial credit, and files of any of their members."""

from dataclasses import dataclass

import numpy as np

from ogive.schemas.reading import Reading
from tests.importing.sittings import as_csv

LAYOUTS = ("wide", "transposed", "long", "answers_and_points", "key_columns", "digits")
CHOICE_COUNT, ESSAY_MAXIMA = 7, (5, 10)
NAMES = [f"Q{number}" for number in range(1, CHOICE_COUNT + len(ESSAY_MAXIMA) + 1)]


@dataclass(frozen=True)
class SimulatedClass:
    layout: str
    keys: dict[str, list[str]]  # by version, before any correction
    versions: list[str]  # [person]
    cells: list[list[str]]  # [person, item]: letters for the choice items, then the essays' marks
    reading: Reading

    def get_id(self, person):
        return f"u{7310 + person}"

    def write_file(self, persons):
        """Return the file that the teacher would export for `persons` alone."""
        has_versions = len(self.keys) > 1
        header = ["Student ID", *["Version"] * has_versions]

        def get_identity(person):
            return [self.get_id(person), *[self.versions[person]] * has_versions]

        if self.layout == "long":
            rows = [[*header, "item", "answer", "correct_answer"]]
            for person in persons:
                key = self.keys[self.versions[person]]
                cells = zip(NAMES, self.cells[person], key, strict=False)
                # An item that is numbered like the student was not presented.
                rows += [
                    [*get_identity(person), *each] for index, each in enumerate(cells) if index != person
                ]
            return as_csv(rows)
        if self.layout in ("answers_and_points", "key_columns"):
            parts = ["Stu", "Key", "Points"][: 3 if self.layout == "answers_and_points" else 2]
            rows = [[*header, *(f"{part}{n + 1}" for n in range(CHOICE_COUNT) for part in parts)]]
            for person in persons:
                pairs = zip(self.cells[person], self.keys[self.versions[person]], strict=False)
                triples = [(answer, key, 2 * (answer == key)) for answer, key in pairs]
                rows.append([*get_identity(person), *(c for triple in triples for c in triple[: len(parts)])])
            return as_csv(rows)
        table = str.maketrans("ABCD", "1234" if self.layout == "digits" else "ABCD")
        rows = [[*header, *NAMES]]
        for version, key in self.keys.items():
            rows.append(["KEY", *[version] * has_versions, *(k.translate(table) for k in key), "", ""])
        rows += [[*get_identity(p), *(cell.translate(table) for cell in self.cells[p])] for p in persons]
        return as_csv(zip(*rows, strict=True) if self.layout == "transposed" else rows)


def simulate_class(seed, layout, person_count=24, is_stored_reading=False):
    """Only a stored reading may have one corrected key for several versions."""
    rng = np.random.default_rng(seed)
    labels = ["A", "B"] if rng.random() < 0.5 else ["A"]
    first_key = rng.integers(4, size=CHOICE_COUNT)
    keys = {label: ["ABCD"[(k + shift) % 4] for k in first_key] for shift, label in enumerate(labels)}
    versions = [labels[person % len(labels)] for person in range(person_count)]
    cells = []
    for version, skill in zip(versions, rng.uniform(0.2, 0.9, person_count), strict=True):
        row = [key if rng.random() < skill else rng.choice([*"ABCD"]) for key in keys[version]]
        row += [
            f"{rng.binomial(2 * ESSAY_MAXIMA[0], skill) / 2:g}",
            str(rng.binomial(ESSAY_MAXIMA[1], skill)),
        ]
        blank_rate = rng.choice([0, 0.1, 0.7])
        cells.append([rng.choice(["", "", "-", "."]) if rng.random() < blank_rate else cell for cell in row])
    cells[0] = [*keys[versions[0]], "0", "0"]
    cells[3] = [*keys[versions[3]], "0", "0"]
    cells[1] = [""] * len(NAMES)
    cells[2] = ["", "", "", "B", *[""] * (len(NAMES) - 4)]  # answers only the item that may be dropped
    corrected = [rng.choice([*"ABCD"], rng.integers(1, 3), replace=False).tolist() for _ in range(2)]
    if layout == "digits":
        corrected = [[str("ABCD".index(letter) + 1) for letter in key] for key in corrected]
    version_rule = rng.choice(["same", "separate"]) if len(labels) > 1 and layout != "long" else "same"
    dropped = ["Q4 (A)", "Q4 (B)"] if version_rule == "separate" else ["Q4"]
    key = dict(zip(["Q2", "Q6"], corrected, strict=True))
    if len(labels) > 1 and not is_stored_reading:
        key = {f"{name} (A)": answers for name, answers in key.items() if version_rule == "separate"}
    reading = Reading(
        transposed=layout == "transposed",
        key=key if rng.random() < 0.6 else {},
        dropped=dropped if rng.random() < 0.5 else [],
        blanks=rng.choice(["wrong", "missing"]),
        not_presented=rng.choice(["wrong", "missing"]),
        absent=rng.choice(["wrong", "missing"]),
        versions=version_rule,
    )
    return SimulatedClass(layout, keys, versions, cells, reading)
