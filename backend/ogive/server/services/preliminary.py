"""The part of an analysis's result that needs no fit.

The web process computes it on request, so it waits for no worker, compilation or job, and stores nothing.
"""

import threading

from ogive.data.matrix import ResponseMatrix
from ogive.data.records import AnalysisRecord
from ogive.pipeline.preliminary import build_preliminary_record
from ogive.schemas.base import Document
from ogive.schemas.models import ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.quality import Distributions
from ogive.schemas.result import Result
from ogive.schemas.students import StudentPage
from ogive.server.services.outputs import Outputs
from ogive.server.services.students import StudentQuery, query_students
from ogive.server.store.blobs import read_blob

MAX_SMALL_CELL_COUNT = 1_000_000
# The statistics take several times a matrix's size in memory. A small exam never waits for a large one.
_large_exam_slots, _small_exam_slots = threading.Semaphore(2), threading.Semaphore(4)
# The estimated size of a record in the cache.
_BYTES_PER_ITEM, _BYTES_PER_PERSON = 12_000, 100


class PreliminaryResult(Document):
    result: Result
    """Without fits or groups. Its numbers are those of the final result, or null where they need a model.
    Its `findings` are provisional: the fits can add to them and withdraw some."""
    distributions: Distributions


def read_preliminary_result(outputs: Outputs) -> PreliminaryResult:
    record = _load_record(outputs)
    return PreliminaryResult(result=record.result, distributions=record.distributions)


def list_preliminary_students(outputs: Outputs, query: StudentQuery, model: ModelName | None) -> StudentPage:
    """Return a page of students' totals, with the abilities of the finished fit of `model` if given."""
    abilities = outputs.load_abilities(model)
    page = query_students(_load_record(outputs).students, None, abilities, query)
    return page.model_copy(update={"model": model})


def _load_record(outputs: Outputs) -> AnalysisRecord:
    service, analysis = outputs.service, outputs.analysis

    def build_record() -> tuple[AnalysisRecord, int]:
        options = AnalysisOptions.model_validate(analysis.options)
        with service.database.read() as session:
            matrix = ResponseMatrix.from_bytes(read_blob(session, str(analysis.parent_id), "matrix"))
        with _large_exam_slots if matrix.scores.size > MAX_SMALL_CELL_COUNT else _small_exam_slots:
            record = build_preliminary_record(
                matrix.with_covariate(options.group) if options.group else matrix, options
            )
        person_bytes = record.students.ids.nbytes + _BYTES_PER_PERSON * record.result.persons
        return record, person_bytes + _BYTES_PER_ITEM * record.result.items

    return service.get_or_build((analysis.id, "preliminary"), build_record)
