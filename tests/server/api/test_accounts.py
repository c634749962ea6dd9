import json
from io import BytesIO

import numpy as np
import pandas as pd
import pytest

from tests.support.stack import PASSWORD, simulate_exam_csv


def sign_in(ogive, user, password=PASSWORD, **options):
    with ogive.create_client() as browser:
        return browser.post(
            "/session", json={"username": user.user["username"], "password": password}, **options
        )


def request_with_token(ogive, token):
    with ogive.create_client(headers={"Authorization": f"Bearer {token['secret']}"}) as client:
        return client.get("/datasets")


def test_session_cookie_is_http_only_same_site_and_secure_behind_tls(ogive, user):
    attributes = sign_in(ogive, user).headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=lax"} <= set(attributes)
    behind_tls = sign_in(ogive, user, headers={"Origin": f"https://127.0.0.1:{ogive.port}"})
    assert "Secure" in behind_tls.headers["set-cookie"]


def test_sign_out_revokes_session_on_server(ogive, user):
    cookie_copy = ogive.create_client(cookies=dict(user.cookies))
    assert cookie_copy.get("/datasets").status_code == 200
    user.request_json("DELETE", "/session")
    assert cookie_copy.get("/datasets").status_code == 401


def test_secrets_are_stored_only_as_hashes(ogive, user):
    token = user.request_json("POST", "/tokens", json={"name": "script"})
    quoted_user_id = f"'{user.user['id']}'"
    assert ogive.query_rows(f"SELECT password_hash FROM users WHERE id = {quoted_user_id}")[0][0].startswith(
        "$argon2id$"
    )
    stored = ogive.query_rows(f"SELECT * FROM credentials WHERE user_id = {quoted_user_id}")
    assert len(stored) == 2
    for secret in (token["secret"], user.cookies["ogive_session"], PASSWORD):
        assert secret not in str([tuple(row) for row in stored]) + ogive.web.log.read_text()


def test_failed_sign_ins_are_rate_limited(ogive, user, assert_problem):
    assert [sign_in(ogive, user, "a wrong guess").status_code for _ in range(5)] == [401] * 5
    assert "15 minutes" in assert_problem(sign_in(ogive, user), 429)


def test_token_works_until_revoked_and_cannot_create_tokens(ogive, user, assert_problem):
    token = user.request_json("POST", "/tokens", json={"name": "script", "days": 1})
    assert request_with_token(ogive, token).status_code == 200
    [listed] = user.request_json("GET", "/tokens")["items"]
    assert listed["used_at"]
    assert "secret" not in listed
    token_headers = {"Authorization": f"Bearer {token['secret']}"}
    assert_problem(user.post("/tokens", json={"name": "more"}, headers=token_headers), 403)
    user.request_json("DELETE", f"/tokens/{token['id']}")
    assert_problem(request_with_token(ogive, token), 401)


def test_password_change_revokes_other_sessions(ogive, user, assert_problem):
    other_session = ogive.create_client(cookies=dict(sign_in(ogive, user).cookies))
    assert_problem(
        user.put("/session/password", json={"current": "a wrong guess", "new": "another long one"}), 403
    )
    assert_problem(user.put("/session/password", json={"current": PASSWORD, "new": "short"}), 422)
    user.request_json("PUT", "/session/password", json={"current": PASSWORD, "new": "another long one"})
    assert (user.get("/datasets").status_code, other_session.get("/datasets").status_code) == (200, 401)
    assert sign_in(ogive, user, "another long one").status_code == 200


def test_password_reset_revokes_credentials_and_link_is_single_use(ogive, user, assert_problem):
    token = user.request_json("POST", "/tokens", json={"name": "script"})
    user.upload(simulate_exam_csv())
    link = ogive.administrator.request_json("POST", f"/users/{user.user['id']}/reset")["path"]
    assert {
        response.status_code
        for response in (user.get("/datasets"), request_with_token(ogive, token), sign_in(ogive, user))
    } == {401}
    assert ogive.accept_invitation(link).request_json("GET", "/datasets")["total"] == 1
    assert_problem(user.post("/welcome", json={"secret": link.partition("#")[2], "password": PASSWORD}), 404)


def test_link_of_disabled_user_is_refused_until_user_is_enabled(ogive, user, assert_problem):
    path = f"/users/{user.user['id']}"
    ogive.administrator.request_json("PATCH", path, json={"disabled": True})
    invitation = ogive.administrator.request_json("POST", f"{path}/reset")
    assert invitation["account"]["status"] == "disabled"
    link = {"secret": invitation["path"].partition("#")[2]}
    assert "disabled" in assert_problem(user.post("/welcome/check", json=link), 403)
    assert "disabled" in assert_problem(user.post("/welcome", json=link | {"password": PASSWORD}), 403)
    ogive.administrator.request_json("PATCH", path, json={"disabled": False})
    assert ogive.accept_invitation(invitation["path"]).user["id"] == user.user["id"]


