import numpy as np
import pandas as pd

from ogive.importing.examples import EXAMPLES, MISKEYED
from ogive.importing.reader import read_bytes


def test_lsat6_is_the_published_data(shared):
    matrix = read_bytes(EXAMPLES["lsat6"].content()).require_matrix()
    published = pd.read_csv(shared / "data/lsat6.csv").to_numpy()
    assert sorted(matrix.scores.tolist()) == sorted(published.tolist())


def test_the_simulated_exam_opens_with_no_question_and_has_its_wrong_key():
    example = EXAMPLES["simulated"]
    matrix = read_bytes(example.content(), group=example.group).require_matrix()
    assert matrix.scores.shape == (300, 20)
    assert set(matrix.covariates["Class"].tolist()) == {"Morning", "Afternoon"}
    best = matrix.answers[np.argsort(matrix.scores.sum(axis=1))[-60:], MISKEYED]
    item = matrix.items[MISKEYED]
    assert [item.options[np.bincount(best[best >= 0]).argmax()]] != item.key
