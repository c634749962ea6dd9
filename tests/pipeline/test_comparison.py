from dataclasses import replace

import numpy as np
import pytest

from ogive.pipeline.comparison import compare_fits
from tests.support.exams import simulate_scores
from tests.support.reference import fit_scores

PARAMETER_COUNTS = {"rasch": 6, "2pl-logit": 10, "2pl-probit": 10, "3pl-logit": 15, "gpcm": 20}
POINTWISE_NOISE = np.resize([0.1, -0.1], 100)  # a standard error of 1


@pytest.fixture(scope="module")
def compare_synthetic_fits():
    """Return a function that compares synthetic fits, given as {model: (LPML, standard error, *flags)}."""
    template = fit_scores(simulate_scores(100, 5, seed=1), "rasch")

    def compare(entries):
        records = []
        for model, (lpml, standard_error, *flags) in entries.items():
            pointwise = replace(template.pointwise, lpml=lpml / 100 + standard_error * POINTWISE_NOISE)
            criteria = {
                "lpml": lpml,
                "dic": -2 * lpml - 90 * ("low_dic" in flags),
                "high_pareto_k": 11 * ("high_k" in flags),
            }
            changes = {
                "model": model,
                "parameters": PARAMETER_COUNTS[model],
                "partial_credit": model == "gpcm",
                "criteria": template.fit.criteria.model_copy(update=criteria),
                "convergence": template.fit.convergence.model_copy(
                    update={"converged": "unconverged" not in flags}
                ),
            }
            records.append(
                replace(template, fit=template.fit.model_copy(update=changes), pointwise=pointwise)
            )
        return compare_fits(records)

    return compare


@pytest.mark.parametrize(
    ("entries", "expected_model", "expected_too_close"),
    [
        ({"rasch": (-320, 5), "2pl-logit": (-300, 0)}, "2pl-logit", []),
        ({"rasch": (-309, 5), "2pl-logit": (-300, 0)}, "2pl-logit", ["rasch"]),
        ({"rasch": (-309, 10), "2pl-logit": (-300, 0)}, "rasch", ["rasch"]),
        ({"rasch": (-303.9, 0.1), "2pl-logit": (-300, 0)}, "rasch", ["rasch"]),
        ({"2pl-probit": (-300, 0), "2pl-logit": (-302, 1)}, "2pl-logit", ["2pl-logit"]),
        ({"rasch": (-350, 1), "3pl-logit": (-300, 0, "unconverged")}, "rasch", []),
        ({"rasch": (-350, 1), "3pl-logit": (-300, 0, "high_k")}, "rasch", []),
        ({"rasch": (-301, 1, "high_k"), "3pl-logit": (-300, 0)}, None, []),
        ({"rasch": (-350, 1, "high_k"), "3pl-logit": (-300, 0)}, "3pl-logit", []),
        ({"rasch": (-350, 1, "unconverged")}, None, []),
        ({"rasch": (-300, 0), "gpcm": (-500, 1)}, "gpcm", []),
    ],
)
def test_recommended_model_and_close_alternatives(
    compare_synthetic_fits, entries, expected_model, expected_too_close
):
    _, recommended, comparison = compare_synthetic_fits(entries)
    assert (recommended, comparison.too_close) == (expected_model, expected_too_close)


def test_differences_are_only_between_fits_of_the_same_responses(compare_synthetic_fits):
    fits, *_ = compare_synthetic_fits({"rasch": (-320, 5), "2pl-logit": (-300, 0), "gpcm": (-500, 1)})
    differences = [(fit.criteria.lpml_diff, fit.criteria.lpml_diff_se) for fit in fits]
    np.testing.assert_allclose(differences, [(-20, 5), (0, 0), (0, 0)])


def test_dic_disagreement_is_reported(compare_synthetic_fits):
    notes = compare_synthetic_fits({"rasch": (-320, 5, "low_dic"), "2pl-logit": (-300, 0)})[2].notes
    assert any(note.startswith("DIC prefers Rasch, by 50") for note in notes)


@pytest.mark.parametrize("person_count", [2, 5, 9])
def test_tiny_class_gets_no_recommendation(person_count):
    scores = simulate_scores(person_count, 10, seed=2)
    records = [fit_scores(scores, model) for model in ("rasch", "3pl-logit")]
    _, recommended, comparison = compare_fits(records)
    assert recommended is None
    assert f"{person_count} students are too few to say" in comparison.recommendation


def test_differences_are_from_the_best_fit_if_none_is_trusted(compare_synthetic_fits):
    fits, *_ = compare_synthetic_fits({"rasch": (-320, 5, "high_k"), "2pl-logit": (-300, 0, "high_k")})
    assert [fit.criteria.lpml_diff for fit in fits] == pytest.approx([-20, 0])
