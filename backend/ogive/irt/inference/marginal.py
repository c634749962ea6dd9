"""The inference path that sums ability out on a grid, and samples the item parameters alone."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ogive.irt.inference.density_sampler import Chains, DensitySampler
from ogive.irt.inference.grid_check import refine_until_accurate
from ogive.irt.inference.laplace import approximate_posterior
from ogive.irt.inference.nuts import NutsSampler
from ogive.irt.inference.sampler import Sampler, Stage, Trace, round_down_to_even
from ogive.irt.inference.split_hmc import SplitHmcSampler
from ogive.irt.kernels.log_density import is_compiled
from ogive.irt.models.parameters import get_thinning_indices
from ogive.irt.models.posterior import compile_model
from ogive.irt.tuning import GRID


@dataclass
class MarginalSampler(Sampler):
    """Split HMC, which escalates to NUTS, on a grid that is checked at the draws."""

    density_sampler: DensitySampler = field(init=False)
    chains: Chains = field(init=False)
    _initial_draw_count: int = field(init=False)

    @property
    def name(self) -> str:
        return self.density_sampler.name

    @property
    def max_draw_count(self) -> int:
        return self.density_sampler.max_draw_count

    @property
    def nodes(self) -> np.ndarray:
        return self.density_sampler.posterior.nodes

    def compile(self) -> None:
        if not is_compiled(self.model.graph_key):
            self.report(Stage.COMPILATION, 0)
        compile_model(self.model)

    def start(self) -> None:
        self.report(Stage.MODE_SEARCH, 0)
        tuning, has_ridge = self.settings.tuning, self.model.transport_block is not None
        arguments = *approximate_posterior(self.model, self.parallel_map, tuning), self.rng, tuning
        self._warm_up(
            NutsSampler(*arguments)
            if self.settings.sampler == "nuts"
            else SplitHmcSampler(*arguments, self.parallel_map, has_ridge)
        )
        self._restart_chains(Stage.SAMPLING)

    def extend(self, draw_count: int) -> None:
        report = partial(self.report, Stage.EXTENSION)
        self._set_chains(self.density_sampler.extend(self.chains, draw_count, report))

    def escalate(self) -> bool:
        successor = self.density_sampler.escalate(self.chains)
        if successor is None:
            return False
        if successor is not self.density_sampler:
            self._warm_up(successor)
        self._restart_chains(Stage.EXTENSION)
        return True

    def compute_control_variates(self) -> np.ndarray | None:
        return self.density_sampler.compute_control_variates(self.chains)

    def _warm_up(self, density_sampler: DensitySampler) -> None:
        self.report(Stage.WARM_UP, 0)
        self.density_sampler = density_sampler
        if pilot := density_sampler.warm_up():
            self._refine_grid(pilot, GRID.tolerance)
        self._initial_draw_count = round_down_to_even(
            min(density_sampler.choose_draw_count(), self.settings.max_draw_count)
        )

    def _restart_chains(self, stage: Stage) -> None:
        chains = self.density_sampler.sample(self._initial_draw_count, partial(self.report, stage))
        if self._refine_grid(chains, 2 * GRID.tolerance):
            self._restart_chains(Stage.EXTENSION)
        else:
            self._set_chains(chains)

    def _refine_grid(self, chains: Chains, tolerance: float) -> bool:
        """Refine the grid if it is inaccurate at `chains`. Return True if it changed."""
        sampler, previous = self.density_sampler, self.density_sampler.posterior
        z = chains.z.reshape(-1, previous.size)
        points = sampler.approximation.compute_points(z[get_thinning_indices(len(z), GRID.check_draw_count)])
        sampler.posterior = refine_until_accurate(previous, points, tolerance, self.parallel_map)
        return sampler.posterior is not previous

    def _set_chains(self, chains: Chains) -> None:
        self.chains, sampler = chains, self.density_sampler
        # The sampler's model has the adapted transport map.
        parameters = sampler.posterior.model.compute_parameters(sampler.compute_points(chains))
        self.trace = Trace(parameters, chains.diverging, chains.log_density)
