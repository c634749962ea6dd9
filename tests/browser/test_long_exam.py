"""An exam with more items than fit on a page, and more items than persons."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.exams import upload_file
from tests.browser.test_researcher import format_number
from tests.support.stack import simulate_exam_csv

PERSON_COUNT, ITEM_COUNT = 20, 260


def test_long_exam_is_analysed_and_shown_in_pages(page, check_page, site_api):
    page.goto("/")
    upload_file(page, "Bank.csv", simulate_exam_csv(PERSON_COUNT, ITEM_COUNT))
    expect(page.get_by_role("button", name="Analyse")).to_be_visible()
    dataset_id = page.url.rpartition("/")[2]
    analysis = site_api.analyse({"id": dataset_id}, models=["2pl-logit"])
    path, [fit] = f"/analyses/{analysis['id']}", analysis["result"]["fits"]

    page.goto(f"{path}/questions")
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(200)
    page.get_by_role("button", name="Next").click()
    expect(rows).to_have_count(ITEM_COUNT - 200)
    page.get_by_role("button", name="Sort by Difficulty").click()
    easiest_index = np.argmin([item["difficulty"]["median"] for item in fit["items"]])
    expect(rows.first.get_by_role("rowheader")).to_have_text(f"Q{easiest_index + 1}")
    page.get_by_role("searchbox").fill("q257")
    page.reload()
    expect(rows).to_have_count(1)
    check_page(page)

    # This item is in the second block of estimates and curves.
    page.get_by_role("link", name="Q257").click()
    expect(page.get_by_role("img", name="Item curve (2PL logit): Q257")).to_be_visible()
    expect(page.get_by_role("row", name="2PL logit")).to_contain_text(
        format_number(fit["items"][256]["slope"]["mean"])
    )
    page.get_by_role("link", name="Trace and rank plots").click()
    expect(page.get_by_role("img", name="Q257").first).to_be_visible()
    page.get_by_role("searchbox").fill("Q33")
    expect(page.get_by_role("img", name="Q33").first).to_be_visible()

    page.get_by_role("link", name="Models", exact=True).click()
    for text in ("One answer at a time, for LPML", "by the Gibbs sampler", "SD of the log slopes"):
        expect(page.get_by_text(text)).to_be_visible()

    page.get_by_role("link", name="Students", exact=True).click()
    person = site_api.request_json("GET", f"{path}/students")["items"][0]
    expect(rows.first).to_contain_text(f"{person['rank']} {person['rank_lower']} to {person['rank_upper']}")
    page.get_by_role("link", name="Score new students").click()
    page.get_by_label("Type in one student").check()
    page.get_by_label("Q1", exact=True).select_option(label="Right")
    page.get_by_role("searchbox").fill("Q260")
    page.get_by_label("Q260", exact=True).select_option(label="Wrong")
    page.get_by_role("button", name="Score this student").click()
    expect(page.get_by_text("1 of 2", exact=True)).to_be_visible()
