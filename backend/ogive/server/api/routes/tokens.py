"""The signed-in user's API tokens."""

from fastapi import APIRouter

from ogive.server.api.dependencies import PagingDep, ServiceDep
from ogive.server.api.identity import SessionUser
from ogive.server.services import tokens
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page
from ogive.server.services.tokens import NewToken, Token, TokenRequest

router = APIRouter(prefix="/tokens", tags=["Accounts"])


@router.post("", name="create_token", status_code=201)
def create_token(service: ServiceDep, user: SessionUser, body: TokenRequest) -> NewToken:
    return tokens.create_token(service, user.id, body)


@router.get("", name="list_tokens")
def list_tokens(service: ServiceDep, user: SessionUser, paging: PagingDep) -> Page[Token]:
    return tokens.list_tokens(service, user.id, paging)


@router.delete("/{token_id}", name="revoke_token", status_code=204)
def revoke_token(service: ServiceDep, user: SessionUser, token_id: Id) -> None:
    tokens.revoke_token(service, user.id, token_id)
