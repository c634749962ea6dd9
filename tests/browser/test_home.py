import re

from playwright.sync_api import expect

from tests.browser.exams import MARKUP, upload_file
from tests.support.stack import simulate_exam_csv


def test_uploaded_file_is_analysed_and_shows_curves(page, check_page, site_api):
    page.goto("/")
    check_page(page)
    upload_file(page, "Algebra.csv", simulate_exam_csv(80, 6))
    page.get_by_role("button", name="Analyse").click()

    expect(page.get_by_text("of 7 models fitted")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Models", exact=True).click()
    result = site_api.wait_for_analysis({"id": re.search(r"/analyses/([^/]+)", page.url)[1]})["result"]
    expect(page.get_by_text(result["comparison"]["recommendation"])).to_be_visible()
    expect(page.locator("tbody tr")).to_have_count(7)
    criteria = result["fits"][0]["criteria"]
    for field in ("lpml", "dic", "p_d"):
        expect(page.get_by_role("row", name="Rasch")).to_contain_text(f"{abs(criteria[field]):.1f}")
    expect(page.get_by_role("img", name="behind the best")).to_contain_text("3PL probit")
    check_page(page)

    page.get_by_role("link", name="Questions", exact=True).click()
    page.get_by_role("link", name="Q4").click()
    expect(page.get_by_role("img", name=re.compile(r"Item curve \(.*: Q4"))).to_contain_text("95% band")
    page.get_by_label("Overlay all models").check()
    page.reload()
    expect(page.get_by_role("img", name="under each model: Q4")).to_contain_text("2PL probit")
    check_page(page)


def test_cancel_analysis_then_rename_and_delete_exam(page, check_page, site_api):
    dataset = site_api.upload(simulate_exam_csv(20_000, 40), "Long.csv")
    analysis = site_api.start(
        dataset, models=["3pl-logit"], sampling={"min_ess": 20_000, "max_draws": 50_000}
    )
    page.goto(f"/analyses/{analysis['id']}")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("This analysis was cancelled")).to_be_visible()
    assert site_api.get_analysis(analysis)["status"] == "cancelled"
    check_page(page)

    page.get_by_role("link", name="Exams").click()
    page.get_by_role("button", name="Rename Long").press("Enter")
    page.keyboard.press("Control+A")
    page.keyboard.type(f"{MARKUP}\n")
    expect(page.get_by_role("listitem").filter(has_text=MARKUP)).to_contain_text("Cancelled")

    page.get_by_role("button", name=f"Delete {MARKUP}").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("link", name=MARKUP)).to_have_count(0)
    page.goto(f"/analyses/{analysis['id']}")
    expect(page.get_by_role("heading", name="Nothing is here")).to_be_visible()


def test_unreadable_file_is_rejected_and_pasted_cells_are_imported(page):
    page.goto("/")
    upload_file(page, "Empty.csv", b"")
    expect(page.get_by_role("alert")).to_contain_text("Empty.csv could not be read")

    page.get_by_role("button", name="Paste cells").click()
    page.get_by_role("textbox", name="Cells").fill(simulate_exam_csv(9, 4).decode().replace(",", "\t"))
    page.get_by_role("button", name="Read the cells").click()
    expect(page.get_by_text("9 students and 4 questions")).to_be_visible()
