import pandas as pd
from playwright.sync_api import expect

from tests.support.stack import simulate_exam_csv


def test_estimator_is_trained_applied_and_deleted(page, check_page):
    exam_file = {"name": "Neural quiz.csv", "mimeType": "text/csv", "buffer": simulate_exam_csv(90, 7)}
    dataset = page.request.post("/api/v1/datasets", multipart={"file": exam_file}).json()

    page.goto("/neural/estimators")
    page.get_by_label("Students").fill("90")
    page.get_by_label("Questions").fill("7")
    page.get_by_label("Most simulated exams").fill("300")
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_text("Trained on 300 simulated exams of 90 students and 7 questions")).to_be_visible()
    expect(page.get_by_role("img", name="Loss for")).to_have_count(4)
    check_page(page)

    page.get_by_label("Exam", exact=True).select_option(dataset["id"])
    page.get_by_role("button", name="Neural estimate").click()
    expect(page.get_by_role("img", name="Difficulty b").locator("circle")).to_have_count(7)
    expect(page.get_by_role("img", name="Q7")).to_contain_text("Bayesian")
    check_page(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Questions").click()
    first_cell = page.get_by_role("row", name="Q1").get_by_role("cell").first
    expect(first_cell).to_contain_text(f"{pd.read_csv(download.value.path()).a_median[0]:.2f}")

    page.get_by_role("link", name="Refined 2PL, 90 × 7").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    page.get_by_label("Add an estimator from a file").set_input_files(exam_file)
    expect(page.get_by_role("alert")).to_contain_text("is not an Ogive estimator")
    expect(page.get_by_role("link", name="Refined 2PL, 90 × 7")).to_have_count(0)


def test_study_runs_and_shows_results(page, check_page):
    page.goto("/neural/studies")
    page.get_by_label("Show the refined method").uncheck()
    page.get_by_text("Sizes").click()
    page.get_by_label("Training questions").fill("10, 50")
    page.get_by_label("Repetitions").fill("3")
    page.get_by_role("button", name="Run the study").click()
    expect(page.get_by_role("heading", name="Study of 2 conditions × 3 repetitions")).to_be_visible()
    expect(page.get_by_role("region", name="Table of RMSE").get_by_role("row")).to_have_count(7)
    expect(page.get_by_role("img", name="MAB of")).to_have_count(3)
    check_page(page)
