"""The job and row of a link, whether a user requests it or a new analysis inherits it."""

from typing import Any

from sqlalchemy.orm import Session

from ogive.data.item_matching import has_same_items
from ogive.errors import InputError
from ogive.pipeline.link_models import choose_matching_model, choose_scale_model
from ogive.schemas.linking import LinkOptions
from ogive.schemas.reading import Reading
from ogive.server.services.outputs import Outputs, open_outputs
from ogive.server.services.service import Service
from ogive.server.store.analyses import RESULT_JOB, AnalysisRow
from ogive.server.store.datasets import DatasetRow
from ogive.server.store.errors import Conflict, NotFound
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job
from ogive.server.store.linkings import LINK_JOB, LinkingRow, list_linkings

EARLIER_DELETED_MESSAGE = "The earlier analysis was deleted."
_ITEMS_CHANGED_MESSAGE = (
    "The file is now read from another sheet or other columns, so the same names may be other questions."
)
_NAME_COLUMNS = ("earlier_dataset_id", "earlier_name", "scale_dataset_id", "scale_name")


def plan_link(
    analysis: AnalysisRow,
    title: str,
    fitted_models: list[str],
    has_partial_credit: bool,
    earlier: Outputs,
    options: LinkOptions,
) -> tuple[LinkingRow, Job]:
    """Build the unsaved row and the job that link `analysis` to `earlier`.

    `fitted_models` are the models whose draws `analysis` has when the job runs. The job fits any other.
    """
    earlier_link = earlier.find_linking_row()
    if earlier_link is None and earlier.job_statuses.get(LINK_JOB) in UNFINISHED_STATUSES:
        raise Conflict(f"The analysis of “{earlier.title}” has not finished yet.")
    earlier_linking = earlier.load_linking(earlier_link) if earlier_link else None
    model = choose_scale_model(earlier.load_outline(), earlier_linking, options.model)
    blobs = {
        "matrix": (analysis.parent_id, "matrix"),
        "result": (analysis.id, f"{RESULT_JOB}/result"),
        "earlier_result": earlier.get_address(RESULT_JOB, "result"),
        "earlier_draws": (
            earlier_link.get_address("draws") if earlier_link else earlier.get_address(model, "draws")
        ),
    }
    if not earlier.load_outline().exam.forms:  # as in results of release 0.1.0
        blobs["earlier_matrix"] = earlier.analysis.parent_id, "matrix"
    if (
        new_model := choose_matching_model(earlier.load_outline(), model, has_partial_credit)
    ) in fitted_models:
        blobs["draws"] = analysis.id, f"{new_model}/draws"
    row = LinkingRow(
        owner_id=analysis.owner_id,
        parent_id=analysis.id,
        earlier_id=earlier.analysis.id,
        earlier_dataset_id=earlier.analysis.dataset_id,
        earlier_name=earlier.title,
    )
    if earlier_link:
        blobs["earlier_linking"] = earlier_link.get_address("linking")
        row.scale_dataset_id, row.scale_name = (
            (earlier_link.earlier_dataset_id, earlier_link.earlier_name)
            if earlier_link.scale_name is None
            else (earlier_link.scale_dataset_id, earlier_link.scale_name)
        )
    parameters = {
        "title": title,
        "earlier_title": earlier.title,
        "earlier_model": model,
        "shared": options.shared,
        "same_numbers": options.same_numbers,
    }
    return row, Job(kind="link", parameters=parameters, blobs=blobs)


def refresh_names(session: Session, row: LinkingRow) -> None:
    """Copy the datasets' current names into `row`, in case one was renamed since `plan_link`."""
    if row.earlier_dataset_id and (dataset := session.get(DatasetRow, row.earlier_dataset_id)):
        row.earlier_name = dataset.name
    if row.scale_dataset_id and (dataset := session.get(DatasetRow, row.scale_dataset_id)):
        row.scale_name = dataset.name


def plan_carried_link(
    service: Service,
    source_id: str,
    analysis: AnalysisRow,
    title: str,
    reading: Reading,
    models: list[str],
    has_partial_credit: bool,
) -> tuple[LinkingRow | None, list[Job]]:
    """Build the row and job that give the unsaved `analysis` the link of the analysis `source_id`.

    Return no row if the source has no link, and a row with a `carry_error` but no job if the link cannot
    be carried over. The pairing is inherited even then, so that a later analysis can use it.
    """
    with service.database.read() as session:
        source_link = next(iter(list_linkings(session, source_id)), None)
    if source_link is None:
        return None, []
    try:
        if not has_same_items(
            reading, service.load_document(Reading, source_link.pairing["reading_id"], "reading")
        ):
            raise InputError(_ITEMS_CHANGED_MESSAGE)
        earlier = open_outputs(service, source_link.earlier_id, analysis.owner_id)
        options = _get_carried_options(source_link.pairing, earlier)
        row, job = plan_link(analysis, title, models, has_partial_credit, earlier, options)
    except (InputError, Conflict, NotFound) as error:
        row = LinkingRow(
            owner_id=analysis.owner_id,
            parent_id=analysis.id,
            earlier_id=source_link.earlier_id,
            carry_error=EARLIER_DELETED_MESSAGE if isinstance(error, NotFound) else str(error),
            **{column: getattr(source_link, column) for column in _NAME_COLUMNS},
        )
        jobs = []
    else:
        job.name, job.phase, job.parameters = LINK_JOB, 2, job.parameters | {"carried": True}
        jobs = [job]
    row.carried, row.pairing = True, source_link.pairing
    return row, jobs


def _get_carried_options(pairing: dict[str, Any], earlier: Outputs) -> LinkOptions:
    """Keep the link's model unless the earlier analysis was since linked or unlinked, which changes it."""
    keeps_model = earlier.find_linking_row() is None and earlier.job_statuses.get(pairing["model"]) == "done"
    return LinkOptions(model=pairing["model"] if keeps_model else None, shared=pairing["shared"])
