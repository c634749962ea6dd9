"""Read-only links to an analysis. `ogive.privacy` decides what a link shows."""

import secrets
from datetime import datetime

from pydantic_core import to_json
from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from ogive.privacy import (
    build_shared_curves,
    build_shared_estimates,
    build_shared_result,
    get_sharing_refusal_reason,
)
from ogive.privacy.class_labels import number_classes
from ogive.schemas.base import Document
from ogive.schemas.fit import Curves, ItemCurves
from ogive.schemas.models import ModelName
from ogive.schemas.quality import Distributions
from ogive.schemas.reading import Preview
from ogive.schemas.result import Result
from ogive.server.services.item_documents import (
    ALL_ITEMS,
    ItemBlocks,
    defer_fit_items,
    defer_items,
    dump_with_items,
)
from ogive.server.services.outdated import is_outdated
from ogive.server.services.outputs import Outputs, open_outputs
from ogive.server.services.paging import Page, Paging, read_page
from ogive.server.services.service import PARSED_BYTES_PER_JSON_BYTE, Service
from ogive.server.store.accounts import User
from ogive.server.store.analyses import RESULT_JOB, AnalysisRow, ShareRow
from ogive.server.store.database import AdvisoryLock
from ogive.server.store.datasets import DatasetRow
from ogive.server.store.errors import Conflict, NotFound
from ogive.server.store.resources import delete_resource, select_owned_resources

SHARE_SECRET_BYTES = 24
_NO_SUCH_LINK_MESSAGE = "This link does not exist, or its owner has withdrawn it."


class Share(Document):
    path: str | None
    """The address of the shared page on this server. Null while the analysis is not shared."""
    obstacle: str | None
    """Why the analysis cannot be shared. A link that exists nonetheless shows nothing."""


class DatasetShare(Document):
    """A shared analysis of a dataset."""

    analysis_id: str
    analysis_created_at: datetime
    path: str
    outdated: bool
    """Whether the key or the reading of the file was changed after the analysis."""


class SharedAnalysis(Document):
    title: str
    created_at: datetime
    result: Result
    distributions: Distributions
    outdated: bool
    """Whether the key or the reading of the file was changed after the analysis."""


def read_share(outputs: Outputs) -> Share:
    with outputs.service.database.read() as session:
        share = _find_share(session, outputs)
    has_result = outputs.job_statuses.get(RESULT_JOB) == "done"
    return Share(
        path=_get_path(share) if share else None,
        obstacle=get_sharing_refusal_reason(outputs.load_outline()) if has_result else None,
    )


def share_analysis(outputs: Outputs) -> Share:
    """Return the analysis's link, creating it if there is none."""
    if obstacle := get_sharing_refusal_reason(outputs.load_outline()):
        raise Conflict(obstacle)
    with outputs.service.database.write(AdvisoryLock.ACCOUNTS) as session:
        if (share := _find_share(session, outputs)) is None:
            secret = secrets.token_urlsafe(SHARE_SECRET_BYTES)
            share = ShareRow(owner_id=outputs.analysis.owner_id, parent_id=outputs.analysis.id, secret=secret)
            session.add(share)
    return Share(path=_get_path(share), obstacle=None)


def revoke_share(outputs: Outputs) -> None:
    with outputs.service.database.write(AdvisoryLock.ACCOUNTS) as session:
        if share := _find_share(session, outputs):
            delete_resource(session, share.id)


def list_shares(service: Service, dataset: DatasetRow, paging: Paging) -> Page[DatasetShare]:
    share_table = aliased(ShareRow, flat=True)
    query = (
        select_owned_resources(AnalysisRow, dataset.owner_id)
        .filter_by(dataset_id=dataset.id)
        .join(share_table, share_table.parent_id == AnalysisRow.id)
    )
    return read_page(service.database, query, paging, _build_dataset_shares)


