import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, ndtri

import ogive
from ogive.irt.models.parameters import ModelParameters
from ogive.schemas.models import MODELS
from ogive.statistics.dif.purification import compute_matching_scores, purify_matching_score
from tests.support.group_exams import ItemBank


def build_parameters(bank):
    slopes, intercepts = bank.slopes[None], bank.intercepts[None, :, None]
    return ModelParameters.from_arrays(MODELS["2pl-logit"], slopes, intercepts)


@pytest.mark.slow
def test_medical_by_gender_agrees_with_r(shared):
    responses = pd.read_csv(shared / "data/medical_raw.csv")
    responses.insert(0, "gender", pd.read_csv(shared / "data/medical_raw.persons.csv").gender)
    analysis = ogive.analyze(
        responses, key=shared / "data/medical_raw.key.csv", group="gender", models="2pl-logit"
    )
    r_results = json.loads(Path(__file__).with_name("mantelhaen.json").read_text())
    table = analysis.dif_table()
    assert (set(table.group), set(table.reference)) == ({"male"}, {"female"})
    for prefix, expected in (("unpurified_", r_results["unpurified"]), ("", r_results["purified"])):
        ratio, margin = table[f"{prefix}odds_ratio"], np.exp(ndtri(0.975) * table[f"{prefix}delta_se"] / 2.35)
        actual = [
            ratio,
            ratio / margin,
            ratio * margin,
            table[f"{prefix}chi_square"],
            table[f"{prefix}p_value"],
        ]
        np.testing.assert_allclose(np.transpose(actual), expected, rtol=1e-7)
    flagged = {finding.item for finding in analysis.findings if finding.code == "dif"}
    assert flagged == set(table.item[table.ets_class != "A"]) != set()
    assert np.corrcoef(table.delta, table.difference)[0, 1] > 0.95


def test_purification_removes_false_flags_caused_by_biased_items():
    rng = np.random.default_rng(0)
    bank, biased = ItemBank(np.ones(20), np.linspace(-1, 1, 20)), np.arange(20) % 3 == 1
    groups = (
        bank.simulate_scores(rng.normal(size=5000), rng),
        bank.simulate_scores(rng.normal(size=5000), rng, -1.5 * biased),
    )
    purified = purify_matching_score(*groups, build_parameters(bank))
    assert sum(test.ets_class != "A" for test in np.array(purified.initial)[~biased]) >= 10
    assert purified.flagged.tolist() == biased.tolist() == (~purified.anchors).tolist()
    assert [test.delta for test in purified.final] == pytest.approx(-1.5 * 2.35 * biased, abs=0.35)


def test_matching_is_unbiased_across_booklets_of_unequal_difficulty():
    rng = np.random.default_rng(1)
    bank = ItemBank(np.ones(45), np.repeat([-1.5, 0, 1.5], 15))
    reference, focal = (bank.simulate_scores(rng.normal(mean, 1, 4000), rng) for mean in (0, -0.5))
    reference[:, 30:], focal[:, :15] = -1, -1
    tests = purify_matching_score(reference, focal, build_parameters(bank)).final
    assert tests[:15] + tests[30:] == [None] * 30
    assert abs(np.mean([test.delta for test in tests[15:30]])) < 0.25


def test_matching_score_extrapolates_over_missing_responses():
    expected = np.column_stack([np.zeros(6), np.tile(expit(np.linspace(-6, 6, 49)), (6, 1)), np.ones(6)])
    complete = [[1, 1, 0, 0, 0, 0]] * 5
    scores = np.array([*complete, [1, 1, 0, -1, -1, -1], [1, -1, -1, -1, -1, 1], [0] + [-1] * 5, [-1] * 6])
    assert compute_matching_scores(scores.T, expected).tolist() == [2] * 5 + [4, 6, 0, -1]
