from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ogive
from ogive.data.matrix import TEXT, Item
from ogive.findings.link_titles import LinkTitles, replace_titles
from ogive.pipeline.link_items import find_common_splits, pair_items
from ogive.pipeline.link_models import choose_matching_model
from ogive.schemas.linking import Linking
from tests.support.group_exams import ItemBank, build_form_matrix

BANK = ItemBank.sample_items(40, np.random.default_rng(0))
MODELS = ["rasch", "1pl-logit", "2pl-logit"]


def simulate_exam(
    first_item, mean=0.0, sd=1.0, person_count=1500, shifts=0, bank: ItemBank = BANK, item_count=20
):
    """Return the matrix and true abilities of a form whose first item has the index `first_item`."""
    rng = np.random.default_rng([first_item, person_count])
    abilities = rng.normal(mean, sd, person_count)
    return build_form_matrix(
        bank.simulate_scores(abilities, rng, shifts), np.arange(first_item, first_item + item_count)
    ), abilities


@pytest.fixture(scope="module")
def earlier():
    return ogive.analyze(simulate_exam(0)[0], models=MODELS)


@pytest.fixture(scope="module")
def drifted_matrix():
    """Of the ten shared items, Q11 and Q12 have become easier, and Q13 is reverse-keyed."""
    matrix, _ = simulate_exam(10, 0.5, 1.25, shifts=1.0 * np.isin(np.arange(40), [10, 11]))
    matrix.scores[:, 2] ^= 1
    matrix.scores[0], matrix.scores[1, 5:] = -1, -1
    return matrix


@pytest.fixture(scope="module")
def link(earlier, drifted_matrix):
    return ogive.link(drifted_matrix, earlier, same_numbers=True, models="2pl-logit")


def test_drifted_items_are_flagged_and_excluded_from_link(link):
    assert [item.name for item in link.shared if item.drifted] == ["Q11", "Q12", "Q13"]
    assert link.shared[0].note == "It has become easier."
    assert "less well" in link.shared[2].note
    assert link.shared[0].drift.lower < 1 < link.shared[0].drift.upper
    assert link.new.mean.lower < 0.5 < link.new.mean.upper < link.new.mean.lower + 0.3
    assert link.new.sd.lower < 1.25 < link.new.sd.upper
    assert link.earlier.mean is None


def test_new_items_are_on_the_earlier_scale(link):
    errors = [
        ((item.intercept.mean - intercept) / item.intercept.sd, (item.slope.mean - slope) / item.slope.sd)
        for item, slope, intercept in zip(
            link.items[10:], BANK.slopes[20:], BANK.intercepts[20:], strict=False
        )
    ]
    assert np.abs(errors).max() < 3


def test_persons_are_scored_from_score_table(link):
    students, table = link.student_table(), link.score_table().query("form == 'new'").set_index("raw_score")
    assert students.ability[2:].tolist() == table.ability[students.raw_score[2:]].tolist()
    assert np.isnan(students.ability[0])
    assert students.ability_sd[1] > table.ability_sd.max()
    assert students.ability[2:].corr(pd.Series(simulate_exam(10, 0.5, 1.25)[1])) > 0.85


def test_earlier_score_table_matches_earlier_abilities(earlier, link):
    rasch_link = ogive.link(link.analysis, earlier, model="rasch", same_numbers=True)
    table, students = rasch_link.score_table().query("form == 'earlier'"), earlier.student_table("rasch")
    by_score = table.set_index("raw_score").ability[students.raw_score]
    np.testing.assert_allclose(by_score, students.ability, atol=0.01)
    assert all(item.slope_ratio is None for item in rasch_link.shared)


def test_fixed_slope_does_not_fix_new_sd():
    bank = ItemBank(np.ones(40), BANK.intercepts)
    earlier = ogive.analyze(simulate_exam(0, bank=bank)[0], models="1pl-logit")
    new = ogive.link(
        simulate_exam(10, 0.5, 1.5, bank=bank)[0], earlier, same_numbers=True, models="rasch"
    ).new
    assert (new.model, new.mean.mean, new.sd.mean) == (
        "rasch",
        pytest.approx(0.5, abs=0.12),
        pytest.approx(1.5, abs=0.1),
    )


