"""The exams that can be opened without a file of one's own."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

# Examinees by pattern of answers, from 00000 to 11111 (Bock and Lieberman 1970, Psychometrika 35, 179–197).
LSAT6_COUNTS = (
    3, 6, 2, 11, 1, 1, 3, 4, 1, 8, 0, 16, 0, 3, 2, 15,
    10, 29, 14, 81, 3, 28, 15, 80, 16, 56, 21, 173, 11, 61, 28, 298,
)  # fmt: skip

STUDENTS, QUESTIONS, OPTIONS = 300, 20, "ABCD"
MISKEYED, UNRELATED, BIASED = 6, 12, 15
OMISSION_RATE = 0.02


@dataclass(frozen=True)
class Example:
    title: str
    description: str
    filename: str
    content: Callable[[], bytes]
    group: str | None = None
    """A column worth comparing groups by."""


def lsat6() -> bytes:
    patterns = (",".join(f"{pattern:05b}") + "\n" for pattern in range(32))
    rows = (pattern * count for pattern, count in zip(patterns, LSAT6_COUNTS, strict=True))
    return ("Item 1,Item 2,Item 3,Item 4,Item 5\n" + "".join(rows)).encode()


def simulated_exam() -> bytes:
    # RandomState's stream is frozen, so the example is the same under every NumPy.
    rng = np.random.RandomState(8)
    afternoon = np.arange(STUDENTS) % 2
    ability = rng.normal(size=STUDENTS) + 0.3 * (0.5 - afternoon)
    slope = rng.lognormal(0.45, 0.2, QUESTIONS)
    difficulty = rng.permutation(np.linspace(-1.6, 1.5, QUESTIONS))
    slope[UNRELATED] = 0
    difficulty[[MISKEYED, BIASED]] = -0.2, -0.7
    logit = slope * (ability[:, None] - difficulty)
    logit[:, BIASED] -= 2.0 * afternoon
    knows = rng.uniform(size=logit.shape) < 1 / (1 + np.exp(-logit))

    correct = rng.randint(len(OPTIONS), size=QUESTIONS)
    offsets = rng.choice(len(OPTIONS), size=logit.shape, p=[0.15, 0.4, 0.28, 0.17])
    letters = np.array(list(OPTIONS))
    answers = letters[(correct + np.where(knows, 0, offsets)) % len(OPTIONS)]
    answers[~knows & (rng.uniform(size=logit.shape) < OMISSION_RATE)] = ""
    key = correct.copy()
    key[MISKEYED] = (key[MISKEYED] + 1) % len(OPTIONS)

    rows = [["Student ID", "Name", "Class", *(f"Q{number}" for number in range(1, QUESTIONS + 1))]]
    rows.append(["", "KEY", "", *letters[key]])
    for number, (late, given) in enumerate(zip(afternoon, answers, strict=True), 1):
        rows.append(
            [f"S{number:03}", f"Simulated student {number}", "Afternoon" if late else "Morning", *given]
        )
    return "".join(",".join(row) + "\n" for row in rows).encode()


EXAMPLES = {
    "simulated": Example(
        title="Simulated class exam",
        description=f"{STUDENTS} simulated students answer {QUESTIONS} multiple-choice questions. "
        "Three faults are planted: a wrong key, a question that measures nothing, "
        "and one that is unfair to one class.",
        filename="simulated-exam.csv",
        content=simulated_exam,
        group="Class",
    ),
    "lsat6": Example(
        title="LSAT section 6",
        description="1,000 examinees answer five questions of the Law School Admission Test. "
        "From the pattern counts published by Bock and Lieberman (1970).",
        filename="lsat-section-6.csv",
        content=lsat6,
    ),
}
