"""Account management, shared by the API and the command line."""

import unicodedata
from datetime import timedelta

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from ogive.errors import InputError
from ogive.server.store.accounts import (
    FIRST_USER_ID,
    User,
    has_accounts,
    issue_credential,
    revoke_credentials,
)
from ogive.server.store.errors import Conflict

LINK_LIFETIME = timedelta(days=7)
MAX_USERNAME_LENGTH = 100


def normalize_username(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip().casefold()


def find_user(session: Session, username: str) -> User | None:
    return session.scalar(select(User).filter_by(username=normalize_username(username)))


def add_user(session: Session, username: str, is_admin: bool) -> User:
    """Create an account. The first one is an administrator, and owns all resources created before it."""
    username = normalize_username(username)
    if not 0 < len(username) <= MAX_USERNAME_LENGTH or not username.isprintable():
        raise InputError(f"A user name has 1 to {MAX_USERNAME_LENGTH} visible characters.")
    if find_user(session, username):
        raise Conflict(f"There is already a user named {username}.")
    if has_accounts(session):
        user = User(username=username, is_admin=is_admin)
        session.add(user)
    else:
        user = session.get_one(User, FIRST_USER_ID)
        user.username, user.is_admin = username, True
        revoke_credentials(session, user.id, "link")
    session.flush()
    return user


def create_password_link(session: Session, user_id: str) -> str:
    """Return the path of a one-time page that sets this user's password. Revoke earlier links."""
    revoke_credentials(session, user_id, "link")
    # Browsers never send a fragment, so the secret stays out of proxies' logs.
    return f"/welcome#{issue_credential(session, user_id, 'link', LINK_LIFETIME)[1]}"


def reset_password(session: Session, user: User) -> str:
    """Revoke the user's password, sessions and tokens, and return the path of a password link."""
    user.password_hash = None
    revoke_credentials(session, user.id, "session", "token")
    return create_password_link(session, user.id)


def require_other_administrator(session: Session, user_id: str) -> None:
    has_other_administrator = exists().where(
        User.id != user_id, User.is_admin, ~User.disabled, User.password_hash.is_not(None)
    )
    if not session.scalar(select(has_other_administrator)):
        raise Conflict("That would leave no administrator who can sign in.")
