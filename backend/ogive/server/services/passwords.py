"""Argon2 password hashing, and the rate limits on sign-in attempts."""

import threading
import unicodedata
from datetime import timedelta
from typing import Annotated

from pwdlib import PasswordHash
from pydantic import StringConstraints
from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from ogive.server.services.errors import RateLimited
from ogive.server.store.accounts import SignInAttempt, User, hash_secret
from ogive.server.store.base import get_utc_now
from ogive.server.store.database import AdvisoryLock, Database
from ogive.server.store.users import find_user, normalize_username

MIN_PASSWORD_LENGTH = 10
MAX_CREDENTIAL_LENGTH = 256
NewPassword = Annotated[
    str, StringConstraints(min_length=MIN_PASSWORD_LENGTH, max_length=MAX_CREDENTIAL_LENGTH)
]
CredentialText = Annotated[str, StringConstraints(max_length=MAX_CREDENTIAL_LENGTH)]

ATTEMPT_WINDOW = timedelta(minutes=15)
# One address cannot lock a user out, and many addresses together still get few attempts.
MAX_ATTEMPTS_PER_USERNAME_AND_ADDRESS = 5
MAX_ATTEMPTS_PER_USERNAME = 25
MAX_ATTEMPTS_PER_ADDRESS = 100

_argon2 = PasswordHash.recommended()
_hash_slots = threading.Semaphore(2)  # Each hash takes 64 MB.


def hash_password(password: str) -> str:
    with _hash_slots:
        return _argon2.hash(_normalize_password(password))


def check_password(database: Database, username: str, password: str, address: str) -> User | None:
    """Return the user if `password` is correct, or else None. Raise `RateLimited` after too many failures.

    The attempt is recorded before it is verified, so that concurrent attempts cannot exceed the limits.
    """
    username_digest = hash_secret(normalize_username(username))
    same_username = SignInAttempt.username_digest == username_digest
    same_address = SignInAttempt.address == address
    with database.write(AdvisoryLock.ACCOUNTS, durable=False) as session:
        session.execute(
            delete(SignInAttempt).where(SignInAttempt.created_at < get_utc_now() - ATTEMPT_WINDOW)
        )
        if (
            _count_attempts(session, same_username & same_address) >= MAX_ATTEMPTS_PER_USERNAME_AND_ADDRESS
            or _count_attempts(session, same_username) >= MAX_ATTEMPTS_PER_USERNAME
            or _count_attempts(session, same_address) >= MAX_ATTEMPTS_PER_ADDRESS
        ):
            message = f"Too many failed attempts. Try again in {ATTEMPT_WINDOW.seconds // 60} minutes."
            raise RateLimited(message, ATTEMPT_WINDOW.seconds)
        session.add(SignInAttempt(username_digest=username_digest, address=address))
        user = find_user(session, username)

    if user is None or user.password_hash is None or user.disabled:
        hash_password(password)  # The response time must not reveal whether the user exists.
        return None
    with _hash_slots:
        if not _argon2.verify(_normalize_password(password), user.password_hash):
            return None
    with database.write(durable=False) as session:
        session.execute(delete(SignInAttempt).where(same_username, same_address))
    return user


def clear_sign_in_attempts(session: Session, username: str) -> None:
    session.execute(delete(SignInAttempt).filter_by(username_digest=hash_secret(username)))


def _count_attempts(session: Session, condition: ColumnElement[bool]) -> int:
    return session.execute(select(func.count()).where(condition)).scalar_one()


def _normalize_password(password: str) -> str:
    """Return the NFKC form, since keyboards differ in how they compose accented letters."""
    return unicodedata.normalize("NFKC", password)
