import stat
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from ogive.cli import main
from ogive.server.store.database import Database
from ogive.server.store.tables import load_table_metadata
from ogive.settings import Settings
from tests.support.stack import simulate_exam_csv


def run_command(database, *arguments, input=None):
    url = database.engine.url.render_as_string(hide_password=False)
    return CliRunner().invoke(main, list(map(str, arguments)), input, {"OGIVE_DATABASE_URL": url})


def read_tables(database):
    with database.read() as session:
        return {
            name: session.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in load_table_metadata().tables.items()
            if name not in ("workers", "sign_in_attempts")
        }


@pytest.fixture(scope="module", params=["sqlite_server", "postgres_server"])
def live_database(request):
    """The database of a running server."""
    ogive = request.getfixturevalue(request.param)
    with closing(ogive.create_user()) as user:
        user.analyse(user.upload(simulate_exam_csv()), models=["rasch"])
    with closing(Database.open(Settings(**ogive.settings))) as database:
        yield database


def test_backup_of_either_database_restores_into_either(live_database, empty_database, tmp_path):
    backup_path = tmp_path / "ogive.backup"
    assert run_command(live_database, "backup", backup_path).exit_code == 0
    assert stat.S_IMODE(backup_path.stat().st_mode) == 0o600

    for length in (backup_path.stat().st_size // 2, -1):
        truncated = run_command(empty_database, "restore", "-", input=backup_path.read_bytes()[:length])
        assert (truncated.exit_code, "cut off" in truncated.stderr) == (2, True)
    assert read_tables(empty_database)["resources"] == []

    assert run_command(empty_database, "restore", backup_path).exit_code == 0
    restored = read_tables(empty_database)
    assert restored["chunks"]
    assert restored == read_tables(live_database)
    assert "already holds data" in run_command(empty_database, "restore", backup_path).stderr


def test_backup_of_missing_data_directory_fails(tmp_path):
    result = CliRunner().invoke(main, ["backup", str(tmp_path / "out"), f"--data-dir={tmp_path / 'typo'}"])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
