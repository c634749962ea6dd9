"""The web application: the REST API, its documentation, and the built front end."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware

import ogive
from ogive.server.api.file_responses import MEDIA_TYPES
from ogive.server.api.identity import SECURITY_SCHEMES
from ogive.server.api.problems import PROBLEM_RESPONSES, register_error_handlers, set_problem_media_types
from ogive.server.api.routes import PRIVATE_ROUTERS, PUBLIC_ROUTERS
from ogive.server.api.security import API_PREFIX
from ogive.server.api.strictness import reject_unexpected_input
from ogive.server.services.service import Service

FRONT_END_DIRECTORY = Path(ogive.__file__).parent / "web" / "app"
MAX_JSON_BYTES = 4 << 20
MIN_COMPRESSED_BYTES = 64 << 10
COMPRESSION_LEVEL = 1
DESCRIPTION = (
    "Upload a dataset, start an analysis, and wait for the result. Errors are RFC 9457 problem details. "
    "Where the server has accounts, send an API token as `Authorization: Bearer …`."
)


def create_app(service: Service | None) -> FastAPI:
    """Create the application, which must be wrapped in `SecurityMiddleware` to serve requests.

    If `service` is None, it can only generate its OpenAPI document.
    """

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        assert service
        service.notifier.start()
        yield
        service.notifier.close()

    app = FastAPIOffline(
        title="Ogive",
        version=version("ogive"),
        description=DESCRIPTION,
        docs_url="/api/docs",
        redoc_url=None,
        openapi_url="/api/openapi.json",
        static_url="/api/docs/static",
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        generate_unique_id_function=lambda route: route.name,
        responses=PROBLEM_RESPONSES,
        max_body_size=MAX_JSON_BYTES,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    _restore_builtin_media_types()
    app.state.service = service
    register_error_handlers(app)
    file_media_types = (media_type for format, media_type in MEDIA_TYPES.items() if format != "json")
    app.add_middleware(
        GZipMiddleware,
        MIN_COMPRESSED_BYTES,
        COMPRESSION_LEVEL,
        exclude_content_types=(*DEFAULT_EXCLUDED_CONTENT_TYPES, *file_media_types),
    )
    strict_validation = [Depends(reject_unexpected_input)]
    for router in PRIVATE_ROUTERS:
        app.include_router(router, prefix=API_PREFIX, dependencies=SECURITY_SCHEMES + strict_validation)
    for router in PUBLIC_ROUTERS:
        app.include_router(router, prefix=API_PREFIX, dependencies=strict_validation)
    if FRONT_END_DIRECTORY.is_dir():
        app.frontend("/", directory=FRONT_END_DIRECTORY, fallback="index.html")

    generate_default_openapi = app.openapi

    def generate_openapi() -> dict[str, Any]:
        set_problem_media_types(document := generate_default_openapi())
        return document

    app.openapi = generate_openapi  # type: ignore[method-assign]
    return app


def _restore_builtin_media_types() -> None:
    """Override the system's MIME table with Python's built-in one, for the static files.

    The Windows registry often maps `.js` to `text/plain`, which browsers refuse to execute.
    """
    for extension, media_type in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(media_type, extension)