def test_chain_of_links_keeps_first_scale(link, tmp_path):
    link.save(tmp_path)
    third = ogive.link(simulate_exam(20, 1.2)[0], link, same_numbers=True, models="2pl-logit")
    assert third.scale == link.scale
    assert third.new.mean.lower < 1.2 < third.new.mean.upper
    assert third.new.mean.sd > link.new.mean.sd
    second_abilities, third_abilities = simulate_exam(10, 0.5, 1.25)[1], simulate_exam(20, 1.2)[1]
    expected = (third_abilities - second_abilities.mean()) / second_abilities.std()
    assert third.shift.lower < expected.mean() < third.shift.upper
    assert third.sd_ratio.lower < expected.std() < third.sd_ratio.upper
    assert f"{third.shift.median:.2f} standard deviations above that of the earlier class" in third.summary[1]
    assert "the earlier class, which took “Exam (earlier)”" in third.summary[1]
    renamed = replace_titles(third, LinkTitles("summer", "spring", "autumn"))
    assert renamed.summary[1] == third.summary[1].replace("Exam (earlier)", "spring")
    direct = ogive.link(third.analysis, link.analysis, same_numbers=True)
    assert third.shift.mean == pytest.approx(direct.shift.mean, abs=0.01)
    assert third.shift.sd == pytest.approx(direct.shift.sd, rel=0.15)
    assert (third.new.title, third.earlier.title, third.scale) == ("Exam (new)", "Exam (earlier)", "Exam")
    assert third.earlier.mean.mean == pytest.approx(link.new.mean.mean)
    assert ogive.link(third.analysis, tmp_path, same_numbers=True).model_dump() == third.model_dump()
    with pytest.raises(ogive.InputError, match="cannot use rasch"):
        ogive.link(third.analysis, tmp_path, model="rasch")
    (tmp_path / "draws/linked.npz").write_bytes(b"PK")
    with pytest.raises(ogive.InputError, match="is damaged"):
        ogive.link(third.analysis, tmp_path)


def test_new_mean_and_sd_pool_all_groups(earlier):
    matrix, abilities = simulate_exam(10, np.repeat([0, 1.5], [900, 600]))
    matrix = replace(matrix, covariates={"set": np.repeat(["low", "high"], [900, 600]).astype(TEXT)})
    new = ogive.link(matrix, earlier, same_numbers=True, group="set", models="2pl-logit").new
    assert (new.mean.mean, new.sd.mean) == pytest.approx((abilities.mean(), abilities.std()), abs=0.12)


def test_polytomous_link_with_unobserved_category():
    bank = BANK._replace(category_count=4)
    earlier = ogive.analyze(simulate_exam(0, person_count=600, bank=bank, item_count=8)[0], models="graded")
    matrix, _ = simulate_exam(3, -0.5, person_count=600, bank=bank, item_count=8)
    matrix.scores[:, 0], matrix.items[0] = np.minimum(matrix.scores[:, 0], 2), Item(name="Q4", categories=3)
    matrix.items[7] = Item(name="Q11", categories=4, marks=[0, 0.5, 1, 1.5])
    link = ogive.link(matrix, earlier, same_numbers=True, models="graded")
    assert [item.anchor for item in link.shared] == [True] * 5
    assert link.new.mean.lower < -0.5 < link.new.mean.upper
    assert [row.raw_score for row in link.new.scores] == (np.arange(44) / 2).tolist()
    assert set(link.student_table().ability) <= {row.ability for row in link.new.scores}


def test_linked_ability_uses_exact_points_of_banded_items():
    bank = BANK._replace(category_count=4)
    earlier = ogive.analyze(simulate_exam(0, person_count=200, bank=bank, item_count=6)[0], models="pcm")
    matrix, _ = simulate_exam(0, person_count=201, bank=bank, item_count=6)
    is_below_max = matrix.scores < 3
    extra_points = {"Q1": 0.5 * is_below_max[:, 0], "Q2": 0.25 * is_below_max[:, 1]}
    link = ogive.link(replace(matrix, extra_points=extra_points), earlier, same_numbers=True, models="pcm")
    students, table = link.student_table(), link.score_table().query("form == 'new'")
    assert set(students.raw_score % 1) == {0, 0.25, 0.5, 0.75}
    expected = np.interp(students.raw_score, table.raw_score, table.ability)
    np.testing.assert_allclose(students.ability, expected, atol=1e-4)


