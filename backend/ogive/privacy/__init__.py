"""The documents behind a share link.

`allowlist` decides which fields are public. The other modules suppress the values in those fields that
describe too few persons. All of it runs on each request, so it also covers results of earlier releases.
"""

from ogive.privacy.allowlist import copy_public_fields, is_public_finding
from ogive.privacy.answers import pool_rare_answers
from ogive.privacy.groups import has_small_reference_group, restrict_groups, select_public_groups
from ogive.privacy.small_cells import suppress_curve_cells, suppress_small_cells
from ogive.privacy.sparse_items import find_sparse_items, suppress_estimates
from ogive.privacy.thresholds import MIN_GROUP_SIZE
from ogive.schemas.fit import Curves, ItemEstimates
from ogive.schemas.quality import Distributions
from ogive.schemas.result import FailedFit, Result

_FAILURE_REASON = "The reason is shown only to the owner of this analysis."


def get_sharing_refusal_reason(result: Result) -> str | None:
    """Return why `result` cannot be shared at all, or None. A whole class is a group too."""
    if result.exam.scored >= MIN_GROUP_SIZE:
        return None
    return (
        f"An analysis can be shared only if at least {MIN_GROUP_SIZE} students answered. "
        "With fewer, the figures would show how single students did."
    )


def build_shared_result(result: Result, distributions: Distributions) -> tuple[Result, Distributions]:
    """Return the public copies of a result that can be shared, and of its distributions."""
    shared = copy_public_fields(result)
    update = {
        "findings": [finding for finding in shared.findings if is_public_finding(finding)],
        # A reason is an exception's message, which can quote any cell of the file.
        "failed": [FailedFit(model=failure.model, reason=_FAILURE_REASON) for failure in shared.failed],
    }
    if has_small_reference_group(result):
        update["fits"] = [fit.model_copy(update={"items": []}) for fit in shared.fits]
    shared = restrict_groups(shared.model_copy(update=update), select_public_groups(result))
    return suppress_small_cells(*pool_rare_answers(shared, copy_public_fields(distributions)))


def build_shared_estimates(result: Result, items: list[ItemEstimates]) -> list[ItemEstimates]:
    """Return what `build_shared_result` makes of `items`, which are a part of one fit in `result`."""
    if has_small_reference_group(result):
        return []
    return suppress_estimates([copy_public_fields(item) for item in items], find_sparse_items(result))


def build_shared_curves(result: Result, curves: Curves) -> Curves:
    """Return the public copy of the `curves` of one of the fits in `result`."""
    all_names = {item.name for item in result.item_statistics}
    suppressed_names = all_names if has_small_reference_group(result) else find_sparse_items(result)
    return suppress_curve_cells(copy_public_fields(curves), suppressed_names)
