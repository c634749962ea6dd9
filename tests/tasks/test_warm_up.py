import pytest

from ogive.tasks import warm_up


@pytest.fixture
def broken_compiler(monkeypatch):
    def fail_compilation(*_):
        raise RuntimeError("cannot compile")

    monkeypatch.setattr(warm_up, "_finished_units", set())
    monkeypatch.setattr("ogive.pipeline.fitting.warm_up", fail_compilation)
    monkeypatch.setattr("ogive.pipeline.result.warm_up", lambda: None)


@pytest.mark.usefixtures("broken_compiler")
def test_idle_warm_up_logs_each_failure(caplog):
    list(warm_up.compile_default_models())
    failures = [record for record in caplog.records if record.message == "warm-up failed"]
    assert len({record.fields["unit"] for record in failures}) == len(failures) > 1


@pytest.mark.usefixtures("broken_compiler")
def test_image_warm_up_raises():
    with pytest.raises(RuntimeError, match="cannot compile"):
        warm_up.compile_all_models()
