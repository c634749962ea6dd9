from playwright.sync_api import expect

from tests.importing.sittings import as_csv, as_xlsx, random_exam


def upload_dataset(page, name, content):
    page.goto("/")
    page.locator("input[type=file]").first.set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    page.wait_for_url("**/datasets/*")


def expect_dimensions(page, person_count, item_count):
    expect(page.get_by_text(f"Found {person_count} students and {item_count} questions")).to_be_visible()
    expect(page.locator(".reading")).to_have_attribute("aria-busy", "false")


def test_roles_and_key_can_be_edited(page, check_page):
    exam = random_exam(4, 24, 8)
    # Q9 holds the person's group, but its values look like responses.
    rows = [
        ["Name", *exam.named("Q{}"), "Q9"],
        *([person.name, *person.answers, person.group[1]] for person in exam.students),
    ]
    rows[1][0] = "<b>Ada</b>"
    upload_dataset(page, "unit 4.csv", as_csv(rows))
    expect_dimensions(page, 24, 9)
    analyse_button = page.get_by_role("button", name="Analyse", exact=True)
    expect(analyse_button).to_be_disabled()
    expect(page.get_by_role("cell", name="<b>Ada</b>")).to_be_visible()

    page.get_by_label("Type or paste the key").fill("".join(exam.key))
    page.get_by_role("button", name="Use this key").click()
    expect(page.get_by_role("alert")).to_contain_text("The key has 8 answers, but the file has 9 questions")
    check_page(page)

    page.get_by_label("Role of Q9").select_option(label="Group")
    expect_dimensions(page, 24, 8)
    page.get_by_role("button", name="Use this key").click()
    expect(analyse_button).to_be_enabled()
    first_item_row = page.get_by_role("row").filter(has=page.get_by_label("Key for Q1"))
    expect(first_item_row).to_contain_text(f"{exam.right[:, 0].mean():.0%}")

    page.get_by_label("Key for Q1").fill("A|B|C|D")
    page.get_by_label("Use Q2").uncheck()
    expect(analyse_button).to_be_disabled()
    page.get_by_label("Role of row 3", exact=True).select_option(label="Not used")
    expect_dimensions(page, 23, 8)
    page.get_by_role("button", name="Apply changes").click()
    expect_dimensions(page, 23, 7)
    page.get_by_role("button", name="Analyse with the changes").click()
    expect(page.get_by_text("23 students · 7 questions")).to_be_visible()
    page.get_by_role("link", name="File and key").click()
    page.reload()
    expect(first_item_row).to_contain_text("100%")
    expect(page.get_by_label("Role of Q9")).to_have_value("covariate")


def test_coding_and_sheet_can_be_selected(page):
    exam = random_exam(5, 12, 6)
    rows = [
        ["ID", *exam.named("Q{}")],
        *([person.id, *(is_correct + 1 for is_correct in person.right)] for person in exam.students),
    ]
    upload_dataset(page, "classes.xlsx", as_xlsx(Morning=rows, Afternoon=rows[:9]))
    page.get_by_role("button", name="1 is wrong and 2 is right").click()
    expect(page.get_by_role("button", name="Analyse", exact=True)).to_be_enabled()
    expect_dimensions(page, 12, 6)
    page.get_by_label("Sheet", exact=True).select_option("Afternoon")
    expect_dimensions(page, 8, 6)
    page.get_by_label("Role of row 9").select_option(label="Not used")
    expect_dimensions(page, 7, 6)


def test_blanks_score_as_correct_in_errors_only_sheet_until_overridden(page):
    exam = random_exam(6, 12, 6)
    person_rows = (
        [person.name, *("" if is_correct else "✗" for is_correct in person.right)] for person in exam.students
    )
    upload_dataset(page, "mistakes.csv", as_csv([["Name", *exam.named("Q{}")], *person_rows]))
    page.get_by_role("button", name="only mistakes are marked").click()
    first_item_cells = page.get_by_role("row").filter(has=page.get_by_label("Use Q1")).get_by_role("cell")
    expect(first_item_cells.nth(-2)).to_have_text(f"{exam.right[:, 0].mean():.0%}")
    expect(page.get_by_label("An empty answer")).to_have_value("right")
    page.get_by_label("An empty answer").select_option("wrong")
    expect(first_item_cells.nth(-2)).to_have_text("0%")
