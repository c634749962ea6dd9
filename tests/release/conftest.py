import gzip
import json
from pathlib import Path

import pytest

RELEASES = sorted(path.name for path in Path(__file__).with_name("fixtures").iterdir())


@pytest.fixture(
    scope="session",
    params=[(release, source) for release in RELEASES for source in ("committed", "external")],
    ids="-".join,
)
def release_directory(request):
    """Data stored by one release: the committed fixtures, or the larger set among the test data."""
    release, source = request.param
    if source == "committed":
        return Path(__file__).with_name("fixtures") / release
    return request.getfixturevalue("shared") / "released" / release


@pytest.fixture(scope="session")
def released_openapi(release_directory):
    return json.loads(gzip.decompress((release_directory / "openapi.json.gz").read_bytes()))
