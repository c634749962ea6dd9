"""The interface of a sampler of the marginal log-density."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np

from ogive.irt.inference.laplace import GaussianApproximation
from ogive.irt.inference.sampler import ProgressCallback, ignore_progress
from ogive.irt.models.posterior import Posterior
from ogive.irt.tuning import SamplerTuning


class Chains(NamedTuple):
    """Arrays by [chain, draw], in the coordinates in which the sampler's approximation is standard normal."""

    z: np.ndarray
    gradients: np.ndarray  # NaN where the sampler did not compute them
    log_density: np.ndarray
    diverging: np.ndarray

    @property
    def draw_count(self) -> int:
        return self.z.shape[1]


def concatenate_chains(segments: Sequence[Chains]) -> Chains:
    return Chains(*(np.concatenate(parts, axis=1) for parts in zip(*segments, strict=True)))


@dataclass
class DensitySampler(ABC):
    """An exact Markov chain sampler. Adaptation may replace `posterior` and `approximation`.

    All draw counts are per chain.
    """

    name: ClassVar[str]
    """The value of `Method.sampler` in stored results."""

    posterior: Posterior
    approximation: GaussianApproximation
    rng: np.random.Generator
    tuning: SamplerTuning

    @property
    @abstractmethod
    def max_draw_count(self) -> int:
        """The limit that keeps the time of one run reasonable, whatever the user's budget."""

    @abstractmethod
    def warm_up(self) -> Chains | None:
        """Adapt to the posterior. Return a few draws for checking the grid, if they are cheap."""

    @abstractmethod
    def choose_draw_count(self) -> int:
        """Return the number of draws to start with, after `warm_up`."""

    @abstractmethod
    def sample(self, draw_count: int, report: ProgressCallback = ignore_progress) -> Chains:
        """Return `draw_count` new draws."""

    @abstractmethod
    def extend(self, chains: Chains, draw_count: int, report: ProgressCallback) -> Chains:
        """Return chains of `draw_count` draws in all, continuing `chains` if possible."""

    @abstractmethod
    def escalate(self, chains: Chains) -> DensitySampler | None:
        """Respond to `chains` that mix poorly.

        Return this sampler with more conservative settings, another sampler that has yet to warm up, or None
        if there is nothing more to try.
        """

    def compute_points(self, chains: Chains) -> np.ndarray:
        """Return the draws of all chains as [draw, coordinate]."""
        return self.approximation.compute_points(chains.z.reshape(-1, self.posterior.size))

    def compute_control_variates(self, chains: Chains) -> np.ndarray | None:
        """Return Stein controls by [draw, control] (Mira, Solgi & Imparato 2013), or None without gradients.

        The responses determine some blocks far better than others, so each block has a control for its
        variance. The last control is for drift along the gradient of the prior.
        """
        posterior, approximation = self.posterior, self.approximation
        z, gradients = (values.reshape(-1, posterior.size) for values in (chains.z, chains.gradients))
        if np.isnan(gradients[:, 0]).any():
            return None
        variance_controls = [
            np.einsum("dz,dz->d", z[:, start:end], gradients[:, start:end]) + end - start
            for start, end in pairwise(np.unique(posterior.model.layout.offsets))
        ]
        prior_gradient = posterior.evaluate_prior(approximation.mean)[1] @ approximation.factor
        return np.column_stack([*variance_controls, gradients @ prior_gradient])
