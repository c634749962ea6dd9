import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, zscore

import ogive
from ogive.data.groups import assign_groups
from ogive.findings.dif import summarize_groups
from ogive.schemas.options import AnalysisOptions
from tests.support.group_exams import ItemBank, build_grouped_matrix

BIASED_ITEMS = ["Q1", "Q2", "Q3", "Q4"]


def get_flagged_items(analysis):
    return sorted(finding.item for finding in analysis.findings if finding.code == "dif")


@pytest.fixture(scope="module")
def analysis():
    """Both `weaker` and `biased` are a whole SD below the reference, but only `biased` has items with DIF."""
    rng = np.random.default_rng(0)
    bank = ItemBank.sample_items(20, rng)
    bank.slopes[:4], bank.intercepts[:4] = 1, 1
    scores = {
        "reference": bank.simulate_scores(zscore(rng.normal(size=3000)), rng),
        "weaker": bank.simulate_scores(1.4 * zscore(rng.normal(size=2000)) - 1, rng),
        "biased": bank.simulate_scores(zscore(rng.normal(size=2000)) - 1, rng, -1.2 * (np.arange(20) < 4)),
        "few": bank.simulate_scores(rng.normal(size=30), rng),
        "pair": bank.simulate_scores(rng.normal(size=2), rng),
        "absent": np.full((60, 20), -1),
        "": bank.simulate_scores(rng.normal(size=60), rng),
    }
    return ogive.analyze(build_grouped_matrix(scores), group="group", models="2pl-logit")


@pytest.mark.slow
def test_dif_is_detected_and_ability_difference_is_not_flagged(analysis):
    table = analysis.dif_table().set_index(["group", "item"])
    assert get_flagged_items(analysis) == BIASED_ITEMS
    assert set(table.loc["weaker"].ets_class) == {"A"}
    true_differences = -1.2 * np.array(
        [group == "biased" and item in BIASED_ITEMS for group, item in table.index]
    )
    errors = (table.difference - true_differences) / table.difference_sd
    assert errors.abs().max() < 3.3
    assert 0.7 < errors.std() < 1.3
    assert np.mean((table.slope_ratio_lower < 1) & (table.slope_ratio_upper > 1)) >= 0.85
    message = next(finding.message for finding in analysis.findings if finding.code == "dif")
    assert "harder for “biased” than for “reference”" in message


def test_group_ability_excludes_biased_items(analysis):
    table = analysis.group_table().set_index("group")
    compared = table.loc[["reference", "weaker", "biased"]]
    assert compared.ability_mean.tolist() == pytest.approx([0, -1, -1], abs=0.1)
    assert compared.ability_spread.tolist() == pytest.approx([1, 1.4, 1], abs=0.1)
    unpurified_group = next(group for group in analysis.fits[0].groups if group.name == "biased")
    assert unpurified_group.mean.mean < -1.2


def test_small_groups_get_notes(analysis):
    groups = {group.name: group for group in analysis.groups.groups}
    assert [name for name, group in groups.items() if group.items] == ["biased", "weaker"]
    assert groups["few"].mean.lower < 0 < groups["few"].mean.upper
    assert groups["pair"].mean is groups["pair"].mean_share is groups["absent"].mean is None
    assert "“few”: Too small to judge single questions" in str(analysis)
    assert "“pair” and “absent”: Too small to judge," in str(analysis)
    assert "not given" in groups["(not given)"].note


def test_curves_are_on_one_scale(analysis):
    curves = analysis.group_curves()
    ability_index = curves.abilities.index(-1)
    probabilities = {curve.group: curve.mean[ability_index] for curve in curves.items[0].curves}
    assert probabilities == pytest.approx({"reference": 0.5, "weaker": 0.5, "biased": 0.231}, abs=0.04)


def test_plausible_values_condition_on_group_and_abilities_do_not(analysis):
    values = analysis.plausible_values(count=2).pv1
    assert (values[3000:5000].mean(), values[3000:5000].std()) == pytest.approx((-1, 1.4), abs=0.12)
    students = analysis.student_table()
    assert students.ability[students.raw_score == 0].nunique() == 1


def test_polytomous_dif_with_missing_responses():
    rng = np.random.default_rng(1)
    bank, shifts = ItemBank.sample_items(12, rng, category_count=4), np.r_[1, np.zeros(11)]
    scores = {
        "a": bank.simulate_scores(rng.normal(size=900), rng),
        "b": bank.simulate_scores(rng.normal(0.6, 1, 800), rng, shifts),
    }
    for group_scores in scores.values():
        group_scores[:, 6:] = group_scores[:, 6:] > 1
        group_scores[rng.random(group_scores.shape) < 0.2] = -1
    scores["b"][10:, 11] = -1
    analysis = ogive.analyze(build_grouped_matrix(scores), group="group", models="gpcm")
    focal = analysis.groups.groups[1]
    assert get_flagged_items(analysis) == ["Q1"]
    assert focal.mean.lower < 0.6 < focal.mean.upper
    assert focal.items[0].difference.mean == pytest.approx(1, abs=0.25)
    assert focal.items[0].mantel_haenszel.delta == pytest.approx(2.35, abs=0.6)
    assert focal.items[0].mantel_haenszel.effect_size > 0.25
    assert focal.items[6].mantel_haenszel.effect_size is None
    assert "(ETS class CC)" in next(finding.message for finding in analysis.findings if finding.code == "dif")
    assert focal.items[11].mantel_haenszel is focal.items[11].difference is None
    assert analysis.group_curves().items[11].curves == []