def open_shared_outputs(service: Service, secret: str) -> Outputs:
    """Return the shared outputs. Raise `NotFound` if their owner is disabled or sharing is not allowed."""
    query = select(ShareRow).filter_by(secret=secret).join(User, User.id == ShareRow.owner_id)
    with service.database.read() as session:
        share = session.scalar(query.where(~User.disabled))
    if share is None:
        raise NotFound(_NO_SUCH_LINK_MESSAGE)
    outputs = open_outputs(service, str(share.parent_id), share.owner_id)
    if get_sharing_refusal_reason(outputs.load_outline()):
        raise NotFound(_NO_SUCH_LINK_MESSAGE)
    return outputs


def read_shared_analysis(outputs: Outputs, item_estimates: bool) -> bytes:
    """Return the JSON of a `SharedAnalysis`. Without `item_estimates`, every fit's `items` are empty."""
    result, distributions = _load_shared_outline(outputs)
    with outputs.service.database.read() as session:
        outdated = is_outdated(session, outputs.analysis)
    shared = SharedAnalysis(
        title=outputs.title,
        created_at=outputs.analysis.created_at,
        result=defer_fit_items(result),
        distributions=distributions,
        outdated=outdated,
    )
    selection = ALL_ITEMS if item_estimates else slice(0)
    return dump_with_items(
        shared, (_iterate_shared_estimates(outputs, index, selection) for index in range(len(result.fits)))
    )


def read_shared_fit(outputs: Outputs, model: ModelName, selection: slice) -> bytes:
    """Return the JSON of a fit of the shared result, with the selected items."""
    outputs.require_job_done(model)
    fits = _load_shared_outline(outputs)[0].fits
    index = [fit.model for fit in fits].index(model)
    return dump_with_items(defer_items(fits[index]), [_iterate_shared_estimates(outputs, index, selection)])


def read_shared_curves(outputs: Outputs, model: ModelName, selection: slice) -> bytes:
    """Return the JSON of a fit's public curves, with the selected items."""
    result, document = outputs.load_outline(), outputs.open_curves(model)

    def build_public_copy(items: list[ItemCurves]) -> Curves:
        return build_shared_curves(result, document.outline.model_copy(update={"items": items}))

    blocks = (build_public_copy(block).items for block in document.iterate_blocks(selection))
    return dump_with_items(defer_items(build_public_copy([])), [blocks])


def _load_shared_outline(outputs: Outputs) -> tuple[Result, Distributions]:
    def build_outline() -> tuple[tuple[Result, Distributions], int]:
        result, distributions = build_shared_result(outputs.load_outline(), outputs.load_distributions())
        preview = outputs.service.load_document(Preview, str(outputs.analysis.parent_id), "preview")
        if preview.files:
            are_groups = result.options.group == preview.covariates[0]
            result = number_classes(result, [file.label for file in preview.files], are_groups)
        return (result, distributions), PARSED_BYTES_PER_JSON_BYTE * len(to_json([result, distributions]))

    return outputs.service.get_or_build((outputs.analysis.id, "shared"), build_outline)


def _iterate_shared_estimates(outputs: Outputs, fit_index: int, selection: slice) -> ItemBlocks:
    document = outputs.open_result()
    for block in document.iterate_blocks(selection, fit_index):
        yield build_shared_estimates(document.outline, block)


def _build_dataset_shares(session: Session, analyses: list[AnalysisRow]) -> list[DatasetShare]:
    shares = session.scalars(select(ShareRow).where(ShareRow.parent_id.in_(row.id for row in analyses)))
    paths = {share.parent_id: _get_path(share) for share in shares}
    return [
        DatasetShare(
            analysis_id=analysis.id,
            analysis_created_at=analysis.created_at,
            path=paths[analysis.id],
            outdated=is_outdated(session, analysis),
        )
        for analysis in analyses
        if analysis.id in paths
    ]


def _find_share(session: Session, outputs: Outputs) -> ShareRow | None:
    return session.scalar(select(ShareRow).filter_by(parent_id=outputs.analysis.id))


def _get_path(share: ShareRow) -> str:
    return f"/shared/{share.secret}"
