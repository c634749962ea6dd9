"""Recovery of the new ability distribution by a link: `python -m benchmarks.linking [--runs N] [CASE...]`.

Two forms of 30 items share 10, and the new persons' mean ability is 0.5 SD higher.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

import ogive
from benchmarks.cases import run_cases
from ogive.data.matrix import TEXT
from tests.support.group_exams import ItemBank, build_form_matrix


class LinkingCase(NamedTuple):
    person_count: int = 500  # per form
    drifted_count: int = 0
    category_count: int = 2
    guessing: float = 0
    model: str = "2pl-logit"
    group_gap: float = 0  # between the two halves of the earlier class, which is analysed by group
    is_chained: bool = False  # whether the earlier exam is linked to a first one
    is_unrelated: bool = False  # whether the exams share only their numbering, which is not confirmed


CASES = {
    "standard": LinkingCase(),
    "drift": LinkingCase(drifted_count=2),
    "classes": LinkingCase(person_count=30, model="rasch"),
    "partial-credit": LinkingCase(category_count=4, model="graded"),
    "guessing": LinkingCase(person_count=1000, guessing=0.2, model="3pl-logit"),
    "groups": LinkingCase(group_gap=1),
    "chain": LinkingCase(is_chained=True),
    "unrelated": LinkingCase(person_count=75, model="rasch", is_unrelated=True),
}
ITEM_COUNT, SHARED_ITEM_COUNT, NEW_MEAN, INTERCEPT_DRIFT = 30, 10, 0.5, 0.8


def measure_case(case: LinkingCase, seed: int) -> dict[str, float]:
    rng = np.random.default_rng([seed, 2])
    bank_size = 2 * ITEM_COUNT - SHARED_ITEM_COUNT
    bank = ItemBank.sample_items(bank_size, rng, case.category_count, case.guessing)
    shifts = INTERCEPT_DRIFT * np.isin(np.arange(bank_size), ITEM_COUNT - 1 - np.arange(case.drifted_count))
    abilities = rng.normal(size=case.person_count)
    is_upper_half = np.arange(case.person_count) < case.person_count / 2
    abilities = abilities * np.sqrt(1 - case.group_gap**2 / 4) + case.group_gap * (is_upper_half - 0.5)
    earlier_form = build_form_matrix(bank.simulate_scores(abilities, rng), np.arange(ITEM_COUNT))
    earlier_form = replace(earlier_form, covariates={"half": is_upper_half.astype(TEXT)})
    new_form = build_form_matrix(
        bank.simulate_scores(rng.normal(NEW_MEAN, 1, case.person_count), rng, shifts),
        np.arange(bank_size - ITEM_COUNT, bank_size),
    )
    if case.is_unrelated:
        new_form = build_form_matrix(
            ItemBank.sample_items(bank_size, rng).simulate_scores(rng.normal(size=case.person_count), rng),
            np.arange(ITEM_COUNT),
        )
    # Both fits use the same seed, as they do when users keep the default.
    options = {"models": case.model, "seed": seed, "threads": 1}
    try:
        earlier = ogive.analyze(earlier_form, group="half" if case.group_gap else None, **options)
        if case.is_chained:
            first_form = build_form_matrix(
                bank.simulate_scores(rng.normal(-NEW_MEAN, 0.8, case.person_count), rng),
                np.arange(ITEM_COUNT - SHARED_ITEM_COUNT),
            )
            earlier = ogive.link(earlier, ogive.analyze(first_form, **options), same_numbers=True)
        link = ogive.link(new_form, earlier, same_numbers=not case.is_unrelated, **options)
    except ogive.InputError:
        return {"refused": True}
    if case.is_unrelated:
        return {"refused": False}
    mean, sd = link.shift, link.sd_ratio
    is_flagged = np.array([item.drifted for item in link.shared])
    is_drifted = shifts[bank_size - ITEM_COUNT : ITEM_COUNT] > 0
    return {
        "mean bias": mean.mean - NEW_MEAN,
        "mean error": abs(mean.mean - NEW_MEAN),
        "mean covered": mean.lower < NEW_MEAN < mean.upper,
        "sd bias": sd.median - 1,
        "sd covered": sd.lower < 1 < sd.upper,
        "drift found": is_flagged[is_drifted].mean() if case.drifted_count else np.nan,
        "steady flagged": is_flagged[~is_drifted].mean(),
        "refused": False,
    }


if __name__ == "__main__":
    run_cases(__doc__, CASES, measure_case)
