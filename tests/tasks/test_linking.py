from inspect import signature

import numpy as np
import pytest

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.tasks.linking import link_analyses
from tests.support.exams import simulate_scores


def test_disconnected_earlier_matrix_is_refused():
    scores = simulate_scores(80, 12, seed=1)
    scores[:40, :6] = scores[40:, 6:] = np.int8(-1)
    arguments = dict.fromkeys(signature(link_analyses).parameters)
    arguments["earlier_matrix_blob"] = ResponseMatrix.from_scores(scores).to_bytes()
    with pytest.raises(InputError, match="The earlier exam falls into 2 forms"):
        link_analyses(**arguments)