@pytest.mark.parametrize("shared_count", [6, 12])
def test_disconnected_forms_are_rejected_in_either_exam(earlier, shared_count):
    matrix, _ = simulate_exam(0, np.repeat([-0.8, 0.8], 150), person_count=300, item_count=12)
    matrix.scores[:150, 6:] = matrix.scores[150:, :6] = -1
    names = [f"Q{index + 1}" for index in range(shared_count)]
    message = "exam falls into 2 forms .* link each form on its own"
    stages = []
    with pytest.raises(ogive.InputError, match=f"new {message}"):
        ogive.link(matrix, earlier, shared=names, progress=lambda stage, done: stages.append(stage))
    assert stages == []
    disconnected = ogive.analyze(matrix, models="rasch")
    with pytest.raises(ogive.InputError, match=f"earlier {message}"):
        ogive.link(earlier, disconnected, shared=names)
    without_forms = disconnected.model_copy(
        update={"exam": disconnected.exam.model_copy(update={"forms": []})}
    )
    with pytest.raises(ogive.InputError, match=f"new {message}"):
        ogive.link(without_forms, earlier, shared=names)


def test_released_link_keeps_its_shift_sentence_on_rename():
    path = Path(__file__).parents[1] / "release/fixtures/3376f6b/spring/linking.json"
    stored = Linking.model_validate_json(path.read_bytes())
    renamed = replace_titles(stored, LinkTitles("second", "first", "first"))
    assert renamed.summary[0].startswith("“second” is on the scale of “first”")
    assert renamed.summary[1] == stored.summary[1]


def test_renamed_items_can_be_paired(earlier, link, drifted_matrix):
    renamed = replace(drifted_matrix, items=[Item(name=f"Q{index + 1}") for index in range(20)])
    analysis = ogive.analyze(renamed, models="2pl-logit")
    renamed_link = ogive.link(
        analysis, earlier, shared={f"Q{index}": f"q{index + 10}" for index in range(1, 11)}
    )
    assert renamed_link.new == link.new
    with pytest.raises(ogive.InputError, match="do not behave like the same questions"):
        ogive.link(analysis, earlier, same_numbers=True)


def test_unrelated_items_are_detected_in_small_samples():
    first, second = (
        ogive.analyze(simulate_exam(0, person_count=size)[0], models="rasch") for size in (28, 27)
    )
    mean = ogive.link(second, first, same_numbers=True).new.mean
    assert mean.lower < 0 < mean.upper
    other = simulate_exam(0, person_count=27, bank=ItemBank.sample_items(40, np.random.default_rng(1)))[0]
    with pytest.raises(ogive.InputError, match="do not behave like the same questions"):
        ogive.link(other, first, same_numbers=True, models="rasch")


@pytest.mark.parametrize(
    ("shared", "message"),
    [
        (["Q14", "Q15", "Q16"], "Too few shared questions: the exams share 3 .* at least 4"),
        (["Q11", "Q14", "Q15", "Q16"], "Too few shared questions: without “Q11”, which drifted, 3 are left"),
        (["Q14", "Q15", "Q16", "Q30"], "The earlier exam has no question “Q30”"),
        ({"Q14": "Q14", "Q15": "Q14"}, "paired only once"),
    ],
)
def test_invalid_pairings_are_rejected(earlier, link, shared, message):
    with pytest.raises(ogive.InputError, match=message):
        ogive.link(link.analysis, earlier, shared=shared)


def test_item_with_few_responses_is_not_an_anchor(earlier):
    matrix, _ = simulate_exam(16, person_count=100)
    matrix.scores[5:, 0] = -1
    with pytest.raises(ogive.InputError, match=r"3 of the 4 can be compared.*fewer than 10 answers"):
        ogive.link(matrix, earlier, same_numbers=True, models="2pl-logit")


def test_names_match_regardless_of_case_unless_that_is_ambiguous():
    pairing = pair_items(
        ["a", "B ", "c", "d", "D", "ef"], ["A", "b", "c", "d", "EF", "Ef"], same_numbers=True
    )
    assert pairing.pairs == [(0, 0), (1, 1), (2, 2), (3, 3)]


def test_unconfirmed_numbers_are_rejected_before_any_fit(earlier):
    stages = []
    with pytest.raises(ogive.InputError, match="confirm that with `same_numbers`"):
        ogive.link(simulate_exam(10)[0], earlier, progress=lambda stage, done: stages.append(stage))
    assert stages == []


