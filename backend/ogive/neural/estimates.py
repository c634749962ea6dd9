"""The arrays that the networks of either method return."""

from dataclasses import dataclass

import numpy as np

from ogive.schemas.neural import ParameterName


@dataclass(frozen=True)
class ParameterEstimates:
    """Estimates of one parameter, each as [exam, item or person]."""

    mean: np.ndarray
    median: np.ndarray
    lower: np.ndarray  # of the central 90% interval; NaN under the paper's methods, which give only a point
    upper: np.ndarray


type EstimatesByParameter = dict[ParameterName, ParameterEstimates]
