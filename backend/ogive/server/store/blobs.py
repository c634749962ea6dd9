"""Immutable named byte strings under a resource, stored in chunks to bound the size of a statement."""

from collections.abc import Iterable, Mapping

from sqlalchemy import LargeBinary, insert, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ogive.server.store.base import Base, create_cascading_key
from ogive.server.store.database import require_disk_space
from ogive.server.store.errors import NotFound
from ogive.server.store.resources import Resource

CHUNK_BYTES = 1 << 20
CHUNKS_PER_BATCH = 16
BLOB_FORMAT_VERSION = 1
"""Increment it when the layout of any blob changes, and convert older blobs in a migration."""
_MISSING_BLOB_MESSAGE = "This result does not exist, or was just deleted."


class Chunk(Base):
    __tablename__ = "chunks"

    resource_id: Mapped[str] = mapped_column(
        "resource_id", create_cascading_key("resources.id"), primary_key=True
    )
    name: Mapped[str] = mapped_column("name", primary_key=True)
    position: Mapped[int] = mapped_column("position", primary_key=True)
    format: Mapped[int] = mapped_column("format", default=BLOB_FORMAT_VERSION)
    data: Mapped[bytes] = mapped_column("data", LargeBinary)


def write_blobs(session: Session, resource_id: str, blobs: Mapping[str, bytes]) -> None:
    require_disk_space(session, sum(map(len, blobs.values())))
    chunks = [
        {
            "resource_id": resource_id,
            "name": name,
            "position": position,
            "data": memoryview(data)[start : start + CHUNK_BYTES],
        }
        for name, data in blobs.items()
        for position, start in enumerate(range(0, max(len(data), 1), CHUNK_BYTES))
    ]
    for start in range(0, len(chunks), CHUNKS_PER_BATCH):
        session.connection().execute(insert(Chunk), chunks[start : start + CHUNKS_PER_BATCH])


def add_with_blobs(session: Session, resource: Resource, blobs: Mapping[str, bytes]) -> None:
    session.add(resource)
    session.flush()
    write_blobs(session, resource.id, blobs)


def read_blobs(session: Session, resource_id: str, *names: str) -> dict[str, bytes]:
    """Return the blobs in `names` that exist, by name."""
    query = (
        select(Chunk.name, Chunk.data)
        .where(Chunk.resource_id == resource_id, Chunk.name.in_(names))
        .order_by(Chunk.name, Chunk.position)
        .execution_options(binary=True)
    )
    chunks: dict[str, list[bytes]] = {}
    for name, data in session.connection().execute(query):
        chunks.setdefault(name, []).append(data)
    return {name: b"".join(parts) for name, parts in chunks.items()}


def read_blob(session: Session, resource_id: str, name: str) -> bytes:
    try:
        return read_blobs(session, resource_id, name)[name]
    except KeyError:
        raise NotFound(_MISSING_BLOB_MESSAGE) from None


def read_blob_range(session: Session, resource_id: str, name: str, start: int, stop: int) -> bytes:
    """Return the bytes from `start` up to `stop` of a blob, reading only the chunks that hold them."""
    first_position, last_position = start // CHUNK_BYTES, (stop - 1) // CHUNK_BYTES
    query = (
        select(Chunk.data)
        .filter_by(resource_id=resource_id, name=name)
        .where(Chunk.position.between(first_position, last_position))
        .order_by(Chunk.position)
        .execution_options(binary=True)
    )
    if not (chunks := session.connection().scalars(query).all()):
        raise NotFound(_MISSING_BLOB_MESSAGE)
    base_offset = first_position * CHUNK_BYTES
    return b"".join(chunks)[start - base_offset : stop - base_offset]


def read_small_blobs(session: Session, resource_ids: Iterable[str], name: str) -> dict[str, bytes]:
    """Return the single-chunk blob `name` of each resource that has it, by resource ID."""
    query = select(Chunk.resource_id, Chunk.data).where(
        Chunk.resource_id.in_(resource_ids), Chunk.name == name
    )
    return dict(session.connection().execute(query).all())
