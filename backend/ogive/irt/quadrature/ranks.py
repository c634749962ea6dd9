"""Each person's rank in the class, from joint draws of all abilities."""

import numpy as np

from ogive.data.arrays import Abilities
from ogive.irt.quadrature.abilities import INTERVAL_LEVELS
from ogive.irt.tuning import SUMMARY


def summarize_ranks(ability_draws: np.ndarray, persons: np.ndarray, abilities: Abilities) -> np.ndarray:
    """Return `Abilities.ranks` from `ability_draws` [draw, index in `persons`].

    Persons with the same posterior pool their draws, so that Monte Carlo error does not tell them apart.
    """
    draw_count, person_count = ability_draws.shape
    order = np.argsort(abilities.mean[persons], kind="stable")
    gaps = np.diff([abilities.mean[persons[order]], abilities.sd[persons[order]]], prepend=-np.inf)
    pools = np.empty(person_count, np.int32)
    pools[order] = np.cumsum(abs(gaps).max(axis=0) > SUMMARY.tied_ability_gap) - 1

    keys = pools[np.argsort(-ability_draws, axis=1)] * person_count + np.arange(person_count, dtype=np.int32)
    sizes = np.bincount(pools) * draw_count
    positions = sizes.cumsum() - sizes + (np.array([0.5, *INTERVAL_LEVELS])[:, None] * sizes).astype(int)
    ranks = np.full((3, len(abilities.mean)), np.nan)
    ranks[:, persons] = (np.sort(keys, axis=None)[positions] % person_count + 1)[:, pools]
    return ranks
