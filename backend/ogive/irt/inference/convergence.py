"""The definition of convergence, applied to a trace."""

from typing import NamedTuple

import numpy as np

from ogive.irt.inference import diagnostics
from ogive.irt.inference.sampler import SamplingSettings, Trace
from ogive.irt.models.layout import NO_OWNER, ParameterLayout
from ogive.irt.parallel import ParallelMap
from ogive.irt.tuning import SUMMARY


class ConvergenceSummary(NamedTuple):
    converged: bool
    min_ess: float
    max_rhat: float


class _Chunk(NamedTuple):
    """Some columns of an array by [draw, column]. They are copied only while they are screened."""

    values: np.ndarray
    columns: np.ndarray
    is_item_parameter: bool


class ConvergenceCheck:
    """Every estimated parameter must meet the limits on ESS and R-hat.

    Among thousands some R-hat exceeds its limit by chance. So with many items the abilities must meet the
    limits too, and a small proportion of the item parameters need only meet relaxed ones.
    """

    def __init__(
        self, layout: ParameterLayout, trace: Trace, settings: SamplingSettings, parallel_map: ParallelMap
    ) -> None:
        self._settings, self._diverging = settings, trace.diverging
        parameters, stride = trace.parameters, SUMMARY.chunk_cells // trace.diverging.size + 1
        self._has_many_items = parameters.slope.shape[1] > settings.tuning.max_strict_item_count
        sources = [
            _Chunk(
                parameters[block.parameter].reshape(len(parameters), -1),
                np.flatnonzero(~block.fixed),
                block.owners[0] != NO_OWNER,
            )
            for block in layout.blocks.values()
            if block.size
        ]
        if trace.abilities and self._has_many_items:
            sources.append(_Chunk(trace.abilities.values, np.arange(len(trace.abilities.persons)), False))
        self._chunks = [
            source._replace(columns=source.columns[start : start + stride])
            for source in sources
            for start in range(0, len(source.columns), stride)
        ]
        screened = parallel_map(lambda chunk: diagnostics.screen_parameters(self._read(chunk)), self._chunks)
        self._screened = np.concatenate(screened, axis=1)  # [bulk ESS, tail ESS, R-hat; parameter]

    @property
    def mixes_poorly(self) -> bool:
        min_ess = self._settings.tuning.min_efficiency * self._diverging.size
        return self._diverges or self._screened[:2].min() < min_ess

    def estimate_length_ratio(self, margin: float) -> float:
        """Return how many times longer the chains must be to pass the limits by the proportion `margin`."""
        tuning = self._settings.tuning
        ratios = self._compute_ratios(self._settings.min_ess, tuning.max_rhat, margin)
        if self._has_many_items:
            sizes = [len(chunk.columns) for chunk in self._chunks]
            items = np.flatnonzero(np.repeat([chunk.is_item_parameter for chunk in self._chunks], sizes))
            relaxed = items[np.argsort(-ratios[items])[: int(tuning.relaxed_proportion * len(items))]]
            ratios[relaxed] = self._compute_ratios(tuning.relaxed_min_ess, tuning.relaxed_max_rhat, margin)[
                relaxed
            ]
        return float(ratios.max())

    def estimate_sd_length_ratio(self) -> float:
        """Return how many times longer the chains must be for every posterior SD to be precise.

        One excursion into a long tail can dominate a variance, which rank-based statistics cannot show.
        """
        tuning = self._settings.tuning
        if self._screened.shape[1] > tuning.max_sd_check_size:
            return 0.0
        errors = (diagnostics.estimate_sd_errors(self._read(chunk)).max() for chunk in self._chunks)
        return float(max(errors) / tuning.max_sd_error) ** 2

    def summarize(self) -> ConvergenceSummary:
        min_ess, max_rhat = diagnostics.compute_worst_diagnostics(self._screened)
        has_mixed = (
            self.estimate_length_ratio(0) <= 1
            if self._has_many_items
            else min_ess >= self._settings.min_ess and max_rhat <= self._settings.tuning.max_rhat
        )
        return ConvergenceSummary(has_mixed and not self._diverges, min_ess, max_rhat)

    @property
    def _diverges(self) -> bool:
        return bool(self._diverging.mean() >= self._settings.tuning.max_divergence_rate)

    def _compute_ratios(self, min_ess: float, max_rhat: float, margin: float) -> np.ndarray:
        """Return each parameter's length ratio: 1 / ESS and R-hat − 1 fall as 1 / length."""
        ess, rhat = (
            np.maximum(self._screened[:2].min(axis=0), 1),
            np.nan_to_num(self._screened[2], nan=2, posinf=2),
        )
        return np.maximum((1 + margin) * min_ess / ess, (rhat - 1) / ((1 - margin) * (max_rhat - 1)))

    def _read(self, chunk: _Chunk) -> np.ndarray:
        """Return [parameter, chain, draw]."""
        return chunk.values.take(chunk.columns, axis=1).T.reshape(-1, *self._diverging.shape)
