"""Uploaded files and the built-in examples."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response

from ogive.schemas.reading import Match
from ogive.server.api.dependencies import OwnedDataset, PagingDep, ServiceDep
from ogive.server.api.file_responses import build_file_response, describe_file_response
from ogive.server.api.identity import CurrentUser
from ogive.server.api.uploads import (
    UPLOAD_ROUTE_OPTIONS,
    FileIndex,
    KeyFile,
    RequestedReading,
    UploadedFiles,
    convert_optional_upload,
)
from ogive.server.services import datasets
from ogive.server.services.datasets import Dataset, DatasetChange, DatasetOrder, DatasetSummary, Example
from ogive.server.services.fields import Id, Name
from ogive.server.services.paging import Page

router = APIRouter(tags=["Datasets"])


@router.post("/datasets", name="upload_dataset", status_code=201, **UPLOAD_ROUTE_OPTIONS)
def upload_dataset(
    service: ServiceDep,
    user: CurrentUser,
    uploads: UploadedFiles,
    reading: RequestedReading,
    key: KeyFile = None,
    name: Annotated[Name | None, Form()] = None,
    match: Annotated[Match | None, Form(description="Short for the reading's field of this name.")] = None,
    joined: Annotated[bool | None, Form(description="Short for the reading's field of this name.")] = None,
) -> Dataset:
    """Stores a file with a proposed reading of it. A file that cannot be analysed leaves nothing behind."""
    reading = reading.replace_fields(match=match or reading.match, joined=joined or reading.joined)
    return datasets.create_dataset(service, user.id, uploads, convert_optional_upload(key), reading, name)


@router.get("/examples", name="list_examples")
def list_examples() -> list[Example]:
    return datasets.list_examples()


@router.post("/examples/{name}", name="open_example", status_code=201)
def create_example_dataset(service: ServiceDep, user: CurrentUser, name: str) -> Dataset:
    """Makes a dataset of your own from an example."""
    return datasets.create_example_dataset(service, user.id, name)


@router.get("/datasets", name="list_datasets")
def list_datasets(
    service: ServiceDep,
    user: CurrentUser,
    paging: PagingDep,
    search: Annotated[str, Query(max_length=200, description="Words in the name or the file's name.")] = "",
    order: DatasetOrder = "newest",
) -> Page[DatasetSummary]:
    """Your datasets, by default newest first."""
    return datasets.list_datasets(service, user.id, paging, search, order)


@router.get("/datasets/{dataset_id}", name="get_dataset")
def get_dataset(service: ServiceDep, dataset: OwnedDataset) -> Dataset:
    """With its current reading, and a preview of the matrix that this gives."""
    return datasets.read_dataset(service, dataset)


@router.patch("/datasets/{dataset_id}", name="rename_dataset")
def rename_dataset(service: ServiceDep, user: CurrentUser, dataset_id: Id, change: DatasetChange) -> Dataset:
    return datasets.rename_dataset(service, user.id, dataset_id, change.name)


@router.delete("/datasets/{dataset_id}", name="delete_dataset", status_code=204)
def delete_dataset(service: ServiceDep, dataset: OwnedDataset) -> None:
    """Deletes the file and all that came from it, and stops any work on it."""
    datasets.delete_dataset(service, dataset)


@router.get("/datasets/{dataset_id}/file", name="download_dataset", **describe_file_response("bin"))
def download_dataset(service: ServiceDep, dataset: OwnedDataset, file_index: FileIndex = 0) -> Response:
    """The file as it was uploaded."""
    source = datasets.read_dataset_file(service, dataset, file_index)
    return build_file_response(source.data, source.name, "bin")


@router.post("/datasets/{dataset_id}/split", name="split_dataset", status_code=201)
def split_dataset(service: ServiceDep, dataset: OwnedDataset) -> list[Dataset]:
    """Replaces a dataset of several files, before its first analysis, with one dataset for each file."""
    return datasets.split_dataset(service, dataset)
