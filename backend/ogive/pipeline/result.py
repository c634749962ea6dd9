"""Assembly of an analysis's result from its fits."""

from dataclasses import replace

import numpy as np

from ogive.data.fits import has_sufficient_raw_score
from ogive.data.groups import assign_groups
from ogive.data.matrix import TEXT, ResponseMatrix
from ogive.data.records import AnalysisRecord, FitRecord
from ogive.data.validation import require_analysable
from ogive.findings.collection import collect_findings, sort_findings
from ogive.findings.condensation import condense_findings
from ogive.findings.design import DISCONNECTED_GROUPS_NOTE, find_disconnected_design
from ogive.findings.dif import build_dif_findings
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.parallel import open_thread_pool
from ogive.pipeline.comparison import compare_fits
from ogive.pipeline.distributions import build_distributions
from ogive.pipeline.exam_summary import summarise_exam
from ogive.pipeline.fairness import compare_groups
from ogive.pipeline.fit_checks import check_fit
from ogive.pipeline.item_statistics import build_item_statistics
from ogive.pipeline.posterior import compute_ability_keys
from ogive.pipeline.scoring_rules import build_scoring_rules
from ogive.pipeline.students import build_student_scores, is_ranked_by_ability, rank_class
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.progress import ProgressCallback, ignore_progress
from ogive.schemas.quality import FitCheck
from ogive.schemas.result import FailedFit, Result
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from ogive.statistics.fit.evaluator import FitStatisticEvaluator, ObservedResponses
from ogive.statistics.fit.replicates import ReplicationDesign, simulate_replicates


def build_analysis_result(
    matrix: ResponseMatrix,
    records: list[FitRecord],
    failed: list[FailedFit],
    options: AnalysisOptions,
    progress: ProgressCallback = ignore_progress,
    thread_count: int = 1,
) -> AnalysisRecord:
    """Compare and check the fits, and build the result. Without `records`, it has all that needs no model."""
    require_analysable(matrix)
    progress("Looking at each question", 0)
    model_order = options.resolve_models(matrix.has_partial_credit)
    records_by_model = {
        record.fit.model: record
        for record in sorted(records, key=lambda record: model_order.index(record.fit.model))
    }
    fits, recommended, comparison = compare_fits(list(records_by_model.values()))
    scoring_model, checked_model = _select_scoring_model(fits, recommended), _select_checked_model(fits)
    with open_thread_pool(1):
        classical = compute_classical_analysis(matrix)

    person_fit, unusual = np.full(len(matrix.ids), np.nan), np.zeros(len(matrix.ids), bool)
    ability_sds = np.full(len(matrix.ids), np.nan)
    group_names, groups = assign_groups(matrix, options) if options.group else ([], None)
    answers = {
        partial_credit: ObservedResponses.from_scores(
            matrix.scores if partial_credit else matrix.dichotomize_scores(), groups
        )
        for partial_credit in {fit.partial_credit for fit in fits}
    }

    def check_record(record: FitRecord) -> FitCheck:
        responses, thorough = answers[record.fit.partial_credit], record.fit.model == checked_model
        checked = check_fit(
            responses,
            record,
            classical.inter_item.pairs,
            options.seed,
            thorough,
            max(thread_count // len(fits), 1),
        )
        if thorough:
            person_fit[responses.person_indices], unusual[responses.person_indices] = (
                checked.person_fit,
                checked.is_unusual,
            )
        if record.fit.model == scoring_model:
            ability_sds[responses.person_indices] = checked.ability_sds
        return checked.check

    progress("Checking how well the models fit", 0.3)
    with open_thread_pool(thread_count) as parallel_map:
        checks = dict(
            zip(records_by_model, parallel_map(check_record, records_by_model.values()), strict=True)
        )

    scoring_record = records_by_model[scoring_model] if scoring_model else None
    exam = summarise_exam(
        classical, replace(scoring_record.abilities, sd=ability_sds) if scoring_record else None
    )
    abilities = ability_keys = None
    if scoring_record and is_ranked_by_ability(exam):
        abilities, ability_keys = (
            scoring_record.abilities.mean,
            compute_ability_keys(matrix, scoring_record.fit),
        )
    exam, percentile, form_numbers = rank_class(classical.totals, exam, abilities, ability_keys)
    checked_fit = (checks[checked_model], records_by_model[checked_model].fit) if checked_model else ()
    with open_thread_pool(1):
        findings = collect_findings(classical, *checked_fit, adaptive=exam.adaptive)
    findings = find_disconnected_design(exam.forms) + findings
    group_comparison = group_curves = None
    if options.group and fits:
        group_comparison, group_curves = compare_groups(
            matrix,
            classical.totals.sums,
            records_by_model,
            recommended,
            options,
            lambda stage: progress(stage, 1),
            thread_count,
        )
        dif_findings = build_dif_findings(group_comparison)
        findings += condense_findings(dif_findings) if classical.is_long_exam else dif_findings
        findings = sort_findings(findings)
        if len(exam.forms) > 1:
            group_comparison = group_comparison.model_copy(
                update={"summary": [DISCONNECTED_GROUPS_NOTE, *group_comparison.summary]}
            )

    result = Result(
        persons=len(matrix.ids),
        items=len(matrix.items),
        options=options,
        recommended=recommended,
        scoring_model=scoring_model,
        checked_model=checked_model,
        comparison=comparison,
        exam=exam,
        findings=findings,
        item_statistics=build_item_statistics(classical, matrix.scoring_rules),
        fits=fits,
        failed=failed,
        groups=group_comparison,
        scoring_rules=build_scoring_rules(matrix),
    )
    person_scores = build_student_scores(
        matrix,
        result,
        classical.totals.sums,
        percentile=percentile,
        form_numbers=form_numbers,
        groups=None if groups is None else np.array(group_names, TEXT)[groups],
        person_fit=person_fit,
        unusual=unusual,
    )
    return AnalysisRecord(result, build_distributions(classical), checks, person_scores, group_curves)


def _select_scoring_model(fits: list[Fit], recommended: ModelName | None) -> ModelName | None:
    """Prefer a fit that converged, then one with partial credit, then equal abilities for equal totals."""

    def compute_preference(fit: Fit) -> tuple[bool, ...]:
        return (
            fit.convergence.converged,
            fit.partial_credit,
            MODELS[fit.model].slopes == "common",
            has_sufficient_raw_score(fit.model),
            fit.model == recommended,
        )

    return max(fits, key=compute_preference).model if fits else None


def _select_checked_model(fits: list[Fit]) -> ModelName | None:
    """Return the converged model with the highest LPML, so that no item is flagged for a model's misfit."""
    converged = [fit for fit in fits if fit.convergence.converged]
    return (
        max(converged, key=lambda fit: (fit.partial_credit, fit.criteria.lpml)).model if converged else None
    )


def warm_up() -> None:
    """Compile the kernels that building a result needs, or load them from the disk cache."""
    rng = np.random.default_rng(0)
    complete_scores = rng.integers(2, size=(12, 12), dtype=np.int8)
    parameters = ModelParameters.from_arrays(MODELS["rasch"], np.ones((1, 12)), np.zeros((1, 12, 1)))
    for scores in (complete_scores, np.eye(12, dtype=np.int8) - 1):
        responses = ObservedResponses.from_scores(scores)
        evaluator = FitStatisticEvaluator(parameters, responses, np.zeros(12))
        evaluator.compute_observed_statistics()
        evaluator.compute_s_x2(np.ones(12, int))
        next(
            simulate_replicates(
                parameters, ReplicationDesign(responses.scores, responses.groups, None), evaluator.nodes, rng
            )
        )
