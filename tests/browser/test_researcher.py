import re
from xml.etree import ElementTree

import pytest
import xarray as xr
from playwright.sync_api import expect

from tests.browser import exams
from tests.support.stack import simulate_exam_csv


def format_number(value):
    return f"{value:.2f}".replace("-", "−")


def test_refit_with_edited_prior_is_compared_with_original(page, check_page, site_api):
    first_analysis = site_api.analyse(
        site_api.upload(simulate_exam_csv(50, 5), "Priors.csv"), models=["2pl-logit"]
    )
    page.goto(f"/analyses/{first_analysis['id']}/models")
    page.get_by_role("link", name="Edit models, priors and sampling").click()
    page.get_by_label("Paper").check()
    page.get_by_label("Edit the numbers").check()
    page.get_by_role("group", name="Intercepts").get_by_label("SD of each item").fill("0.25")
    page.get_by_label("Seed").fill("7")
    check_page(page)
    page.get_by_role("button", name="Fit again").click()

    expect(page.get_by_text("It uses edited priors, not pooled priors.")).to_be_visible()
    options = site_api.request_json("GET", re.search(r"/analyses/[^/]+", page.url)[0])["options"]
    assert options["priors"] == site_api.request_json("GET", "/priors")["paper"] | {"intercept_sd": 0.25}
    assert (options["models"], options["seed"]) == (["2pl-logit"], 7)

    page.get_by_role("link", name="side by side").click()
    expect(page.get_by_role("row", name="Intercepts (normal): SD of each item")).to_contain_text("0.251.5")
    earlier_difficulty = first_analysis["result"]["fits"][0]["items"][2]["difficulty"]["median"]
    expect(page.get_by_role("row", name="Q3").get_by_role("cell").nth(1)).to_contain_text(
        format_number(earlier_difficulty)
    )
    check_page(page)


def test_parameter_table_switches_parameterisation(page, quiz):
    item = quiz["result"]["fits"][1]["items"][0]
    page.goto(f"/analyses/{quiz['id']}/questions?show=parameters&model=2pl-logit")
    cells = page.locator("tbody tr").first.get_by_role("cell")
    expect(cells).to_contain_text(
        [format_number(item["slope"]["mean"]), format_number(item["difficulty"]["median"])]
    )
    page.get_by_label("With the factor 1.702").check()
    expect(cells).to_contain_text(
        [format_number(item["slope"]["mean"] / 1.702), format_number(item["difficulty"]["median"])]
    )
    expect(page.get_by_text("logistic(1.702 a (θ − b))")).to_be_visible()
    page.get_by_label("Slope and intercept").check()
    expect(cells.last).to_contain_text(format_number(item["intercept"]["mean"] / 1.702))


@pytest.mark.parametrize(
    ("view", "chart_name"),
    [
        ("questions?show=curves", "Item curve"),
        ("questions?show=answers", "Answers"),
        ("precision", "Wright map"),
        ("diagnostics", "Ranks of the slope"),
        ("diagnostics?show=students", "observed and simulated"),
        ("diagnostics?show=pairs", "Q3 of every pair"),
        ("diagnostics?show=dimensions", "Loadings"),
    ],
)
def test_each_view_has_url_and_renders_chart(page, check_page, quiz, view, chart_name):
    page.goto(f"/analyses/{quiz['id']}/{view}")
    expect(page.get_by_role("img", name=chart_name).first).to_be_visible()
    assert "NaN" not in page.locator("main").inner_html()
    check_page(page)


def test_draws_and_chart_can_be_downloaded(page, check_page, quiz):
    page.goto(f"/analyses/{quiz['id']}/downloads?model=2pl-logit")
    page.get_by_label("log-likelihood").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Posterior draws").click()
    with xr.open_datatree(download.value.path(), engine="h5netcdf") as draws:
        assert "log_likelihood" in draws
        slope = quiz["result"]["fits"][1]["items"][0]["slope"]["mean"]
        assert draws["posterior"]["slope"][..., 0].mean().item() == pytest.approx(slope, abs=1e-3)
    check_page(page)

    page.goto(f"/analyses/{quiz['id']}/precision")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as SVG: Wright map").click()
    assert "Q11" in ElementTree.parse(download.value.path()).getroot().itertext()


def test_unconverged_fit_is_flagged_in_every_view(page, site_api):
    sampling = {"min_ess": 20_000, "max_draws": 100}
    analysis = site_api.analyse(
        site_api.upload(simulate_exam_csv(30, 5)), models=["rasch"], sampling=sampling
    )
    page.goto(f"/analyses/{analysis['id']}")
    for link, heading in {
        "Summary": "The exam in pictures",
        "Questions": "The questions",
        "Q2": "Q2",
        "Students": "The students",
        "Score new students": "Score new students",
        "Precision": "How precisely",
        "Models": "The models compared",
        "Diagnostics": "Can the model be trusted",
        "Downloads": "From one model",
        "Report": "Glossary",
    }.items():
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.get_by_role("heading", name=heading).first).to_be_visible()
        expect(page.get_by_text("Rasch has not converged").first).to_be_visible()

    page.get_by_role("link", name="Models", exact=True).click()
    page.get_by_role("button", name="Refit with more draws").click()
    expect(page.get_by_text("4 chains of 400 draws")).to_be_visible()


def test_polytomous_item_shows_category_curves_and_intercepts(page, check_page, site_api):
    analysis = site_api.analyse(site_api.upload(exams.build_essays_csv(), "Essays.csv"), models=["gpcm"])
    page.goto(f"/analyses/{analysis['id']}/questions/4?form=intercept")
    expect(page.get_by_role("img", name="Category curves").locator("g[fill-opacity] > path")).to_have_count(4)
    item = analysis["result"]["fits"][0]["items"][3]
    estimates = [format_number(estimate["mean"]) for estimate in (item["slope"], *item["intercepts"])]
    expect(page.get_by_role("row", name="Generalised").get_by_role("cell")).to_contain_text(estimates)
    check_page(page)


def test_share_link_is_read_only_omits_persons_and_can_be_revoked(page, check_page, sqlite_server, api):
    analysis = api.analyse(api.upload(exams.build_quiz_csv(), "Shared quiz.csv"), models=["rasch"])
    share_path = f"/analyses/{analysis['id']}/share"
    page.goto(sqlite_server.address + api.request_json("PUT", share_path)["path"])
    tabs = page.get_by_role("navigation", name="Views of the result").get_by_role("link")
    expect(tabs).to_have_text(["Summary", "Questions", "Models"])
    expect(page.get_by_role("img", name="How the students scored")).to_be_visible()
    correction_buttons = page.get_by_role("button", name=re.compile("Rescore|Change|Leave"))
    expect(correction_buttons).to_have_count(0)
    check_page(page)

    page.get_by_role("link", name=exams.MISKEYED_ITEM).click()
    expect(page.get_by_role("img", name="Item curve")).to_be_visible()
    expect(page.get_by_text("The likely answer is “C”")).to_be_visible()
    expect(correction_buttons).to_have_count(0)

    api.request_json("DELETE", share_path)
    page.reload()
    expect(page.get_by_text("its owner has withdrawn it")).to_be_visible()


def test_item_page_compares_headline_reliability_with_and_without_item(page, quiz):
    result = quiz["result"]
    page.goto(f"/analyses/{quiz['id']}/questions/3")
    without_item, with_item = (
        result["item_statistics"][2]["reliability_without"],
        result["exam"]["reliability"],
    )
    expect(page.get_by_role("main")).to_contain_text(f"{without_item:.3f}with it, {with_item:.3f}")
