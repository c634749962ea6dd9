"""Users, credentials and sign-in attempts."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Text, delete, exists, or_, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from ogive.server.store.base import Base, CreationTime, PrimaryId, create_cascading_key, get_utc_now

FIRST_USER_ID = "first"
"""The owner of all resources while there are no accounts. It becomes the first administrator."""
SECRET_BYTES = 32

CredentialKind = Literal["session", "token", "link"]


class User(Base):
    __tablename__ = "users"

    id: Mapped[PrimaryId] = mapped_column("id")
    username: Mapped[str | None] = mapped_column("username", unique=True)
    """Null for the first user until the first account is created."""
    password_hash: Mapped[str | None] = mapped_column("password_hash")
    is_admin: Mapped[bool] = mapped_column("is_admin", default=False)
    disabled: Mapped[bool] = mapped_column("disabled", default=False)
    created_at: Mapped[CreationTime] = mapped_column("created_at")
    served_at: Mapped[float] = mapped_column("served_at", default=0)
    """When a job of this user was last dispatched, for round-robin scheduling."""

    @property
    def status(self) -> Literal["active", "invited", "disabled"]:
        return "disabled" if self.disabled else "active" if self.password_hash else "invited"


class Credential(Base):
    """A browser session, an API token, or a one-time link to set a password. Only its hash is stored."""

    __tablename__ = "credentials"

    id: Mapped[PrimaryId] = mapped_column("id")
    user_id: Mapped[str] = mapped_column("user_id", create_cascading_key("users.id"), index=True)
    kind: Mapped[CredentialKind] = mapped_column("kind", Text)
    digest: Mapped[str] = mapped_column("digest", unique=True)
    name: Mapped[str] = mapped_column("name", default="")
    created_at: Mapped[CreationTime] = mapped_column("created_at")
    expires_at: Mapped[datetime | None] = mapped_column("expires_at")
    used_at: Mapped[datetime | None] = mapped_column("used_at")

    user: Mapped[User] = relationship(lazy="joined", innerjoin=True)


class SignInAttempt(Base):
    __tablename__ = "sign_in_attempts"

    id: Mapped[PrimaryId] = mapped_column("id")
    username_digest: Mapped[str] = mapped_column("username_digest", index=True)
    """Hashed, because users sometimes type their password into the user name field."""
    address: Mapped[str] = mapped_column("address", index=True)
    created_at: Mapped[CreationTime] = mapped_column("created_at")


def hash_secret(secret: str) -> str:
    # The secrets are 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_credential(
    session: Session, user_id: str, kind: CredentialKind, lifetime: timedelta | None, name: str = ""
) -> tuple[Credential, str]:
    """Create a credential and delete the user's expired ones. Return it with its unrecoverable secret."""
    secret = "ogive_" + secrets.token_urlsafe(SECRET_BYTES)
    expires_at = get_utc_now() + lifetime if lifetime else None
    credential = Credential(
        user_id=user_id, kind=kind, digest=hash_secret(secret), name=name, expires_at=expires_at
    )
    session.execute(
        delete(Credential).where(Credential.user_id == user_id, Credential.expires_at < get_utc_now())
    )
    session.add(credential)
    session.flush()
    return credential, secret


def find_unexpired_credential(session: Session, kind: CredentialKind, secret: str) -> Credential | None:
    """Return the credential for `secret`, even if its user is disabled."""
    return session.scalar(
        select(Credential).where(
            Credential.digest == hash_secret(secret),
            Credential.kind == kind,
            or_(Credential.expires_at.is_(None), Credential.expires_at > get_utc_now()),
        )
    )


def find_credential(session: Session, kind: CredentialKind, secret: str) -> Credential | None:
    """Return the credential for `secret`, or None if it has expired or its user is disabled."""
    credential = find_unexpired_credential(session, kind, secret)
    return credential if credential and not credential.user.disabled else None


def revoke_credentials(session: Session, user_id: str, *kinds: CredentialKind) -> None:
    session.execute(delete(Credential).where(Credential.user_id == user_id, Credential.kind.in_(kinds)))


def has_accounts(session: Session) -> bool:
    return bool(session.scalar(select(exists().where(User.username.is_not(None)))))
