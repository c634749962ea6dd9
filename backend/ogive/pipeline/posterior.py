"""Point summaries of a stored fit."""

import numpy as np

from ogive.data.draws import Draws
from ogive.data.matrix import ResponseMatrix
from ogive.irt.models.parameters import ModelParameters
from ogive.pipeline.estimates import build_posterior_means
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS, ModelName
from ogive.statistics.fit.point_abilities import estimate_point_abilities


def get_modelled_scores(matrix: ResponseMatrix, fit: Fit) -> np.ndarray:
    """Return the scores that `fit` models: dichotomized unless it has partial credit."""
    return matrix.scores if fit.partial_credit else matrix.dichotomize_scores()


def average_draws(model: ModelName, draws: Draws) -> ModelParameters:
    """Return one draw that holds the means of `draws`, without a float64 copy of them."""
    means = {name: values.mean(axis=(0, 1), dtype=float)[None] for name, values in draws.items()}
    return ModelParameters.from_arrays(MODELS[model], **means)


def compute_ability_keys(matrix: ResponseMatrix, fit: Fit) -> np.ndarray:
    """Return each person's key in a percentile table by ability. `fit` is the scoring model's."""
    return estimate_point_abilities(build_posterior_means(fit), get_modelled_scores(matrix, fit))