def test_crossing_curves_are_reported_against_chosen_reference():
    rng = np.random.default_rng(3)
    bank = ItemBank(np.ones(15), np.r_[0, np.linspace(-1, 1, 14)])
    steeper = bank._replace(slopes=np.r_[2.5, np.ones(14)])
    scores = {
        "a": steeper.simulate_scores(rng.normal(size=1500), rng),
        "b": bank.simulate_scores(rng.normal(size=1000), rng),
    }
    analysis = ogive.analyze(
        build_grouped_matrix(scores), group="group", reference_group="b", models="2pl-logit"
    )
    ratio = analysis.groups.groups[1].items[0].slope_ratio
    assert ratio.lower < 2.5 < ratio.upper
    assert get_flagged_items(analysis) == []
    assert "The curves of “Q1” are clearly steeper" in str(analysis)


def test_group_with_all_maximum_scores_is_not_compared():
    rng = np.random.default_rng(4)
    scores = {
        "a": ItemBank.sample_items(12, rng).simulate_scores(rng.normal(size=70), rng),
        "b": np.ones((50, 12), int),
    }
    summary = " ".join(
        ogive.analyze(build_grouped_matrix(scores), group="group", models="2pl-logit").groups.summary
    )
    assert "“b”: Every student has full marks" in summary
    assert "average ability" not in summary
    assert "No question was found" not in summary


def test_tiny_reference_group_is_reported_as_the_cause():
    rng = np.random.default_rng(5)
    bank = ItemBank.sample_items(8, rng)
    scores = {
        "a": bank.simulate_scores(rng.normal(size=60), rng),
        "b": bank.simulate_scores(rng.normal(size=1), rng),
    }
    analysis = ogive.analyze(
        build_grouped_matrix(scores), group="group", reference_group="b", models="2pl-logit"
    )
    focal = analysis.groups.groups[1]
    assert focal.mean is None
    assert "reference group has fewer than 10 students" in focal.note


@pytest.mark.slow
def test_fifty_fair_groups_have_no_dif_finding(shared):
    analysis = ogive.analyze(
        shared / "cases/analysis/fifty_fair_groups.csv", group="school", models="2pl-logit"
    )
    table = analysis.dif_table().dropna(subset="p_value")
    assert (table.ets_class != "A").sum() >= 10
    assert get_flagged_items(analysis) == []
    expected = table.groupby("item").p_value.transform(false_discovery_control)
    assert table.adjusted_p_value.tolist() == pytest.approx(expected.tolist())


@pytest.mark.slow
def test_biased_item_is_found_among_many_groups():
    rng = np.random.default_rng(6)
    bank = ItemBank(np.ones(20), np.linspace(-1, 1, 20))
    scores = {
        f"g{index}": bank.simulate_scores(
            rng.normal(size=80), rng, -2.5 * (index == 3) * (np.arange(20) == 10)
        )
        for index in range(8)
    }
    analysis = ogive.analyze(build_grouped_matrix(scores), group="group", models="2pl-logit")
    assert get_flagged_items(analysis) == ["Q11"]
    summary = " ".join(analysis.groups.summary)
    assert "Of the 7 groups compared with “g0”, none differs" in summary
    assert "standard deviations" not in summary


def test_expected_flag_count_is_in_items(analysis):
    reference, focal = analysis.groups.groups[:2]
    # With this standard error, each of 60 items has a false positive rate of about 3.5% over the 50 groups.
    items = [
        item.model_copy(update={"mantel_haenszel": item.mantel_haenszel.model_copy(update={"delta_se": 0.5})})
        for item in focal.items * 3
    ]
    summary = " ".join(summarize_groups([reference, *[focal.model_copy(update={"items": items})] * 50]))
    assert "chance alone would flag about 2 of the 60 questions." in summary


def test_groups_without_common_items_are_rejected():
    rng = np.random.default_rng(2)
    scores = {name: ItemBank.sample_items(12, rng).simulate_scores(rng.normal(size=80), rng) for name in "ab"}
    scores["a"][:, 6:], scores["b"][:, :6] = -1, -1
    with pytest.raises(ogive.InputError, match="“a” and “b” answered no question in common"):
        ogive.analyze(build_grouped_matrix(scores), group="group", models="2pl-logit")
    scores["c"] = scores["a"][:5, np.arange(12) % 6]
    assert assign_groups(build_grouped_matrix(scores), AnalysisOptions(group="group")).names == [
        "a",
        "b",
        "c",
    ]


def test_save_writes_group_tables_and_removes_stale_ones(analysis, tmp_path):
    analysis.save(tmp_path)
    assert len(pd.read_csv(tmp_path / "dif.csv")) == 40
    assert pd.read_csv(tmp_path / "groups.csv").persons.tolist() == [3000, 2000, 2000, 30, 2, 0, 60]
    ungrouped = ogive.analyze(np.tri(12, 5, dtype=int), models="rasch")
    ungrouped.save(tmp_path)
    assert not (tmp_path / "dif.csv").exists()
    with pytest.raises(ogive.InputError, match="no groups"):
        ungrouped.dif_table()
