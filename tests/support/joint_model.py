"""The conventional PyMC model, which samples abilities together with the item parameters."""

import numpy as np
import pymc as pm

from ogive.schemas.models import ModelSpec


def build_joint_model(spec: ModelSpec, scores: np.ndarray) -> pm.Model:
    """Return the model of complete dichotomous `scores` under the `paper` priors."""
    person_count, item_count = scores.shape
    with pm.Model() as model:
        linear = pm.Normal("ability", shape=person_count)[:, None]
        if spec.slopes == "free":
            linear = linear * pm.LogNormal("slope", 0, 1, shape=item_count)
        linear = linear + pm.Normal("intercept", shape=item_count)
        probability = pm.math.sigmoid(linear) if spec.link == "logit" else pm.math.invprobit(linear)
        if spec.guessing:
            guessing = pm.Beta("guessing", 4, 12, shape=item_count)
            probability = guessing + (1 - guessing) * probability
        pm.Bernoulli("responses", probability, observed=scores)
    return model
