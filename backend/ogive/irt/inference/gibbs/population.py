"""The item population: its update given the items, and its part in shifts and rescalings of ability.

All of them need only a few sums over the items. A slope that all items share is the case of a population
whose log slopes do not deviate from its mean.
"""

import numpy as np

from ogive.irt.inference.gibbs.conditionals import NormalTerms
from ogive.irt.inference.gibbs.items import Hyperparameters, ItemState
from ogive.irt.models import population
from ogive.irt.models.backend import Tensors
from ogive.irt.models.model import Model

LOG_SLOPE_MEAN, OFFSET, REGRESSION, LOG_SLOPE_LOG_SD, LOCATION_LOG_SD = range(len(Hyperparameters._fields))
_COEFFICIENTS, _LOG_SDS = slice(LOG_SLOPE_LOG_SD), slice(LOG_SLOPE_LOG_SD, None)


class PopulationState:
    """`values` is [chain, field of `Hyperparameters`], and `is_free` says which fields are estimated."""

    def __init__(self, model: Model, item_states: list[ItemState], chain_count: int) -> None:
        self._prior, self._item_states, self._slopes = model.population, item_states, model.spec.slopes
        prior_sds = self._prior.coefficient_sds.copy()
        if self._slopes != "free":
            prior_sds[LOG_SLOPE_MEAN] = self._prior.sds[0] if self._slopes == "common" else 0
        self.is_free = np.r_[prior_sds > 0, self._prior.is_sd_learned]
        self._means = self._prior.coefficient_means
        self._precisions = np.divide(1, prior_sds**2, out=np.zeros(len(prior_sds)), where=prior_sds > 0)
        self._sd_degrees = population.SD_PRIOR_DEGREES * self._prior.is_sd_learned
        self.values = np.tile(np.r_[self._means, np.log(self._prior.sds)], (chain_count, 1))
        self._item_count = sum(len(state.items) for state in item_states)
        self._location_count = sum(state.population_locations[0].size for state in item_states)

    def update(self, rng: np.random.Generator) -> None:
        """Draw the free hyperparameters given the items, and keep the items' sums."""
        self._compute_sums()
        noise = rng.standard_normal((len(self._means), len(self.values)))
        if self._slopes == "free":
            self._update_log_slopes(noise[LOG_SLOPE_MEAN], rng)
        self._update_locations(noise, rng)

    def compute_shift_terms(self) -> NormalTerms:
        """Return the log-density of δ, where each location gains δ · slope and the population follows."""
        if self.is_free[REGRESSION]:  # the residuals do not change
            return self._compute_prior_terms(REGRESSION, 1.0)
        mean_slope = self._get_offset_per_shift()
        precision, offset = np.exp(-2 * self.values[:, LOCATION_LOG_SD]), self.values[:, OFFSET]
        # Each residual gains δ · (slope − mean_slope), where mean_slope is 0 unless the offset follows.
        square_sum = self._slope_square_sum - mean_slope * self._slope_sum
        residual_sum = self._location_sum - self._location_count * offset
        product_sum = self._product_sum - offset * self._slope_sum - mean_slope * residual_sum
        prior = self._compute_prior_terms(OFFSET, mean_slope)
        return NormalTerms(prior.precision + precision * square_sum, prior.shift - precision * product_sum)

    def shift(self, amounts: np.ndarray) -> None:
        if self.is_free[REGRESSION]:
            self.values[:, REGRESSION] += amounts
        else:
            self.values[:, OFFSET] += amounts * self._get_offset_per_shift()

    def compute_scale_terms(self) -> tuple[int, np.ndarray, NormalTerms]:
        """Return the arguments of `sample_log_factor` for a factor on β and on 1 / slope."""
        square_sums = self._precisions[REGRESSION] * self.values[:, REGRESSION] ** 2
        if self.is_free[LOG_SLOPE_MEAN]:
            terms = self._compute_prior_terms(LOG_SLOPE_MEAN, -1.0)
        else:
            precision = np.exp(-2 * self.values[:, LOG_SLOPE_LOG_SD])
            deviation_sum = self._log_slope_sum - self._item_count * self.values[:, LOG_SLOPE_MEAN]
            terms = NormalTerms(self._item_count * precision, deviation_sum * precision)
        return int(self.is_free[REGRESSION]), square_sums, terms

    def rescale(self, log_factors: np.ndarray) -> None:
        self.values[:, LOG_SLOPE_MEAN] -= log_factors * self.is_free[LOG_SLOPE_MEAN]
        self.values[:, REGRESSION] *= np.exp(log_factors)

    def evaluate_prior(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the log-density of `values` by chain, up to a constant, and its gradient."""
        deviations, log_sds = values[:, _COEFFICIENTS] - self._means, values[:, _LOG_SDS]
        variance_ratios = self._prior.sds**2 * np.exp(-2 * log_sds)
        log_density = (
            -(deviations**2) @ self._precisions / 2 - (log_sds + variance_ratios / 2) @ self._sd_degrees
        )
        gradients = -deviations * self._precisions, (variance_ratios - 1) * self._sd_degrees
        return log_density, np.concatenate(gradients, axis=1)

    def summarize(self, values: np.ndarray) -> Tensors:
        """Return the array of `ModelParameters` for `values` [draw, field]; none unless it is learned."""
        if not self._prior.is_learned:
            return {}
        coefficients = np.where(self._prior.coefficient_sds > 0, values[:, _COEFFICIENTS], self._means)
        return {
            population.PARAMETER: population.summarize_population(coefficients, np.exp(values[:, _LOG_SDS]))
        }

    def _compute_sums(self) -> None:
        """Set sums by chain: of log slopes over the items, and all others over the locations."""
        sums = np.zeros((7, len(self.values)))
        for state in self._item_states:
            slope, log_slope = state.slope.astype(float), np.log(state.slope).astype(float)
            locations = state.population_locations.astype(float)
            step_count, item_totals = locations.shape[1], locations.sum(axis=1)
            sums += (
                log_slope.sum(axis=1),
                np.vecdot(log_slope, log_slope),
                step_count * slope.sum(axis=1),
                step_count * np.vecdot(slope, slope),
                item_totals.sum(axis=1),
                np.vecdot(locations, locations).sum(axis=1),
                np.vecdot(slope, item_totals),
            )
        self._log_slope_sum, self._log_slope_square_sum, self._slope_sum, self._slope_square_sum = sums[:4]
        self._location_sum, self._location_square_sum, self._product_sum = sums[4:]

    def _update_log_slopes(self, noise: np.ndarray, rng: np.random.Generator) -> None:
        count, total = self._item_count, self._log_slope_sum
        if self.is_free[LOG_SLOPE_MEAN]:
            precision = np.exp(-2 * self.values[:, LOG_SLOPE_LOG_SD])
            terms = self._add_prior(LOG_SLOPE_MEAN, count * precision, total * precision)
            self.values[:, LOG_SLOPE_MEAN] = terms.sample(noise)
        if self.is_free[LOG_SLOPE_LOG_SD]:
            mean = self.values[:, LOG_SLOPE_MEAN]
            self._update_sd(
                LOG_SLOPE_LOG_SD, count, self._log_slope_square_sum + mean * (count * mean - 2 * total), rng
            )

    def _update_locations(self, noise: np.ndarray, rng: np.random.Generator) -> None:
        count, precision = self._location_count, np.exp(-2 * self.values[:, LOCATION_LOG_SD])
        offset, regression = self.values[:, OFFSET], self.values[:, REGRESSION]  # views
        offset_terms = self._add_prior(OFFSET, count * precision, self._location_sum * precision)
        coupling = self._slope_sum * precision
        if self.is_free[REGRESSION]:
            terms = self._add_prior(
                REGRESSION, self._slope_square_sum * precision, self._product_sum * precision
            )
            if self.is_free[OFFSET]:  # integrated out, since the two are strongly correlated
                ratio = coupling / offset_terms.precision
                terms = NormalTerms(
                    terms.precision - ratio * coupling, terms.shift - ratio * offset_terms.shift
                )
            else:
                terms = NormalTerms(terms.precision, terms.shift - coupling * offset)
            regression[:] = terms.sample(noise[REGRESSION])
        if self.is_free[OFFSET]:
            terms = NormalTerms(offset_terms.precision, offset_terms.shift - coupling * regression)
            offset[:] = terms.sample(noise[OFFSET])
        if self.is_free[LOCATION_LOG_SD]:
            square_sum = (
                self._location_square_sum
                + offset * (count * offset + 2 * (regression * self._slope_sum - self._location_sum))
                + regression * (regression * self._slope_square_sum - 2 * self._product_sum)
            )
            self._update_sd(LOCATION_LOG_SD, count, square_sum, rng)

    def _update_sd(self, field: int, count: int, square_sum: np.ndarray, rng: np.random.Generator) -> None:
        degrees, scale = population.SD_PRIOR_DEGREES, self._prior.sds[field - LOG_SLOPE_LOG_SD]
        variances = (square_sum + degrees * scale**2) / rng.chisquare(count + degrees, len(square_sum))
        self.values[:, field] = np.log(variances) / 2

    def _add_prior(self, field: int, precision: np.ndarray, shift: np.ndarray) -> NormalTerms:
        return NormalTerms(
            precision + self._precisions[field], shift + self._precisions[field] * self._means[field]
        )

    def _compute_prior_terms(self, field: int, rate: np.ndarray | float) -> NormalTerms:
        """Return the prior of a coefficient as a function of x, where the coefficient gains `rate` · x."""
        weight = self._precisions[field] * rate
        return NormalTerms(weight * rate, weight * (self._means[field] - self.values[:, field]))

    def _get_offset_per_shift(self) -> np.ndarray:
        return self._slope_sum * (self.is_free[OFFSET] / self._location_count)
