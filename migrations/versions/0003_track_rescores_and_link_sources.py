"""Track provisional readings, and the exams and pairing of each link"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_LINKS = sa.text("""
    SELECT linkings.id, linkings.earlier_id, link.parent_id AS analysis_id, analysis.parent_id AS reading_id,
        datasets.id AS dataset_id, datasets.name AS dataset_name
    FROM linkings
    JOIN resources AS link ON link.id = linkings.id
    JOIN resources AS analysis ON analysis.id = link.parent_id
    LEFT JOIN analyses AS earlier ON earlier.id = linkings.earlier_id
    LEFT JOIN datasets ON datasets.id = earlier.dataset_id
    ORDER BY link.created_at
""")
_CHUNKS = sa.text("SELECT data FROM chunks WHERE resource_id = :id AND name = 'linking' ORDER BY position")


def upgrade() -> None:
    op.add_column(
        "readings", sa.Column("provisional", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    columns: list[sa.Column[Any]] = [
        sa.Column("earlier_dataset_id", sa.Text()),
        sa.Column("earlier_name", sa.Text(), nullable=False, server_default=""),
        sa.Column("scale_dataset_id", sa.Text()),
        sa.Column("scale_name", sa.Text()),
        sa.Column("pairing", sa.JSON(), nullable=False, server_default="{}"),
        sa.Column("carried", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("obstacle", sa.Text()),
    ]
    for column in columns:
        op.add_column("linkings", column)
    _backfill_links(sa.table("linkings", sa.column("id"), *(sa.column(c.name, c.type) for c in columns)))


def _backfill_links(linkings: sa.TableClause) -> None:
    """Fill the new columns from each link's document. Oldest first, so a chain's start is known."""
    connection = op.get_bind()
    scale_by_analysis: dict[str, tuple[str | None, str]] = {}
    for link in connection.execute(_LINKS).all():
        document = json.loads(b"".join(connection.scalars(_CHUNKS, {"id": link.id})))
        earlier = link.dataset_id, link.dataset_name or document["earlier"]["title"]
        is_chained = document["earlier"]["title"] != document["scale"]
        scale = scale_by_analysis.get(link.earlier_id, (None, document["scale"])) if is_chained else None
        scale_by_analysis[link.analysis_id] = scale or earlier
        values = {
            "earlier_dataset_id": earlier[0],
            "earlier_name": earlier[1],
            "scale_dataset_id": scale and scale[0],
            "scale_name": scale and scale[1],
            "pairing": {
                "reading_id": link.reading_id,
                "model": document["earlier"]["model"],
                "shared": {item["name"]: item["earlier_name"] for item in document["shared"]},
            },
        }
        connection.execute(sa.update(linkings).where(linkings.c.id == link.id).values(values))
