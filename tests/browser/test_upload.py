"""Several files, keys by version, row search, drafts and the list of exams."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.test_accounts import sign_in, sign_out
from tests.browser.test_reading import expect_dimensions, upload_dataset
from tests.support.classes import ITEMS, KEY_A, KEY_B, build_class_csv, encode_rows, simulate_class
from tests.support.stack import simulate_exam_csv

CLASS_A, CLASS_B = simulate_class(KEY_A, 30, seed=1), simulate_class(KEY_B, 40, seed=2)


def drop_files(page, contents):
    page.goto("/")
    files = [{"name": name, "mimeType": "text/csv", "buffer": content} for name, content in contents.items()]
    page.locator("input[type=file]").set_input_files(files)


def expect_average(page, item_name, is_correct):
    row = page.get_by_role("row").filter(has=page.get_by_label(f"Use {item_name}"))
    expect(row).to_contain_text(f"{np.concatenate(is_correct).mean():.0%}")


def test_classes_are_joined_keyed_and_corrected_separately(page, check_page, site_api):
    drop_files(page, {"9a.csv": build_class_csv(CLASS_A, "Ann"), "9b.csv": build_class_csv(CLASS_B, "Bob")})
    expect(page.get_by_role("heading", name="One exam or several?")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Classes of one exam").click()
    page.get_by_label("Each class has a key of its own").check()
    page.get_by_label("Key of 9a").fill(f"{KEY_A[:4]} {KEY_A[4:]}")
    page.get_by_label("Key of 9b").fill(
        ", ".join(f"{index}. {answer}" for index, answer in enumerate(KEY_B, 1))
    )
    check_page(page)
    page.get_by_role("button", name="Use these keys").click()
    expect_average(page, "Q8", [CLASS_A[:, 7] == KEY_A[7], CLASS_B[:, 7] == KEY_B[7]])

    page.get_by_label("Show the file").select_option(label="9b.csv")
    page.get_by_label("Find a row").fill("bob aux")
    page.get_by_role("button", name="Leave out this row").click()
    expect_dimensions(page, 69, 8)
    expect(page.get_by_label("Role of row 22")).to_have_value("ignored")
    check_page(page)

    dataset_url = page.url
    analysis = site_api.analyse({"id": dataset_url.partition("?")[0].rpartition("/")[2]}, models=["rasch"])
    page.goto(f"/analyses/{analysis['id']}")
    page.get_by_role("link", name="Questions", exact=True).click()
    expect(page.get_by_text(f"9a: {KEY_A[7]}; 9b: {KEY_B[7]}")).to_be_visible()
    page.get_by_role("link", name="Q8").click()
    page.get_by_role("button", name="Change the key").click()
    page.get_by_role("group", name="in 9b").get_by_label("A", exact=True).check()
    check_page(page)
    page.get_by_role("button", name="Rescore", exact=True).click()
    expect(page.get_by_text("Key for Q8 in version 9b: “A” or “B” (was “B”).")).to_be_visible()
    page.goto(dataset_url)
    expect(page.get_by_text("Correction 1: key of “Q8” in “9b” is A or B")).to_be_visible()
    expect(page.get_by_label("Key for Q8 in 9a")).to_have_value(KEY_A[7])


def test_files_of_separate_exams_are_split_and_found_in_the_list(page, check_page):
    names = [f"Zebra {number}" for number in (10, 2, 1, 3)]
    drop_files(page, {f"{name}.csv": simulate_exam_csv(8, 4, seed) for seed, name in enumerate(names)})
    page.get_by_role("button", name="Separate exams").click()
    page.get_by_label("Sort by").select_option("name")
    page.get_by_label("Find", exact=True).press_sequentially("zebra 1")
    expect(page.locator(".entry .name")).to_have_text(["Zebra 1", "Zebra 10"])
    check_page(page)


def test_each_version_has_its_own_key(page, check_page):
    rows = [
        [f"S{version}{index}", version, *row]
        for version, part in (("A", CLASS_A), ("B", CLASS_B))
        for index, row in enumerate(part)
    ]
    upload_dataset(page, "versions.csv", encode_rows([["ID", "Version", *ITEMS], *rows]))
    page.get_by_label("Key of version A").fill(KEY_A)
    page.get_by_label("Key of version B").fill(KEY_B)
    page.get_by_role("button", name="Use these keys").click()
    page.get_by_role("button", name="only the options").click()
    expect(page.get_by_role("button", name="Analyse", exact=True)).to_be_enabled()
    page.get_by_label("Key for Q1 in B").fill("C")
    page.get_by_role("button", name="Apply changes").click()
    expect_average(page, "Q1", [CLASS_A[:, 0] == KEY_A[0], CLASS_B[:, 0] == "C"])
    check_page(page)


def test_stale_tab_keeps_its_edit_and_cannot_undo_a_newer_correction(page, site_api):
    dataset = site_api.upload(build_class_csv(CLASS_A, "Ann", KEY_A))
    page.goto(f"/datasets/{dataset['id']}")
    page.get_by_label("Key for Q1").fill("B")
    site_api.request_json("POST", f"/datasets/{dataset['id']}/readings", json={"dropped": ["Q2"]})
    page.get_by_role("button", name="Apply changes").click()
    expect(page.get_by_role("alert")).to_contain_text("corrected since")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Apply changes").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    reading = site_api.request_json("GET", f"/datasets/{dataset['id']}")["reading"]
    assert (reading["key"], reading["dropped"]) == ({"Q1": ["B"]}, ["Q2"])


def test_draft_survives_reloading_but_not_signing_out(page, sqlite_server):
    user = sqlite_server.create_user()
    dataset = user.upload(build_class_csv(CLASS_A, "Ann", KEY_A))
    page.goto(f"{sqlite_server.address}/datasets/{dataset['id']}")
    sign_in(page, user.user["username"])
    page.get_by_label("Key for Q1").fill("B|C")
    page.reload()
    expect(page.get_by_label("Key for Q1")).to_have_value("B|C")
    expect(page.get_by_text("1 question changed.")).to_be_visible()
    sign_out(page)
    assert page.evaluate("() => localStorage.length") == 0
    user.close()


def test_pasted_exam_is_named_after_its_title(page):
    page.goto("/")
    page.get_by_role("button", name="Paste cells").click()
    cells = build_class_csv(CLASS_A, "Ann", KEY_A).decode().replace(",", "\t")
    page.get_by_role("textbox", name="Cells").fill("Fractions quiz, week 3" + "\t" * 8 + "\n" + cells)
    page.get_by_role("button", name="Read the cells").click()
    expect(page.get_by_role("heading", name="Fractions quiz, week 3")).to_be_visible()
