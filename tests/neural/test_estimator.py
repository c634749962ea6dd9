import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ogive
from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.neural.estimator import TrainedEstimator, compute_checksum
from ogive.neural.simulation import simulate_exams
from ogive.pipeline.neural import apply_estimator
from ogive.schemas.neural import Design


def estimate_scores(estimator, scores):
    return apply_estimator(estimator, ResponseMatrix.from_scores(scores))


def test_paper_networks_are_10_7_3_1_with_one_input(classical_estimator):
    for network in (
        classical_estimator.networks.a,
        classical_estimator.networks.b,
        classical_estimator.networks.theta,
    ):
        assert network.activation == "tanh"
        assert [np.shape(layer.weights) for layer in network.layers] == [(1, 10), (10, 7), (7, 3), (3, 1)]


def test_stored_weights_reproduce_estimates(classical_estimator, scores):
    values = scores.mean(0)[:, None]
    for layer_index, layer in enumerate(
        json.loads(classical_estimator.to_bytes())["networks"]["b"]["layers"]
    ):
        values = (np.tanh(values) if layer_index else values) @ layer["weights"] + layer["biases"]
    assert estimate_scores(classical_estimator, scores).b == pytest.approx(values[:, 0], abs=1e-4)


@pytest.mark.parametrize("network", ["backprop", "radial"])
@pytest.mark.parametrize("method", ["classical", "transformed"])
def test_paper_methods_beat_the_prior(method, network):
    errors = ogive.train_estimator(100, 20, method=method, network=network, exams=30).summary.errors
    # Predicting the prior's centre gives an RMSE of 1 for b and θ, and a MAB of 1.13 for a.
    assert errors["b"].rmse < 0.45
    assert errors["theta"].rmse < 0.55
    assert errors["a"].mab < 1.1
    assert errors["a"].coverage is None


def test_training_is_deterministic_per_seed():
    first, same_seed, other_seed = (
        ogive.train_estimator(20, 5, exams=100, seed=seed).to_bytes() for seed in (1, 1, 2)
    )
    assert first == same_seed != other_seed


@pytest.mark.slow
def test_saved_estimator_gives_same_estimates(refined_estimator, scores, tmp_path):
    refined_estimator.save(tmp_path / "estimator.json")
    assert ogive.neural_estimate(scores, using=tmp_path / "estimator.json") == estimate_scores(
        refined_estimator, scores
    )
    assert all(curve.losses[-1] < curve.losses[0] for curve in refined_estimator.summary.loss_curves)


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"3", b"{}", b"\x80\x04\x95.", b"[" * 100_000, b"id,Q1\n1,0"], ids=len
)
def test_non_estimator_files_are_rejected(content):
    with pytest.raises(InputError, match="damaged, or is not an Ogive estimator"):
        TrainedEstimator.from_bytes(content)


@given(st.data())
def test_corrupted_file_is_rejected_unless_equivalent(classical_estimator, data):
    content = classical_estimator.to_bytes()
    offset = data.draw(st.integers(0, len(content) - 1))
    damaged = content[:offset] + data.draw(st.sampled_from([b"", b"7", b"-", b"\0"])) + content[offset + 1 :]
    with pytest.raises(InputError):
        TrainedEstimator.from_bytes(content[:offset])
    try:
        loaded = TrainedEstimator.from_bytes(damaged)
    except InputError:
        return
    assert loaded.to_bytes() == content


@pytest.mark.parametrize(
    "modify",
    [
        lambda networks: networks["first"]["layers"].pop(),
        lambda networks: networks["second"]["layers"][0]["weights"].pop(),
        lambda networks: networks.update(items=networks["abilities"]),
        lambda networks: networks.update(abilities=networks["items"]),
        lambda networks: networks["items"].update(cuts=[]),
    ],
)
def test_incompatible_networks_are_rejected_despite_valid_checksum(refined_estimator, modify):
    body = refined_estimator.model_dump(mode="json")
    modify(body["networks"])
    content = json.dumps(
        {"format": "ogive-estimator", "version": 1, "sha256": compute_checksum(body), **body}
    )
    with pytest.raises(InputError, match="damaged"):
        TrainedEstimator.from_bytes(content.encode())


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"persons": 9}, "persons: .* 10"),
        ({"items": 2001}, "items: .* 2000"),
        ({"missing": 1}, "missing"),
        ({"method": "classical", "model": "3pl"}, "Only the refined method"),
        ({"network": "radial"}, "Radial-basis networks are for"),
        ({"exams": 5}, "at least 100"),
    ],
)
def test_invalid_designs_are_rejected(design, message):
    with pytest.raises(InputError, match=message):
        ogive.train_estimator(**{"persons": 100, "items": 20} | design)


