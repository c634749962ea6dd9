"""The generated code gives the values and gradients of PyTensor's own Python implementations."""

import numpy as np
import pytensor
import pytensor.tensor as pt
import pytest
from numba import config

from ogive.irt.kernels.arguments import FIELD_TYPES, LogDensityArguments, pack_constants
from ogive.irt.kernels.log_density import compile_graph, get_evaluator

CONSTANTS = {
    "indices": np.array([2, 0, -1, 2]),
    "bounds": np.array([-4, 99, 3]),
    "empty": np.empty(0, np.int64),
}
EXPRESSIONS = {
    "slices": lambda x, indices, bounds, empty: [
        x[bounds[0] :],
        x[: bounds[1]],
        x[bounds[2] : 1],
        x[::-1] * x,
        x[-1] * x[bounds[0]],
    ],
    "gathers": lambda x, indices, bounds, empty: [
        x[indices],
        x[empty],
        x.reshape((-1, 4))[:, indices],
        x.reshape((3, 4))[indices, indices],
        x.reshape((3, 1, 4))[indices, :, indices],
        pt.set_subtensor(x[1:3], 2.0),
    ],
    "axes": lambda x, indices, bounds, empty: [
        x.reshape((3, 4)).T.cumsum(axis=0).sum(axis=1),
        x.reshape((3, 4)).sum(axis=0) * x[:4],
        pt.concatenate([x[empty], x[:2, None].ravel(), pt.ones(2)]),
        pt.concatenate([x[:3, None], x.reshape((3, 4))], axis=1).ravel().cumsum(),
    ],
    "scalars": lambda x, indices, bounds, empty: [
        pt.softplus(300 * x) + pt.sigmoid(300 * x) + pt.sinh(x) + pt.log1p(x**2) + pt.expm1(x),
        pt.where((x > 0) & (x <= 1), pt.sqrt(x**2 + 1) ** -3, pt.minimum(x, -0.5)),
        x[:3] * bounds / indices.size,
    ],
}


def build_graph(build_expressions):
    point = pt.vector()
    data = [
        pt.tensor(dtype=str(field.dtype), shape=(None,) * field.ndim) for field in FIELD_TYPES.data_fields
    ]
    constants = [pt.lvector() for _ in CONSTANTS]
    terms = build_expressions(point, *constants)
    # Not a plain sum, under which a permutation or a wrong gradient could go unnoticed.
    value = sum(pt.sigmoid(term.ravel().cumsum() / 9).sum() for term in terms)
    return [point, *data, *constants], [value, pt.grad(value, point)]


@pytest.fixture(autouse=True)
def use_temporary_cache(tmp_path, monkeypatch):
    get_evaluator()
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_compiled_expressions_match_interpreter(name):
    point = np.random.default_rng(0).normal(size=12)
    data = [np.ones((1,) * field.ndim, str(field.dtype)) for field in FIELD_TYPES.data_fields]
    mode = pytensor.Mode(linker="py", optimizer=None)
    interpreted = pytensor.function(*build_graph(EXPRESSIONS[name]), mode=mode, on_unused_input="ignore")
    expected_value, expected_gradient = interpreted(point, *data, *CONSTANTS.values())

    address = compile_graph(f"test_{name}", lambda: build_graph(EXPRESSIONS[name]))
    value, gradient = get_evaluator()(
        point, LogDensityArguments(np.array([address]), *pack_constants(CONSTANTS), *data)
    )
    assert value == pytest.approx(expected_value, rel=1e-12)
    np.testing.assert_allclose(gradient, expected_gradient, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        (pt.arctan, "no entry for ArcTan"),
        (pt.sort, "no rule for the Op SortOp"),
        (lambda x: x[::2], "step must be"),
    ],
    ids=["scalar", "op", "slice"],
)
def test_unsupported_op_raises(expression, message):
    with pytest.raises(NotImplementedError, match=message):
        compile_graph("test_unsupported", lambda: build_graph(lambda x, *_: [expression(x)]))
