"""Fixtures for end-to-end tests of the built front end: a real server and the system's Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import exams
from tests.browser.harness import (
    CHROMIUM_PATH,
    FRONTEND_DIRECTORY,
    build_front_end,
    launch_chromium,
    list_accessibility_violations,
)
from tests.support.stack import Installation

# Long enough for the first fit, which compiles its model.
DEFAULT_TIMEOUT_MS = 120_000
LAYOUT_TIMEOUT_MS = 10_000
DESKTOP_VIEWPORT = {"width": 1280, "height": 900}
PHONE_VIEWPORT = {"width": 360, "height": 740}
expect.set_options(timeout=DEFAULT_TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser(skip_or_fail_test):
    if not CHROMIUM_PATH:
        skip_or_fail_test("No chromium on PATH; install it or set OGIVE_CHROMIUM.")
    if not (FRONTEND_DIRECTORY / "node_modules").is_dir():
        skip_or_fail_test("The front end's packages are not installed; run `npm ci` in frontend/.")
    build_front_end()
    with sync_playwright() as playwright, launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def personal_server(browser, tmp_path_factory):
    """One `ogive serve` without accounts that all browser tests share."""
    with Installation(tmp_path_factory.mktemp("site"), concurrency=1) as server:
        yield server.ensure_running()


@pytest.fixture(scope="session")
def site_url(personal_server):
    return personal_server.address


@pytest.fixture(scope="session")
def site_api(personal_server):
    """A REST client of `personal_server`, to set up data and to read the values that pages should show."""
    with personal_server.create_client() as client:
        yield client


@pytest.fixture(scope="session")
def quiz(site_api):
    """A finished analysis of `exams.quiz`. Tests that modify an exam upload their own."""
    return site_api.analyse(
        site_api.upload(exams.build_quiz_csv(), "Quiz.csv"), models=["rasch", "2pl-logit"]
    )


@pytest.fixture
def page(browser, site_url):
    """A page on `site_url`. A script error, or a request to any other host, fails the test."""
    errors = []

    def record_external_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            errors.append(f"Request to external URL {request.url}")

    with browser.new_context(base_url=site_url, viewport=DESKTOP_VIEWPORT) as context:
        context.set_default_timeout(DEFAULT_TIMEOUT_MS)
        context.on("request", record_external_request)
        context.on(
            "dialog", lambda dialog: (errors.append(f"Unexpected dialog: {dialog.message}"), dialog.dismiss())
        )
        context.on("weberror", lambda event: errors.append(event.error))
        page = context.new_page()
        yield page
        # A handler that is still running would raise in the next test.
        page.unroute_all(behavior="ignoreErrors")
    assert not errors


@pytest.fixture
def check_page():
    """Return a function that asserts no axe violations, and no horizontal overflow at PHONE_VIEWPORT."""

    def assert_page_is_accessible(page):
        expect(page.locator(".loading")).to_have_count(0)
        assert list_accessibility_violations(page) == []
        viewport_size = page.viewport_size
        page.set_viewport_size(PHONE_VIEWPORT)
        page.wait_for_function(
            "() => document.documentElement.scrollWidth <= innerWidth", timeout=LAYOUT_TIMEOUT_MS
        )
        page.set_viewport_size(viewport_size)

    return assert_page_is_accessible
