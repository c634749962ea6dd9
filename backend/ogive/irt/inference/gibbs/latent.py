"""The normal distribution of ability in each group: its update, and its part in shifts and rescalings."""

import numpy as np

from ogive.irt.conditional.item_kinds import pad_to_lanes
from ogive.irt.inference.gibbs.conditionals import NormalTerms, sample_log_factor
from ogive.irt.models.backend import NumpyBackend, Tensors
from ogive.irt.models.model import Model


class LatentState:
    """Group 0 is N(0, 1). `means` and `log_sds` are [chain, other group], with priors centred on 0."""

    def __init__(self, model: Model, persons: np.ndarray, chain_count: int) -> None:
        if model.spec.latent_distribution != "normal":
            raise ValueError(
                "The Gibbs sampler supports only latent_distribution='normal', "
                f"but model {model.spec.name!r} has {model.spec.latent_distribution!r}."
            )
        data, self._model = model.data, model
        groups = np.zeros(len(persons), int) if data.groups is None else data.groups[persons].astype(int)
        self._padded_groups, self._has_groups = pad_to_lanes(groups), data.group_count > 1
        self._sizes = np.bincount(groups, minlength=data.group_count)
        self._bins = (groups + data.group_count * np.arange(chain_count)[:, None]).ravel()
        self.means, self.log_sds = np.zeros((2, chain_count, data.group_count - 1))
        self._mean_precision, self._log_sd_precision = (
            model.layout.blocks[name].prior.parameters[1] ** -2 if self._has_groups else 0.0
            for name in ("group_mean", "group_log_sd")
        )
        self._refresh_priors()

    def update(self, abilities: np.ndarray, rng: np.random.Generator) -> None:
        """Draw the groups' parameters given `abilities` [chain, person], and keep the abilities' sums."""
        abilities = abilities.astype(float)
        if not self._has_groups:
            self._sums, self._square_sums = (
                abilities.sum(axis=1)[:, None],
                np.vecdot(abilities, abilities)[:, None],
            )
            return
        self._sums, self._square_sums = (
            np.bincount(self._bins, values.ravel(), len(values) * len(self._sizes)).reshape(len(values), -1)
            for values in (abilities, abilities**2)
        )
        sizes, precisions = self._sizes[1:], np.exp(-2 * self.log_sds)
        terms = NormalTerms(sizes * precisions + self._mean_precision, self._sums[:, 1:] * precisions)
        self.means = terms.sample(rng.standard_normal(self.means.shape))
        standardized = self._sum_squared_deviations() * precisions
        for index, log_sd in np.ndenumerate(self.log_sds):
            prior = self._log_sd_precision, self._log_sd_precision * log_sd
            self.log_sds[index] -= sample_log_factor(int(sizes[index[1]]), standardized[index], *prior, rng)

    def compute_shift_terms(self) -> NormalTerms:
        """Return the log-density of an amount that is subtracted from all abilities and group means."""
        return NormalTerms(
            self._sizes[0] + self._mean_precision * self.means.shape[1],
            self._sums[:, 0] + self._mean_precision * self.means.sum(axis=1),
        )

    def shift(self, amounts: np.ndarray) -> None:
        amounts = amounts[:, None]
        self._square_sums += amounts * (self._sizes * amounts - 2 * self._sums)
        self._sums -= self._sizes * amounts
        self.means -= amounts

    def compute_scale_terms(self) -> tuple[int, np.ndarray, NormalTerms]:
        """Return the arguments of `sample_log_factor` for a factor on all abilities, group means and SDs."""
        other_count, precision = self.means.shape[1], self._log_sd_precision
        square_sums = self._square_sums[:, 0] + self._mean_precision * np.vecdot(self.means, self.means)
        log_sd_terms = NormalTerms(precision * other_count, -precision * self.log_sds.sum(axis=1))
        return int(self._sizes[0]) + other_count, square_sums, log_sd_terms

    def rescale(self, log_factors: np.ndarray) -> None:
        factors = np.exp(log_factors)[:, None]
        self._sums *= factors
        self._square_sums *= factors**2
        self.means *= factors
        self.log_sds += log_factors[:, None]

    def get_person_priors(self) -> np.ndarray:
        """Return float32 [mean and precision, chain, padded person]."""
        if self._has_groups:
            self._refresh_priors()
        return self._priors

    def compute_log_density(self) -> np.ndarray:
        """Return the log-density of the abilities and the groups' parameters by chain, up to a constant."""
        if not self._has_groups:
            return -self._square_sums[:, 0] / 2
        squares = self._sum_squared_deviations() * np.exp(-2 * self.log_sds)
        squares += self._mean_precision * self.means**2 + self._log_sd_precision * self.log_sds**2
        return -(self._square_sums[:, 0] + squares.sum(axis=1)) / 2 - self.log_sds @ self._sizes[1:]

    def compute_parameters(self) -> Tensors:
        """Return the arrays of `ModelParameters` by [chain, group]; none without groups."""
        variables = {"group_mean": self.means, "group_log_sd": self.log_sds}
        return self._model.latent.expand(NumpyBackend, {}, variables) if self._has_groups else {}

    def _sum_squared_deviations(self) -> np.ndarray:
        return self._square_sums[:, 1:] + self.means * (self._sizes[1:] * self.means - 2 * self._sums[:, 1:])

    def _refresh_priors(self) -> None:
        means, log_sds = np.insert([self.means, self.log_sds], 0, 0, axis=2)
        self._priors = np.array([means, np.exp(-2 * log_sds)], np.float32).take(self._padded_groups, axis=2)
