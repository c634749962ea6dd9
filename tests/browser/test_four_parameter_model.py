"""A model with an extra item parameter works in every view, although the front end names neither."""

import pytest
from playwright.sync_api import expect

from ogive.schemas.models import MODELS
from tests.browser import exams
from tests.browser.harness import FRONTEND_DIRECTORY

MODEL = MODELS["4pl-logit"]
(PARAMETER,) = MODEL.extra_parameters
COLUMN_NAME = f"{PARAMETER.label} {PARAMETER.symbol}"
FORMULA = "P(right) = c + (u − c) logistic(a (θ − b))"


def test_front_end_source_names_neither_model_nor_parameter():
    paths = [path for path in (FRONTEND_DIRECTORY / "src").rglob("*.ts*") if path.name != "schema.gen.ts"]
    assert paths
    for path in paths:
        source = path.read_text().lower()
        assert not any(name in source for name in ("4pl", PARAMETER.name, PARAMETER.label.lower())), path


def test_every_view_shows_the_extra_parameter(page, site_api, tmp_path):
    dataset = site_api.upload(exams.build_quiz_csv(), "Slips.csv")
    site_api.analyse(dataset, models=[MODEL.name], seed=2)
    main = page.get_by_role("main")

    page.goto(f"/datasets/{dataset['id']}")
    page.get_by_text("For researchers").click()
    expect(page.get_by_label(f"{MODEL.label} {MODEL.varies}")).to_be_checked()
    page.locator("input[name=seed]").fill("3")
    page.get_by_role("button", name="Analyse again").click()
    expect(page.get_by_role("link", name="Diagnostics")).to_be_visible()
    base_url = page.url

    page.goto(f"{base_url}/questions?show=parameters")
    expect(main).to_contain_text(FORMULA)
    estimate = site_api.get_analysis({"id": base_url.rpartition("/")[2]})["result"]["fits"][0]["items"][0]
    cell = page.locator("tbody tr").first.locator(".estimate").last
    assert float(cell.inner_text()) == pytest.approx(estimate[PARAMETER.name]["mean"], abs=0.0051)
    page.get_by_role("link", name=COLUMN_NAME).click()
    expect(page.get_by_role("dialog")).to_contain_text(PARAMETER.description)

    page.goto(f"{base_url}/questions/1")
    expect(page.get_by_role("img", name=f"Item curve ({MODEL.label})")).to_be_visible()
    expect(page.get_by_role("link", name=COLUMN_NAME)).to_be_visible()

    page.goto(f"{base_url}/models/beside?parameter={PARAMETER.name}")
    expect(page.get_by_role("img", name=f"{PARAMETER.label} in both analyses")).to_be_visible()

    page.goto(f"{base_url}/diagnostics")
    expect(page.get_by_role("img", name=f"Trace of the {PARAMETER.label}")).to_be_visible()

    page.goto(f"{base_url}/students/new?how=one")
    page.get_by_label("Q1", exact=True).select_option("A")
    page.get_by_role("button", name="Score this student").click()
    expect(main).to_contain_text(f"by {MODEL.label}")

    page.goto("/glossary")
    expect(main).to_contain_text(PARAMETER.description)

    report_path = tmp_path / "report.html"
    report_path.write_bytes(
        site_api.get(f"{base_url.replace('/analyses/', '/api/v1/analyses/')}/downloads/report").content
    )
    page.goto(report_path.as_uri())
    expect(main).to_contain_text(FORMULA)
    expect(page.get_by_role("link", name=COLUMN_NAME)).to_be_visible()
    expect(page.locator(".glossary")).to_contain_text(PARAMETER.description)
