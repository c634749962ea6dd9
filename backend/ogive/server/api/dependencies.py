"""The FastAPI dependencies that several routers share."""

from typing import Annotated, Any

from fastapi import Depends, Header, Path, Query, Request

from ogive.schemas.students import StudentOrder
from ogive.server.api.identity import CurrentUser
from ogive.server.services.fields import Id
from ogive.server.services.outputs import Outputs, open_outputs
from ogive.server.services.paging import Paging
from ogive.server.services.service import Service
from ogive.server.services.students import StudentQuery
from ogive.server.services.waiting import JobWaiter
from ogive.server.store.datasets import DatasetRow
from ogive.server.store.resources import Resource

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 1000
MAX_WAIT_SECONDS = 600

IdempotencyKey = Annotated[
    str | None,
    Header(
        min_length=1, max_length=255, description="Repeating a request with the same key starts nothing new."
    ),
]


async def _get_service(request: Request) -> Service:
    return request.app.state.service


ServiceDep = Annotated[Service, Depends(_get_service)]


async def _parse_paging(
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE)] = DEFAULT_PAGE_SIZE,
) -> Paging:
    return Paging(offset, limit)


PagingDep = Annotated[Paging, Depends(_parse_paging)]


async def _parse_item_selection(
    offset: Annotated[int, Query(ge=0, lt=2**31, description="The index of the first of `items`.")] = 0,
    limit: Annotated[
        int | None, Query(ge=0, lt=2**31, description="The most `items` to give. By default, all.")
    ] = None,
) -> slice:
    return slice(offset, None if limit is None else offset + limit)


ItemSelection = Annotated[slice, Depends(_parse_item_selection)]
ItemEstimatesFlag = Annotated[
    bool, Query(description="False leaves every fit's `items` empty. `/fits/{model}` has them.")
]


async def _parse_student_query(
    paging: PagingDep,
    search: Annotated[str, Query(max_length=200, description="Part of an ID or a name.")] = "",
    order: StudentOrder = "row",
    descending: bool = False,
    unusual_only: bool = False,
) -> StudentQuery:
    return StudentQuery(paging, search, order, descending, unusual_only)


StudentQueryDep = Annotated[StudentQuery, Depends(_parse_student_query)]


def build_ownership_dependency(table: type[Resource], path_parameter: str) -> Any:
    """Return a dependency on the caller's row whose ID is `path_parameter`. Another user's row is a 404."""

    def get_owned_row(
        service: ServiceDep, user: CurrentUser, resource_id: Annotated[Id, Path(alias=path_parameter)]
    ) -> Resource:
        return service.require_owned_resource(table, resource_id, user.id)

    return Depends(get_owned_row)


OwnedDataset = Annotated[DatasetRow, build_ownership_dependency(DatasetRow, "dataset_id")]


def _open_owned_outputs(service: ServiceDep, user: CurrentUser, analysis_id: Id) -> Outputs:
    return open_outputs(service, analysis_id, user.id)


OwnedOutputs = Annotated[Outputs, Depends(_open_owned_outputs)]


async def _create_job_waiter(request: Request, service: ServiceDep) -> JobWaiter:
    return JobWaiter(service, request.is_disconnected)


JobWaiterDep = Annotated[JobWaiter, Depends(_create_job_waiter)]


async def wait_for_work(
    request: Request,
    waiter: JobWaiterDep,
    user: CurrentUser,
    wait: Annotated[
        float, Query(ge=0, le=MAX_WAIT_SECONDS, description="Seconds to wait for the work to end.")
    ] = 0,
    seen: Annotated[str | None, Query(description="Stop waiting once `revision` differs from this.")] = None,
) -> None:
    """Long-poll the resource whose ID is the route's last path parameter."""
    if wait:
        resource_id = [*request.path_params.values()][-1]
        await waiter.wait_for_resource(resource_id, user.id, wait, seen)
