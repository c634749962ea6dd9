"""Forms offer only what the server accepts, and show its validation errors with the fields' labels."""

import pytest
from playwright.sync_api import expect

from ogive.schemas.neural import MIN_DESIGN_ITEMS, MIN_DESIGN_PERSONS
from tests.browser import exams
from tests.support.stack import simulate_exam_csv


@pytest.fixture(scope="module")
def schemas(site_api, site_url):
    return site_api.get(f"{site_url}/api/openapi.json").json()["components"]["schemas"]


def get_bounds(schema):
    """Return the inclusive minimum and maximum of a numeric JSON schema."""
    schema = schema.get("anyOf", [schema])[0]
    schema = schema.get("additionalProperties", schema)
    return schema["minimum"], schema.get("maximum") or schema["exclusiveMaximum"] - 1


@pytest.mark.parametrize(
    ("path", "schema_names"),
    [
        ("/datasets/{dataset_id}", ["AnalysisRequest", "Sampling-Input", "Priors-Input", "Reading-Input"]),
        ("/analyses/{id}/models/refit", ["AnalysisRequest", "Sampling-Input", "Priors-Input"]),
        ("/datasets/{dataset_id}/neural", ["Recipe"]),
        ("/neural/estimators", ["Design-Input"]),
        ("/neural/studies", ["StudyOptions-Input"]),
    ],
)
def test_number_inputs_stay_within_openapi_bounds(page, quiz, schemas, path, schema_names):
    properties = {name: schema for key in schema_names for name, schema in schemas[key]["properties"].items()}
    page.goto(path.format_map(quiz))
    expect(page.locator("input[name=seed]")).to_be_attached()
    inputs = page.locator("input[type=number]").evaluate_all(
        "inputs => inputs.map(input => [input.name, input.min, input.max])"
    )
    for name, minimum, maximum in inputs:
        scale = 100 if name == "missing" else 1  # The form takes a percentage.
        lower, upper = get_bounds(properties[name.partition(".")[0]])
        assert lower <= float(minimum) / scale <= float(maximum) / scale <= upper, name


def test_largest_number_of_plausible_values_downloads(page, quiz):
    page.goto(f"/analyses/{quiz['id']}/downloads")
    menu = page.get_by_label("For each student")
    menu.select_option(menu.locator("option").last.text_content())
    with page.expect_response("**/plausible-values?*") as response:
        page.get_by_role("button", name="Plausible values as CSV").click()
    assert response.value.ok


def test_every_encoding_in_the_menu_is_a_known_codec(page, quiz):
    page.goto(f"/datasets/{quiz['dataset_id']}")
    options = page.get_by_label("Encoding").locator("option")
    expect(options.first).to_be_attached()
    for encoding in options.evaluate_all("options => options.map(option => option.value)"):
        assert "Q1".encode(encoding).decode(encoding) == "Q1"


def test_sixth_header_row_is_not_offered(page, site_api, schemas):
    header_rows = list(
        range(1, schemas["Reading-Input"]["properties"]["header_rows"]["anyOf"][0]["maxItems"] + 1)
    )
    dataset = site_api.upload(simulate_exam_csv(), reading=f'{{"header_rows": {header_rows}}}')
    page.goto(f"/datasets/{dataset['id']}")
    expect(page.get_by_label("Role of row 5", exact=True)).to_have_value("header")
    expect(page.get_by_label("Role of row 6", exact=True)).not_to_contain_text("Headings")


def test_exam_below_min_training_size_is_not_offered(page, site_api):
    site_api.upload(simulate_exam_csv(MIN_DESIGN_PERSONS - 1, 5), "Too small.csv")
    site_api.upload(simulate_exam_csv(MIN_DESIGN_PERSONS, MIN_DESIGN_ITEMS), "Just enough.csv")
    page.goto("/neural")
    expect(page.get_by_label("Exam", exact=True)).to_contain_text("Just enough")
    expect(page.get_by_label("Exam", exact=True)).not_to_contain_text("Too small")


STUDY_FORM = "/neural/studies", "Run the study"
REFIT_FORM = "/analyses/{id}/models/refit", "Fit again"
ITEMS_FORM = "/datasets/{dataset_id}", "Apply changes"


@pytest.mark.parametrize(
    ("form", "label", "value", "constraint"),
    [
        (STUDY_FORM, "Training questions", "10, 2", "must be at least 3"),
        (STUDY_FORM, "Training questions", "9" * 400, "must be a whole number"),
        (STUDY_FORM, "Training questions", "10, " * 101, "can have at most 100 entries"),
        (STUDY_FORM, "Repetitions", "2.5", "must be a whole number"),
        (REFIT_FORM, "Least effective sample size", "", "must be at least 400"),
        (REFIT_FORM, "Most draws per chain", "50001", "must be at most 50,000"),
        (ITEMS_FORM, "Full marks for Q2", "1e7", "must be at most 1,000,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_server_validation_error_names_the_label(page, quiz, form, label, value, constraint):
    path, button = form
    page.goto(path.format_map(quiz))
    field = page.get_by_label(label, exact=True)
    # Without the browser's own validation, the value reaches the server.
    field.evaluate(
        "input => { input.form.noValidate = true; input.closest('details')?.setAttribute('open', ''); }"
    )
    field.fill(value)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("alert")).to_contain_text(f"“{label}” {constraint}.")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("   ", "“Name” cannot be empty."),
        ("a\tb", "“Name” has a character that cannot be used, such as a tab."),
    ],
)
def test_invalid_exam_name_is_explained(page, quiz, name, expected):
    page.goto(f"/datasets/{quiz['dataset_id']}")
    page.get_by_role("button", name="Rename").click()
    page.get_by_role("dialog").get_by_label("Name").fill(name)
    page.get_by_role("dialog").get_by_role("button", name="Rename").click()
    expect(page.get_by_role("alert")).to_have_text(expected)


def test_out_of_range_offset_in_url_is_clamped(page):
    with page.expect_response("**/api/v1/datasets?*") as response:
        page.goto(f"/?offset={10**30}")
    assert response.value.ok


def test_reading_messages_show_no_command_line_flag(page, site_api):
    rows = [["Name", "Q1", "Q2", "Q3"], *([f"Zoë {row}", *"PQ"[row % 2] * 2, "P"] for row in range(12))]
    dataset = site_api.upload(exams.encode_csv(rows))
    main = page.get_by_role("main")

    page.goto(f"/datasets/{dataset['id']}")
    page.get_by_label("Encoding").select_option("ascii")
    expect(page.get_by_role("alert")).to_contain_text("cannot be read as ascii")
    expect(main).to_contain_text(dataset["questions"][0]["message"][:30])
    assert "--" not in main.inner_text()

    page.goto(f"/datasets/{dataset['id']}/neural")
    page.get_by_role("button", name="Neural estimate").click()
    expect(page.get_by_role("alert")).to_contain_text(dataset["questions"][0]["message"][:30])
    assert "--" not in main.inner_text()
    assert "in the reading" not in main.inner_text()
