"""Pages for unfinished and failed jobs, missing resources and an unreachable server."""

import pytest
from playwright.sync_api import expect

from tests.browser import exams
from tests.server.jobs.conftest import ScriptedInstallation


@pytest.fixture(scope="module")
def scripted_server(browser, tmp_path_factory):
    with ScriptedInstallation(tmp_path_factory.mktemp("failing"), recording=b"") as server:
        yield server.ensure_running()


@pytest.fixture
def failing_server(scripted_server):
    """A server whose recording is empty, so that every job fails until the script is set to `real`."""
    yield scripted_server
    scripted_server.clear_script()


def open_analysis(page, server, *models):
    analysis = server.api.start(server.api.upload(exams.build_quiz_csv(), "Quiz.csv"), models=models)
    page.goto(f"{server.address}/analyses/{analysis['id']}")


def test_failed_analysis_shows_reason_and_can_be_retried(page, check_page, failing_server):
    open_analysis(page, failing_server, "rasch")
    expect(page.get_by_role("alert")).to_contain_text("This analysis failed")
    expect(page.get_by_role("alert")).to_contain_text("It was tried 3 times")
    check_page(page)

    failing_server.set_action("real")
    page.get_by_role("button", name="Run it again").click()
    expect(page.get_by_role("img", name="Whom the exam measures well")).to_be_visible()


def test_analysis_without_fit_shows_model_free_results(page, check_page, failing_server):
    failing_server.set_action("real")
    failing_server.set_action("rasch", "raise")
    open_analysis(page, failing_server, "rasch")
    expect(page.get_by_role("button", name="Rescore with “C” as the key")).to_be_visible()
    check_page(page)
    for link, text in {
        "Questions": "Pass rate",
        "Q2": "Who gave which answer",
        "Students": "Simulated Zq2",
        "Precision": "This needs a model",
        "Report": "The exam in pictures",
        "Diagnostics": "This needs a model",
        "Models": "Rasch could not be fitted",
        "Downloads": "Pass rate",
    }.items():
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.get_by_text(text).first).to_be_visible()
        expect(page.get_by_text("ZeroDivisionError").first).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        expect(page.get_by_role("alert")).to_have_count(0)

    failing_server.set_action("rasch", "")
    page.get_by_role("button", name="Run it again").click()
    expect(page.get_by_role("img", name="Whom the exam measures well")).to_be_visible()
    expect(page.get_by_text("No model could be fitted")).to_have_count(0)


def test_unreachable_server_shows_error_and_can_be_retried(page, quiz):
    page.route("**/api/v1/**", lambda route: route.abort())
    page.goto(f"/analyses/{quiz['id']}")
    expect(page.get_by_role("heading", name="This page could not be loaded")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("heading", name="What needs your attention")).to_be_visible()


def test_progress_polling_resumes_after_server_restart(page, failing_server):
    failing_server.set_action("rasch", "work")
    open_analysis(page, failing_server, "rasch")
    expect(page.get_by_text("Working")).to_be_visible()
    expect(page.get_by_role("img", name="How the students scored")).to_be_visible()
    failing_server.web.kill()
    expect(page.get_by_role("alert")).to_contain_text("This page may be out of date")
    failing_server.ensure_running()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("This analysis was cancelled")).to_be_visible()


@pytest.mark.parametrize("path", ["datasets/x", "analyses/x", "neural/studies/x", "shared/x", "x"])
def test_not_found_page_links_to_exam_list(page, path):
    page.goto(f"/{path}")
    expect(page.get_by_role("heading", name="Nothing is here")).to_be_visible()
    expect(page.get_by_role("link", name="Go to your exams")).to_have_attribute("href", "/")


def test_cancelled_rescore_leaves_no_outdated_notice_and_can_be_run_again(page, check_page, failing_server):
    failing_server.set_action("real")
    open_analysis(page, failing_server, "rasch")
    rescore_button = page.get_by_role("button", name="Rescore with “C” as the key")
    expect(rescore_button).to_be_visible()
    earlier_url = page.url
    failing_server.set_action("rasch", "work")
    rescore_button.click()
    expect(page.get_by_text("Working")).to_be_visible()
    # This caches the dataset with the corrected reading.
    page.go_back()
    expect(page.locator(".outdated")).to_be_visible()
    page.get_by_role("link", name="Open the latest analysis").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("The correction was undone")).to_be_visible()
    check_page(page)

    page.evaluate("""() => new MutationObserver(() => {
        window.outdatedWasShown ||= document.querySelector(".outdated") !== null;
    }).observe(document.body, { childList: true, subtree: true })""")
    page.get_by_role("link", name="Back to the earlier analysis").click()
    expect(page).to_have_url(earlier_url)
    expect(rescore_button).to_be_visible()
    assert page.evaluate("() => window.outdatedWasShown") is False
    page.get_by_role("link", name="Exams").click()
    entry = page.get_by_role("listitem").first
    expect(entry).to_contain_text("Analysed")
    assert earlier_url.endswith(entry.get_by_role("link", name="Quiz").get_attribute("href"))

    page.go_back()
    page.go_back()
    failing_server.set_action("rasch", "")
    page.get_by_role("button", name="Run it again").click()
    expect(page.get_by_role("heading", name="What needs your attention")).to_be_visible()
    page.get_by_role("link", name="File and key").click()
    expect(page.get_by_label("Key for Q3")).to_have_value("C")


def test_preliminary_result_is_completed_in_place(page, check_page, failing_server):
    failing_server.set_action("real")
    failing_server.set_action("2pl-logit", "work")
    open_analysis(page, failing_server, "rasch", "2pl-logit")
    expect(page.get_by_role("button", name="Rescore with “C” as the key")).to_be_visible()
    expect(page.get_by_text("Provisional", exact=True)).to_be_visible()
    expect(page.get_by_text("Analysing: 1 of 2 models fitted")).to_be_visible()
    check_page(page)
    for link, text in {
        "Precision": "This needs the models",
        "Models": "LPML",
        "Questions": "Pass rate",
    }.items():
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.get_by_text(text).first).to_be_visible()

    page.get_by_role("link", name="Students", exact=True).click()
    search_field, first_row = page.get_by_label("Find"), page.locator("tbody tr").first
    search_field.fill("zq1")
    expect(first_row).to_contain_text("Simulated Zq10")
    page.evaluate("() => scrollTo(0, 150)")
    raw_score, position = first_row.locator("td").nth(1).inner_text(), first_row.bounding_box()["y"]
    expect(page.get_by_role("columnheader", name="Ability")).to_have_count(0)

    failing_server.set_action("2pl-logit", "")
    expect(page.get_by_role("columnheader", name="Ability")).to_be_visible()
    expect(page.get_by_text("Finished: 2 of 2 models fitted")).to_be_visible()
    expect(search_field).to_be_focused()
    expect(search_field).to_have_value("zq1")
    assert first_row.locator("td").nth(1).inner_text() == raw_score
    assert first_row.bounding_box()["y"] == pytest.approx(position, abs=2)
    page.get_by_role("link", name="Summary").click()
    expect(page.get_by_role("img", name="Whom the exam measures well")).to_be_visible()
    expect(page.get_by_text("Provisional", exact=True)).to_have_count(0)
