"""A network that predicts a cumulative distribution function (CDF) at fixed cut points."""

from typing import NamedTuple, Self

import numpy as np
from pydantic import model_validator
from scipy.special import logit

from ogive.neural.network import Network, Vector
from ogive.neural.simulation import logistic
from ogive.schemas.base import Document

QUANTILE_LEVELS = (0.5, 0.05, 0.95)  # the median, then the bounds of the interval
MIN_LOG_ODDS_INCREMENT = 0.01
MAX_EXTRAPOLATION = 1  # past the outer cuts, in widths of the nearest bin


class BinnedDistribution(NamedTuple):
    centres: np.ndarray  # [bin, 1]
    masses: np.ndarray  # [bin, row]
    quantiles: np.ndarray  # [quantile level, row]


class CdfNetwork(Document):
    """Predicts the distribution of standardised errors. The field names are keys of the estimator file."""

    network: Network
    """Its outputs are the log-odds of lying below each cut, as [parameter, cut]."""
    cuts: list[Vector]
    """[parameter, cut], increasing."""
    centres: list[Vector]
    """[parameter, cut + 1]: the mean value below the first cut, between each two, and above the last."""

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        cuts, centres = np.array(self.cuts), np.array(self.centres)
        output_size = self.network.output_size
        if cuts.size != output_size or cuts.shape[1] < 2 or centres[:, 1:].shape != cuts.shape:
            raise ValueError(
                f"cuts has shape {cuts.shape} and centres {centres.shape}; expected {output_size} cuts in "
                "all, at least 2 per parameter, and one more centre than cuts per parameter."
            )
        return self

    def __call__(self, inputs: np.ndarray) -> list[BinnedDistribution]:
        """Return the distribution of each parameter, given `inputs` [input, row]."""
        log_odds = self.network(inputs.reshape(len(inputs), -1)).reshape(
            len(self.cuts), len(self.cuts[0]), -1
        )
        for cut in range(1, log_odds.shape[1]):  # Training does not enforce a monotonic CDF.
            np.maximum(log_odds[:, cut], log_odds[:, cut - 1] + MIN_LOG_ODDS_INCREMENT, out=log_odds[:, cut])
        return [
            BinnedDistribution(
                np.array(centres, np.float32)[:, None],
                np.diff(logistic(logit_cdf), axis=0, prepend=np.float32(0), append=np.float32(1)),
                np.stack([interpolate_quantile(np.array(cuts), logit_cdf, p) for p in QUANTILE_LEVELS]),
            )
            for cuts, centres, logit_cdf in zip(self.cuts, self.centres, log_odds, strict=True)
        ]


def interpolate_quantile(cuts: np.ndarray, logit_cdf: np.ndarray, level: float) -> np.ndarray:
    """Return each row's quantile at `level`, interpolating linearly in `logit_cdf` [cut, row]."""
    target = float(logit(level))
    left_index = (logit_cdf[1:-1] < target).sum(0, np.int8).astype(np.intp)
    rows = np.arange(logit_cdf.shape[1])
    left, right = logit_cdf[left_index, rows], logit_cdf[left_index + 1, rows]
    fraction = np.clip((target - left) / (right - left), -MAX_EXTRAPOLATION, 1 + MAX_EXTRAPOLATION)
    return cuts[left_index] + np.diff(cuts)[left_index] * fraction
