"""Resolves a session secret or an API token to its user."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import update
from sqlalchemy.exc import SQLAlchemyError

from ogive.logs import log
from ogive.server.store.accounts import FIRST_USER_ID, Credential, CredentialKind, find_credential
from ogive.server.store.base import get_utc_now
from ogive.server.store.database import Database

TOKEN_USE_UPDATE_INTERVAL = timedelta(hours=1)


@dataclass(frozen=True)
class Caller:
    id: str
    username: str | None = None
    is_admin: bool = False
    session_id: str | None = None
    """The ID of the session credential. None for an API token."""


LOCAL_USER = Caller(FIRST_USER_ID)
"""The caller of every request to a server without accounts."""


def authenticate_credential(database: Database, kind: CredentialKind, secret: str) -> Caller | None:
    """Return the user of `secret`, or None if it is unknown or expired or the user is disabled."""
    with database.read() as session:
        credential = find_credential(session, kind, secret)
    if credential is None:
        return None
    if kind == "token" and (
        credential.used_at is None or get_utc_now() - credential.used_at > TOKEN_USE_UPDATE_INTERVAL
    ):
        # A token must still authenticate reads and deletions while the disk is full.
        try:
            with database.write(durable=False) as session:
                session.execute(update(Credential).filter_by(id=credential.id).values(used_at=get_utc_now()))
        except SQLAlchemyError as error:
            log("token use not recorded", logging.WARNING, error)
    user = credential.user
    return Caller(user.id, user.username, user.is_admin, credential.id if kind == "session" else None)
