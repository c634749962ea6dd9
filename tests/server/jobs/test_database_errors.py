"""Permanent database errors, injected by triggers into running servers and workers."""

from contextlib import closing, contextmanager

import pytest

from ogive.server.jobs.attempt import DATABASE_ERROR_MESSAGE
from ogive.server.store.database import Database
from ogive.settings import Settings
from tests.support.stack import simulate_exam_csv, wait_until


@contextmanager
def inject_error(ogive, operation, table, condition):
    """Make matching writes raise an `OperationalError` whose message has private text. Yield its code."""
    trigger = f"CREATE TRIGGER fault BEFORE {operation} ON {table} FOR EACH ROW WHEN ({condition})"
    with closing(Database.open(Settings(**ogive.settings))) as database:
        if database.is_sqlite:
            create = f"{trigger} BEGIN SELECT json_extract('1', 'Zq private'); END"
            drop, code = "DROP TRIGGER fault", "SQLITE_ERROR"
        else:
            create = (
                "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS "
                "$$ BEGIN RAISE program_limit_exceeded USING MESSAGE = 'Zq private'; END $$;"
                f"{trigger} EXECUTE FUNCTION fault()"
            )
            drop, code = "DROP FUNCTION fault CASCADE", "54000"
        with database.write() as session:
            session.connection().exec_driver_sql(create)
        try:
            yield code
        finally:
            with database.write() as session:
                session.connection().exec_driver_sql(drop)
    assert not any("Zq" in program.log.read_text() for program in ogive.programs)


def test_permanent_error_fails_request_and_is_logged(ogive):
    with inject_error(ogive, "INSERT", "chunks", "true") as code:
        response = ogive.api.post("/datasets", files={"file": ("Zq.csv", simulate_exam_csv())})
        assert (response.status_code, "Zq" in response.text) == (500, False)
        event = ogive.web.read_events("request crashed")[-1]
        assert event["code"] == code
        assert "write_blobs" in str(event["trace"])
        ogive.api.request_json("GET", "/datasets")


@pytest.mark.parametrize(
    ("operation", "table", "condition", "action", "event_name"),
    [
        ("INSERT", "chunks", "NEW.name = 'rasch/fit'", "", "job failed"),
        ("UPDATE", "jobs", "NEW.name = 'rasch' AND NEW.status = 'running'", "", "job claim failed"),
        ("UPDATE", "jobs", "NEW.stage = 'Working'", "work", "job failed"),
    ],
    ids=["result", "claim", "progress"],
)
def test_permanent_error_fails_only_its_job(ogive, operation, table, condition, action, event_name):
    ogive.set_action("rasch", action)
    with inject_error(ogive, operation, table, condition) as code:
        ended = ogive.api.wait_for_analysis(ogive.start_analysis("rasch", "1pl-logit"))
    outcomes = sorted((job["status"], job["reason"]) for job in ended["jobs"])
    assert outcomes == [("done", None), ("done", None), ("failed", DATABASE_ERROR_MESSAGE)]
    (job_id,) = ogive.query_rows(
        f"SELECT id FROM jobs WHERE subject_id = '{ended['id']}' AND status = 'failed'"
    )[0]
    events = wait_until(
        lambda: [event for event in ogive.worker.read_events(event_name) if event["job"] == job_id], 10
    )
    assert [event["code"] for event in events] == [code]