def test_reuse_requires_same_recipe_and_similar_size():
    design = Design(persons=100, items=20)
    assert design.is_reusable_for(Design(persons=120, items=18, missing=0.1))
    for fields in ({"persons": 130}, {"items": 15}, {"missing": 0.3}, {"model": "3pl"}, {"seed": 2}):
        assert not design.is_reusable_for(design.model_copy(update=fields))


def test_in_distribution_exams_rarely_get_warnings(refined_estimator):
    exams = simulate_exams(np.random.default_rng(3), 300, 100, 20).scores
    assert sum(bool(estimate_scores(refined_estimator, scores).warnings) for scores in exams) <= 6


def reverse_most_discriminating_item(scores):
    best_index = np.argmax([np.corrcoef(item, scores.sum(1))[0, 1] for item in scores.T])
    return np.where(np.arange(20) == best_index, 1 - scores, scores)


@pytest.mark.parametrize(
    ("modify", "expected_warning"),
    [
        (lambda scores, noise: scores[:40], "has 40 students and 20 questions"),
        (lambda scores, noise: scores | (noise < 0.7), "is easier"),
        (lambda scores, noise: noise < 0.5, "separates students less"),
        (lambda scores, noise: np.where(noise < 0.75, -1, scores), "of its answers missing"),
        (lambda scores, noise: reverse_most_discriminating_item(scores), "Weaker students did better on Q"),
        (lambda scores, noise: scores * np.where(noise < 0.9, 2, 1), "only full credit"),
    ],
)
def test_distribution_shift_gets_warning(refined_estimator, scores, modify, expected_warning):
    shifted_scores = modify(scores, np.random.default_rng(0).random(scores.shape)).astype(np.int8)
    assert any(
        expected_warning in warning for warning in estimate_scores(refined_estimator, shifted_scores).warnings
    )


def test_persons_and_items_without_responses_keep_their_index(refined_estimator, scores):
    padded = np.insert(np.insert(scores, 3, -1, axis=0), 5, -1, axis=1)
    expected, actual = estimate_scores(refined_estimator, scores), estimate_scores(refined_estimator, padded)
    assert actual.theta == [*expected.theta[:3], None, *expected.theta[3:]]
    assert actual.a == [*expected.a[:5], None, *expected.a[5:]]


def test_neural_and_bayesian_estimates_use_same_scale(refined_estimator):
    rng = np.random.default_rng(2)
    a, b, theta = rng.uniform(0.5, 1.5, 20), np.linspace(-1.6, 1.6, 20), rng.normal(size=(3000, 1))
    scores = (rng.logistic(size=(3000, 20)) < 1.702 * a * (theta - b)).astype(np.int8)
    scores[:, 0] = -1
    matrix = ResponseMatrix.from_scores(scores)
    estimate = apply_estimator(refined_estimator, matrix)
    comparison = ogive.neural_comparison(matrix, estimate)
    assert comparison.items[0].a is None
    for items in (estimate.build_item_parameters(), comparison.items):
        assert [item.a.median for item in items[1:]] == pytest.approx(a[1:], rel=0.2)
        assert [item.b.median for item in items[1:]] == pytest.approx(b[1:], abs=0.2)
    assert all(row.mean_absolute_difference < 0.03 for row in comparison.agreement.values())
    with pytest.raises(InputError, match="another exam"):
        ogive.neural_comparison(ResponseMatrix.from_scores(scores[:50]), estimate)
