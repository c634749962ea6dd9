"""Access to the blobs that the jobs of one analysis have written so far."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select

from ogive.data.arrays import Abilities, StudentScores
from ogive.data.draws import Draws
from ogive.data.json_arrays import EACH_ELEMENT
from ogive.findings.link_titles import disambiguate_titles, replace_titles
from ogive.schemas.fit import Curves, Fit, ItemCurves, ItemEstimates
from ogive.schemas.groups import GroupCurves, ItemGroupCurves
from ogive.schemas.linking import Linking
from ogive.schemas.models import ModelName
from ogive.schemas.quality import Distributions, FitCheck, ItemFit
from ogive.schemas.reading import Reading
from ogive.schemas.result import Result
from ogive.server.services.item_documents import ItemDocument, open_item_document
from ogive.server.services.service import Service
from ogive.server.store.analyses import RESULT_JOB, AnalysisRow
from ogive.server.store.datasets import DatasetRow
from ogive.server.store.errors import Conflict, NotFound
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job, JobStatus
from ogive.server.store.linkings import LINK_JOB, LinkingRow, list_linkings
from ogive.server.store.resources import get_owned_resource

type BlobAddress = tuple[str, str]
"""A resource ID and a blob name."""


@dataclass(frozen=True)
class Outputs:
    service: Service
    analysis: AnalysisRow
    title: str
    job_statuses: dict[str, JobStatus]

    def require_job_done(self, job_name: str) -> None:
        """Raise `NotFound` if the analysis has no such job, and `Conflict` if its status is not `done`."""
        subject = "The analysis" if job_name == RESULT_JOB else f"The fit of {job_name}"
        match self.job_statuses.get(job_name):
            case "done":
                return
            case None:
                models = ", ".join(name for name in self.job_statuses if name not in (RESULT_JOB, LINK_JOB))
                raise NotFound(
                    f"The analysis of “{self.title}” does not include {job_name}. It has {models}."
                )
            case status if status in UNFINISHED_STATUSES:
                raise Conflict(f"{subject} has not finished yet.")
            case status:
                raise Conflict(f"{subject} {'failed' if status == 'failed' else 'was cancelled'}.")

    def get_address(self, job_name: str, output_name: str) -> BlobAddress:
        """Return the address of a job's output, after `require_job_done`."""
        self.require_job_done(job_name)
        return self.analysis.id, f"{job_name}/{output_name}"

    def load_reading(self) -> Reading:
        return self.service.load_document(Reading, str(self.analysis.parent_id), "reading")

    def open_result(self) -> ItemDocument[Result]:
        self.require_job_done(RESULT_JOB)
        return open_result(self.service, self.analysis.id)

    def load_outline(self) -> Result:
        """Return the result without its fits' `items`, which are most of its size."""
        return self.open_result().outline

    def load_result(
        self, models: Collection[ModelName | None], item_indices: list[int] | None = None
    ) -> Result:
        """Return the result, in which only the fits of `models` have `items`: those at `item_indices`."""
        document = self.open_result()
        fits = [
            fit.model_copy(update={"items": document.read_items(item_indices, index)})
            if fit.model in models
            else fit
            for index, fit in enumerate(document.outline.fits)
        ]
        return document.outline.model_copy(update={"fits": fits})

    def load_distributions(self) -> Distributions:
        return self.service.load_document(Distributions, *self.get_address(RESULT_JOB, "distributions"))

    def load_student_scores(self) -> StudentScores:
        return self.service.load_arrays(StudentScores, *self.get_address(RESULT_JOB, "students"))

    def open_fit_check(self, model: ModelName) -> ItemDocument[FitCheck]:
        self.require_job_done(model)
        return open_item_document(
            self.service, self.get_address(RESULT_JOB, f"check/{model}"), FitCheck, ItemFit
        )

    def open_fit(self, model: ModelName) -> ItemDocument[Fit]:
        self.require_job_done(model)
        return open_fit(self.service, self.analysis.id, model)

    def open_curves(self, model: ModelName) -> ItemDocument[Curves]:
        return open_item_document(self.service, self.get_address(model, "curves"), Curves, ItemCurves)

    def load_draws(self, model: ModelName) -> Draws:
        return self.service.load_arrays(Draws, *self.get_address(model, "draws"))

    def load_abilities(self, model: ModelName | None) -> Abilities | None:
        return self.service.load_arrays(Abilities, *self.get_address(model, "abilities")) if model else None

    def open_group_curves(self) -> ItemDocument[GroupCurves]:
        address = self.get_address(RESULT_JOB, "group-curves")
        return open_item_document(self.service, address, GroupCurves, ItemGroupCurves)

    def find_linking_row(self) -> LinkingRow | None:
        """Return the link's row, or None if there is none or it was not carried over yet."""
        with self.service.database.read() as session:
            row = next(iter(list_linkings(session, self.analysis.id)), None)
        return None if row and row.carried and self.job_statuses.get(LINK_JOB) != "done" else row

    def load_linking(self, row: LinkingRow) -> Linking:
        """Return the link's document, with the exams' current names."""
        stored = self.service.load_document(Linking, *row.get_address("linking"))
        return replace_titles(stored, disambiguate_titles(self.title, row.earlier_name, row.scale_name))

    def resolve_scoring_model(self, requested_model: ModelName | None) -> ModelName:
        """Return `requested_model`, or else the result's `scoring_model`."""
        if model := requested_model or self.load_outline().scoring_model:
            return model
        raise Conflict("No model of this analysis could be fitted, so it cannot score students.")


def open_result(service: Service, analysis_id: str) -> ItemDocument[Result]:
    """Return a stored result, which has one list of items per fit, without checking ownership."""
    address, path = (analysis_id, f"{RESULT_JOB}/result"), ("fits", EACH_ELEMENT, "items")
    return open_item_document(service, address, Result, ItemEstimates, path)


def open_fit(service: Service, analysis_id: str, model: ModelName) -> ItemDocument[Fit]:
    """Return a stored fit, without checking ownership."""
    return open_item_document(service, (analysis_id, f"{model}/fit"), Fit, ItemEstimates)


def open_outputs(service: Service, analysis_id: str, owner_id: str) -> Outputs:
    """Return the outputs of an analysis, or raise `NotFound` unless it belongs to `owner_id`."""
    with service.database.read() as session:
        analysis = get_owned_resource(session, AnalysisRow, analysis_id, owner_id)
        title = session.scalar(select(DatasetRow.name).filter_by(id=analysis.dataset_id))
        job_statuses = session.execute(select(Job.name, Job.status).filter_by(subject_id=analysis.id))
        return Outputs(service, analysis, title or "", dict(job_statuses.all()))
