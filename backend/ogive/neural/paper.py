"""The paper's estimator: one network each for θ, a and b, each with one input."""

import numpy as np

from ogive.neural.estimates import EstimatesByParameter, ParameterEstimates
from ogive.neural.inputs import MIN_BISERIAL, ClassicalStatistics, compute_paper_inputs
from ogive.neural.network import Network
from ogive.schemas.base import Document
from ogive.schemas.neural import NeuralMethod

MIN_DISCRIMINATION = 0.01  # the output layer is linear, but every training value of a is positive


class PaperNetworks(Document):
    """The field names are keys of the estimator file."""

    method: NeuralMethod
    least_biserial: float = MIN_BISERIAL
    a: Network
    b: Network
    theta: Network

    def estimate_parameters(
        self, scores: np.ndarray, statistics: ClassicalStatistics
    ) -> EstimatesByParameter:
        """Return point estimates from `statistics` alone. `scores` is for parity with `RefinedNetworks`."""
        inputs = compute_paper_inputs(statistics, self.method, self.least_biserial)
        outputs = {name: getattr(self, name)(values[None])[0] for name, values in inputs.items()}
        outputs["a"] = np.maximum(outputs["a"], MIN_DISCRIMINATION)
        return {
            name: ParameterEstimates(values, values, *np.full((2, *values.shape), np.nan))
            for name, values in outputs.items()
        }
