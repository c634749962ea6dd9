"""The outermost middleware: host and origin checks, authentication, security headers and the request log."""

import ipaddress
from time import perf_counter
from urllib.parse import urlsplit

from anyio import to_thread
from fastapi import HTTPException
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ogive.logs import log
from ogive.server.api.identity import build_unauthenticated_error, extract_credential
from ogive.server.api.problems import TOO_LARGE_MESSAGE, build_error_response, build_problem_response
from ogive.server.api.uploads import reject_truncated_forms
from ogive.server.services.authentication import LOCAL_USER, Caller, authenticate_credential
from ogive.server.services.service import Service

API_PREFIX = "/api/v1"
PUBLIC_PATH_SEGMENTS = ("health", "ready", "session", "welcome", "shared", "models", "priors")
"""The first path segments under `API_PREFIX` that need no authentication.

An unauthenticated request for any other is rejected before its body is read.
"""

FORWARDING_HEADERS = (
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)

SECURITY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "font-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, start_time, status = HTTPConnection(scope), perf_counter(), 0
        caller, is_response_replaced = None, False

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                _add_headers(MutableHeaders(scope=message), scope["path"], status)
            await send(message)

        async def send_from_app(message: Message) -> None:
            nonlocal is_response_replaced
            # The body size limit responds in plain text, so replace that response.
            if message["type"] == "http.response.start" and message["status"] == 413:
                is_response_replaced = True
                await build_problem_response(413, TOO_LARGE_MESSAGE)(scope, receive, send_with_headers)
            if not is_response_replaced:
                await send_with_headers(message)

        try:
            await _check_host_and_origin(request, self._service)
            request.state.caller = caller = await _authenticate_request(request, self._service)
            await self._app(scope, reject_truncated_forms(request, receive), send_from_app)
        except Exception as error:
            # The application re-raises an error after sending its response, in which case `status` is set.
            if not status:
                await build_error_response(error)(scope, receive, send_with_headers)
        # Log the route's template, since the actual path or query can contain a secret or a student's name.
        if (route := getattr(scope.get("route"), "path", None)) not in ("/health", "/ready") or status >= 400:
            log(
                "request",
                method=scope["method"],
                route=route,
                status=status,
                milliseconds=round(1000 * (perf_counter() - start_time), 1),
                user=caller and caller.id,
            )


async def _check_host_and_origin(request: HTTPConnection, service: Service) -> None:
    host = request.headers.get("host", "").lower()
    try:
        hostname = urlsplit(f"//{host}").hostname or ""
        origin = urlsplit(request.headers.get("origin", f"//{host}")).netloc.lower()
    except ValueError:
        raise HTTPException(400, "The Host or Origin header is malformed.") from None

    public_url = urlsplit(str(service.settings.public_url or ""))
    # The command line may have created the first account since the last request.
    if (
        not service.accounts_enabled
        and (not is_loopback(hostname) or await _is_proxied(request))
        and not await to_thread.run_sync(service.refresh_accounts_enabled)
    ):
        raise HTTPException(
            403,
            "This Ogive has no accounts, so it serves only its own computer, and not through a proxy. "
            "Set OGIVE_PUBLIC_URL to share it.",
        )
    if public_url.hostname and hostname != public_url.hostname and not is_loopback(hostname):
        raise HTTPException(403, f"This Ogive answers only at {public_url.geturl()} (OGIVE_PUBLIC_URL).")
    if origin not in (host, public_url.netloc or host):
        raise HTTPException(403, "Requests from other sites are refused.")


async def _is_proxied(request: HTTPConnection) -> bool:
    # HTTP/1.0 is nginx's default before 1.29.7. It also reveals a proxy at the far end of a tunnel.
    if request.scope["http_version"] == "1.0" or any(name in request.headers for name in FORWARDING_HEADERS):
        return True
    return await to_thread.run_sync(request.state.peer.is_proxy)


async def _authenticate_request(request: HTTPConnection, service: Service) -> Caller | None:
    path = request.scope["path"]
    if not path.startswith(f"{API_PREFIX}/"):
        return None
    first_segment = path.removeprefix(f"{API_PREFIX}/").partition("/")[0]
    if not service.accounts_enabled and (
        first_segment == "health" or not await to_thread.run_sync(service.refresh_accounts_enabled)
    ):
        return LOCAL_USER
    credential = extract_credential(request)
    caller = (
        await to_thread.run_sync(authenticate_credential, service.database, *credential)
        if credential
        else None
    )
    if caller is None and first_segment not in PUBLIC_PATH_SEGMENTS:
        raise build_unauthenticated_error()
    return caller


def _add_headers(headers: MutableHeaders, path: str, status: int) -> None:
    headers.update(SECURITY_HEADERS)
    if path.startswith("/api/"):
        headers["Cache-Control"] = "no-store"
    else:
        headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        has_content_hash = path.startswith("/assets/") and status == 200
        headers["Cache-Control"] = "max-age=31536000, immutable" if has_content_hash else "no-cache"
