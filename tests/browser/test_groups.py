import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.support.group_exams import ItemBank

BANK = ItemBank.sample_items(18, np.random.default_rng(0))


def simulate_form(first_item, mean, shifted_item=None):
    """Return scores on 12 items of BANK from index `first_item`. Number `shifted_item` is made harder."""
    rng = np.random.default_rng([first_item, shifted_item or 0])
    scores = BANK.simulate_scores(rng.normal(mean, 1, 500), rng, -1.5 * (np.arange(1, 19) == shifted_item))
    return pd.DataFrame(scores, columns=range(1, 19)).add_prefix("Q").iloc[:, first_item : first_item + 12]


def create_analysis(api, frame, name, **options):
    """Upload and analyse `frame`, and return the path of the analysis."""
    dataset = api.upload(frame.to_csv(index=False).encode(), f"{name}.csv")
    return f"/analyses/{api.analyse(dataset, models=['2pl-logit'], **options)['id']}"


def open_report(page, path, tmp_path):
    (tmp_path / "report.html").write_bytes(page.request.get(f"/api/v1{path}/downloads/report").body())
    page.goto((tmp_path / "report.html").as_uri())


def test_dif_item_is_shown_in_pages_and_report(page, site_api, check_page, tmp_path):
    groups = {
        "Czech": simulate_form(0, 0),
        "Dutch <b>": simulate_form(0, -0.5, shifted_item=4),
        "Welsh": simulate_form(0, 0)[:5],
    }
    frame = pd.concat(group_frame.assign(language=name) for name, group_frame in groups.items())
    path = create_analysis(site_api, frame, "Languages", group="language")
    page.goto(path)
    page.get_by_role("link", name="Groups", exact=True).click()
    expect(page.get_by_role("row", name="Welsh")).to_contain_text("Too small to judge")
    expect(page.get_by_role("row", name="Q4 ")).to_contain_text("C · large")
    expect(page.get_by_role("img", name="Curves of Q4 in each group")).to_contain_text("Dutch <b>")
    check_page(page)

    page.get_by_role("row", name="Q4 ").get_by_role("link").click()
    expect(page.get_by_text("it was harder for “Dutch <b>” than for “Czech”")).to_be_visible()
    expect(page.get_by_role("img", name="Curves of Q4 in each group")).to_be_visible()

    page.goto(f"{path}/groups")
    page.get_by_role("button", name="Change the reference").click()
    page.get_by_label("Reference group").select_option("Dutch <b>")
    page.get_by_role("button", name="Analyse again").click()
    expect(page.get_by_role("heading", name="Each question: “Czech” against “Dutch <b>”")).to_be_visible()

    open_report(page, path, tmp_path)
    expect(page.get_by_role("heading", name="Groups by language")).to_be_visible()
    expect(page.get_by_role("img", name="Curves of Q4 in each group")).to_be_visible()


def test_link_is_created_and_removed(page, site_api, check_page, tmp_path):
    earlier_id = create_analysis(site_api, simulate_form(0, 0), "Autumn").rpartition("/")[2]
    path = create_analysis(
        site_api, simulate_form(5, 0.7, shifted_item=8).rename(columns={"Q6": "Q60"}), "Spring"
    )
    page.goto(f"{path}/link")
    page.get_by_label("Earlier exam", exact=True).select_option(earlier_id)
    expect(page.get_by_text("0 questions are paired")).to_be_visible()
    expect(page.get_by_role("button", name="Link the exams")).to_be_disabled()
    page.get_by_label("The same numbers are the same questions").check()
    expect(page.get_by_text("6 questions are paired")).to_be_visible()
    page.get_by_text("Pair the questions yourself").click()
    page.get_by_label("Earlier name of Q60").fill("Q66")
    page.get_by_role("button", name="Link the exams").click()
    expect(page.get_by_role("alert")).to_contain_text("no question “Q66”")
    check_page(page)
    page.get_by_label("Earlier name of Q60").fill("Q6")
    page.get_by_role("button", name="Link the exams").click()

    expect(page.get_by_text("standard deviations above that of the earlier class")).to_be_visible()
    expect(page.get_by_role("region", name="Table of the scores on Spring").get_by_role("row")).to_have_count(
        14
    )
    check_page(page)
    page.get_by_text("Shared questions", exact=True).click()
    expect(page.get_by_role("row", name="Q8")).to_contain_text("It has become harder.")
    page.get_by_role("radiogroup").get_by_text("Students").click()
    expect(page.get_by_text("Abilities are on the common scale.")).to_be_visible()

    open_report(page, path, tmp_path)
    expect(page.get_by_role("heading", name="On the scale of Autumn")).to_be_visible()
    page.goto(f"{path}/link")
    page.get_by_role("button", name="Remove the link").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_role("heading", name="Compare with an earlier exam")).to_be_visible()


def test_link_follows_rescores_of_both_exams(page, site_api, check_page):
    earlier_path = create_analysis(site_api, simulate_form(0, 0), "Winter")
    path = create_analysis(site_api, simulate_form(5, 0.7), "Summer")
    page.goto(f"{path}/link")
    page.get_by_label("Earlier exam", exact=True).select_option(earlier_path.rpartition("/")[2])
    page.get_by_label("The same numbers are the same questions").check()
    page.get_by_role("button", name="Link the exams").click()
    expect(page.get_by_text("through 7 questions")).to_be_visible()

    rescored = site_api.request_json("POST", f"{path}/rescore", json={"dropped": ["Q6"]})
    page.goto(f"/analyses/{rescored['id']}/link")
    expect(page.get_by_text("through 6 questions")).to_be_visible()

    corrected = site_api.wait_for_analysis(
        site_api.request_json("POST", f"{earlier_path}/rescore", json={"dropped": ["Q7"]})
    )
    page.reload()
    expect(page.get_by_text("“Winter” has been corrected")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Link to its latest analysis").click()
    expect(page.get_by_text("through 5 questions")).to_be_visible()
    expect(page.get_by_text("“Winter” has been corrected")).to_be_hidden()

    site_api.request_json("DELETE", f"/datasets/{corrected['dataset_id']}")
    page.reload()
    expect(page.get_by_text("The linked analysis of “Winter” was deleted")).to_be_visible()
    unlinked = site_api.request_json("POST", f"/analyses/{rescored['id']}/rescore", json={"dropped": ["Q17"]})
    page.goto(f"/analyses/{unlinked['id']}/link")
    expect(page.get_by_text("was not carried over. The earlier analysis was deleted.")).to_be_visible()


def test_cancelled_rescore_leaves_exam_unchanged(page, site_api):
    path = create_analysis(site_api, simulate_form(0, 0), "Unchanged")
    rescored = site_api.request_json("POST", f"{path}/rescore", json={"dropped": ["Q1"]})
    assert site_api.request_json("POST", f"/analyses/{rescored['id']}/cancel")["status"] == "cancelled"
    page.goto("/")
    entry = page.get_by_role("listitem").filter(has_text="Unchanged")
    expect(entry).to_contain_text("Analysed")
    expect(entry).to_contain_text("12 questions")
    expect(entry.get_by_role("link", name="Unchanged", exact=True)).to_have_attribute("href", path)
