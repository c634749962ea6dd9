"""The item population: the joint prior of log slopes and locations, which are the intercepts and the steps.

    log slope ~ N(λ, σ²)        location | slope ~ N(μ + β · slope, τ²)

With few items σ and τ are fixed and β is 0. With many items such a prior outweighs the persons' N(0, 1) and
shifts the ability scale, so σ, τ and β are estimated. Shifting or rescaling ability then maps the population
onto itself, and only the persons set the scale. All hyperpriors are conjugate, and those of σ and τ vanish
at 0, which keeps the posterior's mode away from it.

A learned population has one location for each item, which is the mean of a polytomous item's steps. Their
deviations from it keep the fixed prior. Steps that were independent given the slope would make β · slope
absorb their shared difficulty, with a mode for each sign of β.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from ogive.irt.models import slopes
from ogive.irt.models.backend import Backend, Tensor, Tensors, invert_indices, take_or_zero
from ogive.irt.models.layout import (
    NO_OWNER,
    ModelPart,
    ParameterBlock,
    Prior,
    build_fixed_mask,
    build_identity_transform,
)
from ogive.irt.models.response_data import ResponseData
from ogive.schemas.models import ModelSpec
from ogive.schemas.priors import Priors

MAX_FIXED_ITEM_COUNT = 100
MAX_PERSONS_PER_ITEM = 4
"""By default the population is learned with more than `MAX_FIXED_ITEM_COUNT` items and at most this ratio."""
SD_PRIOR_DEGREES = 4
"""The degrees of freedom of the scaled inverse χ² prior on a learned variance."""
_REGRESSION_PRIOR_SD = 1.0  # −β is a difficulty, on the scale of ability

PARAMETER = "item_population"
HYPERPARAMETER_NAMES = ("log_slope_mean", "log_slope_sd", "location_mean", "location_sd", "correlation")
COEFFICIENT_BLOCK, PRECISION_BLOCK = "population_coefficients", "population_precisions"
_COEFFICIENT_COLUMNS, _SD_COLUMNS = np.array([0, 2, 4]), np.array([1, 3])
_LOCATION_BLOCKS = ("intercept", "steps")


def is_population_learned(priors: Priors, person_count: int, item_count: int) -> bool:
    if priors.item_population != "auto":
        return priors.item_population == "learned"
    has_many_items = item_count > MAX_FIXED_ITEM_COUNT and MAX_PERSONS_PER_ITEM * item_count >= person_count
    return has_many_items and priors.intercept_shared_sd > 0


@dataclass(frozen=True)
class ItemPopulation:
    coefficient_means: np.ndarray  # of the normal priors on λ, μ and β
    coefficient_sds: np.ndarray  # 0 fixes a coefficient
    sds: np.ndarray  # σ and τ, or the scales of their priors where they are learned
    is_sd_learned: np.ndarray

    @classmethod
    def build(
        cls, spec: ModelSpec, priors: Priors, data: ResponseData, blocks: Mapping[str, ParameterBlock]
    ) -> Self:
        """Return the population that generalises the priors of `blocks`."""
        slope_mean, slope_sd, slope_shared_sd = (
            blocks[slopes.BLOCK].prior.parameters if slopes.BLOCK in blocks else (0.0, 1.0, 0.0)
        )
        location_mean, location_sd, location_shared_sd = blocks["intercept"].prior.parameters
        is_learned = is_population_learned(priors, *data.scores.shape)
        is_sd_learned = np.array([is_learned and spec.slopes == "free", is_learned])
        if is_learned and spec.partial_credit:
            location_shared_sd = priors.intercept_shared_sd
        slopes_differ = spec.slopes == "free" or (
            spec.slopes == "common" and np.ptp(slopes.compute_slope_weights(data)) > 0
        )
        regression_sd = _REGRESSION_PRIOR_SD if is_learned and slopes_differ else 0.0
        return cls(
            np.array([slope_mean, location_mean, 0.0]),
            np.array([slope_shared_sd, location_shared_sd, regression_sd]),
            np.array([slope_sd, location_sd]),
            is_sd_learned,
        )

    @property
    def is_learned(self) -> bool:
        return bool(self.is_sd_learned.any())

    @property
    def step_sd(self) -> float | None:
        """The prior SD of an item's steps around their mean, or None if each step is a location."""
        return float(self.sds[1]) if self.is_learned else None

    def build_part(self, blocks: Mapping[str, ParameterBlock], item_order: np.ndarray) -> ModelPart:
        """Return the hyperparameters' blocks. They are empty unless learned, with λ and μ integrated out.

        `item_order` lists the items in the order of their slopes.
        """
        free = np.flatnonzero((self.coefficient_sds > 0) & self.is_learned)
        learned = np.flatnonzero(self.is_sd_learned)
        locations = [blocks[name] for name in _LOCATION_BLOCKS if name in blocks]
        sizes = np.array([len(item_order), sum(block.size for block in locations)])
        precisions = (sizes / self.sds**2)[[0, 1, 1]]
        coefficient_block = ParameterBlock(
            name=COEFFICIENT_BLOCK,
            prior=Prior("Normal", np.stack([self.coefficient_means[free], self.coefficient_sds[free]])),
            transform=build_identity_transform(COEFFICIENT_BLOCK),
            start=self.coefficient_means[free],
            precision=precisions[free],
            owners=np.full(len(free), NO_OWNER),
            parameter=PARAMETER,
            fixed=build_fixed_mask(len(HYPERPARAMETER_NAMES), _COEFFICIENT_COLUMNS[free]),
        )
        shapes = np.full(len(learned), SD_PRIOR_DEGREES / 2)
        precision_block = ParameterBlock(
            name=PRECISION_BLOCK,
            prior=Prior("Gamma", np.stack([shapes, shapes * self.sds[learned] ** 2])),
            transform=_transform_precisions,
            start=-2 * np.log(self.sds[learned]),
            precision=sizes[learned] / 2,
            owners=np.full(len(learned), NO_OWNER),
            parameter=PARAMETER,
            fixed=build_fixed_mask(len(HYPERPARAMETER_NAMES), _SD_COLUMNS[learned]),
        )

        is_free = np.isin(np.arange(len(self.coefficient_means)), free)
        constants = {
            "population_fixed_coefficients": np.where(is_free, 0.0, self.coefficient_means),
            "population_coefficient_indices": invert_indices(free, len(is_free)),
            "population_fixed_precisions": np.where(self.is_sd_learned, 0.0, self.sds**-2),
            "population_precision_indices": invert_indices(learned, len(self.sds)),
            "population_shared_sds": np.where(is_free, 0.0, self.coefficient_sds),
        }
        slope_indices = np.argsort(item_order)
        constants |= {f"{block.name}_slope_indices": slope_indices[block.owners] for block in locations}
        if "steps" in blocks:
            step_counts = np.unique(blocks["steps"].owners, return_counts=True)[1].astype(float)
            constants |= {
                "step_counts": step_counts,
                # Of the mean step, relative to 1 / τ². The fixed ones make the steps independent.
                "mean_step_precisions": np.ones_like(step_counts) if self.is_learned else step_counts,
                "step_precision": self.sds[1:] ** -2,
            }
        return ModelPart([coefficient_block, precision_block], constants)


