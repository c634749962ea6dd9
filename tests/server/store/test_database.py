import stat
from contextlib import closing

import numpy as np
import pytest

from ogive.errors import InputError
from ogive.server.store.accounts import FIRST_USER_ID
from ogive.server.store.blobs import CHUNK_BYTES, add_with_blobs, read_blob_range
from ogive.server.store.database import Database
from ogive.server.store.migrate import migrate
from ogive.server.store.resources import Resource
from ogive.settings import Settings


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("exists", [False, True])
def test_data_directory_is_accessible_only_to_owner(tmp_path, exists):
    directory = tmp_path / "data"
    if exists:
        directory.mkdir(0o755)
    with closing(Database.open(Settings(data_dir=directory))) as database:
        migrate(database)
        assert get_mode(directory) == 0o700
        assert [get_mode(file) for file in directory.iterdir()] == [0o600] * 3


def test_directory_with_unrelated_files_keeps_its_permissions(tmp_path):
    (tmp_path / "notes.txt").touch()
    tmp_path.chmod(0o755)
    Database.open(Settings(data_dir=tmp_path)).close()
    assert (get_mode(tmp_path), get_mode(tmp_path / "ogive.sqlite")) == (0o755, 0o600)


def test_authentication_error_omits_password(postgres):
    url = postgres.url("postgres").replace(postgres.password, "mistyped")
    with pytest.raises(InputError, match="authentication failed") as raised:
        migrate(Database.open(Settings(database_url=url)))
    assert "mistyped" not in str(raised.value)


def test_blob_range_spans_chunks(empty_database):
    content = np.random.default_rng(0).bytes(2 * CHUNK_BYTES + 10)
    migrate(empty_database)
    with empty_database.write() as session:
        add_with_blobs(session, resource := Resource(owner_id=FIRST_USER_ID), {"blob": content})
        for start, stop in ((0, 5), (5, CHUNK_BYTES), (CHUNK_BYTES - 1, 2 * CHUNK_BYTES + 1)):
            assert read_blob_range(session, resource.id, "blob", start, stop) == content[start:stop]
