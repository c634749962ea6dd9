"""The Item Response Warehouse's data standard."""

import re

from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, define_adapter, ignore_columns

REQUIRED_HEADERS = ("id", "item", "resp")
RESPONSE_DETAIL = re.compile(r"|rt|date|rater|item_family|(qmatrix|itemcov_|trial_).*")
PERSON_DETAIL = re.compile(r"wave|treat|cov_.*")


@define_adapter("irw", "an Item Response Warehouse table")
def propose_irw(export: Export) -> Proposal | None:
    """A row per response, with `id`, `item` and `resp`. Other columns have standard names or prefixes."""
    if not set(REQUIRED_HEADERS) <= set(export.headers):
        return None
    details = export.match_headers(RESPONSE_DETAIL)
    if len(REQUIRED_HEADERS) + len(details) + len(export.match_headers(PERSON_DETAIL)) < len(export.headers):
        return None
    person, item, response = map(export.headers.index, REQUIRED_HEADERS)
    parts = {"label": item, "response": response}
    return export.build_proposal([("Answer", parts)], ignore_columns(details) | {person: "id"})  # type: ignore[list-item]
