"""Measure page latency in Chromium.

python -m benchmarks.pages drop FILE   from dropping a file to the comparison of all models, on a warm server
python -m benchmarks.pages first       from Analyse to the summary and the students, cold and under load
python -m benchmarks.pages views       from a click on each view until it renders, for exams of four shapes
"""

import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from tests.browser.harness import build_front_end, launch_chromium
from tests.support.exams import apply_booklet_design, simulate_scores, write_csv
from tests.support.stack import Installation, wait_until

# Resolves once nothing is loading, every chart has rendered, and a frame has been painted.
WAIT_FOR_RENDER_SCRIPT = """async () => {
  const pending = () => document.querySelector(".loading, [aria-busy=true], .canvas:empty");
  do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); while (pending());
}"""

# Waits for a DOM mutation: the router renders a new URL in the background, while the old view looks complete.
CLICK_SCRIPT = """(element) => new Promise((resolve) => {
  new MutationObserver(resolve).observe(document.querySelector("main"), { childList: true, subtree: true });
  element.click();
  if (!element.closest("a")) resolve();
}).then(() => {})"""
DROP_RUN_COUNT = 7
FIRST_RESULT_SHAPES = ((2_000, 50), (200_000, 50), (30, 20), (30, 1_000), (200, 14_000))
CLICK_LABELS = (
    *("Questions", "Curves", "Answers", "Parameters", "Q2"),
    *("Students", "Score new students", "Type in one student", "Precision", "Models"),
    *("Diagnostics", "Item fit", "Dependence", "Dimensions"),
    *("Report", "A chart for each question", "Models (technical)", "File and key"),
)


def measure_file_drop(server: Installation, page: Page, file_path: str) -> None:
    server.ensure_running(warm_up=1)
    wait_until(lambda: server.create_client().request_json("GET", "/ready")["warm"])
    durations = []
    for _ in range(DROP_RUN_COUNT):
        page.goto("/")
        start_time = perf_counter()
        page.locator("input[type=file]").set_input_files(file_path)
        page.get_by_role("button", name="Analyse").click()
        # Playwright's auto-waiting polls with backoff, which would add up to half a second.
        page.wait_for_function("() => document.body.textContent.includes('The results are ready.')")
        page.get_by_role("link", name="Models", exact=True).evaluate(CLICK_SCRIPT)
        page.evaluate(WAIT_FOR_RENDER_SCRIPT)
        durations.append(perf_counter() - start_time)
    print(f"first {durations[0]:.2f} s; median of {len(durations)} {median(durations):.2f} s")


def time_first_result(page: Page, dataset: dict) -> tuple[float, float]:
    """Return the seconds from Analyse to the drawn summary, and from then to the students' totals."""
    page.goto(f"/datasets/{dataset['id']}")
    button = page.get_by_role("button", name="Analyse").element_handle()
    start_time = perf_counter()
    button.evaluate("(element) => element.click()")
    page.wait_for_function("() => document.querySelector('.stats')")
    page.evaluate(WAIT_FOR_RENDER_SCRIPT)
    summary_time = perf_counter()
    page.evaluate("() => document.querySelector('.tabs [href$=students]').click()")
    page.wait_for_function("() => document.querySelector('tbody tr')")
    return summary_time - start_time, perf_counter() - summary_time


def measure_first_result(server: Installation, page: Page) -> None:
    """The caches start empty, and each analysis is started while the earlier ones still occupy the worker."""
    server.variables["NUMBA_CACHE_DIR"] = str(server.directory / "empty-cache")
    client = server.ensure_running(warm_up=1).create_client()
    print("| Exam | Summary | Students | By then |\n|---|---|---|---|")
    for person_count, item_count in FIRST_RESULT_SHAPES:
        scores = simulate_scores(person_count, item_count, 1)
        dataset = client.upload(write_csv(scores, server.directory / "exam.csv").read_bytes())
        durations = " | ".join(f"{seconds:.2f}" for seconds in time_first_result(page, dataset))
        status = page.locator(".banner strong").inner_text().partition(": ")[2]
        print(f"| {person_count:,} x {item_count:,} | {durations} | {status} |")


def time_clicks(page: Page) -> Iterator[float]:
    for label in CLICK_LABELS:
        target = page.locator("main :is(a, label)").get_by_text(label, exact=True).first.element_handle()
        start_time = perf_counter()
        target.evaluate(CLICK_SCRIPT)
        page.evaluate(WAIT_FOR_RENDER_SCRIPT)
        yield perf_counter() - start_time


def measure_views(server: Installation, page: Page) -> None:
    client = server.ensure_running().create_client()
    exams = {
        "30 x 20": simulate_scores(30, 20, 1),
        "200,000 x 50": simulate_scores(200_000, 50, 2),
        "3,000 x 600, 60 each": apply_booklet_design(simulate_scores(3_000, 600, 3), 60, 3),
        "30 x 14,000": simulate_scores(30, 14_000, 4),
    }
    columns = []
    for scores in exams.values():
        dataset = client.upload(write_csv(scores, server.directory / "exam.csv").read_bytes())
        analysis = client.analyse(dataset, models=["rasch", "2pl-logit"])
        start_time = perf_counter()
        page.goto(f"/analyses/{analysis['id']}")
        page.wait_for_function("() => document.querySelector('.tabs')")
        page.evaluate(WAIT_FOR_RENDER_SCRIPT)
        columns.append([perf_counter() - start_time, *time_clicks(page)])
    print("| Click |", " | ".join(exams), "|\n|---|---|---|---|")
    for label, *durations in zip(("Summary", *CLICK_LABELS), *columns, strict=True):
        print("|", label, "|", " | ".join(f"{duration:.2f}" for duration in durations), "|")


SUBCOMMANDS: dict[str, Callable[..., None]] = {
    "drop": measure_file_drop,
    "first": measure_first_result,
    "views": measure_views,
}

if __name__ == "__main__":
    build_front_end()
    with (
        tempfile.TemporaryDirectory() as directory,
        Installation(Path(directory)) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        page = browser.new_page(base_url=server.address)
        SUBCOMMANDS[sys.argv[1]](server, page, *sys.argv[2:])
