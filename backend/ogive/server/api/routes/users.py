"""Account management. An administrator has no access to other users' data."""

from fastapi import APIRouter

from ogive.server.api.dependencies import PagingDep, ServiceDep
from ogive.server.api.identity import Administrator
from ogive.server.services import users
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page
from ogive.server.services.users import Account, AccountChange, Invitation, InvitationRequest

router = APIRouter(prefix="/users", tags=["Accounts"])


@router.get("", name="list_users")
def list_users(service: ServiceDep, _: Administrator, paging: PagingDep) -> Page[Account]:
    return users.list_users(service, paging)


@router.post("", name="invite_user", status_code=201)
def invite_user(service: ServiceDep, _: Administrator, body: InvitationRequest) -> Invitation:
    return users.invite_user(service, body)


@router.post("/{user_id}/reset", name="reset_password")
def reset_password(service: ServiceDep, _: Administrator, user_id: Id) -> Invitation:
    """Ends the user's password, sessions and tokens, and makes a new link.

    A disabled user stays disabled, and their link works only once they are enabled.
    """
    return users.reset_user_password(service, user_id)


@router.patch("/{user_id}", name="change_user")
def update_user(service: ServiceDep, _: Administrator, user_id: Id, change: AccountChange) -> Account:
    return users.update_user(service, user_id, change)


@router.delete("/{user_id}", name="delete_user", status_code=204)
def delete_user(service: ServiceDep, _: Administrator, user_id: Id) -> None:
    """Deletes the account and everything that it owns."""
    users.delete_user(service, user_id)
