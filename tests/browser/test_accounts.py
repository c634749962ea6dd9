from playwright.sync_api import expect

from tests.support.stack import PASSWORD, simulate_exam_csv


def set_password(page):
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    page.get_by_role("button", name="Save and sign in").click()
    expect(page.get_by_role("link", name="Account")).to_be_visible()


def sign_in(page, username, password=PASSWORD):
    page.get_by_label("User name").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()


def sign_out(page):
    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_invited_user_sets_password_and_creates_token(page, check_page, sqlite_server):
    admin = sqlite_server.create_user(is_admin=True)
    page.goto(f"{sqlite_server.address}/users")
    sign_in(page, admin.user["username"], "a wrong guess")
    expect(page.get_by_text("the password is wrong")).to_be_visible()
    check_page(page)
    sign_in(page, admin.user["username"])

    page.get_by_role("button", name="Invite someone").click()
    page.get_by_label("User name").fill("teacher@school.example")
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("One-time link").input_value()
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("row", name="teacher@school.example")).to_contain_text("No password yet")
    check_page(page)
    sign_out(page)

    page.goto(link)
    expect(page.get_by_label("User name")).to_have_value("teacher@school.example")
    check_page(page)
    set_password(page)
    expect(page.get_by_role("link", name="Users")).to_have_count(0)
    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="New token").click()
    page.get_by_label("What it is for").fill("Gradebook")
    page.get_by_role("button", name="Create").click()
    token_client = sqlite_server.create_client(
        headers={"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}
    )
    assert token_client.request_json("GET", "/session")["user"]["username"] == "teacher@school.example"
    check_page(page)
    # Other tests on this server assume exactly one administrator.
    sqlite_server.administrator.request_json("DELETE", f"/users/{admin.user['id']}")


def test_share_link_opens_without_account_until_revoked(page, check_page, sqlite_server):
    owner = sqlite_server.create_user()
    analysis = owner.analyse(owner.upload(simulate_exam_csv(), "Algebra.csv"), models=["rasch"])
    page.goto(f"{sqlite_server.address}/analyses/{analysis['id']}")
    sign_in(page, owner.user["username"])
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("Read-only link").input_value()
    check_page(page)
    page.keyboard.press("Escape")
    sign_out(page)

    page.goto(link)
    expect(page.get_by_role("heading", name="Algebra")).to_be_visible()
    expect(page.get_by_role("link", name="Students")).to_have_count(0)
    check_page(page)
    owner.request_json("DELETE", f"/analyses/{analysis['id']}/share")
    page.reload()
    expect(page.get_by_text("withdrawn")).to_be_visible()


def test_reset_link_of_disabled_user_shows_reason(page, check_page, sqlite_server):
    admin, user = sqlite_server.create_user(is_admin=True), sqlite_server.create_user().user
    admin.request_json("PATCH", f"/users/{user['id']}", json={"disabled": True})
    page.goto(f"{sqlite_server.address}/users")
    sign_in(page, admin.user["username"])
    page.get_by_role("button", name=f"Reset password: {user['username']}").click()
    expect(page.get_by_role("dialog")).to_contain_text("This account is disabled")
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("One-time link").input_value()
    expect(page.get_by_role("dialog", name="Send this to")).to_contain_text("will not work until")
    check_page(page)
    page.get_by_role("button", name="Done").click()
    sign_out(page)

    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("This account is disabled")
    admin.request_json("PATCH", f"/users/{user['id']}", json={"disabled": False})
    page.reload()
    set_password(page)
    sqlite_server.administrator.request_json("DELETE", f"/users/{admin.user['id']}")
