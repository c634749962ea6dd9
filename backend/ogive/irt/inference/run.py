"""From a model to converged draws: the choice of a sampler, escalation and the stopping rule."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from ogive.irt.inference.convergence import ConvergenceCheck, ConvergenceSummary
from ogive.irt.inference.sampler import Sampler, SamplingSettings, StageCallback, round_down_to_even
from ogive.irt.inference.selection import ExamShape, uses_gibbs
from ogive.irt.models.model import Model
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.parallel import open_thread_pool


@dataclass
class SamplingRun:
    """A fit in progress."""

    sampler: Sampler
    start_time: float = field(default_factory=time.process_time)
    diagnostic_seconds: float = 0.0
    _check: ConvergenceCheck = field(init=False)

    @property
    def parameters(self) -> ModelParameters:
        """The draws of all chains, concatenated."""
        return self.sampler.trace.parameters

    def converge(self) -> None:
        """Sample until the chains converge or the budget is spent."""
        self.sampler.start()
        self._check_trace()
        self.extend(1)
        self.extend(self._check.estimate_sd_length_ratio())

    def extend(self, factor: float) -> bool:
        """Lengthen the chains by `factor`, and on until they converge. Return False if they did not grow."""
        sampler, tuning, has_grown = self.sampler, self.sampler.settings.tuning, False
        while (
            sampler.trace.draw_count < self._budget
            and (factor := max(factor, self._check.estimate_length_ratio(tuning.target_margin))) > 1
        ):
            growth = np.clip(tuning.extension_margin * factor, *tuning.extension_range)
            del self._check  # it refers to the arrays that the sampler is about to replace
            sampler.extend(min(round_down_to_even(sampler.trace.draw_count * growth), self._budget))
            self._check_trace()
            factor, has_grown = 1, True
        return has_grown

    def assess_convergence(self) -> ConvergenceSummary:
        return self._check.summarize()

    @property
    def _budget(self) -> int:
        return round_down_to_even(min(self.sampler.settings.max_draw_count, self.sampler.max_draw_count))

    def _check_trace(self) -> None:
        """Diagnose the sampler's trace, and have it replaced for as long as it mixes poorly."""
        sampler, start_time = self.sampler, time.process_time()
        self._check = ConvergenceCheck(
            sampler.model.layout, sampler.trace, sampler.settings, sampler.parallel_map
        )
        self.diagnostic_seconds += time.process_time() - start_time
        if self._check.mixes_poorly and sampler.escalate():
            self._check_trace()


@contextmanager
def sample_to_convergence(
    model: Model, settings: SamplingSettings, report: StageCallback
) -> Iterator[SamplingRun]:
    """Yield a run after `converge`. It keeps its threads until the block ends."""
    # Each path is imported only where it is used, which shortens start-up.
    sampler_type: type[Sampler]
    if uses_gibbs(ExamShape.from_scores(model.data.scores), model.population.is_learned, settings.sampler):
        from ogive.irt.inference.gibbs.sampler import GibbsSampler

        sampler_type, work = GibbsSampler, model.data.scores.size
    else:
        from ogive.irt.inference.marginal import MarginalSampler

        sampler_type, work = MarginalSampler, len(model.data.patterns.rows)
    rng = np.random.default_rng([settings.seed, *model.spec.name.encode()])
    with open_thread_pool(
        settings.thread_count if work > settings.tuning.min_work_for_threads else 1
    ) as parallel_map:
        sampler = sampler_type(model, settings, rng, parallel_map, report)
        sampler.compile()
        run = SamplingRun(sampler)
        run.converge()
        yield run
