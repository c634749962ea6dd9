"""Normal ability: N(0, 1) in the first group, with an estimated mean and SD in each other group."""

from collections.abc import Mapping

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors, build_zero_column
from ogive.irt.models.latent.base import LatentDistribution
from ogive.irt.models.layout import (
    NO_OWNER,
    ModelPart,
    ParameterBlock,
    Prior,
    build_fixed_mask,
    build_identity_transform,
)
from ogive.irt.models.response_data import ResponseData

_MEAN_PRIOR_SD = 2.0
_LOG_SD_PRIOR_SD = 0.5


class NormalDistribution(LatentDistribution):
    defaults = {"group_mean": 0.0, "group_sd": 1.0}

    def build(self, data: ResponseData) -> ModelPart:
        if data.groups is None or data.group_count == 1:
            return ModelPart([], {})
        group_sizes = np.bincount(data.groups, minlength=data.group_count)[1:]
        blocks = [
            ParameterBlock(
                name=name,
                prior=Prior("Normal", np.array([0.0, prior_sd])),
                transform=build_identity_transform(name),
                start=np.zeros(len(group_sizes)),
                precision=group_sizes / 2 + 1,
                owners=np.full(len(group_sizes), NO_OWNER),
                parameter=parameter,
                fixed=build_fixed_mask(data.group_count, slice(1, None)),
            )
            for name, parameter, prior_sd in (
                ("group_mean", "group_mean", _MEAN_PRIOR_SD),
                ("group_log_sd", "group_sd", _LOG_SD_PRIOR_SD),
            )
        ]
        return ModelPart(blocks, {})

    def expand(self, xp: Backend, constants: Tensors, variables: Tensors) -> Tensors:
        if "group_mean" not in variables:
            return {}
        zero = build_zero_column(xp, variables["group_mean"])
        mean, log_sd = (
            xp.concatenate([zero, variables[name]], axis=-1) for name in ("group_mean", "group_log_sd")
        )
        return {"group_mean": mean, "group_sd": xp.exp(log_sd)}

    def compute_log_weights(self, xp: Backend, parameters: Mapping[str, Tensor], nodes: Tensor) -> Tensor:
        mean, sd = parameters["group_mean"][..., None], parameters["group_sd"][..., None]
        return xp.log((nodes[1] - nodes[0]) / sd / np.sqrt(2 * np.pi)) - ((nodes - mean) / sd) ** 2 / 2

    def compute_moments(self, parameters: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        return parameters["group_mean"], parameters["group_sd"]

    def sample(
        self, parameters: Mapping[str, np.ndarray], groups: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        mean, sd = (values[:, groups] for values in self.compute_moments(parameters))
        return mean + sd * rng.standard_normal(mean.shape)

    def standardize(self, parameters: Mapping[str, np.ndarray], mean: np.ndarray, sd: np.ndarray) -> Tensors:
        return {"group_mean": (parameters["group_mean"] - mean) / sd, "group_sd": parameters["group_sd"] / sd}


DISTRIBUTION = NormalDistribution()
