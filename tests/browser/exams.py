"""Simulated exams for the browser tests, as CSV files."""

import csv
import io

import numpy as np

MARKUP = "<img src=x onerror=alert(1)></script><b>Zoë</b>"
"""HTML that pages must escape: the first person's name, and part of the last item's."""
ITEM_NAMES = [*(f"Q{number}" for number in range(1, 12)), f"Which of these is {MARKUP} 第十二题?"]
CORRECT_KEY = list("ABCDABCDABCD")
MISKEYED_ITEM, WRONG_KEY = "Q3", "A"


def encode_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def simulate_responses(person_count=200):
    """Return option letters by [person, item]."""
    rng = np.random.default_rng(3)
    logits = 1.8 * rng.normal(size=(person_count, 1)) + np.linspace(1.2, -0.8, len(CORRECT_KEY))
    option_offsets = np.where(rng.logistic(size=logits.shape) < logits, 0, rng.integers(1, 4, logits.shape))
    return np.array(list("ABCD"))[(np.arange(len(CORRECT_KEY)) + option_offsets) % 4]


def build_quiz_csv():
    """Return a CSV file of option letters whose key row is wrong for MISKEYED_ITEM."""
    key = [
        WRONG_KEY if name == MISKEYED_ITEM else correct
        for name, correct in zip(ITEM_NAMES, CORRECT_KEY, strict=True)
    ]
    person_rows = [
        [f"{row:04}", MARKUP if row == 1 else f"Simulated Zq{row}", *responses]
        for row, responses in enumerate(simulate_responses(), 1)
    ]
    return encode_csv([["Student ID", "Name", *ITEM_NAMES], ["", "KEY", *key], *person_rows])


def build_essays_csv():
    """Return a CSV file of five items with maximum scores 1, 1, 2, 3 and 3."""
    rng = np.random.default_rng(4)
    probability = 1 / (1 + np.exp(-1.3 * rng.normal(size=(80, 1))))
    return encode_csv([["Q1", "Q2", "Q3", "Q4", "Q5"], *rng.binomial([1, 1, 2, 3, 3], probability)])


def upload_file(page, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
