"""User-owned resources. They form a tree, and deleting one deletes its descendants."""

from datetime import datetime
from typing import Annotated, Any, ClassVar

from sqlalchemy import Index, Select, UniqueConstraint, delete, func, select
from sqlalchemy.orm import Mapped, Session, declared_attr, mapped_column

from ogive.server.store.base import Base, CreationTime, PrimaryId, create_cascading_key
from ogive.server.store.errors import NotFound


class Resource(Base):
    """The base table. A subclass sets `__tablename__` and `display_name`, and declares a `ResourceId`."""

    __tablename__ = "resources"
    display_name: ClassVar[str] = "resource"
    """The noun for this type in error messages."""

    id: Mapped[PrimaryId] = mapped_column("id")
    type: Mapped[str] = mapped_column("type")
    owner_id: Mapped[str] = mapped_column("owner_id", create_cascading_key("users.id"))
    parent_id: Mapped[str | None] = mapped_column(
        "parent_id", create_cascading_key("resources.id", deferrable=True, initially="DEFERRED"), index=True
    )
    created_at: Mapped[CreationTime] = mapped_column("created_at")
    expires_at: Mapped[datetime | None] = mapped_column("expires_at", index=True)
    """When the sweeper deletes it. Only temporary resources expire."""
    idempotency_key: Mapped[str | None] = mapped_column("idempotency_key")
    request_digest: Mapped[str | None] = mapped_column("request_digest")

    @declared_attr.directive
    def __mapper_args__(cls) -> dict[str, Any]:
        if cls.__tablename__ == "resources":
            return {"polymorphic_on": "type", "polymorphic_identity": "scratch"}
        return {"polymorphic_identity": cls.__tablename__}

    __table_args__ = (
        UniqueConstraint("owner_id", "idempotency_key"),
        Index(None, "owner_id", "type", "created_at"),
    )


ResourceId = Annotated[str, mapped_column(create_cascading_key("resources.id"), primary_key=True)]


def get_owned_resource[R: Resource](session: Session, table: type[R], resource_id: str, owner_id: str) -> R:
    """Return the resource if it belongs to `owner_id`. Otherwise raise `NotFound`."""
    resource = session.scalar(select(table).where(table.id == resource_id, table.owner_id == owner_id))
    if resource is None:
        raise NotFound(f"There is no such {table.display_name}.")
    return resource


def select_owned_resources[R: Resource](table: type[R], owner_id: str) -> Select[R]:
    """Build a query for a user's resources of one type, newest first."""
    return select(table).where(table.owner_id == owner_id).order_by(table.created_at.desc(), table.id)


def fetch_page[R](session: Session, query: Select[R], offset: int, limit: int) -> tuple[list[R], int]:
    """Return one page of the query's rows, and the total row count."""
    total = session.execute(select(func.count()).select_from(query.order_by(None).subquery())).scalar_one()
    return list(session.scalars(query.offset(offset).limit(limit))), total


def select_subtree_ids(resource_id: str) -> Select[str]:
    """Build a query for the IDs of a resource and all its descendants."""
    tree = select(Resource.id).where(Resource.id == resource_id).cte(recursive=True, nesting=True)
    return select(tree.union_all(select(Resource.id).where(Resource.parent_id == tree.c.id)).c.id)


def delete_resource(session: Session, resource_id: str) -> None:
    session.execute(delete(Resource).where(Resource.id == resource_id))
