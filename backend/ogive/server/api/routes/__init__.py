"""One router per resource. Routes parse the request, call `ogive.server.services`, and build the response.

Every route declares a `name`. It is the published operation ID, from which FastAPI derives the summary and
the name of a form's `Body_…` schema, so it must not change. The function's name is free to change.
A public router's first path segment must also be in `security.PUBLIC_PATH_SEGMENTS`.
"""

from ogive.server.api.routes import (
    analyses,
    catalogue,
    datasets,
    downloads,
    estimates,
    estimators,
    groups,
    health,
    linkings,
    readings,
    results,
    scorings,
    session,
    shares,
    studies,
    tokens,
    users,
)

PRIVATE_ROUTERS = [
    datasets.router,
    readings.router,
    analyses.router,
    results.router,
    downloads.router,
    scorings.router,
    groups.router,
    linkings.router,
    estimators.router,
    estimates.router,
    studies.router,
    shares.router,
    shares.dataset_router,
    tokens.router,
    users.router,
]
PUBLIC_ROUTERS = [catalogue.router, shares.public_router, session.router, health.router]
