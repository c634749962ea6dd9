"""A link stored by an earlier release follows a renamed exam and is carried over by a correction."""

import json

from alembic import command
from sqlalchemy import select, text

from ogive.server.store.accounts import FIRST_USER_ID
from ogive.server.store.analyses import AnalysisRow
from ogive.server.store.blobs import add_with_blobs
from ogive.server.store.datasets import DatasetRow
from ogive.server.store.linkings import LinkingRow
from ogive.server.store.migrate import build_alembic_config, migrate
from ogive.server.store.resources import Resource
from tests.release.test_stored_database import client, expected_responses  # noqa: F401


def test_stored_link_is_renamed_and_carried_over(client, expected_responses):  # noqa: F811
    path, stored = next(
        (path, body) for path, body in expected_responses.items() if path.endswith("/linking")
    )
    earlier = client.request_json("GET", f"/analyses/{stored['earlier_id']}")
    client.request_json("PATCH", f"/datasets/{earlier['dataset_id']}", json={"name": "Renamed"})
    link = client.request_json("GET", path)
    assert (link["scale"], link["earlier"]["title"]) == ("Renamed", "Renamed")
    assert link["summary"] == [
        line.replace(f"“{stored['scale']}”", "“Renamed”") for line in stored["summary"]
    ]

    dropped, *kept = (item["name"] for item in stored["shared"])
    rescored = client.wait_for_analysis(
        client.request_json("POST", path.replace("linking", "rescore"), json={"dropped": [dropped]})
    )
    carried = client.request_json("GET", f"/analyses/{rescored['id']}/linking")
    assert (carried["earlier_id"], carried["scale"]) == (stored["earlier_id"], "Renamed")
    assert [item["name"] for item in carried["shared"]] == kept


def test_migration_finds_the_first_exam_of_a_chain(empty_database):
    """Exams a, b and c are chained, and d is chained to an analysis that was deleted."""
    owner = {"owner_id": FIRST_USER_ID}
    with empty_database.write() as session:
        command.upgrade(build_alembic_config(session.connection()), "0002")
        for name, earlier in {"a": None, "b": "a", "c": "b", "d": "deleted"}.items():
            dataset = DatasetRow(id=f"{name}-dataset", name=name.upper(), file_name="", file_bytes=0, **owner)
            add_with_blobs(session, dataset, {})
            add_with_blobs(session, AnalysisRow(id=name, dataset_id=dataset.id, options={}, **owner), {})
            if earlier:
                document = {"scale": "a", "earlier": {"title": earlier, "model": "rasch"}, "shared": []}
                link = Resource(id=f"{name}-link", parent_id=name, **owner)
                add_with_blobs(session, link, {"linking": json.dumps(document).encode()})
                session.execute(
                    text("INSERT INTO linkings VALUES (:id, :to)"), {"id": link.id, "to": earlier}
                )
    migrate(empty_database)
    columns = LinkingRow.earlier_name, LinkingRow.scale_dataset_id, LinkingRow.scale_name
    with empty_database.read() as session:
        rows = session.execute(select(*columns).order_by(LinkingRow.id)).all()
    assert rows == [("A", None, None), ("B", "a-dataset", "A"), ("deleted", None, "a")]
