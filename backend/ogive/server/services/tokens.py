"""Creates, lists and revokes API tokens."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import Field
from sqlalchemy import delete, select

from ogive.schemas.base import Document
from ogive.server.services.fields import Name
from ogive.server.services.paging import Page, Paging, read_page
from ogive.server.services.service import Service
from ogive.server.store.accounts import Credential, issue_credential
from ogive.server.store.errors import NotFound


class TokenRequest(Document):
    name: Name
    days: Annotated[int, Field(ge=1, le=3650)] | None = None
    """How long it works. Null: until it is revoked."""


class Token(Document):
    id: str
    name: str
    created_at: datetime
    expires_at: datetime | None
    used_at: datetime | None
    """Its last use, to within an hour."""


class NewToken(Token):
    secret: str
    """Shown only now. Send it as `Authorization: Bearer …`."""


def create_token(service: Service, user_id: str, request: TokenRequest) -> NewToken:
    lifetime = timedelta(days=request.days) if request.days else None
    with service.database.write() as session:
        credential, secret = issue_credential(session, user_id, "token", lifetime, request.name)
    return NewToken(**dict(_build_token(credential)), secret=secret)


def list_tokens(service: Service, user_id: str, paging: Paging) -> Page[Token]:
    query = select(Credential).filter_by(user_id=user_id, kind="token").order_by(Credential.created_at.desc())
    return read_page(service.database, query, paging, lambda _, rows: [_build_token(row) for row in rows])


def revoke_token(service: Service, user_id: str, token_id: str) -> None:
    with service.database.write() as session:
        statement = delete(Credential).filter_by(id=token_id, user_id=user_id, kind="token")
        if not session.connection().execute(statement).rowcount:
            raise NotFound("There is no such token.")


def _build_token(credential: Credential) -> Token:
    return Token.model_validate(credential, from_attributes=True)