def test_disabling_user_keeps_data_and_deleting_user_removes_it(ogive, user):
    path, owned_query = (
        f"/users/{user.user['id']}",
        f"SELECT id FROM resources WHERE owner_id = '{user.user['id']}'",
    )
    token = user.request_json("POST", "/tokens", json={"name": "script"})
    user.upload(simulate_exam_csv())
    ogive.administrator.request_json("PATCH", path, json={"disabled": True})
    assert {
        response.status_code
        for response in (user.get("/datasets"), request_with_token(ogive, token), sign_in(ogive, user))
    } == {401}
    assert ogive.query_rows(owned_query)
    ogive.administrator.request_json("DELETE", path)
    assert not ogive.query_rows(owned_query)


@pytest.mark.usefixtures("user")
def test_last_administrator_cannot_be_removed(ogive, assert_problem):
    admin = ogive.administrator
    path = f"/users/{admin.user['id']}"
    for response in (
        admin.delete(path),
        admin.patch(path, json={"is_admin": False}),
        admin.post(f"{path}/reset"),
    ):
        assert "no administrator" in assert_problem(response, 409)
    assert "already" in assert_problem(admin.post("/users", json={"username": " ADMIN "}), 409)


def test_share_link_shows_comparison_without_students_until_revoked(ogive, owner, assert_problem):
    link = owner.request_json("PUT", f"{owner.path}/share")["path"]
    assert owner.request_json("PUT", f"{owner.path}/share")["path"] == link
    with ogive.create_client() as visitor:
        page, curves = visitor.get(link), visitor.get(f"{link}/fits/rasch/curves")
        for field in ("comparison", "findings", "item_statistics", "fits"):
            assert page.json()["result"][field] == owner.analysis["result"][field]
        assert curves.status_code == 200
        assert "Simulated Zq" not in page.text + curves.text
        assert "zq1" not in page.text + curves.text
        owner.request_json("DELETE", f"{owner.path}/share")
        assert_problem(visitor.get(link), 404)
    assert owner.request_json("PUT", f"{owner.path}/share")["path"] != link
    assert link not in ogive.web.log.read_text()


def test_share_link_hides_rare_answers_and_expires_when_owner_is_disabled(ogive, assert_problem):
    user, table = (
        ogive.create_user(),
        pd.read_csv(BytesIO(simulate_exam_csv(40, 5))).replace({1: "A", 0: "B"}),
    )
    table["Q5"] = ["Paris"] * 28 + ["Lyon"] * 6 + [f"Ask Zqmother {row}" for row in range(6)]
    table["Q4"] = ["Rome"] + [f"Zqfather {row // 2}" for row in range(39)]
    key = {"Q1": ["A"], "Q2": ["A"], "Q3": ["A"], "Q4": ["Rome"], "Q5": ["Paris"]}
    dataset = user.upload(table.to_csv(index=False), reading=json.dumps({"key": key}))
    analysis = user.analyse(dataset, models=["rasch"])
    assert "Zqmother" in json.dumps(analysis)
    link = user.request_json("PUT", f"/analyses/{analysis['id']}/share")["path"]
    with ogive.create_client() as visitor:
        page = visitor.request_json("GET", link)
        assert "Zq" not in json.dumps(page)
        counts = {
            option["label"]: option["count"] for option in page["result"]["item_statistics"][4]["options"]
        }
        assert counts == {"Paris": 28, "Lyon": 6, "Other answers": 6}
        proportions = page["distributions"]["options"][4]["shares"]
        assert (len(proportions), np.sum(proportions, axis=0)) == (3, pytest.approx(1, abs=0.01))
        ogive.administrator.request_json("PATCH", f"/users/{user.user['id']}", json={"disabled": True})
        assert_problem(visitor.get(link), 404)


def test_logs_are_json_without_student_data(ogive, owner):
    owner.request_json("GET", f"{owner.path}/students?search=Simulated Zq1")
    owner.post(f"{owner.path}/scores", json={"students": [{"id": "zq1", "answers": {"Zq": 1}}]})
    for program in {ogive.web, ogive.worker}:
        lines = [
            line for line in program.log.read_text().splitlines() if not line.startswith("Ogive is running")
        ]
        assert len(program.read_events("")) == len(lines)
        assert not [line for line in lines if "zq" in line.lower() and "/welcome#" not in line]
