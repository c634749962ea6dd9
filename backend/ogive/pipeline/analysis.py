"""A whole analysis in this process, as the command line and Python run it."""

import logging
from typing import Any

from ogive.data.groups import assign_groups
from ogive.data.matrix import ResponseMatrix
from ogive.data.records import AnalysisRecord, FitRecord
from ogive.data.validation import require_analysable
from ogive.errors import InputError
from ogive.pipeline.fitting import fit_model
from ogive.pipeline.result import build_analysis_result
from ogive.schemas.base import validate_document
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.priors import PRIOR_SETS, Priors
from ogive.schemas.progress import ProgressCallback, ignore_progress
from ogive.schemas.result import FailedFit
from ogive.system_limits import get_cpu_limit

logger = logging.getLogger(__name__)

_CHECK_WEIGHT = 0.5  # the proportion of one fit's progress range that the checks take


def parse_analysis_options(models: Any, priors: Any, sampling: Any, **fields: Any) -> AnalysisOptions:
    """Build options from user input. None selects a default, and `models` may be comma-separated."""
    if isinstance(models, str):
        models = [name.strip().lower() for name in models.split(",") if name.strip()]
    for name in models or []:
        if name not in MODELS:
            raise InputError(f"There is no model “{name}”. Choose from {', '.join(MODELS)}.")
    if isinstance(priors, dict):
        overrides = dict(priors)
        priors = dict(_get_prior_set(overrides.pop("base", "pooled"))) | overrides
    elif isinstance(priors, str):
        _get_prior_set(priors)
    return validate_document(
        AnalysisOptions, {"models": models, "priors": priors, "sampling": sampling, **fields}
    )


def _get_prior_set(name: Any) -> Priors:
    if name not in list(PRIOR_SETS):
        raise InputError(f"There are no priors “{name}”. Choose from {', '.join(PRIOR_SETS)}.")
    return PRIOR_SETS[name]


def run_analysis(
    matrix: ResponseMatrix,
    options: AnalysisOptions,
    progress: ProgressCallback = ignore_progress,
    threads: int | None = None,
) -> tuple[AnalysisRecord, dict[ModelName, FitRecord]]:
    """Fit, compare and check the models. A fit that raises is listed in `failed`, and the others continue."""
    require_analysable(matrix)
    if options.group:
        assign_groups(matrix, options)  # validates the group column before any fit starts
    if threads is not None and threads < 1:
        raise InputError("threads: There must be at least one.")
    threads = threads or get_cpu_limit()
    models = options.resolve_models(matrix.has_partial_credit)

    def scale_progress(model_index: int, prefix: str) -> ProgressCallback:
        return lambda stage, proportion: progress(
            prefix + stage, min((model_index + proportion) / (len(models) + _CHECK_WEIGHT), 1)
        )

    fit_records, failed = {}, []
    for model_index, model in enumerate(models):
        try:
            fit_records[model] = fit_model(
                matrix, model, options, scale_progress(model_index, f"{MODELS[model].label}: "), threads
            )
        except InputError as error:
            failed.append(FailedFit(model=model, reason=str(error)))
        except Exception as error:
            logger.debug("The %s fit failed", model, exc_info=True)
            failed.append(
                FailedFit(model=model, reason=f"The fit broke down ({type(error).__name__}: {error}).")
            )
    check_progress = scale_progress(len(models), "")
    analysis_record = build_analysis_result(
        matrix,
        list(fit_records.values()),
        failed,
        options,
        lambda stage, proportion: check_progress(stage, proportion * _CHECK_WEIGHT),
        threads,
    )
    progress("Done", 1)
    return analysis_record, fit_records
