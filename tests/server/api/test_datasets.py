import json
import socket
from urllib.parse import unquote

import pytest

from tests.support.stack import simulate_exam_csv

LETTER_CSV = b"id,Q1,Q2,Q3\ns1,A,B,C\ns2,A,C,C\ns3,B,B,D\ns4,A,B,A\ns5,D,A,C\n"
KEY = {"Q1": ["A"], "Q2": ["B"], "Q3": ["C"]}


def test_upload_list_rename_download_delete(user, assert_problem):
    content = simulate_exam_csv()
    first, second = user.upload(content, "C:\\marks\\Prüfung 1.csv"), user.upload(content)
    assert (first["name"], first["persons"], first["items"], first["questions"]) == ("Prüfung 1", 60, 8, [])
    path = f"/datasets/{first['id']}"
    assert user.request_json("GET", path) == first

    pages = [
        user.request_json("GET", "/datasets", params={"limit": 1, "offset": offset}) for offset in range(3)
    ]
    assert [[dataset["id"] for dataset in page["items"]] for page in pages] == [
        [second["id"]],
        [first["id"]],
        [],
    ]
    assert {page["total"] for page in pages} == {2}

    name = "<b>'; DROP TABLE datasets; -- 数学"
    assert user.request_json("PATCH", path, json={"name": name})["name"] == name
    assert "name" in assert_problem(user.patch(path, json={"name": " "}), 422)

    file = user.get(f"{path}/file")
    assert file.content == content
    assert unquote(file.headers["content-disposition"]) == (
        "attachment; filename=\"Pr_fung 1.csv\"; filename*=UTF-8''Prüfung 1.csv"
    )

    user.request_json("DELETE", path)
    assert_problem(user.get(path), 404)
    assert user.request_json("GET", "/datasets")["total"] == 1


def test_multi_chunk_file_downloads_intact(user):
    content = simulate_exam_csv(40_000, 20)
    assert len(content) > 2 << 20
    assert user.get(f"/datasets/{user.upload(content)['id']}/file").content == content


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7\n\x00\x01\x02", b"PK\x03\x04 cut off"])
def test_unreadable_file_is_not_stored(user, assert_problem, content):
    assert assert_problem(user.post("/datasets", files={"file": ("exam.csv", content)}), 422)
    assert user.request_json("GET", "/datasets")["total"] == 0


def test_oversized_upload_is_rejected_before_body_is_sent(ogive, user):
    request_head = (
        "POST /api/v1/datasets HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
        f"Cookie: ogive_session={user.cookies['ogive_session']}\r\n"
        f"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: {300 << 20}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", ogive.port), timeout=20) as connection:
        connection.sendall(request_head.encode())
        response = connection.makefile().read()
    assert response.startswith("HTTP/1.1 413")
    assert "200 MB" in response


def test_open_questions_block_analysis_until_reading_resolves_them(user, assert_problem):
    dataset = user.upload(LETTER_CSV)
    path = f"/datasets/{dataset['id']}"
    assert [question["code"] for question in dataset["questions"]] == ["key"]
    assert "key" in assert_problem(user.post("/analyses", json={"dataset_id": dataset["id"]}), 422)

    keyed_reading = user.request_json("POST", f"{path}/readings", json=dataset["reading"] | {"key": KEY})
    assert keyed_reading["questions"] == []
    assert [item["mean"] for item in keyed_reading["preview"]["item_details"]] == [0.6, 0.6, 0.6]
    assert user.request_json("GET", path)["reading_id"] == keyed_reading["id"]
    listed = user.request_json("GET", f"{path}/readings")["items"]
    assert [reading["id"] for reading in listed] == [keyed_reading["id"], dataset["reading_id"]]
    assert (
        user.request_json("GET", f"{path}/readings/{dataset['reading_id']}")["reading"] == dataset["reading"]
    )


def test_key_is_accepted_with_upload_in_reading_or_later(user):
    key = b"Q1,Q2,Q3\nA,B,C\n"
    with_upload = user.request_json(
        "POST", "/datasets", files={"file": ("a.csv", LETTER_CSV), "key": ("key.csv", key)}
    )
    in_reading = user.upload(LETTER_CSV, reading=json.dumps({"key": KEY}))
    later = user.request_json(
        "POST", f"/datasets/{user.upload(LETTER_CSV)['id']}/key", files={"key": ("key.csv", key)}
    )
    assert [document["reading"]["key"] for document in (with_upload, in_reading, later)] == [KEY] * 3


def test_invalid_reading_error_names_field(user, assert_problem):
    response = user.post(
        "/datasets", files={"file": ("a.csv", LETTER_CSV)}, data={"reading": '{"blanks": "no"}'}
    )
    assert assert_problem(response, 422).startswith("reading.blanks:")


def test_every_example_has_no_open_questions(user):
    datasets = [
        user.request_json("POST", f"/examples/{example['name']}")
        for example in user.request_json("GET", "/examples")
    ]
    assert len(datasets) >= 2
    assert all(dataset["persons"] and not dataset["questions"] for dataset in datasets)
