"""Draws as the DataTree that ArviZ reads, and as netCDF. Only writing imports xarray, which is slow."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ogive.data.draws import Draws
from ogive.schemas.fit import Fit, ItemPopulation

if TYPE_CHECKING:
    from xarray import DataTree

FORMAT_VERSION = 1
_SAMPLE_DIMENSIONS = ("chain", "draw")


class LogLikelihood(NamedTuple):
    persons: np.ndarray  # [person]: row numbers in the file, from 1
    values: np.ndarray  # [chain, draw, person]


def build_draws_tree(fit: Fit, draws: Draws, log_likelihood: LogLikelihood | None = None) -> DataTree:
    """Return `draws` as a DataTree. With partial credit, `intercept` has the dimension `step`."""
    import xarray as xr

    coords = {
        name: np.arange(size) for name, size in zip(_SAMPLE_DIMENSIONS, draws.diverging.shape, strict=True)
    }
    labels = {"item": [item.name for item in fit.items]}
    step_mask = _build_step_mask(fit)
    if step_mask.shape[1] > 1:
        labels["step"] = [f"{fit.items[item].name}:{step + 1}" for item, step in np.argwhere(step_mask)]
    variables = {
        "slope": ("item", draws["slope"]),
        "intercept": ("step" if "step" in labels else "item", draws["intercepts"][:, :, step_mask]),
    }
    if fit.groups:
        labels["group"] = [group.name for group in fit.groups]
    if fit.item_population:
        labels["hyperparameter"] = list(ItemPopulation.model_fields)
    for name, (dimension, *other_dimensions) in draws.dimensions.items():
        if dimension in labels and not other_dimensions:
            variables[name] = dimension, draws[name]
    attributes = {
        "format": FORMAT_VERSION,
        "model": fit.model,
        "formula": fit.method.formula,
        "priors": "\n".join(fit.method.priors),
        "seed": fit.method.seed,
        "converged": int(fit.convergence.converged),
        **{f"{name}_version": version for name, version in fit.method.versions.items()},
    }
    posterior = xr.Dataset(
        {name: ((*_SAMPLE_DIMENSIONS, dimension), values) for name, (dimension, values) in variables.items()},
        coords | labels,
        attributes,
    )
    statistics = xr.Dataset(
        {"diverging": (_SAMPLE_DIMENSIONS, draws.diverging), "lp": (_SAMPLE_DIMENSIONS, draws.log_density)},
        coords,
    )
    groups = {"posterior": posterior, "sample_stats": statistics}
    if log_likelihood:
        variable = (*_SAMPLE_DIMENSIONS, "person"), log_likelihood.values
        groups["log_likelihood"] = xr.Dataset(
            {"answers": variable}, coords | {"person": log_likelihood.persons}
        )
    return xr.DataTree.from_dict(groups)


def to_netcdf(tree: DataTree) -> bytes:
    return bytes(tree.to_netcdf(engine="h5netcdf"))


def read_draws(path: Path, fit: Fit) -> Draws:
    """Invert `build_draws_tree`. Without groups, the latent distribution's fixed parameters are absent."""
    import h5netcdf

    with h5netcdf.File(path, "r", decode_vlen_strings=True) as file:
        posterior, statistics, step_mask = file["posterior"], file["sample_stats"], _build_step_mask(fit)
        names = [item.name for item in fit.items]
        if posterior.attrs["model"] != fit.model or list(posterior["item"][:]) != names:
            raise ValueError(f"{path} has another model or other items than the {fit.model} fit.")
        shape = statistics["lp"].shape
        intercepts = np.full((*shape, *step_mask.shape), np.nan, np.float32)
        intercepts[:, :, step_mask] = posterior["intercept"][:]
        arrays = {"intercepts": intercepts}
        dimensions: dict[str, tuple[str, ...]] = {"intercepts": ("item", "step")}
        for name, variable in posterior.variables.items():
            if variable.dimensions[:2] == _SAMPLE_DIMENSIONS and name != "intercept":
                arrays[name], dimensions[name] = variable[:], variable.dimensions[2:]
        return Draws(arrays, dimensions, statistics["diverging"][:].astype(bool), statistics["lp"][:])


def _build_step_mask(fit: Fit) -> np.ndarray:
    """Return bool [item, step]: whether the item has the step."""
    step_counts = np.array([len(item.intercepts or [0]) for item in fit.items])
    return np.arange(step_counts.max()) < step_counts[:, None]
