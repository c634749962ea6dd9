"""Several files, row search, stale corrections and refusals, through the REST API."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from tests.support.classes import ITEMS, KEY_A, KEY_B, build_class_csv, encode_rows, simulate_class
from tests.support.stack import simulate_exam_csv

CLASS_A, CLASS_B = simulate_class(KEY_A, 60, seed=1), simulate_class(KEY_B, 55, seed=2)
FILES = {
    "Quiz Zqsmith.csv": build_class_csv(CLASS_A, "Zqann", KEY_A),
    "Quiz Zqjones.csv": build_class_csv(CLASS_B, "Zqbob", KEY_B),
}
LABELS = ["Quiz Zqsmith", "Quiz Zqjones"]


def upload_files(user, files, **fields):
    return user.request_json(
        "POST", "/datasets", files=[("file", file) for file in files.items()], data=fields
    )


@pytest.fixture
def sqlite_user(sqlite_server):
    with closing(sqlite_server.create_user()) as client:
        yield client


def test_joined_exam_is_analysed_corrected_scored_and_shared(sqlite_user, assert_problem):
    user = sqlite_user
    dataset = upload_files(user, FILES)
    path, (prompt,) = f"/datasets/{dataset['id']}", dataset["questions"]
    assert (dataset["name"], prompt["code"]) == ("Quiz (2 classes)", "join")
    user.request_json("POST", f"{path}/readings", json=dataset["reading"] | prompt["choices"][0]["change"])
    assert user.get(f"{path}/file", params={"file_index": 1}).content == FILES["Quiz Zqjones.csv"]
    assert_problem(user.get(f"{path}/file", params={"file_index": 2}), 404)

    first = user.analyse(dataset, models=["rasch"], group="Class", reference_group=LABELS[1])
    assert [group["name"] for group in first["result"]["groups"]["groups"]] == LABELS[::-1]
    assert_problem(user.post(f"{path}/split"), 409)
    correction = {
        "version_keys": {LABELS[1]: {"Q8": ["A"]}},
        "dropped": ["Q1"],
        "base_reading_id": first["reading_id"],
    }
    second = user.wait_for_analysis(
        user.request_json("POST", f"/analyses/{first['id']}/rescore", json=correction)
    )
    assert_problem(user.post(f"/analyses/{first['id']}/rescore", json=correction), 409)
    analysis_path = f"/analyses/{second['id']}"
    students = user.request_json("GET", f"{analysis_path}/students", params={"limit": 200})["items"]
    is_correct = np.concatenate([np.equal(CLASS_A, [*KEY_A]), np.equal(CLASS_B, [*KEY_B[:-1], "A"])])
    assert [student["raw_score"] for student in students] == is_correct[:, 1:].sum(axis=1).tolist()
    assert [each["changes"] for each in user.request_json("GET", f"{path}/corrections")["items"]] == [
        ["key of “Q8” in “Quiz Zqjones” is A", "“Q1” left out"],
        [],
    ]

    late = [{"answers": dict(zip(ITEMS, KEY_A, strict=True)), "version": label} for label in LABELS]
    scored = user.request_json("POST", f"{analysis_path}/scores", json={"students": late})["items"]
    assert [student["raw_score"] for student in scored] == [7, 5]
    assert user.get(f"{analysis_path}/downloads/report").status_code == 200

    shared = user.request_json("GET", user.request_json("PUT", f"{analysis_path}/share")["path"])
    assert "Zq" not in json.dumps(shared)
    assert [group["name"] for group in shared["result"]["groups"]["groups"]] == ["Class 2", "Class 1"]


def test_files_are_split_into_exams_that_keep_their_key(user):
    files = {
        "key.txt": KEY_A.encode(),
        "a.csv": build_class_csv(CLASS_A, "Ann"),
        "b.csv": FILES["Quiz Zqjones.csv"],
    }
    datasets = user.request_json("POST", f"/datasets/{upload_files(user, files)['id']}/split")
    assert [(each["name"], each["persons"], each["questions"]) for each in datasets] == [
        ("a", 60, []),
        ("b", 55, []),
    ]
    assert user.request_json("GET", "/datasets")["total"] == 2


def test_rows_are_searched_paged_and_left_out(sqlite_user):
    files = FILES | {
        "Quiz Zqjones.csv": FILES["Quiz Zqjones.csv"].replace(b"Zqbob Bcx", "Zoë Müller".encode())
    }
    dataset = upload_files(sqlite_user, files, joined="true")
    path = f"/datasets/{dataset['id']}"

    def list_rows(**query):
        return sqlite_user.request_json("GET", f"{path}/rows", params={"file_index": 1, **query})

    page = list_rows(offset=20, limit=2)
    assert (page["total"], [row["number"] for row in page["items"]]) == (57, [21, 22])
    assert [row["number"] for row in list_rows(search="muller, ZOE")["items"]] == [31]
    assert list_rows(search="muller", file_index=0)["total"] == 0
    dataset["reading"]["files"][1]["rows"]["31"] = "ignored"
    assert sqlite_user.request_json("POST", f"{path}/readings", json=dataset["reading"])["persons"] == 114
    assert list_rows(search="zoë")["items"][0]["role"] == "ignored"


def test_only_one_of_concurrent_corrections_to_a_reading_succeeds(user, assert_problem):
    dataset = user.upload(simulate_exam_csv())
    path, base = f"/datasets/{dataset['id']}", {"base_reading_id": dataset["reading_id"]}

    def drop_item(name):
        return user.post(f"{path}/readings", params=base, json={"dropped": [name]}).status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(drop_item, ITEMS[:4])) == [201, 409, 409, 409]
    assert user.post(f"{path}/readings", json={}).status_code == 201


def test_datasets_are_searched_and_sorted_across_pages(user):
    for name in ("Quiz 10", "PRÜFUNG 100%", "quiz 2", "Algebra"):
        user.upload(simulate_exam_csv(5, 3), f"{name}.csv")

    def list_names(**query):
        return [each["name"] for each in user.request_json("GET", "/datasets", params=query)["items"]]

    assert list_names(order="name") == ["Algebra", "PRÜFUNG 100%", "quiz 2", "Quiz 10"]
    assert list_names(order="oldest", offset=1, limit=1) == ["PRÜFUNG 100%"]
    assert list_names(search="quiz") == ["quiz 2", "Quiz 10"]
    assert list_names(search="prüfung") == list_names(search="%") == ["PRÜFUNG 100%"]


REFUSALS = {
    "one_student": (build_class_csv(CLASS_A[:1], "Ann", KEY_A), "one student"),
    "one_answering_student": (b"ID,Q1,Q2,Q3\nS1,1,0,1\nS2,,,\n", "one student"),
    "key_string": (KEY_A.encode(), "key"),
    "key_row": (encode_rows([ITEMS, KEY_A]), "key"),
    "labelled_key_row": (build_class_csv([], "Ann", KEY_A), "key"),
    "key_column": (encode_rows([["item", "key"], *zip(ITEMS, KEY_A, strict=True)]), "key"),
    "key_with_points": (
        encode_rows([["item", "key", "points"], *zip(ITEMS, KEY_A, "12121212", strict=True)]),
        "key",
    ),
    "key_by_version": (encode_rows([["Version", *ITEMS], ["A", *KEY_A], ["B", *KEY_B]]), "key"),
    "numbered_key": (b"1. D\n2. C\n3. A\n4. B\n", "key"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_file_that_cannot_be_analysed_is_refused(sqlite_user, assert_problem, case):
    content, reason = REFUSALS[case]
    assert reason in assert_problem(sqlite_user.post("/datasets", files={"file": ("exam.csv", content)}), 422)
    assert sqlite_user.request_json("GET", "/datasets")["total"] == 0
