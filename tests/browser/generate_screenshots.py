"""Regenerate docs/images from the simulated example: `python -m tests.browser.generate_screenshots`."""

import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.harness import build_front_end, launch_chromium
from tests.support.stack import DEFAULT_TIMEOUT_SECONDS, ROOT, Installation

MARGIN_PIXELS = 14


def save_screenshot(page, name, top_selector, bottom_selector, bottom_margin=MARGIN_PIXELS):
    """Save the region from `top_selector` to `bottom_selector` as docs/images/`name`.png."""
    page.wait_for_function("() => !document.querySelector('.loading, .canvas:empty')")
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    top, bottom = (
        page.locator(selector).first.bounding_box() for selector in (top_selector, bottom_selector)
    )
    y = max(0, top["y"] - MARGIN_PIXELS)
    clip = {"x": 0, "y": y, "width": page.evaluate("document.body.clientWidth")}
    clip["height"] = bottom["y"] + bottom["height"] + bottom_margin - y
    page.screenshot(path=ROOT / f"docs/images/{name}.png", clip=clip, full_page=True)


def generate_screenshots(page):
    def follow_link(link, heading):
        page.get_by_role("link", name=link, exact=True).first.click()
        page.get_by_role("heading", name=heading, exact=True).wait_for()

    def wait_for_final_result():
        page.get_by_text("Finished: 7 of 7").wait_for()
        page.reload()  # removes the progress card

    page.goto("/")
    page.get_by_role("button", name="Simulated").click()
    wait_for_final_result()
    page.locator(".evidence svg").first.wait_for()
    save_screenshot(page, "summary", "h1", ".findings > li", bottom_margin=0)
    page.get_by_role("button", name="Rescore with").click()
    wait_for_final_result()

    follow_link("Questions", "The questions")
    follow_link("Q7", "Q7")
    save_screenshot(page, "question", "section .heading", ".with-aside")
    follow_link("Students", "The students")
    save_screenshot(page, "students", "section .heading", "tbody tr:nth-child(4)", bottom_margin=1)
    follow_link("Models", "The models compared")
    save_screenshot(page, "comparison", ".masthead", ".card:has(.chart)")
    follow_link("File and key", "What Ogive assumed")
    save_screenshot(
        page, "reading", "section:has(.assumptions)", ".cells tbody tr:nth-child(4)", bottom_margin=1
    )


if __name__ == "__main__":
    build_front_end()
    with (
        tempfile.TemporaryDirectory() as directory,
        Installation(directory) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        page = browser.new_page(
            base_url=server.ensure_running().address, viewport={"width": 1140, "height": 800}
        )
        page.set_default_timeout(1000 * DEFAULT_TIMEOUT_SECONDS)
        generate_screenshots(page)
