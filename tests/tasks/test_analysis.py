from types import SimpleNamespace

from ogive.importing.reader import read_bytes
from ogive.schemas.result import Result
from ogive.tasks.analysis import build_result
from tests.support.stack import simulate_exam_csv


def test_result_without_fits_has_failures_and_item_statistics():
    outputs = build_result(
        SimpleNamespace(thread_count=1, report_progress=lambda *_: None),
        matrix_blob=read_bytes(simulate_exam_csv()).require_matrix().to_bytes(),
        options_json={"models": ["rasch"]},
        models=["rasch"],
        fit_blobs={},
        failure_reasons={"rasch": "It ran out of time."},
    )
    result = Result.model_validate_json(outputs["result"])
    assert [(failed.model, failed.reason) for failed in result.failed] == [("rasch", "It ran out of time.")]
    assert (result.recommended, len(result.item_statistics)) == (None, 8)
