"""The refined estimator: an initial estimate from classical statistics, corrected with the ability posterior.

The later networks predict the error of an approximation in units of its SD. That target has a similar
variance on every exam, so the precision of one network scales from 30 persons to 30,000.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from pydantic import PositiveInt

from ogive.neural.cdf_network import CdfNetwork
from ogive.neural.estimates import EstimatesByParameter, ParameterEstimates
from ogive.neural.inputs import ClassicalStatistics
from ogive.neural.network import Network
from ogive.neural.posterior import AbilityGrid
from ogive.neural.simulation import logistic
from ogive.schemas.base import Document
from ogive.schemas.neural import ParameterName

type Transform = Callable[[np.ndarray], np.ndarray]

# From ln a, b and logit c.
ITEM_TRANSFORMS: dict[ParameterName, Transform] = {"a": np.exp, "b": np.positive, "c": logistic}
ITEM_BOUNDS = np.array([[-4, -6, -5], [3.5, 6, 2]])
MAX_BISERIAL_FEATURE = 1.3
POSITIVE_BISERIAL_RANGE = (0.1, 0.98)
ITEM_FEATURE_COUNT = 6  # the leading classical features, which describe the item and not its exam
ROW_BLOCK_SIZE = 2048
STEP_TOLERANCE = 0.1  # in SDs; the error that remains after such a step is many times smaller
EXTRA_STEP_OFFSET = 0.25  # subtracted from log2(persons / training persons) to count the extra steps


@dataclass(frozen=True)
class Approximation:
    """An approximate estimate, with the inputs of the network that corrects it."""

    inputs: np.ndarray  # [input, exam, item or person]
    value: np.ndarray  # [parameter, exam, item or person]
    sd: np.ndarray  # like `value`


def compute_classical_features(statistics: ClassicalStatistics) -> np.ndarray:
    """Return [feature, exam, item]: the statistics of the item, then those of its exam."""
    threshold = statistics.threshold
    biserial = np.clip(statistics.biserial, -MAX_BISERIAL_FEATURE, MAX_BISERIAL_FEATURE)
    positive_biserial = np.clip(biserial, *POSITIVE_BISERIAL_RANGE)
    item_features = [
        threshold,
        statistics.point_biserial,
        biserial,
        np.arcsinh(threshold / positive_biserial),
        np.log(positive_biserial / np.sqrt(1 - positive_biserial**2)),
        np.log1p(statistics.items.answered),
    ]
    exam_features = [
        threshold.mean(1),
        threshold.std(1),
        biserial.mean(1),
        statistics.persons.proportion_correct.std(1),
        np.log1p(statistics.persons.answered.mean(1)),
    ]
    features = np.broadcast_arrays(*item_features, *(feature[:, None] for feature in exam_features))
    return np.stack(features, dtype=np.float32)


def clip_item_estimates(estimates: np.ndarray) -> np.ndarray:
    return np.clip(estimates, *ITEM_BOUNDS[:, : len(estimates), None, None])


def approximate_items(scores: np.ndarray, features: np.ndarray, estimates: np.ndarray) -> Approximation:
    """Return the item parameters after one Fisher scoring step from `estimates`."""
    scoring = AbilityGrid(estimates).compute_scoring_step(scores)
    sd = np.hypot(scoring.sd, scoring.rescaling_sd)
    value = estimates + scoring.step + scoring.rescaling
    steps = np.arcsinh(scoring.step / sd)
    # Exam-level features are excluded. With them a network identifies each training exam, memorises its
    # random shift of the scale, and predicts intervals that are too narrow.
    inputs = [
        value,
        sd,
        np.log(scoring.sd / sd)[:2],
        steps,
        scoring.correlation,
        features[:ITEM_FEATURE_COUNT],
    ]
    return Approximation(np.concatenate(inputs, dtype=np.float32), value, sd)


def approximate_abilities(scores: np.ndarray, estimates: np.ndarray) -> Approximation:
    """Return the posterior means given the item `estimates`. The SD includes the scale's uncertainty."""
    mean, sd, skewness = AbilityGrid(estimates).compute_ability_moments(scores)
    total_sd = np.sqrt(sd**2 + (1 + mean**2 / 2) / sum(scores.shape[1:]))
    inputs = np.stack([mean, sd, np.arcsinh(skewness)], dtype=np.float32)
    return Approximation(inputs, mean[None], total_sd[None])


def correct_items(network: Network, approximation: Approximation) -> np.ndarray:
    return clip_item_estimates(approximation.value + approximation.sd * network(approximation.inputs))


def summarise_posterior(
    network: CdfNetwork, approximation: Approximation, transforms: list[Transform]
) -> np.ndarray:
    """Return [parameter, 4, exam, row]: each transformed parameter's mean, median and interval bounds."""
    inputs, values, sds = (
        array.reshape(len(array), -1)
        for array in (approximation.inputs, approximation.value, approximation.sd)
    )
    summary = np.empty((len(values), 4, values.shape[1]))
    for start in range(0, values.shape[1], ROW_BLOCK_SIZE):
        rows = slice(start, start + ROW_BLOCK_SIZE)
        for index, (centres, masses, quantiles) in enumerate(network(inputs[:, rows])):
            value, sd = values[index, rows].astype(np.float32), sds[index, rows].astype(np.float32)
            summary[index, 0, rows] = (masses * transforms[index](value + sd * centres)).sum(0)
            summary[index, 1:, rows] = transforms[index](value + sd * quantiles)
    return summary.reshape(len(values), 4, *approximation.value.shape[1:])


def compute_item_medians(network: CdfNetwork, approximation: Approximation) -> np.ndarray:
    """Return the posterior medians of ln a, b and, in the 3PL, logit c."""
    return clip_item_estimates(summarise_posterior(network, approximation, [np.positive] * 3)[:, 1])


class RefinedNetworks(Document):
    """The field names are keys of the estimator file."""

    first: Network
    """Maps the classical features to ln a, b and, in the 3PL, logit c."""
    second: Network
    """Corrects those estimates, from statistics of the ability posterior given them."""
    items: CdfNetwork
    """Takes the same statistics given the corrected estimates."""
    abilities: CdfNetwork
    persons: PositiveInt
    """The person count of each training exam."""

    def estimate_parameters(
        self, scores: np.ndarray, statistics: ClassicalStatistics
    ) -> EstimatesByParameter:
        """Return posterior summaries for `scores` [exam, person, item]."""
        features = compute_classical_features(statistics)
        initial = clip_item_estimates(self.first(features))
        current = correct_items(self.second, approximate_items(scores, features, initial))
        approximation = approximate_items(scores, features, current)
        # More persons than in training require more precision, which further scoring steps provide.
        for _ in range(round(np.log2(scores.shape[1] / self.persons) - EXTRA_STEP_OFFSET)):
            previous, current = current, clip_item_estimates(approximation.value)
            if (abs(current - previous) < STEP_TOLERANCE * approximation.sd).all():
                break
            approximation = approximate_items(scores, features, current)
        item_summaries = summarise_posterior(self.items, approximation, list(ITEM_TRANSFORMS.values()))
        abilities = approximate_abilities(scores, compute_item_medians(self.items, approximation))
        (ability_summary,) = summarise_posterior(self.abilities, abilities, [np.positive])
        estimates = {
            name: ParameterEstimates(*summary)
            for name, summary in zip(ITEM_TRANSFORMS, item_summaries, strict=False)
        }
        return estimates | {"theta": ParameterEstimates(*ability_summary)}
