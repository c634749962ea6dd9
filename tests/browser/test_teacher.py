import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser import exams
from tests.browser.exams import CORRECT_KEY, ITEM_NAMES, MARKUP, MISKEYED_ITEM, upload_file

MAX_TAB_PRESSES = 40


def test_wrong_key_is_corrected_with_one_click(page, check_page, site_api):
    analysis = site_api.analyse(site_api.upload(exams.build_quiz_csv(), "Miskeyed.csv"), models=["rasch"])
    page.goto(f"/analyses/{analysis['id']}")
    expect(page.locator(".findings > li").first).to_contain_text(MISKEYED_ITEM)
    check_page(page)

    page.get_by_role("button", name="Rescore with “C” as the key").press("Enter")
    correct_before, correct_after = (np.sum(exams.simulate_responses()[:, 2] == key) for key in "AC")
    expected_message = (
        f"The key of Q3 is now “C”, not “A”. Right answers went from {correct_before} to {correct_after}."
    )
    expect(page.get_by_text(expected_message)).to_be_visible()
    expect(page.get_by_role("button", name="Rescore with")).to_have_count(0)
    page.get_by_role("link", name="Students", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Spreadsheet").click()
    assert download.value.suggested_filename == "Miskeyed students.xlsx"
    scores = pd.read_excel(download.value.path(), engine="calamine").raw_score
    assert scores.tolist() == np.sum(exams.simulate_responses() == CORRECT_KEY, axis=1).tolist()

    page.goto(f"/analyses/{analysis['id']}/questions/1")
    expect(page.get_by_text("The scores here may be out of date")).to_be_visible()
    expect(page.get_by_role("button", name="Change the key")).to_have_count(0)
    page.get_by_role("link", name="Report", exact=True).click()
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_text("These results may be out of date")).to_be_visible()
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Open the latest analysis").click()
    page.get_by_role("link", name="Questions", exact=True).click()
    page.get_by_role("link", name="Q2", exact=True).click()
    page.get_by_role("button", name="Change the key").click()
    page.get_by_role("dialog").get_by_role("checkbox").last.check()
    check_page(page)
    page.get_by_role("dialog").get_by_role("button", name="Rescore").click()
    expect(page.get_by_text("The key of Q2 is now “B” or “D”, not “B”.")).to_be_visible()


def test_item_page_and_dialogs_work_by_keyboard(page, quiz):
    def activate_by_keyboard(text):
        for _ in range(MAX_TAB_PRESSES):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.textContent") == text:
                return page.keyboard.press("Enter")
        raise AssertionError(f"No element with text {text!r} got focus in {MAX_TAB_PRESSES} Tab presses.")

    page.goto(f"/analyses/{quiz['id']}")
    expect(page.get_by_role("link", name=MISKEYED_ITEM)).to_be_visible()
    activate_by_keyboard("Skip to the content")
    activate_by_keyboard(MISKEYED_ITEM)
    expect(page.get_by_role("main")).to_be_focused()
    activate_by_keyboard("Leave it out")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Leave it out")).to_be_focused()
    activate_by_keyboard("Pass rate")
    expect(page.get_by_role("dialog")).to_contain_text("The share of students who got a question right")
    activate_by_keyboard("See the whole glossary")
    expect(page.locator(".glossary .current")).to_be_in_viewport()
    expect(page.locator(".glossary .current")).to_contain_text("Pass rate")


def test_person_table_supports_search_sort_and_pagination(page, check_page, quiz):
    page.goto(f"/analyses/{quiz['id']}/students")
    rows = page.locator("tbody tr")
    expect(rows.first).to_contain_text(f"0001{MARKUP}")
    check_page(page)
    page.get_by_role("button", name="Next").click()
    expect(rows.first).to_contain_text("0051")

    page.get_by_role("button", name="Sort by Raw score").press("Enter")
    expect(rows.first).to_contain_text("0 / 12")
    page.get_by_label("Find").press_sequentially("zq137")
    expect(rows).to_have_count(1)
    page.reload()
    expect(rows).to_contain_text(["Simulated Zq137"])

    page.get_by_label("Model").select_option("2pl-logit")
    expect(page.get_by_text("can give different abilities")).to_be_visible()
    page.get_by_label("Find").fill("nobody")
    expect(page.get_by_text("No student matches")).to_be_visible()


