"""An item's chains, for trace and rank plots."""

import numpy as np
from arviz_stats.base import array_stats
from scipy.stats import rankdata

from ogive.data.draws import Draws
from ogive.schemas.fit import ItemEstimates
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.quality import ItemTraces, Trace

_MAX_POINTS = 400
_RANK_BIN_COUNT = 20


def build_item_traces(model: ModelName, item: ItemEstimates, draws: Draws, item_index: int) -> ItemTraces:
    intercepts = draws["intercepts"][:, :, item_index]
    chains = {"slope": draws["slope"][..., item_index]} if item.slope else {}
    if item.intercepts:
        chains |= {f"intercept {step + 1}": intercepts[..., step] for step in range(len(item.intercepts))}
    else:
        chains["intercept"] = intercepts[..., 0]
    for name in MODELS[model].item_parameter_names:
        if name not in chains and getattr(item, name):
            chains[name.replace("_", " ")] = draws[name][..., item_index]
    traces = [_build_trace(name, values.astype(float), draws.diverging) for name, values in chains.items()]
    return ItemTraces(model=model, item=item.name, traces=traces)


def _build_trace(parameter: str, values: np.ndarray, diverging: np.ndarray) -> Trace:
    thinned_indices = np.arange(0, values.shape[1], -(-values.shape[1] // _MAX_POINTS))
    rank_bins = ((rankdata(values).reshape(values.shape) - 1) * _RANK_BIN_COUNT // values.size).astype(int)
    return Trace(
        parameter=parameter,
        iterations=(thinned_indices + 1).tolist(),
        chains=values[:, thinned_indices].round(4).tolist(),
        rank_counts=[np.bincount(chain, minlength=_RANK_BIN_COUNT).tolist() for chain in rank_bins],
        divergent_iterations=[(np.flatnonzero(chain)[:_MAX_POINTS] + 1).tolist() for chain in diverging],
        rhat=float(array_stats.rhat(values)),
        ess_bulk=float(array_stats.ess(values, method="bulk")),
        ess_tail=float(array_stats.ess(values, method="tail", prob=(0.05, 0.95))),
    )
