"""Stored documents that have an entry per item. Memory is bounded by parsing the entries in blocks."""

import secrets
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from ogive.data.json_arrays import index_arrays
from ogive.schemas.result import Result
from ogive.server.services.service import PARSED_BYTES_PER_JSON_BYTE, Service
from ogive.server.store.blobs import read_blob, read_blob_range

ITEMS_PER_BLOCK = 1_000
ALL_ITEMS = slice(None)

type ItemBlocks = Iterable[list[Any]]

# Random, so that no user's text equals it.
_PLACEHOLDER = secrets.token_hex()


@dataclass(frozen=True)
class ItemDocument[D: BaseModel]:
    """A JSON blob whose lists of items are read on demand. Call its methods outside any transaction."""

    service: Service
    address: tuple[str, str]
    outline: D
    """The document with empty lists of items."""
    offsets_by_list: list[array[int]]
    item_type: type[BaseModel]

    def count_items(self) -> int:
        return len(self.offsets_by_list[0]) - 1

    def iterate_blocks(self, selection: slice = ALL_ITEMS, list_index: int = 0) -> Iterator[list[Any]]:
        """Yield the selected items of one list, at most `ITEMS_PER_BLOCK` at a time."""
        offsets = self.offsets_by_list[list_index]
        first_index, stop_index, _ = selection.indices(len(offsets) - 1)
        for index in range(first_index, stop_index, ITEMS_PER_BLOCK):
            start, stop = offsets[index], offsets[min(index + ITEMS_PER_BLOCK, stop_index)] - 1
            with self.service.database.read() as session:
                content = read_blob_range(session, *self.address, start, stop)
            yield _get_list_adapter(self.item_type).validate_json(b"[%s]" % content)

    def iterate_lists(self) -> Iterator[ItemBlocks]:
        return (self.iterate_blocks(list_index=index) for index in range(len(self.offsets_by_list)))

    def read_items(self, indices: Sequence[int] | None = None, list_index: int = 0) -> list[Any]:
        """Return the items of one list at the ascending `indices`. By default, all."""
        if indices is None:
            return [item for block in self.iterate_blocks(list_index=list_index) for item in block]
        offsets = self.offsets_by_list[list_index]
        start = offsets[indices[0]]
        with self.service.database.read() as session:
            content = read_blob_range(session, *self.address, start, offsets[indices[-1] + 1] - 1)
        elements = (content[offsets[index] - start : offsets[index + 1] - 1 - start] for index in indices)
        return list(map(self.item_type.model_validate_json, elements))

    def read_document(self, indices: Sequence[int] | None = None) -> D:
        """Return a document that has one list, `items`, with the items at `indices`. By default, all."""
        return self.outline.model_copy(update={"items": self.read_items(indices)})

    def dump_json(self, selection: slice = ALL_ITEMS) -> bytes:
        """Return the JSON of a document that has one list, `items`, with the selected items."""
        return dump_with_items(defer_items(self.outline), [self.iterate_blocks(selection)])


def open_item_document[D: BaseModel](
    service: Service,
    address: tuple[str, str],
    document_type: type[D],
    item_type: type[BaseModel],
    path: Sequence[str] = ("items",),
) -> ItemDocument[D]:
    """Index the lists at `path` of a blob, without checking ownership. The index is cached."""

    def build_index() -> tuple[ItemDocument[D], int]:
        with service.database.read() as session:
            content = read_blob(session, *address)
        remainder, offsets_by_list = index_arrays(content, path)
        outline = document_type.model_validate_json(remainder)
        offset_bytes = sum(len(offsets) * offsets.itemsize for offsets in offsets_by_list)
        document = ItemDocument(service, address, outline, offsets_by_list, item_type)
        return document, PARSED_BYTES_PER_JSON_BYTE * len(remainder) + offset_bytes

    return service.get_or_build((*address, "index"), build_index)


def defer_items[D: BaseModel](document: D) -> D:
    """Return a copy of `document` whose `items` are a placeholder for `dump_with_items`."""
    return document.model_copy(update={"items": [_PLACEHOLDER]})


def defer_fit_items(result: Result) -> Result:
    return result.model_copy(update={"fits": [defer_items(fit) for fit in result.fits]})


def dump_with_items(document: BaseModel, lists: Iterable[ItemBlocks], indent: int | None = None) -> bytes:
    """Return the JSON of `document`, with the placeholders of `defer_items` replaced by `lists`, in order."""
    content = document.model_dump_json(indent=indent, warnings=False).encode()
    *prefixes, suffix = content.split(to_json(_PLACEHOLDER))
    output = BytesIO()
    for prefix, blocks in zip(prefixes, lists, strict=True):
        output.write(prefix)
        line_start, separator = prefix[len(prefix.rstrip()) :], b""
        for block in filter(None, blocks):
            elements = to_json(block, indent=indent)[1:-1].strip()
            output.write(separator + elements.replace(b"\n" + b" " * (indent or 0), line_start))
            separator = b"," + line_start
    output.write(suffix)
    return output.getvalue()


@cache
def _get_list_adapter(item_type: type[BaseModel]) -> TypeAdapter[list[Any]]:
    return TypeAdapter(list[item_type])  # type: ignore[valid-type]
