"""Warm-up of the Gibbs sampler, and the recording of its draws."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ogive.irt.inference.gibbs.state import GibbsState
from ogive.irt.inference.sampler import AbilityDraws, Sampler, Stage, Trace, round_down_to_even
from ogive.irt.models.parameters import ModelParameters, get_thinning_indices
from ogive.irt.quadrature.grid import build_grid
from ogive.irt.tuning import GIBBS, SUMMARY

_ABILITY, _LOG_DENSITY, _POPULATION = "ability", "log_density", "population"


@dataclass
class GibbsSampler(Sampler):
    name = "gibbs"

    _state: GibbsState = field(init=False)
    _sweeps_per_draw: int = field(init=False, default=1)
    _records: dict[str, np.ndarray] = field(init=False, default_factory=dict)  # by [chain, draw, ...]

    @property
    def max_draw_count(self) -> int:
        sweep_count = np.clip(GIBBS.max_work // self._state.responses.response_count, *GIBBS.max_sweep_range)
        budget = GIBBS.sweeps_per_budget_draw * self.settings.max_draw_count
        return min(int(sweep_count), budget) // self._sweeps_per_draw

    @property
    def nodes(self) -> np.ndarray:
        data = self.model.data
        return build_grid(
            self.trace.parameters,
            data.max_responses_per_person,
            len(data.scores),
            GIBBS.grid_margin,
            GIBBS.grid_refinement,
        )

    def compile(self) -> None:
        self.report(Stage.WARM_UP, 0)
        rng = np.random.Generator(np.random.SFC64(self.rng.integers(2**63)))  # the quickest in NumPy
        self._state = GibbsState(self.model, self.settings.tuning.chain_count, rng, self.parallel_map)
        self._state.sweep(is_initial=True)

    def start(self) -> None:
        for sweep_count in GIBBS.initial_windows:
            self._adapt(sweep_count, is_initial=True)
        for sweep_count in GIBBS.adaptation_windows:
            needs_more = self._adapt(sweep_count)
        for _ in range(GIBBS.max_extra_window_count):
            needs_more = needs_more and self._adapt(GIBBS.adaptation_windows[-1])
        self._state.plan_sweeps(self.model.data.scores.shape[1] > self.settings.tuning.max_strict_item_count)
        self._record(self._initial_draw_count, Stage.SAMPLING)

    def extend(self, draw_count: int) -> None:
        # Long chains are strongly autocorrelated, so thinning them loses little.
        values_per_draw = self.settings.tuning.chain_count * self.model.layout.size
        capacity = max(
            GIBBS.min_capacity, self.settings.min_ess, GIBBS.recorded_value_count // values_per_draw
        )
        stride = -(-draw_count // capacity)
        self._sweeps_per_draw *= stride
        self._records = {
            name: values[:, (values.shape[1] - 1) % stride :: stride]
            for name, values in self._records.items()
        }
        kept_count = self._records[_LOG_DENSITY].shape[1]
        self._record(round_down_to_even(max(draw_count // stride, kept_count) + 1), Stage.EXTENSION)

    def escalate(self) -> bool:
        """Keep the draws so far as warm-up, tune again, and thin more."""
        if self.max_draw_count < GIBBS.escalation_factor * self._initial_draw_count:
            return False
        self._sweeps_per_draw *= GIBBS.escalation_factor
        self._state.reset_plan()
        self._adapt(GIBBS.escalation_window)
        self._records = {}
        self._record(self._initial_draw_count, Stage.EXTENSION)
        return True

    @property
    def _initial_draw_count(self) -> int:
        return round_down_to_even(min(GIBBS.initial_draw_count, self.settings.max_draw_count))

    @cached_property
    def _recorded_persons(self) -> np.ndarray:
        return get_thinning_indices(len(self._state.responses.persons), GIBBS.max_recorded_person_count)

    def _adapt(self, sweep_count: int, is_initial: bool = False) -> bool:
        """Run one adaptation window. Return True if the tuning needs another."""
        transitions = self._state.list_transitions(is_initial)
        for _ in range(sweep_count):
            self.report(Stage.WARM_UP, 0)
            self._state.sweep(is_initial)
            for transition in transitions:
                transition.record_moves()
        rejection_rate = max(transition.adapt(with_step_counts=not is_initial) for transition in transitions)
        return rejection_rate > GIBBS.max_rejection_rate

    def _record(self, draw_count: int, stage: Stage) -> None:
        """Sample until there are `draw_count` records, and set `trace` to them."""
        first_draw = self._records[_LOG_DENSITY].shape[1] if self._records else 0
        vars(self).pop("trace", None)  # so that each old array is freed as soon as it is copied
        for name, (shape, fill_value) in self._describe_records().items():
            dtype = float if name in (_LOG_DENSITY, _POPULATION) else np.float32
            records = np.full((self.settings.tuning.chain_count, draw_count, *shape), fill_value, dtype)
            if first_draw:
                records[:, :first_draw] = self._records[name]
            self._records[name] = records

        report_interval = (
            SUMMARY.block_cells // (self._state.responses.response_count * self._sweeps_per_draw) + 1
        )
        for draw in range(first_draw, draw_count):
            if (draw - first_draw) % report_interval == 0:
                self.report(stage, (draw - first_draw) / (draw_count - first_draw))
            for _ in range(self._sweeps_per_draw):
                self._state.sweep()
            self._write_record({name: values[:, draw] for name, values in self._records.items()})
        self.trace = self._build_trace()

    def _describe_records(self) -> dict[str, tuple[tuple[int, ...], float]]:
        """Return the shape of one draw of each record, and its value where the state has none."""
        state, category_counts = self._state, self.model.data.category_counts
        item_shape = (len(category_counts),)
        return {
            "slope": (item_shape, np.nan),
            "intercepts": ((*item_shape, category_counts.max() - 1), np.nan),
            **{
                name: (item_shape, items.kind.family.defaults[name])
                for items in state.items
                for name in items.kind.further_names
            },
            **{
                name: (values.shape[1:], np.nan) for name, values in state.latent.compute_parameters().items()
            },
            _ABILITY: (self._recorded_persons.shape, np.nan),
            _POPULATION: (state.population.values.shape[1:], np.nan),
            _LOG_DENSITY: ((), np.nan),
        }

    def _write_record(self, record: dict[str, np.ndarray]) -> None:
        state = self._state
        for items in state.items:
            kind, table = items.kind, items.build_table()[..., : len(items.items)]
            intercepts = (record["intercepts"][..., step] for step in range(kind.category_count - 1))
            rows = record["slope"], *intercepts, *(record[name] for name in kind.further_names)
            for row, target in enumerate(rows):
                target[:, items.columns] = table[:, row]
        for name, values in state.latent.compute_parameters().items():
            record[name][:] = values
        record[_ABILITY][:] = state.persons.abilities.take(self._recorded_persons, axis=1)
        record[_POPULATION][:] = state.population.values
        record[_LOG_DENSITY][:] = state.compute_log_density()

    def _build_trace(self) -> Trace:
        arrays = {name: values.reshape(-1, *values.shape[2:]) for name, values in self._records.items()}
        abilities = AbilityDraws(self._state.responses.persons[self._recorded_persons], arrays.pop(_ABILITY))
        arrays |= self._state.population.summarize(arrays.pop(_POPULATION))
        log_density = arrays.pop(_LOG_DENSITY).reshape(self._records[_LOG_DENSITY].shape)
        parameters = ModelParameters.from_arrays(self.model.spec, **arrays)
        return Trace(parameters, np.zeros(log_density.shape, bool), log_density, abilities)