def test_unrelated_terms_do_not_link(shared):
    term1 = ogive.analyze(shared / "cases/analysis/term1.csv", models="rasch")
    with pytest.raises(ogive.InputError, match="number their questions alike"):
        ogive.link(shared / "cases/analysis/term2.csv", term1)


def test_bank_codes_link_by_default_without_the_numbered_items():
    names = [f"ALG-{number}" for number in (104, 230, 17, 518, 342)] + ["Q6", "Q7"]
    items = [Item(name=name) for name in names]
    first, second = (
        ogive.analyze(
            replace(simulate_exam(0, person_count=count, item_count=7)[0], items=items), models="rasch"
        )
        for count in (200, 201)
    )
    link = ogive.link(second, first)
    assert [item.name for item in link.shared] == names[:5]
    assert "“Q6” and “Q7” were not paired" in " ".join(link.summary)
    assert len(ogive.link(second, first, same_numbers=True).shared) == 7


@pytest.mark.slow
def test_groups_in_the_earlier_analysis_do_not_change_the_link():
    matrix, earlier_abilities = simulate_exam(0, np.repeat([0.6, -0.9], [900, 600]))
    matrix = replace(matrix, covariates={"set": np.repeat(["high", "low"], [900, 600]).astype(TEXT)})
    new_matrix, abilities = simulate_exam(10, 0.4)
    new = ogive.analyze(new_matrix, models="2pl-logit")
    ungrouped_link, grouped_link = (
        ogive.link(new, ogive.analyze(matrix, group=group, models="2pl-logit"), same_numbers=True)
        for group in (None, "set")
    )
    expected = (abilities - earlier_abilities.mean()) / earlier_abilities.std()
    assert (grouped_link.earlier.mean, grouped_link.earlier.sd) == (None, None)
    assert (grouped_link.shift, grouped_link.sd_ratio) == (grouped_link.new.mean, grouped_link.new.sd)
    assert grouped_link.shift.lower < expected.mean() < grouped_link.shift.upper
    assert grouped_link.sd_ratio.lower < expected.std() < grouped_link.sd_ratio.upper
    assert grouped_link.shift.mean == pytest.approx(ungrouped_link.shift.mean, abs=0.02)
    assert "above that of the earlier class" in grouped_link.summary[1]
    for column, tolerance in (("ability", 0.06), ("equivalent", 0.15)):
        np.testing.assert_allclose(
            grouped_link.score_table()[column], ungrouped_link.score_table()[column], atol=tolerance
        )
    np.testing.assert_allclose(
        grouped_link.student_table().ability, ungrouped_link.student_table().ability, atol=0.06
    )


@pytest.mark.slow
def test_shift_is_relative_to_all_earlier_groups(shared):
    cases = shared / "cases/analysis"
    earlier = ogive.analyze(cases / "link_earlier_with_groups.csv", group="gender", models="2pl-logit")
    link = ogive.link(cases / "link_stronger_class.csv", earlier, same_numbers=True, models="2pl-logit")
    assert link.new.title == "link_stronger_class"
    assert link.shift.median == pytest.approx(0.26, abs=0.02)
    assert f"{link.shift.median:.2f} standard deviations above that of the earlier class" in link.summary[1]


@pytest.mark.parametrize(
    ("new_points", "earlier_points", "expected"),
    [
        ([0, 2], [0, 1], [(1, 1)]),
        ([1, 2, 3], [0, 1, 2], [(1, 1), (2, 2)]),
        ([0, 1, 3], [0, 1, 2, 3], [(1, 1), (2, 3)]),
        ([0, 5], [0, 1, 2], []),
    ],
)
def test_common_splits_match_categories_by_points(new_points, earlier_points, expected):
    assert find_common_splits(new_points, earlier_points) == expected


@pytest.mark.parametrize(
    ("model", "partial_credit", "expected"),
    [
        ("2pl-probit", False, "2pl-probit"),
        ("1pl-probit", False, "rasch"),
        ("rasch", True, "pcm"),
        ("3pl-probit", True, "gpcm-3pl"),
        ("graded", False, "2pl-logit"),
    ],
)
def test_new_model_matches_earlier_model(earlier, model, partial_credit, expected):
    assert choose_matching_model(earlier, model, partial_credit) == expected
