"""Share links and saved reports, in the browser."""

from io import BytesIO

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.test_accounts import sign_in
from tests.support.stack import simulate_exam_csv

OUTDATED_NOTICE = "These results may be out of date"
HEADINGS_BY_PART = {
    "Questions": "The questions",
    "Students": "The students",
    "A chart for each question": "The questions’ curves",
    "Precision": "How precisely the exam measures",
    "Models (technical)": "The models compared",
    "Glossary": "Glossary",
}


def save_report(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a file").click()
    download.value.save_as(path)
    return path


def expect_parts(page, parts):
    expect(page.get_by_role("img", name="The questions at a glance")).to_be_visible()
    for part, heading in HEADINGS_BY_PART.items():
        expect(page.get_by_role("heading", name=heading, exact=True)).to_have_count(int(part in parts))


@pytest.fixture(scope="module")
def rescored_pair(api):
    """An outdated analysis and its successor."""
    earlier = api.analyse(api.upload(simulate_exam_csv(), "Algebra.csv"), models=["rasch"])
    return earlier, api.wait_for_analysis(
        api.request_json("POST", f"/analyses/{earlier['id']}/rescore", json={"dropped": ["Q1"]})
    )


def test_owner_sees_and_revokes_outdated_link(page, check_page, sqlite_server, api, rescored_pair):
    earlier, later = rescored_pair
    path = api.request_json("PUT", f"/analyses/{earlier['id']}/share")["path"]
    page.goto(sqlite_server.address + path)
    expect(page.get_by_text(OUTDATED_NOTICE)).to_be_visible()
    check_page(page)

    page.goto(f"{sqlite_server.address}/datasets/{earlier['dataset_id']}")
    sign_in(page, api.user["username"])
    shared_row = page.get_by_role("row").filter(has=page.get_by_text("Shared", exact=True))
    expect(shared_row.get_by_role("link")).to_have_attribute("href", f"/analyses/{earlier['id']}")
    check_page(page)

    page.goto(f"{sqlite_server.address}/analyses/{later['id']}")
    notice = page.get_by_text("An earlier analysis of this exam is still shared")
    expect(notice).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Revoke the link").click()
    page.get_by_role("button", name="Revoke for good").click()
    expect(notice).to_have_count(0)
    assert api.get(path).status_code == 404


def test_outdated_report_has_notice_in_print_and_file(page, sqlite_server, api, rescored_pair, tmp_path):
    page.goto(f"{sqlite_server.address}/analyses/{rescored_pair[0]['id']}/report")
    sign_in(page, api.user["username"])
    path = save_report(page, tmp_path / "report.html")
    page.get_by_label("Students", exact=True).uncheck()
    page.emulate_media(media="print")
    expect_parts(page, ["Questions", "Glossary"])
    expect(page.get_by_text("out of date").filter(visible=True)).to_have_text([OUTDATED_NOTICE])
    page.goto(path.as_uri())
    expect(page.get_by_text(OUTDATED_NOTICE)).to_be_visible()


def test_saved_report_has_only_selected_parts(page, quiz, tmp_path):
    """Each part must render from a file that lacks the data of all the others."""
    page.goto(f"/analyses/{quiz['id']}/report")
    page.get_by_label("Include students’ names").check()
    file_page = page.context.new_page()
    for index, parts in enumerate([[], *([part] for part in HEADINGS_BY_PART)]):
        for part in HEADINGS_BY_PART:
            page.get_by_label(part, exact=True).set_checked(part in parts)
        path = save_report(page, tmp_path / f"{index}.html")
        assert ("Simulated Zq" in path.read_text(encoding="utf-8")) == ("Students" in parts)
        file_page.goto(path.as_uri())
        expect_parts(file_page, parts)
        expect(file_page.get_by_role("checkbox")).to_have_count(len(parts))
        expect(file_page.get_by_text("Who gave which answer").first).to_be_visible()
        expect(file_page.get_by_text(OUTDATED_NOTICE)).to_have_count(0)


def test_shared_pages_render_with_suppressed_values(page, sqlite_server, api):
    table = pd.read_csv(BytesIO(simulate_exam_csv(24, 6)))
    table.insert(2, "language", ["English"] * 23 + ["Somali"])
    table["Q6"] = table["Q6"].astype("Int8").where(table.index < 4)
    dataset = api.upload(table.to_csv(index=False), reading='{"blanks": "missing"}')
    analysis = api.analyse(dataset, models=["rasch"], group="language", reference_group="Somali")
    assert analysis["result"]["item_statistics"][5]["answered"] == 4
    share_url = sqlite_server.address + api.request_json("PUT", f"/analyses/{analysis['id']}/share")["path"]
    headings = {"": "The exam in pictures", "/questions/6": "Q6", "/models": "The models compared"}
    headings |= {f"/questions?show={view}": "The questions" for view in ("curves", "answers", "parameters")}
    for suffix, heading in headings.items():
        page.goto(share_url + suffix, wait_until="networkidle")
        expect(page.get_by_text("Some figures are not shared")).to_be_visible()
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
