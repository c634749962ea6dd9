"""A double click, or Enter pressed twice, sends one write request."""

import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import exams
from tests.browser.test_accounts import sign_in
from tests.support.stack import simulate_exam_csv


def click_twice_in_one_task(button):
    """The second click arrives before React renders the button as busy."""
    button.evaluate("button => { button.click(); button.click(); }")


def double_click_slowly(button):
    """The second click arrives after the response, on whatever is then under the pointer."""
    page = button.page
    button.hover()
    with page.expect_response(lambda response: response.request.method != "GET"):
        page.mouse.down()
        page.mouse.up()
    page.evaluate("() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def press_enter_twice(button):
    button.press("Enter")
    button.page.keyboard.press("Enter")


GESTURES = [click_twice_in_one_task, double_click_slowly, press_enter_twice]


@pytest.fixture
def write_counts(page):
    """Count the page's write requests by the last segment of their path."""
    counts = Counter()

    def count_request(request):
        if request.method != "GET":
            counts[urlsplit(request.url).path.rpartition("/")[2]] += 1

    page.on("request", count_request)
    return counts


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


@pytest.mark.parametrize("gesture", GESTURES)
def test_upload_analysis_rescore_and_refit_start_once(page, site_api, write_counts, gesture):
    page.goto("/")
    get_button(page, "Paste cells instead").click()
    page.get_by_label("Cells, with").fill(exams.build_quiz_csv().decode())
    gesture(get_button(page, "Read the cells"))
    expect(page.get_by_text("Found 200 students")).to_be_visible()
    dataset = {"id": page.url.rpartition("/")[2]}
    site_api.analyse(dataset, models=["rasch"])  # The form takes its options from the last analysis.
    page.reload()

    gesture(get_button(page, "Analyse again"))
    gesture(get_button(page, "Rescore with “C” as the key"))
    expect(page.get_by_text("Rescored")).to_be_visible()
    page.get_by_role("link", name="Models", exact=True).click()
    gesture(get_button(page, "Refit with the paper’s priors"))
    expect(page.get_by_text("Fitted again")).to_be_visible()

    # The request to the dataset itself names the pasted exam.
    assert write_counts == {"datasets": 1, dataset["id"]: 1, "analyses": 2, "rescore": 1}
    analyses = site_api.request_json("GET", "/analyses", params={"dataset_id": dataset["id"]})["items"]
    assert [site_api.wait_for_analysis(analysis)["status"] for analysis in analyses] == ["done"] * 4


@pytest.mark.parametrize("gesture", GESTURES)
def test_token_invitation_and_share_link_are_created_once(page, sqlite_server, write_counts, gesture):
    admin = sqlite_server.create_user(is_admin=True)
    analysis = admin.analyse(admin.upload(simulate_exam_csv()), models=["rasch"])
    page.goto(f"{sqlite_server.address}/account")
    sign_in(page, admin.user["username"])

    get_button(page, "New token").click()
    page.get_by_label("What it is for").fill("Gradebook")
    gesture(get_button(page, "Create"))
    expect(page.get_by_label("Your new token")).to_be_visible()

    page.get_by_role("link", name="Users").click()
    get_button(page, "Invite someone").click()
    page.get_by_label("User name").fill(gesture.__name__)
    gesture(get_button(page, "Make a link"))
    expect(page.get_by_label("One-time link")).to_be_visible()

    # "Revoke the link" replaces this button.
    page.goto(f"{sqlite_server.address}/analyses/{analysis['id']}")
    get_button(page, "Share").click()
    gesture(get_button(page, "Make a link"))
    expect(page.get_by_label("Read-only link")).to_be_visible()

    assert write_counts == {"session": 1, "tokens": 1, "users": 1, "share": 1}
    assert admin.request_json("GET", "/tokens")["total"] == 1
    sqlite_server.administrator.request_json("DELETE", f"/users/{admin.user['id']}")


def test_neural_jobs_and_example_start_once(page, site_api, write_counts):
    dataset = site_api.upload(simulate_exam_csv())
    for path, name, collection in [
        ("/neural/estimators", "Train", "estimators"),
        ("/neural/studies", "Run the study", "studies"),
        (f"/datasets/{dataset['id']}/neural", "Neural estimate", "estimates"),
        ("/", re.compile("^Open “"), "analyses"),
    ]:
        page.goto(path)
        write_counts.clear()
        click_twice_in_one_task(get_button(page, name).first)
        page.wait_for_url(f"**/{collection}/*")
        site_api.request_json("DELETE", f"/{collection}/{page.url.rpartition('/')[2]}")
        assert collection in write_counts
        assert set(write_counts.values()) == {1}


def test_second_enter_does_not_confirm_the_dialog_that_the_first_opened(page, site_api, write_counts):
    page.goto(f"/datasets/{site_api.upload(simulate_exam_csv())['id']}")
    press_enter_twice(get_button(page, "Rename"))
    get_button(page, "Cancel").click()
    assert not write_counts


def test_double_click_without_a_write_counts_twice(page, quiz):
    page.goto(f"/analyses/{quiz['id']}/students")
    sort_button = page.get_by_role("button", name="Sort by").first
    sort_button.dblclick(delay=50)
    expect(page.locator("th[aria-sort]")).to_have_attribute("aria-sort", "descending")
