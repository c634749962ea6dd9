"""The two forms for new students apply the exam's scoring rules."""

import json

import pytest
from playwright.sync_api import expect

from tests.importing.sittings import as_csv, random_exam

EXAM = random_exam(3, students=40, items=5)
NEW_KEY = "ABCD"["ABCD".index(EXAM.key[1]) - 1]
CORRECT_RESPONSES = [EXAM.key[0], NEW_KEY, *EXAM.key[2:]]
HEADER = ["id", *EXAM.named("Q{}"), "Q6 /10"]


@pytest.fixture(scope="module")
def form_path(site_api):
    """Return the scoring form's path. Q2 has a corrected key, and Q6 has observed scores 0, 3 and 10."""
    rows = [[person.id, *person.answers, (0, 3, 10)[person.total // 2]] for person in EXAM.students]
    content = as_csv([HEADER, ["KEY", *EXAM.key, ""], *rows])
    dataset = site_api.upload(content, "Essay.csv", reading=json.dumps({"key": {"Q2": [NEW_KEY]}}))
    return f"/analyses/{site_api.analyse(dataset, models=['pcm'])['id']}/students/new"


def test_uploaded_key_file_replaces_key_only_on_request(page, check_page, form_path):
    files = [
        {
            "name": "Late.csv",
            "mimeType": "text/csv",
            "buffer": as_csv([HEADER, ["late1", *CORRECT_RESPONSES, 10]]),
        },
        {"name": "Key.csv", "mimeType": "text/csv", "buffer": as_csv([EXAM.named("Q{}"), EXAM.key])},
    ]
    for button, expected in (("Use this exam’s key", "15"), ("Use the key file", "14")):
        page.goto(form_path)
        page.locator("input[type=file]").set_input_files(files)
        expect(page.get_by_text("Which key marks these students?")).to_be_visible()
        check_page(page)
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("row", name="late1")).to_contain_text(expected)
    expect(page.get_by_text("The key that you gave differs").first).to_be_visible()


def test_manual_entry_accepts_blanks_and_unobserved_scores(page, check_page, form_path):
    page.goto(form_path)
    page.get_by_label("Type in one student").check()
    page.get_by_label("Q2", exact=True).select_option(NEW_KEY)
    page.get_by_label("Q6", exact=True).select_option(label="Left blank")
    page.get_by_role("button", name="Score this student").click()
    expect(page.get_by_role("status")).to_contain_text("1 of 11")
    page.get_by_label("Q6", exact=True).select_option(label="Other…")
    page.get_by_label("Mark for Q6").fill("3")
    page.get_by_role("button", name="Score this student").click()
    expect(page.get_by_role("status")).to_contain_text("4 of 11")
    check_page(page)
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_label("Mark for Q6")).to_have_count(0)
