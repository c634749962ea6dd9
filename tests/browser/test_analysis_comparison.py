"""The view that compares two analyses of one dataset."""

import pytest
from playwright.sync_api import expect

from ogive.schemas.options import AnalysisOptions
from ogive.schemas.priors import Priors
from ogive.schemas.reading import Reading
from tests.browser import exams


def open_comparison(page, current, other):
    page.goto(f"/analyses/{current['id']}/models/beside?other={other['id']}")
    expect(page.get_by_role("region", name="Table of the two analyses", exact=True)).to_be_visible()


def read_differences(page):
    rows = page.get_by_role("region", name="settings that differ").locator("tbody tr")
    cells = rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")
    return {label: (current, other) for label, current, other in cells}


def get_criteria_tables(page):
    return page.get_by_role("region", name="Table of criteria")


def test_changed_reading_is_listed_and_gets_separate_criteria_table(page, check_page, site_api):
    dataset = site_api.upload(exams.build_quiz_csv() + b"0201,Ada,A,,C,D,A,B,,D,A,B,C,D\r\n", "Blanks.csv")
    first = site_api.analyse(dataset, models=["rasch"])
    changes = {"blanks": "missing", "key": {"Q3": ["C"]}, "dropped": ["Q5"]}
    changes["rows"] = dataset["reading"]["rows"] | {"100": "ignored"}
    site_api.request_json("POST", f"/datasets/{dataset['id']}/readings", json=dataset["reading"] | changes)
    second = site_api.analyse(dataset, models=["rasch"], sampling={"max_draws": 9000}, harmonic_lpml=True)

    open_comparison(page, second, first)
    assert read_differences(page) == {
        "Role of row 100": ("Not used", "Student"),
        "Key for Q3": ("“C”", "“A”, from the file"),
        "Questions left out": ("Q5", "None"),
        "An empty answer": ("Missing: leave it out", "Wrong"),
        "Most draws per chain": ("9000", "8000"),
        "Harmonic-mean LPML": ("Yes", "No"),
    }
    expect(get_criteria_tables(page)).to_have_count(2)
    for table, analysis in zip(get_criteria_tables(page).all(), (second, first), strict=True):
        criteria = analysis["result"]["fits"][0]["criteria"]
        expected = [f"{criteria[name]:,.1f}".replace("-", "−") for name in ("lpml", "dic")]
        expect(table.get_by_role("cell")).to_have_text(expected)
    check_page(page)


def test_partial_credit_and_dichotomous_fits_get_separate_tables(page, check_page, site_api):
    dataset = site_api.upload(exams.build_essays_csv(), "Essays.csv")
    first = site_api.analyse(dataset, models=["rasch", "gpcm"])
    second = site_api.analyse(dataset, models=["rasch", "gpcm"], priors="paper")
    open_comparison(page, second, first)
    tables = get_criteria_tables(page)
    expect(tables.get_by_role("rowheader")).to_have_text(["Generalised partial credit", "Rasch"])
    expect(tables).to_have_count(2)
    expect(tables.get_by_role("columnheader", name="Change in LPML")).to_have_count(2)
    check_page(page)


def alter_value(value):
    """Return a different value of the same JSON type."""
    match value:
        case bool():
            return not value
        case int() | float():
            return value + 1
        case _:
            return "altered"


@pytest.fixture(scope="module")
def quiz_duplicate(site_api, quiz):
    """An analysis with the reading and options of `quiz`."""
    return site_api.analyse({"id": quiz["dataset_id"]}, **quiz["options"])


def patch_response(page, url, patch):
    def fulfill(route):
        document = route.fetch().json()
        patch(document)
        route.fulfill(json=document)

    page.route(url, fulfill)


def test_every_option_and_prior_is_compared_including_future_ones(page, site_api, quiz, quiz_duplicate):
    open_comparison(page, quiz, quiz_duplicate)
    expect(page.get_by_text("The key and the settings are the same.")).to_be_visible()
    pooled = site_api.request_json("GET", "/priors")["pooled"]

    def alter_options(analysis):
        options = {name: alter_value(value) for name, value in analysis["options"].items()}
        options["priors"] = {name: alter_value(value) for name, value in pooled.items()}
        options["sampling"] = {name: value + 1 for name, value in analysis["options"]["sampling"].items()}
        analysis.update(models=["rasch"], options=options | {"future_option": 5})

    patch_response(page, f"**/api/v1/analyses/{quiz['id']}?*", alter_options)
    open_comparison(page, quiz, quiz_duplicate)
    differences = read_differences(page)
    assert differences.pop("Future option") == ("5", "Not set")
    # `priors` has a row for its name and one for each value. `sampling` has only its values.
    value_count = len(Priors.model_fields) + len(quiz["options"]["sampling"])
    assert len(differences) == len(AnalysisOptions.model_fields) - 1 + value_count


def test_every_reading_field_is_compared(page, site_api, quiz, quiz_duplicate):
    stored = site_api.request_json("GET", f"/datasets/{quiz['dataset_id']}/readings/{quiz['reading_id']}")
    reading = {name: alter_value(value) for name, value in stored["reading"].items()} | {
        "header_rows": [1, 3],
        "rows": stored["reading"]["rows"] | {"9": "ignored"},
        "key": {"Q1": ["D"]},
        "version_keys": {"B": {"Q1": ["D"]}},
        "maxima": {"Q1": 4},
        "marked_out_of": {"Q1": 4},
        "files": None,
        "dropped": ["Q2"],
        "meanings": {"x": "wrong"},
    }
    stored["preview"]["blanks"] = "altered"
    stored["preview"]["columns"][0]["role"] = "ignored"
    page.route("**/readings/altered", lambda route: route.fulfill(json=stored | {"reading": reading}))
    patch_response(
        page, f"**/api/v1/analyses/{quiz['id']}?*", lambda analysis: analysis.update(reading_id="altered")
    )
    open_comparison(page, quiz, quiz_duplicate)
    # One file has no `files`, and a stored reading's `pasted_keys` are always empty.
    assert len(read_differences(page)) == len(Reading.model_fields.keys() - {"files", "pasted_keys"})
    expect(page.get_by_role("columnheader", name="Change in")).to_have_count(0)


def test_headline_reliability_is_shown_instead_of_alpha(page, quiz, quiz_duplicate):
    for analysis, reliability in ((quiz, 0.31), (quiz_duplicate, 0.42)):
        patch_response(
            page,
            f"**/api/v1/analyses/{analysis['id']}?*",
            lambda document, value=reliability: document["result"]["exam"].update(reliability=value),
        )
    page.goto(f"/analyses/{quiz_duplicate['id']}?from={quiz['id']}")
    expect(page.get_by_text("Reliability went from 0.31 to 0.42.")).to_be_visible()
    page.get_by_role("link", name="side by side").click()
    expect(page.get_by_role("row", name="Reliability").get_by_role("cell")).to_have_text(["0.420", "0.310"])
