"""Schema migration to the current release."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc

import ogive
from ogive.errors import InputError
from ogive.server.store.database import AdvisoryLock, Database

_PACKAGE_DIRECTORY = Path(ogive.__file__).parent
# A wheel holds the migrations; a checkout has them at its root.
MIGRATIONS_DIRECTORY = (
    _PACKAGE_DIRECTORY / "migrations"
    if (_PACKAGE_DIRECTORY / "migrations").is_dir()
    else _PACKAGE_DIRECTORY.parents[1] / "migrations"
)


def build_alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS_DIRECTORY).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    """Upgrade `database` to the latest revision. Atomic, and safe to call from concurrent processes."""
    try:
        with database.write(AdvisoryLock.MIGRATION, allow_idle=True) as session:
            connection = session.connection()
            config = build_alembic_config(connection)
            known_revisions = {
                script.revision for script in ScriptDirectory.from_config(config).walk_revisions()
            }
            if not known_revisions.issuperset(MigrationContext.configure(connection).get_current_heads()):
                raise InputError("This database was written by a newer Ogive. Upgrade Ogive to open it.")
            command.upgrade(config, "head")
    except exc.DatabaseError as error:
        raise InputError(f"Cannot open the database {database.engine.url}: {error.orig}") from error
