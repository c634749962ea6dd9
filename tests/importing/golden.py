"""The inputs of the golden tests, and the digests that are compared.

`python -m tests.importing.golden SHARED_DIRECTORY` rewrites `golden_data/digests.json` from today's importer.
Run it only for an intended change, and review the difference.
"""

import hashlib
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path

from ogive.importing.reader import read_bytes
from ogive.schemas.reading import Reading
from tests.importing.exports import WRITERS, content
from tests.importing.sittings import random_exam

GOLDEN_DIRECTORY = Path(__file__).with_name("golden_data")
DIGESTS_PATH = GOLDEN_DIRECTORY / "digests.json"


@dataclass(frozen=True)
class SharedFile:
    """A file in the shared test data, with the options that it is read with."""

    key: str | None = None
    reading: dict = field(default_factory=dict)


EXPORTS = """blackboard.csv canvas_classic.csv canvas_new.csv google_forms.csv.zip gradebook.xlsx
    gradescope.csv key_row.csv long.csv marks_gb18030.csv microsoft_forms.xlsx moodle.csv no_header.csv
    strings.txt words.csv zipgrade.csv"""
SCORED_DATA = """credential_form1 czmatura_mixed ecpe ecpe_class lsat6 lsat7 pisa2012_usa_math_booklets
    pisa2018_can_math sat12_scored"""
ANALYSIS_CASES = """binary_class disconnected heavy_essay keyed_class link_earlier_with_groups
    lowest_mark_as_zero mcq_plus_essay skipper weighted wide_30x400"""
SHARED_FILES = {
    **{f"exports/{name}": SharedFile() for name in EXPORTS.split()},
    **{f"data/{name}.csv": SharedFile() for name in SCORED_DATA.split()},
    **{f"cases/analysis/{name}.csv": SharedFile() for name in ANALYSIS_CASES.split()},
    "data/sat12_raw.csv": SharedFile(key="data/sat12_raw.key.csv"),
    "data/medical_raw.csv": SharedFile(key="data/medical_raw.key.csv"),
    "data/science.csv": SharedFile(reading={"codes": "ratings"}),
    "cases/import/attempts_iso.csv": SharedFile(reading={"attempts": "last"}),
    "cases/import/answers_no_key.csv": SharedFile(key="cases/import/answers_no_key.key.xlsx"),
    "cases/import/class_a.csv": SharedFile(),
    "cases/import/versions_with_keys.csv": SharedFile(reading={"versions": "same"}),
}
GENERATED_FILES = [f"generated/{layout}" for layout in WRITERS]


def load_input(name, shared_directory):
    """Return the content, key file and reading fields of the golden input `name`."""
    if name.startswith("generated/"):
        return content(name.removeprefix("generated/"), random_exam(1)), None, {}
    options = SHARED_FILES[name]
    key = options.key and (shared_directory / options.key).read_bytes()
    return (shared_directory / name).read_bytes(), key, options.reading


def compute_digests(matrix):
    """Return a digest of each part of `matrix`, so that a failure names the part that changed."""
    parts = {
        "scores": matrix.scores.tolist(),
        "points": [item.marks or item.categories for item in matrix.items],
        "item_names": [item.name for item in matrix.items],
        "options": [[item.options, item.key, item.choices] for item in matrix.items],
        "answers": matrix.answers is not None and matrix.answers.tolist(),
        "ids": matrix.ids.tolist(),
        "names": matrix.names is not None and matrix.names.tolist(),
        "covariates": {name: values.tolist() for name, values in matrix.covariates.items()},
    }
    return {name: hashlib.sha256(json.dumps(part).encode()).hexdigest()[:6] for name, part in parts.items()}


def read_input(name, shared_directory):
    file_content, key, fields = load_input(name, shared_directory)
    return read_bytes(file_content, key=key, reading=Reading(**fields))


def write_digests(shared_directory):
    lines = []
    for name in [*GENERATED_FILES, *SHARED_FILES]:
        digests = compute_digests(read_input(name, shared_directory).require_matrix())
        lines.append(f"{json.dumps(name)}: {json.dumps(digests)}")
    DIGESTS_PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write_digests(Path(sys.argv[1]))