def test_new_persons_are_scored_from_file_and_manual_entry(page, check_page, site_api, quiz):
    responses = exams.simulate_responses()[4]
    fitted_person = site_api.request_json("GET", f"/analyses/{quiz['id']}/students")["items"][4]
    ability = f"{fitted_person['ability']:.2f}".replace("-", "−")

    page.goto(f"/analyses/{quiz['id']}/students")
    page.get_by_role("link", name="Score new students").click()
    expect(page.get_by_text("Drop the new students’ answers")).to_be_visible()
    upload_file(page, "Other.csv", b"id,Z1,Z2\n1,0,1\n2,1,1\n")
    expect(page.get_by_role("alert")).to_contain_text("Z1")
    upload_file(
        page, "Late.csv", exams.encode_csv([["Student ID", *ITEM_NAMES[::-1]], ["late-1", *responses[::-1]]])
    )
    expect(page.get_by_role("row", name="late-1")).to_contain_text(
        f"{fitted_person['raw_score']:.0f} / 12{ability[:-1]}"
    )
    check_page(page)

    page.go_back()
    expect(page.get_by_role("link", name="Late.csv")).to_be_visible()
    page.get_by_label("Type in one student").check()
    for field, response in zip(page.locator("[name=answer]").all(), responses, strict=True):
        field.select_option(response)
    page.get_by_role("button", name="Score this student").click()
    expect(page.get_by_role("status")).to_contain_text(f"{fitted_person['raw_score']:.0f} of 12")
    expect(page.get_by_role("status")).to_contain_text(ability[:-1])
    page.get_by_label(f"Q{np.argmax(responses == CORRECT_KEY) + 1}", exact=True).select_option(
        label="Blank or other"
    )
    page.get_by_role("button", name="Score this student").click()
    expect(page.get_by_role("status")).to_contain_text(f"{fitted_person['raw_score'] - 1:.0f} of 12")
    check_page(page)


def test_report_opens_offline_and_includes_names_only_on_request(page, check_page, quiz, tmp_path):
    def save_report(name):
        with page.expect_download() as download:
            page.get_by_role("button", name="Save as a file").click()
        download.value.save_as(tmp_path / name)
        return tmp_path / name

    page.goto(f"/analyses/{quiz['id']}/report")
    anonymous_path = save_report("anonymous.html")
    expect(page.get_by_role("row", name=f"Q2 2 {CORRECT_KEY[1]} ")).to_be_visible()
    expect(page.get_by_role("heading", name="The models compared")).to_have_count(0)
    page.get_by_label("Include students’ names").check()
    expect(page.get_by_role("cell", name="Simulated Zq137")).to_be_visible()
    page.get_by_label("A chart for each question").check()
    page.get_by_label("Precision", exact=True).check()
    named_path = save_report("named.html")
    assert "Zq137" not in anonymous_path.read_text()

    page.context.set_offline(True)
    page.goto(named_path.as_uri())
    expect(page.get_by_role("cell", name=MARKUP, exact=True)).to_be_visible()
    expect(page.get_by_text("The likely answer is “C”")).to_be_visible()
    expect(page.get_by_role("img", name="Item curve")).to_have_count(len(ITEM_NAMES))
    expect(page.get_by_role("img", name="Wright map")).to_contain_text("Q11")
    page.get_by_label("Students", exact=True).uncheck()
    expect(page.get_by_role("cell", name="Simulated Zq137")).to_have_count(0)
    terms = page.locator("a.term").evaluate_all("links => links.map(link => link.hash.slice(1))")
    entries = page.locator(".glossary > div").evaluate_all("entries => entries.map(entry => entry.id)")
    assert "reliability" in terms
    assert set(terms) <= set(entries)
    check_page(page)


def test_disconnected_forms_and_groups_are_shown(page, check_page, site_api):
    points = ((exams.simulate_responses(80) == CORRECT_KEY) * np.array([1, 1, 1, 1, 1, 5] * 2)).astype(str)
    points[:40, 6:] = points[40:, :6] = ""
    rows = [[f"S{index}", MARKUP if index % 2 else "North", *row] for index, row in enumerate(points)]
    dataset = site_api.upload(exams.encode_csv([["id", "school", *ITEM_NAMES], *rows]), "Forms.csv")
    analysis = site_api.analyse(dataset, models=["rasch"], group="school")
    page.goto(f"/analyses/{analysis['id']}")
    expect(page.locator(".verdict").first).to_contain_text("2 forms share no question")
    expect(page.locator(".findings > li").first).to_contain_text("different forms cannot be compared")
    expect(page.get_by_role("img", name="How the students scored on form")).to_have_count(2)
    check_page(page)

    page.get_by_role("link", name="Students", exact=True).click()
    first_row = page.locator("tbody tr").first
    expect(first_row).to_contain_text("S0North1")
    page.get_by_role("button", name="Sort by Group").press("Enter")
    expect(first_row).to_contain_text(f"S1{MARKUP}1")
    page.get_by_role("button", name="Sort by Points").press("Enter")
    expect(first_row).to_contain_text("0 / 10")
    check_page(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Spreadsheet").click()
    students = pd.read_excel(download.value.path(), engine="calamine")
    assert students["school"].tolist() == [row[1] for row in rows]
    assert students["form"].tolist() == [1] * 40 + [2] * 40
    page.get_by_role("link", name="Precision", exact=True).click()
    expect(page.get_by_text("The forms have no common scale")).to_be_visible()
