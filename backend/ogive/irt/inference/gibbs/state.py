"""The state of all chains, and one sweep through its blocks."""

import numpy as np

from ogive.irt.conditional.item_kinds import partition_items
from ogive.irt.conditional.tiles import TiledResponses
from ogive.irt.inference.gibbs.conditionals import combine_terms, sample_log_factor
from ogive.irt.inference.gibbs.interweaving import InterweavingMove
from ogive.irt.inference.gibbs.items import ItemState, compute_start_variables
from ogive.irt.inference.gibbs.latent import LatentState
from ogive.irt.inference.gibbs.persons import PersonState
from ogive.irt.inference.gibbs.population import LOCATION_LOG_SD, LOG_SLOPE_LOG_SD, PopulationState
from ogive.irt.inference.gibbs.transition import Transition
from ogive.irt.models.model import Model
from ogive.irt.parallel import ParallelMap
from ogive.irt.tuning import GIBBS


class GibbsState:
    """All random numbers are drawn on the calling thread, so that the thread count does not affect them."""

    def __init__(
        self, model: Model, chain_count: int, rng: np.random.Generator, parallel_map: ParallelMap
    ) -> None:
        self._rng, self._parallel_map, self._slopes = rng, parallel_map, model.spec.slopes
        self._sweep_count, self._person_interval = 0, 1
        is_estimated = {block.parameter: ~block.fixed for block in model.layout.blocks.values()}
        item_sets = partition_items(model.spec, model.data.category_counts, is_estimated)
        self.responses = responses = TiledResponses(model.data.scores, item_sets)
        start_variables = compute_start_variables(model)
        self.items = [
            ItemState(model, item_set, tiles, start_variables, chain_count)
            for item_set, tiles in zip(responses.item_sets, responses.by_item, strict=True)
        ]
        self.persons = PersonState(model.data, responses, chain_count, rng)
        self.latent = LatentState(model, responses.persons, chain_count)
        self.population = PopulationState(model, self.items, chain_count)
        self._interweaving = (
            InterweavingMove(self.population, self.items, responses.response_count)
            if self.population.is_free.any()
            else None
        )

    def list_transitions(self, is_initial: bool) -> list[Transition]:
        """Return those that `sweep` uses."""
        transitions = [self.persons.transition, *(state.transition for state in self.items)]
        return (
            [*transitions, self._interweaving.transition]
            if self._interweaving and not is_initial
            else transitions
        )

    def sweep(self, is_initial: bool = False) -> None:
        """Update every block once.

        An initial sweep only seeks the bulk of the posterior. It accepts every move to a higher density, and
        leaves the item population alone, which the start values' lack of variance would collapse.
        """
        rng, parallel_map, persons = self._rng, self._parallel_map, self.persons
        if self._interweaving and not is_initial:
            self._interweaving.update(persons.values, persons.compute_sds(), rng, parallel_map)
        if self._sweep_count % self._person_interval == 0:
            tables = tuple(state.build_table() for state in self.items)
            arguments = persons.transition.draw_arguments(rng, is_greedy=is_initial)
            persons.update(tables, self.latent.get_person_priors(), arguments, parallel_map)
        self._sweep_count += 1
        self.latent.update(persons.abilities, rng)
        if not is_initial:
            self.population.update(rng)
            self._move_scale()
        population = self.population.values.astype(np.float32)
        for state in self.items:
            arguments = state.transition.draw_arguments(rng, is_greedy=is_initial)
            state.update(persons.values, population, arguments, parallel_map)

    def compute_log_density(self) -> np.ndarray:
        """Return the joint log-density by chain after a sweep, up to a constant."""
        log_prior = (
            self.population.evaluate_prior(self.population.values)[0] + self.latent.compute_log_density()
        )
        return log_prior + sum(state.sum_log_densities() for state in self.items)

    def plan_sweeps(self, checks_abilities: bool) -> None:
        """After warm-up, drop the updates that contribute little.

        Abilities that are nearly known hardly affect the items. If `checks_abilities`, their convergence
        counts too, so the moves of the scale must account for most of their variance.
        """
        variances = self.persons.transition.variances
        limit = GIBBS.max_known_ability_variance
        if variances.mean() < (
            min(limit, GIBBS.max_scale_variance_ratio / variances.size) if checks_abilities else limit
        ):
            self._person_interval = GIBBS.known_ability_interval
        self._drop_needless_interweaving()

    def reset_plan(self) -> None:
        """Update the abilities in every sweep again."""
        self._person_interval = 1

    def _drop_needless_interweaving(self) -> None:
        """Stop interweaving if the responses leave little of any population's variance unexplained."""
        prior_variances = np.exp(2 * self.population.values.mean(axis=0))
        variances = np.hstack([state.estimate_variances() for state in self.items])
        proportions = [variances[-1].mean() / prior_variances[LOCATION_LOG_SD]]
        if self._slopes == "free":
            proportions.append(variances[0].mean() / prior_variances[LOG_SLOPE_LOG_SD])
        elif self._slopes == "common":
            proportions.append(self.persons.transition.variances.mean())
        if max(proportions) < GIBBS.min_unexplained_variance:
            self._interweaving = None

    def _move_scale(self) -> None:
        """Shift and then rescale ability, with the items following so that the likelihood does not change.

        Each is a draw along the orbit of a group of transformations (Liu & Sabatti 2000).
        """
        parts, chain_count = (self.latent, self.population), len(self.persons.values)
        terms = combine_terms(*(part.compute_shift_terms() for part in parts))
        amounts = terms.sample(self._rng.standard_normal(chain_count))
        for part in parts:
            part.shift(amounts)
        amounts = amounts.astype(np.float32)[:, None, None]
        self.persons.values -= amounts
        for state in self.items:
            state.locations[:] += amounts * state.slope[:, None]
        if self._slopes == "fixed":
            return

        counts, square_sums, normal_terms = zip(*(part.compute_scale_terms() for part in parts), strict=True)
        by_chain = np.broadcast(sum(square_sums), *combine_terms(*normal_terms))
        log_factors = np.array(
            [
                sample_log_factor(sum(counts), float(square_sum), float(precision), float(shift), self._rng)
                for square_sum, precision, shift in by_chain
            ]
        )
        for part in parts:
            part.rescale(log_factors)
        factors = np.exp(log_factors).astype(np.float32)[:, None, None]
        self.persons.values *= factors
        for state in self.items:
            state.slope[:] /= factors[:, 0]
