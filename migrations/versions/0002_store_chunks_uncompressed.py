"""Store chunks uncompressed"""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Chunks are mostly incompressible draws, and compressing them dominated PostgreSQL's CPU time.
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER TABLE chunks ALTER COLUMN data SET STORAGE EXTERNAL")
