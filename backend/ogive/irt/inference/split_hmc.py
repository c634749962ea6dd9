"""The default sampler: tuning and batching around the compiled chain of `split_hmc_chain`."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.special import ndtri

from ogive.irt.inference.adaptation import adapt_approximation, adapt_transport_map
from ogive.irt.inference.density_sampler import Chains, DensitySampler, concatenate_chains
from ogive.irt.inference.laplace import GaussianApproximation
from ogive.irt.inference.nuts import NutsSampler
from ogive.irt.inference.sampler import ProgressCallback, ignore_progress
from ogive.irt.inference.split_hmc_chain import run_chain
from ogive.irt.kernels.compilation import get_compiled_entry_point
from ogive.irt.models.posterior import Posterior
from ogive.irt.parallel import ParallelMap


@dataclass
class SplitHmcSampler(DensitySampler):
    name = "rotation"

    parallel_map: ParallelMap
    uses_transport_map: bool
    step_count: int = field(init=False, default=0)
    """Gradients per draw. With 0, the sampler is independence Metropolis."""
    acceptance_rate: float = field(init=False, default=0.0)
    _max_rotation: float = field(init=False)
    _positions: np.ndarray = field(init=False)  # [chain, coordinate]
    _unadapted: tuple[Posterior, GaussianApproximation] = field(init=False)

    def __post_init__(self) -> None:
        self._max_rotation = self.tuning.rotation_range[1]
        self._positions = self.rng.standard_normal((self.tuning.chain_count, self.posterior.size))
        self._unadapted = self.posterior, self.approximation

    @property
    def max_draw_count(self) -> int:
        return self.tuning.max_gradients_per_chain // max(self.step_count, 1)

    @property
    def _work_per_draw(self) -> int:
        return self.posterior.work * max(2 * self.step_count, 1)

    @property
    def _has_ridge(self) -> bool:
        return self.posterior.model.transport_block is not None

    def warm_up(self) -> Chains:
        """Adapt no more than necessary: a large exam's posterior is Gaussian, and needs next to nothing."""
        tuning = self.tuning
        allows_independence = self.posterior.size <= tuning.max_size_without_gradients
        self.sample(tuning.probe_window)
        if self.acceptance_rate > tuning.gaussian_acceptance_rate:
            self.step_count = 0 if allows_independence else tuning.min_step_count
        else:
            self._adapt_with_gradients()
            # A ridge ends in a long tail of the slope, which independence proposals all but never reach.
            if self.step_count == tuning.min_step_count and allows_independence and not self._has_ridge:
                self.step_count = 0
                self.sample(tuning.independence_window)
                if self.acceptance_rate <= tuning.independence_acceptance_rate:
                    self.step_count = tuning.min_step_count
        return self.sample(tuning.pilot_window)

    def choose_draw_count(self) -> int:
        return int(np.clip(self.tuning.initial_work // self._work_per_draw, *self.tuning.initial_draw_range))

    def sample(self, draw_count: int, report: ProgressCallback = ignore_progress) -> Chains:
        chains = self._sample_segments(draw_count, report)
        # Independence proposals stall wherever the posterior's tail is heavier than the approximation's.
        if not self.step_count and _count_longest_rejection_run(chains) > self.tuning.max_rejection_run:
            self.step_count = self.tuning.min_step_count
            return self._sample_segments(draw_count, report)
        return chains

    def extend(self, chains: Chains, draw_count: int, report: ProgressCallback) -> Chains:
        return concatenate_chains([chains, self.sample(draw_count - chains.draw_count, report)])

    def escalate(self, chains: Chains) -> DensitySampler:
        tuning = self.tuning
        # Smaller steps cannot compensate for a transport map that compresses a long tail.
        if self.uses_transport_map and self.step_count > tuning.high_step_count:
            return SplitHmcSampler(
                *self._unadapted, self.rng, tuning, self.parallel_map, uses_transport_map=False
            )
        if self.step_count >= tuning.max_step_count // 2:
            return NutsSampler(self.posterior, self.approximation, self.rng, tuning)
        if self.step_count:
            self._adapt_geometry(chains)
            self._max_rotation = min(self._max_rotation + tuning.rotation_increment, tuning.max_rotation)
        self.step_count = max(tuning.min_step_count, 2 * self.step_count)
        self.sample(tuning.escalation_window)
        return self

    def _sample_segments(self, draw_count: int, report: ProgressCallback) -> Chains:
        stride = max(self.tuning.work_per_report // self._work_per_draw, self.tuning.min_draws_per_report)
        segments, acceptance_probabilities = [], []
        for start in range(0, draw_count, stride):
            report(start / draw_count)
            segment, energy_errors = self._advance_chains(min(stride, draw_count - start))
            segments.append(segment)
            acceptance_probabilities.append(np.exp(-np.maximum(energy_errors, 0)))
        self.acceptance_rate = np.concatenate(acceptance_probabilities, axis=1).mean()
        return concatenate_chains(segments)

    def _adapt_with_gradients(self) -> None:
        tuning = self.tuning
        is_close = self.acceptance_rate > tuning.low_acceptance_rate
        self.step_count = tuning.min_step_count if is_close else tuning.high_step_count
        self._adapt_step_count(tuning.first_step_window)
        windows = tuning.transport_adaptation_windows if self._has_ridge else tuning.adaptation_windows
        for draw_count in windows:
            previous_step_count = self.step_count
            self._adapt_geometry(self._sample_until_stable(draw_count))
            self.step_count = min(self._estimate_step_count(previous_step_count), self.step_count)
        self._adapt_step_count(tuning.second_step_window)
        if self.step_count > tuning.high_step_count:
            self._adapt_geometry(self._sample_until_stable(tuning.long_adaptation_window))
            self._adapt_step_count(tuning.last_step_window)

    def _adapt_geometry(self, chains: Chains) -> None:
        z, gradients = (values.reshape(-1, self.posterior.size) for values in (chains.z, chains.gradients))
        if self.uses_transport_map:
            self.posterior = adapt_transport_map(
                self.posterior, self.approximation, z, gradients, self.tuning
            )
        groups = self.posterior.model.layout.group_by_owner()
        self.approximation, new_z = adapt_approximation(self.approximation, z, gradients, groups, self.tuning)
        self._positions = new_z.reshape(chains.z.shape)[:, -1].copy()

    def _adapt_step_count(self, draw_count: int) -> None:
        previous_step_count = self.step_count
        self._sample_until_stable(draw_count)
        self.step_count = self._estimate_step_count(previous_step_count)

    def _sample_until_stable(self, draw_count: int) -> Chains:
        """Sample `draw_count` draws, doubling `step_count` until the acceptance rate is high enough."""
        tuning, chains = self.tuning, self.sample(draw_count)
        while self.acceptance_rate < tuning.min_acceptance_rate and self.step_count < tuning.max_step_count:
            self.step_count = min(2 * self.step_count, tuning.max_step_count)
            chains = self.sample(draw_count)
        return chains

    def _estimate_step_count(self, previous_step_count: int) -> int:
        """Return the step count for the target energy error, which falls with the square of the step size."""
        tuning = self.tuning
        energy_sd = -2 * ndtri(max(self.acceptance_rate, 0.01) / 2)
        has_failed = self.step_count > previous_step_count
        min_ratio = tuning.min_step_ratio_after_failure if has_failed else tuning.min_step_ratio
        target = self.step_count * max((energy_sd / tuning.target_energy_sd) ** 0.5, min_ratio)
        return int(np.clip(round(target), tuning.min_step_count, tuning.max_step_count))

    def _advance_chains(self, draw_count: int) -> tuple[Chains, np.ndarray]:
        """Return the next `draw_count` draws, and the energy error of each proposal."""
        tuning, posterior, shape = self.tuning, self.posterior, (self.tuning.chain_count, draw_count)
        step_counts, angles = np.full(shape, self.step_count), np.full(shape, np.pi / 2)
        if self.step_count:
            angles *= self.rng.uniform(tuning.rotation_range[0], self._max_rotation, shape)
            step_counts[self.rng.random(shape) < tuning.half_step_probability] *= 2
        momenta = self.rng.standard_normal((*shape, posterior.size))
        by_chain = self._positions, step_counts, angles, momenta, self.rng.standard_exponential(shape)
        log_density = posterior.function, posterior.arguments, posterior.value_arguments
        entry_point = get_compiled_entry_point(run_chain)

        def advance_chain(chain: int) -> Any:
            approximation = self.approximation.mean, self.approximation.factor
            return entry_point(*log_density, *approximation, *(values[chain] for values in by_chain))

        results = self.parallel_map(advance_chain, range(tuning.chain_count))
        z, forces, log_densities, energy_errors = map(np.array, zip(*results, strict=True))
        self._positions = z[:, -1].copy()
        diverging = (energy_errors > tuning.divergence_energy) & (step_counts > 0)
        return Chains(z, forces - z, log_densities, diverging), energy_errors


def _count_longest_rejection_run(chains: Chains) -> int:
    """Return the largest number of consecutive rejected proposals in any chain."""
    has_moved = np.diff(chains.log_density, prepend=np.nan, append=np.nan) != 0
    return int(np.diff(np.flatnonzero(has_moved)).max()) - 1