def expand_population(xp: Backend, constants: Tensors, variables: Tensors) -> tuple[Tensor, Tensor]:
    """Return λ, μ and β, and the precisions 1 / σ² and 1 / τ², each along the last axis."""
    coefficients, precisions = (
        constants[f"population_fixed_{kind}s"]
        + take_or_zero(xp, variables[block], constants[f"population_{kind}_indices"])
        for kind, block in (("coefficient", COEFFICIENT_BLOCK), ("precision", PRECISION_BLOCK))
    )
    return coefficients, precisions


def list_member_blocks(names: Mapping[str, object]) -> list[str]:
    """Return those of `names` whose prior is the item population."""
    return [name for name in (slopes.BLOCK, *_LOCATION_BLOCKS) if name in names]


def compute_item_log_prior(xp: Backend, constants: Tensors, variables: Tensors, slope: Tensor) -> Tensor:
    """Return the log-density of one draw of the log slopes and locations, up to a constant."""
    coefficients, precisions = expand_population(xp, constants, variables)
    total = 0.0
    for name in list_member_blocks(variables):
        index = int(name != slopes.BLOCK)
        deviation, precision, size = (
            variables[name] - coefficients[index],
            precisions[index],
            variables[name].size,
        )
        if name in _LOCATION_BLOCKS:
            deviation -= coefficients[2] * slope[constants[f"{name}_slope_indices"]]
        if name == "steps":
            total += _compute_step_log_prior(xp, constants, deviation, precision)
            continue
        # This integrates out a mean that is not sampled. Its shared SD is 0 wherever the precision varies.
        shared_variance = constants["population_shared_sds"][index] ** 2
        pooling = shared_variance / (1 + size * shared_variance * precision) * precision
        squares = (deviation**2).sum() - pooling * deviation.sum() ** 2
        total += (size * xp.log(precision) - precision * squares) / 2
    return total


def _compute_step_log_prior(xp: Backend, constants: Tensors, residuals: Tensor, precision: Tensor) -> Tensor:
    """Return the log-density of the steps, given their `residuals` from μ + β · slope and 1 / τ²."""
    counts = constants["step_counts"]
    squared_means = (take_or_zero(xp, residuals, constants["step_indices"]).sum(axis=0) / counts) ** 2
    between = (constants["mean_step_precisions"] * squared_means).sum()
    within = (residuals**2).sum() - (counts * squared_means).sum()
    return (
        counts.size * xp.log(precision) - precision * between - constants["step_precision"][0] * within
    ) / 2


def summarize_population(coefficients: np.ndarray, sds: np.ndarray) -> np.ndarray:
    """Return `HYPERPARAMETER_NAMES` along the last axis, from λ, μ and β, and from σ and τ.

    The mean and SD of the locations are marginal, and the correlation is theirs with the slope.
    """
    log_slope_mean, offset, regression = np.moveaxis(coefficients, -1, 0)
    log_slope_sd, residual_sd = np.moveaxis(sds, -1, 0)
    slope_mean = np.exp(log_slope_mean + log_slope_sd**2 / 2)
    slope_sd = slope_mean * np.sqrt(np.expm1(log_slope_sd**2))
    location_mean = offset + regression * slope_mean
    location_sd = np.hypot(residual_sd, regression * slope_sd)
    correlation = regression * slope_sd / location_sd
    return np.stack([log_slope_mean, log_slope_sd, location_mean, location_sd, correlation], axis=-1)


def _transform_precisions(xp: Backend, constants: Tensors, coordinates: Tensors) -> tuple[Tensor, Tensor]:
    return xp.exp(coordinates[PRECISION_BLOCK]), coordinates[PRECISION_BLOCK].sum(axis=-1)
