"""Fitting one model to a response matrix.

The samplers are imported inside the functions, since scoring and reports run without them.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from ogive.data.groups import assign_groups
from ogive.data.matrix import ResponseMatrix
from ogive.data.records import FitRecord
from ogive.errors import InputError
from ogive.irt.inference.selection import ExamShape, uses_gibbs
from ogive.irt.kernels.log_density import is_compiled
from ogive.irt.models.model import Model, build_graph_key
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.models.population import is_population_learned
from ogive.irt.models.posterior import compile_model_graph
from ogive.irt.models.response_data import ResponseData
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.progress import ProgressCallback, ignore_progress
from ogive.statistics.scores import build_raw_score_table

if TYPE_CHECKING:
    from ogive.irt.inference.sampler import SamplingSettings


class Calibration(NamedTuple):
    """Draws of a model's parameters, without the criteria, abilities and curves that cost as much again."""

    parameters: ModelParameters
    converged: bool

    @classmethod
    def from_record(cls, record: FitRecord) -> Self:
        return cls(
            ModelParameters.from_draws(record.fit.model, record.draws), record.fit.convergence.converged
        )


def fit_model(
    matrix: ResponseMatrix,
    model: ModelName,
    options: AnalysisOptions,
    progress: ProgressCallback = ignore_progress,
    threads: int = 1,
) -> FitRecord:
    from ogive.findings.progress import describe_stages
    from ogive.irt.fit import fit_posterior
    from ogive.pipeline.fit_record import build_fit_record

    matrix = matrix.with_covariate(options.group) if options.group else matrix
    data, group_names = build_response_data(matrix, model, options)
    definition = Model.build(MODELS[model], options.prior_values, data)
    arrays = fit_posterior(
        definition, _build_settings(options, threads), describe_stages(progress), options.harmonic_lpml
    )
    return build_fit_record(definition, arrays, options, [item.name for item in matrix.items], group_names)


def calibrate_model(
    data: ResponseData, model: ModelName, options: AnalysisOptions, threads: int
) -> Calibration:
    from ogive.irt.fit import thin_for_storage
    from ogive.irt.inference.run import sample_to_convergence

    definition = Model.build(MODELS[model], options.prior_values, data)
    with sample_to_convergence(definition, _build_settings(options, threads), lambda *_: None) as run:
        return Calibration(thin_for_storage(run.sampler.trace).parameters, run.assess_convergence().converged)


def build_response_data(
    matrix: ResponseMatrix, model: ModelName, options: AnalysisOptions
) -> tuple[ResponseData, list[str]]:
    """Return the responses as `model` scores them, and the names of the groups."""
    group_names, groups = assign_groups(matrix, options) if options.group else ([], None)
    option_counts = [item.choices for item in matrix.items]
    if MODELS[model].partial_credit:
        data = ResponseData(
            matrix.scores,
            matrix.category_counts,
            option_counts,
            groups,
            custom_category_scores=build_raw_score_table(matrix.items),
        )
    else:
        data = ResponseData(
            matrix.dichotomize_scores(), np.full(len(option_counts), 2), option_counts, groups
        )
    if not data.max_responses_per_person:
        raise InputError("There is nothing to fit: no student answered any question.")
    return data, group_names


def list_marginal_models(matrix: ResponseMatrix, options: AnalysisOptions) -> list[ModelName]:
    """Return the analysis's models that sum ability out, which are those that `warm_up` serves."""
    is_learned = is_population_learned(options.prior_values, *matrix.scores.shape)
    if uses_gibbs(ExamShape.from_scores(matrix.scores), is_learned, options.sampler):
        return []
    return options.resolve_models(matrix.has_partial_credit)


def get_graph_key(model: ModelName, has_groups: bool) -> str:
    """Return the identifier of the machine code that `warm_up` compiles. Several models may share it."""
    return build_graph_key(MODELS[model], has_polytomous_items=True, has_groups=has_groups)


def is_model_compiled(model: ModelName) -> bool:
    return is_compiled(get_graph_key(model, has_groups=False))


def compile_graph(model: ModelName) -> None:
    """Compile or load the graph of `model` without groups, and none of the kernels."""
    options = AnalysisOptions()
    data, _ = build_response_data(_build_tiny_exam(), model, options)
    compile_model_graph(Model.build(MODELS[model], options.prior_values, data))


def warm_up(model: ModelName, has_groups: bool = False, with_gibbs: bool = False) -> None:
    """Compile or load all that a fit of `model` needs, by fitting a tiny exam."""
    options = AnalysisOptions(
        group="class" if has_groups else None, sampler="gibbs" if with_gibbs else "auto"
    )
    fit_model(_build_tiny_exam(), model, options)


def _build_tiny_exam() -> ResponseMatrix:
    scores = np.tri(12, 4, dtype=np.int8)[:, ::-1] * np.array([1, 1, 1, 2], np.int8)
    scores[5:8] = [0, 1, 0, 1]
    return replace(ResponseMatrix.from_scores(scores), covariates={"class": np.resize(["a", "b"], 12)})


def _build_settings(options: AnalysisOptions, thread_count: int) -> SamplingSettings:
    from ogive.irt.inference.sampler import SamplingSettings

    return SamplingSettings(
        options.seed, options.sampling.min_ess, options.sampling.max_draws, thread_count, options.sampler
    )
