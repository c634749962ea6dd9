"""The documents behind a share link."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError, create_model

from ogive.data.matrix import ResponseMatrix
from ogive.pipeline.analysis import run_analysis
from ogive.privacy import allowlist, build_shared_curves, build_shared_result
from ogive.privacy.allowlist import PUBLIC_FIELDS, PUBLIC_FINDING_CODES, copy_public_fields
from ogive.schemas.fit import Curves, GroupEstimates, ItemPopulation
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.priors import PRIOR_SETS
from ogive.schemas.quality import Distributions, Finding, FindingCode
from ogive.schemas.result import Comparison, FailedFit, Result
from tests.support.exams import simulate_scores

SECRET = "Zq-private"


def analyze_scores(scores, covariates=None, **options):
    matrix = replace(ResponseMatrix.from_scores(scores), covariates=covariates or {})
    conclusion, records = run_analysis(matrix, AnalysisOptions(models=["rasch"], **options), threads=1)
    return conclusion.result, conclusion.distributions, records["rasch"].curves


@pytest.fixture(scope="module")
def grouped_analysis():
    """Two large groups, with DIF on the first item, then a group of 12 and two single persons."""
    languages = np.repeat(["English", "French", "Welsh", "Zq-Polish", "Zq-Somali"], [150, 120, 12, 1, 1])
    scores = simulate_scores(len(languages), 10, 1)
    scores[:150, 0], scores[150:, 0] = scores[:150, 0] | scores[:150, 1], scores[150:, 0] & scores[150:, 1]
    return analyze_scores(scores, {"language": languages}, group="language")


@pytest.fixture(scope="module")
def small_class_analysis():
    """22 persons, of whom only two were given the last item."""
    scores = simulate_scores(22, 12, 2)
    scores[2:, -1] = -1
    return analyze_scores(scores)


def resize_groups(result, sizes):
    """Return `result` with groups named "Zq-0.", "Zq-1." and so on, of which the first is the reference."""
    names = [f"Zq-{index}." for index in range(len(sizes))]
    template, estimates = result.groups.groups[2], result.fits[0].groups[2]
    fields = [{"name": name, "persons": size} for name, size in zip(names, sizes, strict=True)]
    groups = [template.model_copy(update=group_fields) for group_fields in fields]
    comparison = {"reference": names[0], "groups": groups, "summary": [" ".join(names)]}
    fit_groups = [
        GroupEstimates(**group_fields, mean=estimates.mean, sd=estimates.sd) for group_fields in fields
    ]
    return result.model_copy(
        update={
            "options": result.options.model_copy(update={"reference_group": names[0]}),
            "groups": result.groups.model_copy(update=comparison),
            "fits": [result.fits[0].model_copy(update={"groups": fit_groups})],
        }
    )


def collect_document_types(*annotations):
    """Return the document types that are reachable from `annotations` through public fields."""
    document_types, pending = set(), list(annotations)
    while pending:
        annotation = pending.pop()
        if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
            pending += get_args(annotation)
        elif annotation not in document_types:
            document_types.add(annotation)
            pending += [annotation.model_fields[name].annotation for name in PUBLIC_FIELDS[annotation]]
    return document_types


def test_allowlist_matches_schemas():
    assert collect_document_types(Result, Distributions, Curves) == set(PUBLIC_FIELDS)
    for document_type, names in PUBLIC_FIELDS.items():
        required = {name for name, field in document_type.model_fields.items() if field.is_required()}
        assert required <= set(names), f"Give the private fields of {document_type.__name__} a default."
    assert set(get_args(FindingCode)) >= PUBLIC_FINDING_CODES


def test_new_field_is_private_at_every_depth(grouped_analysis, monkeypatch):
    """Give every document type a new field, as a later release would, and change nothing else."""
    extended_types = {
        base: create_model(base.__name__, __base__=base, new_field=(str | None, None))
        for base in PUBLIC_FIELDS
    }
    fields = {extended_types[base]: names for base, names in PUBLIC_FIELDS.items()}
    monkeypatch.setattr(allowlist, "PUBLIC_FIELDS", fields)
    visited_types = set()

    def add_secret(value):
        if isinstance(value, list):
            return [add_secret(element) for element in value]
        if type(value) not in extended_types:
            return value
        visited_types.add(type(value))
        children = {name: add_secret(child) for name, child in value}
        return extended_types[type(value)](**children, new_field=SECRET)

    result, distributions, curves = grouped_analysis
    options = result.options.model_copy(update={"priors": PRIOR_SETS["paper"]})
    result = result.model_copy(update={"options": options, "failed": [FailedFit(model="pcm", reason="")]})
    fits = [
        fit.model_copy(
            update={"item_population": ItemPopulation(**dict.fromkeys(ItemPopulation.model_fields))}
        )
        for fit in result.fits
    ]
    result = result.model_copy(update={"fits": fits})
    result, distributions, curves = add_secret([result, distributions, curves])
    assert visited_types == set(PUBLIC_FIELDS)

    shared = [*build_shared_result(result, distributions), build_shared_curves(result, curves)]
    for stored, public in zip([result, distributions, curves], shared, strict=True):
        assert stored.model_dump_json(serialize_as_any=True).count(SECRET) > 2
        assert SECRET not in public.model_dump_json(serialize_as_any=True)


def test_unlisted_document_type_or_required_field_raises(grouped_analysis, monkeypatch):
    monkeypatch.setitem(PUBLIC_FIELDS, Comparison, ("best", "too_close", "notes"))
    with pytest.raises(ValidationError, match="recommendation"):
        copy_public_fields(grouped_analysis[0])
    monkeypatch.delitem(PUBLIC_FIELDS, Comparison)
    with pytest.raises(KeyError, match="Comparison"):
        copy_public_fields(grouped_analysis[0])


def test_new_finding_code_and_failure_reason_are_private(grouped_analysis, monkeypatch):
    result, distributions, _ = grouped_analysis
    monkeypatch.setattr("ogive.privacy.allowlist.PUBLIC_FINDING_CODES", frozenset({"dif"}))
    finding = Finding(code="misfit", severity="note", item=None, title="", message=SECRET, advice="")
    update = {"findings": [*result.findings, finding], "failed": [FailedFit(model="pcm", reason=SECRET)]}
    shared, _ = build_shared_result(result.model_copy(update=update), distributions)
    assert SECRET not in shared.model_dump_json()
    assert {finding.code for finding in shared.findings} == {"dif"}
    assert [failure.model for failure in shared.failed] == ["pcm"]


def test_small_groups_and_their_complement_are_suppressed(grouped_analysis):
    result, distributions, curves = grouped_analysis
    shared, _ = build_shared_result(result, distributions)
    assert "Zq-Polish" in result.model_dump_json()
    assert "Zq" not in shared.model_dump_json()
    assert "Welsh" not in shared.model_dump_json()
    assert shared.groups.groups == result.groups.groups[:2]
    assert shared.fits[0].groups == result.fits[0].groups[:2]
    assert shared.fits[0].items == result.fits[0].items
    assert shared.findings == result.findings
    assert "dif" in [finding.code for finding in shared.findings]
    assert build_shared_curves(result, curves) == curves


@given(st.lists(st.integers(0, 25), min_size=2, max_size=6))
def test_no_small_group_is_named_or_derivable_by_subtraction(grouped_analysis, sizes):
    result = resize_groups(grouped_analysis[0], sizes)
    shared, _ = build_shared_result(result, grouped_analysis[1])
    text = shared.model_dump_json()
    public_sizes = [size for index, size in enumerate(sizes) if f"Zq-{index}." in text]
    assert all(size >= 10 for size in public_sizes)
    if min(sizes) >= 10:
        assert (shared.groups, shared.fits, shared.options) == (result.groups, result.fits, result.options)
    elif public_sizes:
        assert sum(sizes) - sum(public_sizes) >= 10
    else:
        assert "language" not in text


def test_small_reference_group_suppresses_ability_scale(grouped_analysis):
    result, distributions, curves = grouped_analysis
    result = resize_groups(result, [1, 150, 120])
    shared, _ = build_shared_result(result, distributions)
    assert (shared.groups, shared.fits[0].groups, shared.fits[0].items) == (None, [], [])
    assert shared.fits[0].criteria == result.fits[0].criteria
    shared_curves = build_shared_curves(result, curves)
    assert shared_curves.information == shared_curves.expected_score == []
    assert not any(item.categories or item.band_abilities or item.information for item in shared_curves.items)


def test_reference_group_is_private_when_every_fit_failed(grouped_analysis):
    result = resize_groups(grouped_analysis[0], [1, 150]).model_copy(update={"fits": [], "groups": None})
    assert "Zq" not in build_shared_result(result, grouped_analysis[1])[0].model_dump_json()


def test_item_given_to_few_persons_has_no_statistics(small_class_analysis):
    result, distributions, curves = small_class_analysis
    shared, shared_distributions = build_shared_result(result, distributions)
    item = shared.item_statistics[-1]
    assert result.item_statistics[-1].pass_rate is not None
    assert (item.pass_rate, item.sd, item.options) == (None, None, [])
    assert shared_distributions.options[-1].shares == []
    assert shared.fits[0].items[-1].intercept is None
    assert build_shared_curves(result, curves).items[-1].categories == []
    assert item.name not in [finding.item for finding in shared.findings]
    public_scores = simulate_scores(22, 12, 2)[:, :-1]
    assert shared.exam.mean_score == pytest.approx(public_scores.sum(axis=1).mean(), abs=1e-4)
    assert shared.exam.forms[0].mean_share == pytest.approx(public_scores.mean(), abs=1e-4)
    assert shared.item_statistics[0].pass_rate == result.item_statistics[0].pass_rate


def test_small_class_has_no_single_score():
    result, distributions, _ = analyze_scores(simulate_scores(22, 12, 2))
    shared, shared_distributions = build_shared_result(result, distributions)
    scores = shared_distributions.scores
    assert 1 in distributions.scores.counts
    assert not {1, 2} & set(scores.counts)
    midpoints = np.convolve(distributions.scores.edges, [0.5, 0.5], "valid")
    expected_counts, _ = np.histogram(midpoints, scores.edges, weights=distributions.scores.counts)
    assert scores.counts == expected_counts.tolist()
    assert (sum(scores.counts), shared.exam.share_counts) == (22, [])
    assert {option.rest_correlation for item in shared.item_statistics for option in item.options} == {None}


@pytest.mark.parametrize("second_form_size", [3, 12, 35])
def test_form_counts_as_a_class(second_form_size):
    scores = simulate_scores(40 + second_form_size, 20, 3)
    scores[:40, 10:], scores[40:, :10] = -1, -1
    result, distributions, _ = analyze_scores(scores)
    shared, shared_distributions = build_shared_result(result, distributions)
    histogram = shared_distributions.scores
    assert "disconnected_design" in [finding.code for finding in shared.findings]
    assert len(histogram.counts) == (len(distributions.scores.counts) if second_form_size == 35 else 0)
    if second_form_size == 3:
        assert shared.exam.forms == histogram.by_form == []
        assert {item.pass_rate for item in shared.item_statistics[10:]} == {None}
    else:
        expected_forms = [form.model_copy(update={"percentile_table": None}) for form in result.exam.forms]
        assert shared.exam.forms == expected_forms != result.exam.forms
        assert histogram.by_form[0] == distributions.scores.by_form[0]
        assert bool({1, 2} & set(histogram.by_form[1].counts)) == (second_form_size == 35)


def test_merged_bands_have_ten_persons_and_keep_the_pass_rate(small_class_analysis):
    result, distributions, curves = small_class_analysis
    option_curves = build_shared_result(result, distributions)[1].options
    item_curves = build_shared_curves(result, curves).items
    assert max(distributions.options[0].band_persons) < 10 > min(curves.items[0].band_persons)
    for item, options, fitted in zip(result.item_statistics[:-1], option_curves, item_curves, strict=False):
        assert min(options.band_persons + fitted.band_persons) >= 10
        pass_rate = pytest.approx(item.pass_rate, abs=1e-3)
        assert np.average(options.shares[1], weights=options.band_persons) == pass_rate
        assert np.average(fitted.categories[0].observed, weights=fitted.band_persons) == pass_rate
