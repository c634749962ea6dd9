"""The task that links one finished analysis to the scale of another."""

from ogive.data.draws import Draws
from ogive.data.fits import get_fit
from ogive.data.matrix import ResponseMatrix
from ogive.pipeline.fitting import fit_model
from ogive.pipeline.link_items import pair_items
from ogive.pipeline.linking import CalibratedExam, link_exams, require_connected_design
from ogive.schemas.fit import Fit
from ogive.schemas.linking import Linking
from ogive.schemas.models import ModelName
from ogive.schemas.result import Result
from ogive.tasks.analysis import decode_responses
from ogive.tasks.run import TaskContext


def link_analyses(
    context: TaskContext,
    title: str,
    matrix_blob: bytes,
    result_blob: bytes,
    earlier_title: str,
    earlier_result_blob: bytes,
    earlier_model: ModelName,
    earlier_draws_blob: bytes,
    anchor_names: dict[str, str] | None,
    same_numbers: bool = False,
    is_carried: bool = False,
    draws_blob: bytes | None = None,
    earlier_linking_blob: bytes | None = None,
    earlier_matrix_blob: bytes | None = None,
) -> dict[str, bytes]:
    """Return the blobs of a link. `draws_blob` has the new analysis's draws of the matching model, if any.

    If `is_carried`, `anchor_names` comes from another analysis, and may name items that were since dropped.
    `earlier_matrix_blob` is given where the earlier result does not list its forms.
    """
    if earlier_matrix_blob:
        require_connected_design(ResponseMatrix.from_bytes(earlier_matrix_blob), "earlier")
    result = Result.model_validate_json(result_blob)
    earlier_result = Result.model_validate_json(earlier_result_blob)
    responses, options = decode_responses(matrix_blob, result.options.model_dump())

    def load_or_fit(model: ModelName) -> tuple[Fit, Draws]:
        if draws_blob:
            return get_fit(result, model), Draws.from_bytes(draws_blob)
        record = fit_model(responses, model, options, context.report_progress, context.thread_count)
        return record.fit, record.draws

    earlier_draws = Draws.from_bytes(earlier_draws_blob)
    earlier = (
        CalibratedExam.from_link(
            earlier_result, Linking.model_validate_json(earlier_linking_blob), earlier_draws
        )
        if earlier_linking_blob
        else CalibratedExam.from_fit(
            earlier_title, earlier_result, get_fit(earlier_result, earlier_model), earlier_draws
        )
    )
    item_names = [item.name for item in responses.items]
    if is_carried and anchor_names:
        anchor_names = {name: anchor_names[name] for name in item_names if name in anchor_names}
    pairing = pair_items(item_names, earlier.item_names, anchor_names, same_numbers)
    record = link_exams(title, responses, result, load_or_fit, earlier, pairing)
    return {
        "linking": record.linking.model_dump_json().encode(),
        "draws": record.draws.to_bytes(),
        "abilities": record.abilities.to_bytes(),
    }
