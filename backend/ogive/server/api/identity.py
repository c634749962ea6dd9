"""The credentials of a request, and the dependencies that require a kind of caller."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request, Security
from fastapi.security import APIKeyCookie, HTTPBearer
from starlette.requests import HTTPConnection

from ogive.server.services.authentication import Caller
from ogive.server.store.accounts import CredentialKind

SESSION_COOKIE = "ogive_session"


def extract_credential(request: HTTPConnection) -> tuple[CredentialKind, str] | None:
    """Return the kind and secret of the bearer token, or else of the session cookie."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return "token", token.strip()
    return ("session", request.cookies[SESSION_COOKIE]) if SESSION_COOKIE in request.cookies else None


def build_unauthenticated_error() -> HTTPException:
    return HTTPException(401, "Sign in, or send an API token.", {"WWW-Authenticate": "Bearer"})


async def _require_caller(request: Request) -> Caller:
    if request.state.caller is None:
        raise build_unauthenticated_error()
    return request.state.caller


CurrentUser = Annotated[Caller, Depends(_require_caller)]


async def _require_session(user: CurrentUser) -> Caller:
    if user.username is None:
        raise HTTPException(403, "This Ogive runs without accounts.")
    if user.session_id is None:
        raise HTTPException(403, "An API token cannot manage accounts. Sign in with your password.")
    return user


SessionUser = Annotated[Caller, Depends(_require_session)]


async def _require_administrator(user: SessionUser) -> Caller:
    if not user.is_admin:
        raise HTTPException(403, "Only an administrator can do this.")
    return user


Administrator = Annotated[Caller, Depends(_require_administrator)]

# These only declare the schemes in the OpenAPI document. `SecurityMiddleware` authenticates.
SECURITY_SCHEMES = [
    Security(HTTPBearer(scheme_name="token", auto_error=False)),
    Security(APIKeyCookie(name=SESSION_COOKIE, scheme_name="session", auto_error=False)),
]
