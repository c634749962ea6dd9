"""Two classes that took one multiple-choice exam, whose keys differ on the last two items."""

import numpy as np

ITEMS = [f"Q{number}" for number in range(1, 9)]
KEY_A, KEY_B = "ABCDABCD", "ABCDABDB"


def encode_rows(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def simulate_class(key, person_count, seed):
    """Return option letters by [person, item]."""
    rng = np.random.default_rng(seed)
    is_correct = rng.logistic(size=(person_count, len(key))) < 0.8 + 1.5 * rng.normal(size=(person_count, 1))
    offsets = np.where(is_correct, 0, rng.integers(1, 4, is_correct.shape))
    return np.array([*"ABCD"])[(np.array(["ABCD".index(answer) for answer in key]) + offsets) % 4]


def build_class_csv(responses, first_name, key=None):
    """Return a file with names such as "Ann Bdx", and a key row if `key` is given."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    rows = (
        [f"{first_name} {letters[index // 26].upper()}{letters[index % 26]}x", *row]
        for index, row in enumerate(responses)
    )
    return encode_rows([["Name", *ITEMS], *([["KEY", *key]] if key else []), *rows])
