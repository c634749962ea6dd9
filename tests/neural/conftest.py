import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import ogive
from ogive.neural.simulation import simulate_exams


@pytest.fixture(autouse=True, scope="module")
def limit_to_one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def refined_estimator():
    return ogive.train_estimator(100, 20)


@pytest.fixture(scope="session")
def classical_estimator():
    return ogive.train_estimator(100, 20, method="classical", exams=20)


@pytest.fixture
def scores():
    """One exam from the design of both estimators."""
    return simulate_exams(np.random.default_rng(11), 1, 100, 20).scores[0].copy()
