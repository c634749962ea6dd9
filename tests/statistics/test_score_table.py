from itertools import product

import numpy as np
import pytest
from scipy.special import softmax

from ogive.irt.models.parameters import ModelParameters
from ogive.schemas.models import MODELS
from ogive.statistics.linking.score_table import ScoredForm, compute_score_table

SLOPES = np.array([0.7, 1.4, 1.0, 2.0])
INTERCEPTS = np.array([[0.5, np.nan], [-1, np.nan], [0.8, 0.1], [-0.3, -1.5]])


def build_form(category_scores, intercept_shift=0):
    intercepts = INTERCEPTS + intercept_shift * np.array([1, 2])
    parameters = ModelParameters.from_arrays(MODELS["gpcm"], SLOPES[None], intercepts[None])
    return ScoredForm(parameters, np.array(category_scores, float))


INTEGER_SCORES = [[0, 1, 1], [0, 1, 1], [0, 1, 2], [0, 1, 2]]


@pytest.mark.parametrize(
    "category_scores",
    [
        INTEGER_SCORES,
        [[0, 2, 2], [0, 1, 1], [0, 0.5, 1], [0, 3, 10]],
        [[0, 1, 1], [0, 1, 1], [0, 1 / 3, 1], [0, 2 / 3, 1]],
    ],
)
def test_table_matches_enumeration_of_response_patterns(category_scores):
    abilities = np.linspace(-8, 8, 3201)
    probabilities = []
    for slope, intercepts in zip(SLOPES, INTERCEPTS, strict=True):
        category_intercepts = np.r_[0, intercepts[np.isfinite(intercepts)]]
        probabilities.append(
            softmax(
                np.outer(np.arange(len(category_intercepts)), slope * abilities)
                + category_intercepts[:, None],
                axis=0,
            )
        )
    posteriors = {}
    for pattern in product(*(range(len(item)) for item in probabilities)):
        score = round(
            sum(
                item_scores[category] for item_scores, category in zip(category_scores, pattern, strict=True)
            ),
            2,
        )
        joint = np.prod(
            [item[category] for item, category in zip(probabilities, pattern, strict=True)], axis=0
        )
        posteriors[score] = posteriors.get(score, 0) + joint * np.exp(-(abilities**2) / 2)

    table = compute_score_table(build_form(category_scores), build_form(category_scores))
    assert table.raw_scores.round(2).tolist() == sorted(posteriors)
    rows = zip(table.raw_scores.round(2), table.abilities.T, table.equivalents, strict=True)
    for raw_score, (ability, ability_sd, lower, upper), equivalent in rows:
        mass = posteriors[raw_score] / posteriors[raw_score].sum()
        mean = mass @ abilities
        assert (ability, ability_sd) == pytest.approx(
            (mean, (mass @ (abilities - mean) ** 2) ** 0.5), abs=1e-3
        )
        bounds = np.interp([0.025, 0.975], mass.cumsum(), abilities)
        assert [lower, upper] == pytest.approx(bounds, abs=0.01)
        assert equivalent == pytest.approx(raw_score, abs=0.011)


def test_equivalent_score_is_higher_on_easier_form():
    hard, easy = build_form(INTEGER_SCORES), build_form(INTEGER_SCORES, intercept_shift=1)
    hard_table, easy_table = compute_score_table(hard, easy), compute_score_table(easy, hard)
    assert hard_table.equivalents[[0, -1]].tolist() == [0, 6]
    assert (easy_table.equivalents < hard_table.raw_scores)[1:-1].all()
    assert (hard_table.raw_scores < hard_table.equivalents)[1:-1].all()
    assert (easy_table.abilities[0] < hard_table.abilities[0])[1:-1].all()
