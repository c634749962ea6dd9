"""Simulated exams for the engine's benchmarks and tests."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

THRESHOLD_SPACING = 1.2  # logits between an item's adjacent category boundaries


def simulate_scores(
    person_count: int,
    item_count: int,
    seed: int,
    *,
    category_count: int = 2,
    guessing: float = 0.0,
    slopes: np.ndarray | None = None,
    abilities: np.ndarray | None = None,
) -> np.ndarray:
    """Return scores under the 2PL, 3PL or graded model: log slope ~ N(0.1, 0.3²), intercept ~ N(0, 1)."""
    rng = np.random.default_rng(seed)
    slopes = rng.lognormal(0.1, 0.3, item_count) if slopes is None else slopes
    intercepts = rng.normal(size=item_count)
    abilities = rng.normal(size=person_count) if abilities is None else abilities
    linear = (abilities[:, None] * slopes + intercepts).astype(np.float32)
    uniform = rng.random((person_count, item_count), np.float32)
    offsets = THRESHOLD_SPACING * (np.arange(category_count - 1) - (category_count - 2) / 2)
    return sum(
        (uniform < guessing + (1 - guessing) * expit(linear + offset)).astype(np.int8) for offset in offsets
    )


def apply_booklet_design(
    scores: np.ndarray, response_count: int, seed: int, cluster_size: int = 10
) -> np.ndarray:
    """Return `scores` under a rotated booklet design, with -1 for items that are not administered.

    Each person keeps `response_count` consecutive items, starting at a random cluster of items.
    """
    person_count, item_count = scores.shape
    first_item = cluster_size * np.random.default_rng(seed).integers(
        item_count // cluster_size, size=person_count
    )
    return np.where(
        (np.arange(item_count) - first_item[:, None]) % item_count < response_count, scores, np.int8(-1)
    )


def write_csv(scores: np.ndarray, path: Path) -> Path:
    frame = pd.DataFrame(scores, columns=[f"Q{item + 1}" for item in range(scores.shape[1])])
    (frame.astype("Int8").mask(frame < 0) if (scores < 0).any() else frame).to_csv(path, index=False)
    return path
