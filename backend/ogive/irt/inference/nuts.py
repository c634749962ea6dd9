"""nutpie's No-U-Turn sampler. It costs several times more than split HMC, and handles far worse geometry."""

from dataclasses import dataclass

import numpy as np

from ogive.irt.inference.density_sampler import Chains, DensitySampler
from ogive.irt.inference.sampler import ProgressCallback, ignore_progress


@dataclass
class NutsSampler(DensitySampler):
    name = "nuts"

    escalation_count: int = 0

    @property
    def max_draw_count(self) -> int:
        return self.tuning.nuts_max_draws

    def warm_up(self) -> None:
        """Do nothing, since nutpie adapts at the start of each call."""

    def choose_draw_count(self) -> int:
        return self.tuning.initial_draw_range[0]

    def sample(self, draw_count: int, report: ProgressCallback = ignore_progress) -> Chains:
        import nutpie  # slow to import, and rarely needed
        from nutpie.compiled_pyfunc import from_pyfunc

        def evaluate(z: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient = self.posterior.evaluate(self.approximation.compute_points(z))
            with np.errstate(invalid="ignore"):  # nutpie counts a non-finite gradient as a divergence
                return value, gradient @ self.approximation.factor

        report(0)
        size = self.posterior.size
        model = from_pyfunc(
            size,
            lambda: evaluate,
            lambda *_: lambda z: {"z": z.copy()},
            [np.dtype(float)],
            [(size,)],
            ["z"],
            make_initial_point_fn=lambda seed: np.random.default_rng(seed).standard_normal(size),
        )
        trace = nutpie.sample(
            model,
            draws=draw_count,
            tune=self.tuning.nuts_warm_up_draws,
            chains=self.tuning.chain_count,
            cores=1,
            seed=int(self.rng.integers(2**31)),
            target_accept=self.tuning.nuts_acceptance_targets[self.escalation_count],
            maxdepth=self.tuning.nuts_max_depth,
            store_gradient=True,
            save_warmup=False,
            progress_bar=False,
        )
        stats = trace.sample_stats
        return Chains(
            trace.posterior.z.values, stats.gradient.values, stats.logp.values, stats.diverging.values
        )

    def extend(self, chains: Chains, draw_count: int, report: ProgressCallback) -> Chains:
        """Start again, since nutpie cannot resume a chain."""
        return self.sample(draw_count, report)

    def escalate(self, chains: Chains) -> DensitySampler | None:
        if self.escalation_count + 1 == len(self.tuning.nuts_acceptance_targets):
            return None
        self.escalation_count += 1
        return self
