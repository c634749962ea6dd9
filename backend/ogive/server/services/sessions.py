"""Sign-in, sign-out, password changes and one-time links."""

from datetime import timedelta
from typing import Literal, NamedTuple

from sqlalchemy import delete
from sqlalchemy.orm import Session

from ogive.schemas.base import Document
from ogive.server.services.authentication import Caller
from ogive.server.services.errors import AuthenticationFailed, Forbidden
from ogive.server.services.fields import Name
from ogive.server.services.passwords import (
    CredentialText,
    NewPassword,
    check_password,
    clear_sign_in_attempts,
    hash_password,
)
from ogive.server.services.service import Service
from ogive.server.store.accounts import (
    Credential,
    User,
    find_unexpired_credential,
    has_accounts,
    issue_credential,
    revoke_credentials,
)
from ogive.server.store.database import AdvisoryLock
from ogive.server.store.errors import NotFound
from ogive.server.store.users import add_user

SESSION_LIFETIME = timedelta(days=14)


class Identity(Document):
    id: str
    username: str
    is_admin: bool


class Access(Document):
    accounts: bool
    """False on a personal computer, where nobody signs in."""
    user: Identity | None
    needs_administrator: bool = False
    """True until the first administrator has been made."""


class SignIn(Document):
    username: CredentialText
    password: CredentialText


class Link(Document):
    secret: CredentialText
    """What follows `#` in the link."""


class Welcome(Document):
    purpose: Literal["first-administrator", "password"]
    username: str | None


class PasswordChoice(Link):
    password: NewPassword
    username: Name | None = None
    """Only the first administrator chooses one."""


class PasswordChange(Document):
    current: CredentialText
    new: NewPassword


class NewSession(NamedTuple):
    access: Access
    secret: str
    """The value of the session cookie."""


def read_access(service: Service, caller: Caller | None) -> Access:
    if not service.accounts_enabled:
        return Access(accounts=False, user=None)
    if caller:
        return _build_access(caller)
    with service.database.read() as session:
        return Access(accounts=True, user=None, needs_administrator=not has_accounts(session))


def sign_in(service: Service, form: SignIn, client_address: str) -> NewSession:
    user = check_password(service.database, form.username, form.password, client_address)
    with service.database.write(AdvisoryLock.ACCOUNTS) as session:
        # The password may have been reset while it was being checked.
        current_user = user and session.get(User, user.id)
        if not user or not current_user or current_user.password_hash != user.password_hash:
            raise AuthenticationFailed("The user name or the password is wrong.")
        return _start_session(session, user)


def sign_out(service: Service, caller: Caller | None) -> None:
    if caller and caller.session_id:
        with service.database.write() as session:
            session.execute(delete(Credential).filter_by(id=caller.session_id))


def change_password(
    service: Service, caller: Caller, change: PasswordChange, client_address: str
) -> NewSession:
    """Set the password, revoke the user's sessions and one-time links, and start a new session."""
    if not check_password(service.database, str(caller.username), change.current, client_address):
        raise Forbidden("The current password is wrong.")
    password_hash = hash_password(change.new)
    with service.database.write(AdvisoryLock.ACCOUNTS) as session:
        if session.get(Credential, caller.session_id) is None:
            raise AuthenticationFailed("You were signed out meanwhile.")
        user = session.get_one(User, caller.id)
        user.password_hash = password_hash
        revoke_credentials(session, user.id, "session", "link")
        return _start_session(session, user)


def check_one_time_link(service: Service, secret: str) -> Welcome:
    """Return the purpose of a one-time link, without redeeming it."""
    with service.database.read() as session:
        username = _require_link_user(session, secret).username
    return Welcome(purpose="password" if username else "first-administrator", username=username)


def redeem_one_time_link(service: Service, choice: PasswordChoice) -> NewSession:
    """Set the password of the link's user, revoke the link, and start a session."""
    check_one_time_link(service, choice.secret)  # An invalid link must not cost an Argon2 hash.
    password_hash = hash_password(choice.password)
    with service.database.write(AdvisoryLock.ACCOUNTS) as session:
        user = _require_link_user(session, choice.secret)
        if user.username is None:
            user = add_user(session, choice.username or "", is_admin=True)
        user.password_hash = password_hash
        revoke_credentials(session, user.id, "link", "session")
        clear_sign_in_attempts(session, str(user.username))
        return _start_session(session, user)


def _require_link_user(session: Session, secret: str) -> User:
    credential = find_unexpired_credential(session, "link", secret)
    if credential is None:
        raise NotFound("This link has been used or has expired. Ask an administrator for a new one.")
    if credential.user.disabled:
        raise Forbidden(
            "This account is disabled. Ask an administrator to enable it, then open this link again."
        )
    return credential.user


def _start_session(session: Session, user: User) -> NewSession:
    _, secret = issue_credential(session, user.id, "session", SESSION_LIFETIME)
    return NewSession(_build_access(user), secret)


def _build_access(user: User | Caller) -> Access:
    return Access(accounts=True, user=Identity(id=user.id, username=user.username, is_admin=user.is_admin))
