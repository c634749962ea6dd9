"""Signing in and out, and choosing a password."""

from fastapi import APIRouter, Request, Response

from ogive.server.api.dependencies import ServiceDep
from ogive.server.api.identity import SECURITY_SCHEMES, SESSION_COOKIE, SessionUser
from ogive.server.services import sessions
from ogive.server.services.service import Service
from ogive.server.services.sessions import (
    SESSION_LIFETIME,
    Access,
    Link,
    PasswordChange,
    PasswordChoice,
    SignIn,
    Welcome,
)

router = APIRouter(tags=["Accounts"])


@router.get("/session", name="get_session")
def get_session(request: Request, service: ServiceDep) -> Access:
    """Whether this server has accounts, and who you are."""
    return sessions.read_access(service, request.state.caller)


@router.post("/session", name="sign_in")
def sign_in(request: Request, response: Response, service: ServiceDep, form: SignIn) -> Access:
    """Sets the session cookie. Programs use an API token instead."""
    access, secret = sessions.sign_in(service, form, _get_client_address(request))
    _set_session_cookie(request, response, service, secret)
    return access


@router.delete("/session", name="sign_out", status_code=204)
def sign_out(request: Request, response: Response, service: ServiceDep) -> None:
    sessions.sign_out(service, request.state.caller)
    response.delete_cookie(SESSION_COOKIE)


@router.put("/session/password", name="change_password", dependencies=SECURITY_SCHEMES)
def change_password(
    request: Request, response: Response, service: ServiceDep, caller: SessionUser, change: PasswordChange
) -> Access:
    """Also signs you out everywhere else."""
    access, secret = sessions.change_password(service, caller, change, _get_client_address(request))
    _set_session_cookie(request, response, service, secret)
    return access


@router.post("/welcome/check", name="check_link")
def check_one_time_link(service: ServiceDep, link: Link) -> Welcome:
    """What a one-time link is for. This does not use it up."""
    return sessions.check_one_time_link(service, link.secret)


@router.post("/welcome", name="use_link")
def redeem_one_time_link(
    request: Request, response: Response, service: ServiceDep, choice: PasswordChoice
) -> Access:
    """Sets a password through a one-time link, and signs in."""
    access, secret = sessions.redeem_one_time_link(service, choice)
    _set_session_cookie(request, response, service, secret)
    return access


def _set_session_cookie(request: Request, response: Response, service: Service, secret: str) -> None:
    public_url = service.settings.public_url
    # The Origin header reveals a proxy that terminates TLS and sends no forwarding header.
    origin_scheme = request.headers.get("origin", "").partition(":")[0]
    is_https = "https" in (request.url.scheme, public_url and public_url.scheme, origin_scheme)
    max_age = int(SESSION_LIFETIME.total_seconds())
    response.set_cookie(SESSION_COOKIE, secret, max_age, httponly=True, samesite="lax", secure=is_https)


def _get_client_address(request: Request) -> str:
    return request.client.host if request.client else ""
