"""Values that are computed from a stored fit on request: the log-likelihood and plausible values."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ogive.data.draws import Draws
from ogive.data.groups import assign_groups
from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.abilities import sample_plausible_values
from ogive.irt.quadrature.integration import compute_person_log_likelihood
from ogive.pipeline.posterior import get_modelled_scores
from ogive.reports.netcdf import LogLikelihood, build_draws_tree, to_netcdf
from ogive.schemas.fit import Fit
from ogive.schemas.options import AnalysisOptions

if TYPE_CHECKING:
    from xarray import DataTree

MAX_LOG_LIKELIHOOD_VALUES = 100_000_000
MAX_PLAUSIBLE_VALUES = 50
_VALUES_PER_BATCH = 10_000_000


def _get_group_indices(matrix: ResponseMatrix, options: AnalysisOptions) -> np.ndarray | None:
    """Return each person's group index, or None if the analysis has no groups."""
    return assign_groups(matrix, options).group_indices if options.group else None


def build_tree_with_log_likelihood(
    matrix: ResponseMatrix, fit: Fit, draws: Draws, options: AnalysisOptions
) -> DataTree:
    """Return the draws with each person's marginal log-likelihood. Persons are labelled by row, from 1."""
    scores, draw_count = get_modelled_scores(matrix, fit), draws.diverging.size
    person_indices = np.flatnonzero(scores.max(axis=1) >= 0)
    if len(person_indices) * draw_count > MAX_LOG_LIKELIHOOD_VALUES:
        raise InputError(
            f"The log-likelihood of {len(person_indices):,} students under {draw_count:,} draws "
            f"is over the limit of {MAX_LOG_LIKELIHOOD_VALUES // 10**6} million values. "
            "Take the draws without it."
        )
    parameters = ModelParameters.from_draws(fit.model, draws)
    values = np.empty((len(parameters), len(person_indices)), np.float32)
    groups, batch_size = _get_group_indices(matrix, options), max(_VALUES_PER_BATCH // len(parameters), 1)
    for start in range(0, len(person_indices), batch_size):
        batch_indices = person_indices[start : start + batch_size]
        batch_groups = None if groups is None else groups[batch_indices]
        values[:, start : start + batch_size] = compute_person_log_likelihood(
            parameters, scores[batch_indices], batch_groups
        )
    return build_draws_tree(
        fit, draws, LogLikelihood(person_indices + 1, values.reshape(*draws.diverging.shape, -1))
    )


def export_netcdf_with_log_likelihood(
    matrix: ResponseMatrix, fit: Fit, draws: Draws, options: AnalysisOptions
) -> bytes:
    return to_netcdf(build_tree_with_log_likelihood(matrix, fit, draws, options))


def build_plausible_value_table(
    matrix: ResponseMatrix, fit: Fit, draws: Draws, options: AnalysisOptions, count: int = 10
) -> pd.DataFrame:
    """Sample `count` abilities per person given their group, each under another draw of the parameters."""
    if not 1 <= count <= MAX_PLAUSIBLE_VALUES:
        raise InputError(f"Ask for 1 to {MAX_PLAUSIBLE_VALUES} plausible values.")
    parameters = ModelParameters.from_draws(fit.model, draws, count)
    rng = np.random.default_rng(options.seed)
    values = sample_plausible_values(
        parameters, get_modelled_scores(matrix, fit), rng, _get_group_indices(matrix, options)
    )
    columns = {f"pv{number}": column.round(4) for number, column in enumerate(values, start=1)}
    return pd.DataFrame({"id": matrix.ids.tolist(), **columns})
