"""The readings of a dataset."""

from typing import Annotated

from fastapi import APIRouter, Query, UploadFile

from ogive.schemas.reading import PreviewRow, Reading
from ogive.server.api.dependencies import OwnedDataset, PagingDep, ServiceDep
from ogive.server.api.uploads import READING_ROUTE_OPTIONS, UPLOAD_ROUTE_OPTIONS, FileIndex
from ogive.server.services import corrections, readings
from ogive.server.services.corrections import ReadingCorrection
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page
from ogive.server.services.readings import ReadingSummary, StoredReading

router = APIRouter(prefix="/datasets/{dataset_id}", tags=["Readings"])
BaseReadingId = Annotated[
    Id | None, Query(description="The reading that the change builds on. A 409 unless it is still current.")
]


@router.post("/readings", name="add_reading", status_code=201, **READING_ROUTE_OPTIONS)
def add_reading(
    service: ServiceDep, dataset: OwnedDataset, reading: Reading, base_reading_id: BaseReadingId = None
) -> StoredReading:
    """Reads the file anew. This becomes the current reading; earlier ones and their analyses stay."""
    return readings.add_reading(service, dataset, reading, base_reading_id)


@router.post("/key", name="add_key_file", status_code=201, **UPLOAD_ROUTE_OPTIONS)
def add_key_file(
    service: ServiceDep,
    dataset: OwnedDataset,
    key: UploadFile,
    file_index: Annotated[
        int | None, Query(ge=0, description="The only file that the key is for, from 0.")
    ] = None,
    base_reading_id: BaseReadingId = None,
) -> StoredReading:
    """Makes a new reading from the current one and a key file."""
    return readings.add_key_file(service, dataset, key.file.read(), file_index, base_reading_id)


@router.get("/rows", name="list_rows")
def list_rows(
    service: ServiceDep,
    dataset: OwnedDataset,
    paging: PagingDep,
    search: Annotated[
        str, Query(max_length=200, description="Words in the row, apart from its answers.")
    ] = "",
    file_index: FileIndex = 0,
) -> Page[PreviewRow]:
    """The file's rows, with their numbers and roles in the current reading."""
    return readings.list_rows(service, dataset, file_index, search, paging)


@router.get("/corrections", name="list_corrections")
def list_corrections(
    service: ServiceDep, dataset: OwnedDataset, paging: PagingDep
) -> Page[ReadingCorrection]:
    """The readings that have been analysed, newest first, each with what it changed."""
    return corrections.list_corrections(service, dataset, paging)


@router.get("/readings", name="list_readings")
def list_readings(service: ServiceDep, dataset: OwnedDataset, paging: PagingDep) -> Page[ReadingSummary]:
    """Newest first, without those of cancelled rescores. The first is the current one."""
    return readings.list_readings(service, dataset, paging)


@router.get("/readings/{reading_id}", name="get_reading")
def get_reading(service: ServiceDep, dataset: OwnedDataset, reading_id: Id) -> StoredReading:
    return readings.read_stored_reading(service, dataset, reading_id)
