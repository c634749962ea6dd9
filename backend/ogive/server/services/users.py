"""Account management for administrators."""

from datetime import datetime
from typing import Literal

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from ogive.schemas.base import Document
from ogive.server.services.fields import Name
from ogive.server.services.paging import Page, Paging, read_page
from ogive.server.services.service import Service
from ogive.server.store.accounts import User, revoke_credentials
from ogive.server.store.database import AdvisoryLock
from ogive.server.store.errors import NotFound
from ogive.server.store.users import (
    add_user,
    create_password_link,
    require_other_administrator,
    reset_password,
)


class Account(Document):
    id: str
    username: str
    is_admin: bool
    status: Literal["active", "invited", "disabled"]
    """`invited` until the user has chosen a password, also after a reset."""
    created_at: datetime


class InvitationRequest(Document):
    username: Name
    is_admin: bool = False


class Invitation(Document):
    account: Account
    path: str
    """The address on this server where the user chooses a password. It works once, within seven days."""


class AccountChange(Document):
    is_admin: bool | None = None
    disabled: bool | None = None
    """A disabled user cannot sign in and keeps their data."""


def list_users(service: Service, paging: Paging) -> Page[Account]:
    query = select(User).order_by(User.username)
    return read_page(service.database, query, paging, lambda _, rows: [_build_account(row) for row in rows])


def invite_user(service: Service, request: InvitationRequest) -> Invitation:
    with service.database.write(AdvisoryLock.ACCOUNTS) as session:
        user = add_user(session, request.username, request.is_admin)
        return Invitation(account=_build_account(user), path=create_password_link(session, user.id))


def reset_user_password(service: Service, user_id: str) -> Invitation:
    with service.database.write(AdvisoryLock.ACCOUNTS) as session:
        user = _require_user(session, user_id)
        require_other_administrator(session, user.id)
        path = reset_password(session, user)
    return Invitation(account=_build_account(user), path=path)


def update_user(service: Service, user_id: str, change: AccountChange) -> Account:
    with service.database.write(AdvisoryLock.ACCOUNTS) as session:
        user = _require_user(session, user_id)
        if change.disabled or change.is_admin is False:
            require_other_administrator(session, user.id)
        if change.disabled:
            revoke_credentials(session, user.id, "session")
        for field, value in change.model_dump(exclude_none=True).items():
            setattr(user, field, value)
    return _build_account(user)


def delete_user(service: Service, user_id: str) -> None:
    with service.database.write(AdvisoryLock.ACCOUNTS) as session:
        require_other_administrator(session, _require_user(session, user_id).id)
        session.execute(delete(User).filter_by(id=user_id))
    service.purge_deleted_data()


def _require_user(session: Session, user_id: str) -> User:
    if (user := session.get(User, user_id)) is None:
        raise NotFound("There is no such user.")
    return user


def _build_account(user: User) -> Account:
    return Account.model_validate(user, from_attributes=True)
