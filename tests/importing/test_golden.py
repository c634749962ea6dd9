"""Files that are read right keep their matrices, also through readings that release 3376f6b stored."""

import gzip
import json

import pytest

from ogive.importing.reader import read_bytes
from ogive.schemas.reading import Reading
from tests.importing.golden import DIGESTS_PATH, GOLDEN_DIRECTORY, compute_digests, load_input, read_input

DIGESTS = json.loads(DIGESTS_PATH.read_text(encoding="utf-8"))
# By input: the reading that release 3376f6b completed, and the digests of the matrix that it gave.
RELEASED = json.loads(gzip.decompress((GOLDEN_DIRECTORY / "readings_3376f6b.json.gz").read_bytes()))


@pytest.fixture
def shared_directory(request, name):
    return None if name.startswith("generated/") else request.getfixturevalue("shared")


@pytest.mark.parametrize("name", DIGESTS)
def test_file_gives_golden_matrix(name, shared_directory):
    assert compute_digests(read_input(name, shared_directory).require_matrix()) == DIGESTS[name]


@pytest.mark.parametrize("name", RELEASED)
def test_released_reading_gives_released_matrix(name, shared_directory):
    content, _, _ = load_input(name, shared_directory)
    reading = Reading.model_validate(RELEASED[name]["reading"])
    matrix = read_bytes(content, reading=reading).require_matrix()
    assert compute_digests(matrix) == RELEASED[name]["digests"]
