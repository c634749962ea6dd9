"""A neural estimate of an exam, and its comparison with the Bayesian fit.

All values are on the scale of P = c + (1 − c) / (1 + exp(−1.702 a (θ − b))).
"""

from ogive.schemas.base import Document
from ogive.schemas.models import ModelName
from ogive.schemas.neural import NeuralMethod, ParameterName


class Interval(Document):
    """`lower` and `upper` bound the central 90%. The paper's methods give one number and no interval."""

    mean: float
    median: float
    lower: float | None = None
    upper: float | None = None


class ItemParameters(Document):
    """Null: nobody answered the item, or the model has no such parameter."""

    name: str
    a: Interval | None = None
    b: Interval | None = None
    c: Interval | None = None


class Spread(Document):
    median: list[float | None]
    lower: list[float | None]
    upper: list[float | None]


class NeuralEstimate(Document):
    """Means, in the file's order. Null for an item or a student without any answer."""

    method: NeuralMethod
    items: list[str]
    a: list[float | None]
    b: list[float | None]
    c: list[float | None] | None
    theta: list[float | None]
    intervals: dict[ParameterName, Spread] | None
    """Medians and central 90% intervals, from the refined method."""
    warnings: list[str]
    """The ways in which this exam is unlike those that the estimator was trained on."""

    def build_item_parameters(self) -> list[ItemParameters]:
        """Return the item estimates as one record per item."""

        def build_interval(name: ParameterName, index: int) -> Interval | None:
            means = getattr(self, name)
            if means is None or means[index] is None:
                return None
            quantiles = dict(self.intervals[name]) if self.intervals else {"median": means}
            return Interval(
                mean=means[index], **{field: values[index] for field, values in quantiles.items()}
            )

        return [
            ItemParameters(
                name=name,
                a=build_interval("a", index),
                b=build_interval("b", index),
                c=build_interval("c", index),
            )
            for index, name in enumerate(self.items)
        ]


class NeuralItems(Document):
    """The part of an estimate that stays small however many students there are."""

    items: list[ItemParameters]
    warnings: list[str]
    seconds: float
    """How long applying the estimator took."""


class Agreement(Document):
    """Between the two sets of medians; of means for θ."""

    correlation: float | None
    """Null where either set does not vary."""
    mean_absolute_difference: float


class AbilityPair(Document):
    neural: float
    bayesian: float


class NeuralComparison(Document):
    """The Bayesian fit of the same model to the same exam, with a = slope / 1.702."""

    bayesian_model: ModelName
    converged: bool
    items: list[ItemParameters]
    abilities: list[AbilityPair]
    """Of at most 1,000 students, evenly spaced through the file."""
    agreement: dict[ParameterName, Agreement]
    seconds: float
    """How long the fit took, once its model was compiled."""
