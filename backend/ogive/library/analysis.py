"""Ogive for Python programs. `ogive` exports these names."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from ogive.data.fits import select_fit
from ogive.data.matrix import ResponseMatrix
from ogive.data.records import AnalysisRecord, FitRecord
from ogive.library.loading import build_exam_title, load_matrix, logger
from ogive.pipeline.analysis import parse_analysis_options, run_analysis
from ogive.pipeline.derived import build_plausible_value_table, build_tree_with_log_likelihood
from ogive.pipeline.output_directory import OutputOptions, read_fit, write_output_directory
from ogive.pipeline.scoring import score_new_persons
from ogive.pipeline.scoring_rules import describe_item_mismatch, resolve_scoring_rules
from ogive.reports import groups as group_tables
from ogive.reports import tables
from ogive.reports.netcdf import build_draws_tree
from ogive.reports.students import build_student_table
from ogive.reports.text import render_text_summary
from ogive.schemas.fit import Curves
from ogive.schemas.groups import GroupCurves
from ogive.schemas.models import ModelName
from ogive.schemas.options import SamplerChoice, Sampling
from ogive.schemas.priors import Priors, PriorSet
from ogive.schemas.progress import ProgressCallback, ignore_progress
from ogive.schemas.quality import FitCheck
from ogive.schemas.reading import Codes, Match, Reading
from ogive.schemas.result import Result

if TYPE_CHECKING:
    from xarray import DataTree


class Analysis(Result):
    """The result document, with the draws and tables behind it. `ogive.analyze` returns one.

    It has every field of `result.json`. The main ones are listed here.

    Attributes
    ----------
    recommended : str or None
        The recommended model, or None if no fit can be trusted.
    scoring_model : str or None
        The model that students' abilities come from by default.
    findings : list of Finding
        Problems, warnings and notes, worst first.
    fits : list of Fit
        Each fitted model's parameters, criteria and convergence.
    failed : list of FailedFit
        The models that could not be fitted, with the reasons.
    """

    _title: str
    _matrix: ResponseMatrix
    _analysis_record: AnalysisRecord
    _fit_records: dict[ModelName, FitRecord]

    @property
    def draws(self) -> dict[ModelName, DataTree]:
        """Each fit's draws as an ArviZ DataTree, by model name."""
        return {
            model: build_draws_tree(record.fit, record.draws) for model, record in self._fit_records.items()
        }

    def draws_with_log_likelihood(self, model: ModelName | None = None) -> DataTree:
        """Return a fit's draws with the `log_likelihood` group that `arviz.loo` needs.

        Parameters
        ----------
        model : str, optional
            The name of a fitted model. By default, the recommended one, or else the scoring model.

        Returns
        -------
        xarray.DataTree
            The log-likelihood has one value per draw and student, with ability integrated out.

        Raises
        ------
        InputError
            If the analysis has no fit of `model`, or there would be over 100 million values.
        """
        record = self._get_fit_record(model)
        return build_tree_with_log_likelihood(self._matrix, record.fit, record.draws, self.options)

    def check(self, model: ModelName | None = None) -> FitCheck:
        """Return a fit's posterior predictive checks.

        Parameters
        ----------
        model : str, optional
            The name of a fitted model. By default, the recommended one, or else the scoring model.

        Returns
        -------
        FitCheck
            Item fit, local dependence, dimensionality and the score distribution.

        Raises
        ------
        InputError
            If the analysis has no fit of `model`.
        """
        return self._analysis_record.checks[self._get_fit_record(model).fit.model]

    def curves(self, model: ModelName | None = None) -> Curves:
        """Return a fit's curves over ability.

        Parameters
        ----------
        model : str, optional
            The name of a fitted model. By default, the recommended one, or else the scoring model.

        Returns
        -------
        Curves
            Category curves with 95% bands, information and the expected score.

        Raises
        ------
        InputError
            If the analysis has no fit of `model`.
        """
        return self._get_fit_record(model).curves

    def item_table(self, model: ModelName | None = None, *, scaled: bool = False) -> pd.DataFrame:
        """Return each item's classical statistics, parameters, fit and finding codes.

        Parameters
        ----------
        model : str, optional
            The name of a fitted model. By default, the recommended one, or else the scoring model.
        scaled : bool, default False
            Add `slope_over_1.702` for a logit model.

        Returns
        -------
        pandas.DataFrame
            One row per item.

        Raises
        ------
        InputError
            If the analysis has no fit of `model`.
        """
        return tables.build_item_table(self, model, self.check(model) if self.fits else None, scaled=scaled)

    def student_table(self, model: ModelName | None = None) -> pd.DataFrame:
        """Return each student's scores, percentile and ability.

        Parameters
        ----------
        model : str, optional
            The model that the abilities come from. By default, the scoring model.

        Returns
        -------
        pandas.DataFrame
            One row per student, in the input's order. Abilities are NaN if every fit failed.

        Raises
        ------
        InputError
            If the analysis has fits, but none of `model`.
        """
        abilities = self._get_fit_record(model or self.scoring_model).abilities if self.fits else None
        return build_student_table(self._analysis_record.students, abilities)

    def comparison_table(self) -> pd.DataFrame:
        """Return each fit's criteria and convergence.

        Returns
        -------
        pandas.DataFrame
            One row per fit by descending LPML, partial-credit fits first.
        """
        return tables.build_comparison_table(self)

    def group_table(self) -> pd.DataFrame:
        """Return each group's size, mean score and ability distribution.

        Returns
        -------
        pandas.DataFrame
            One row per group, the reference group first.

        Raises
        ------
        InputError
            If the analysis has no groups.
        """
        return group_tables.build_group_table(self)

    def dif_table(self) -> pd.DataFrame:
        """Return the statistics of differential item functioning.

        Returns
        -------
        pandas.DataFrame
            One row per item and group that was compared with the reference group.

        Raises
        ------
        InputError
            If the analysis has no groups.
        """
        return group_tables.build_dif_table(self)

    def group_curves(self) -> GroupCurves | None:
        """Return each group's item curves on the reference group's scale.

        Returns
        -------
        GroupCurves or None
            None if the analysis has no groups.
        """
        return self._analysis_record.group_curves

    def plausible_values(self, model: ModelName | None = None, count: int = 10) -> pd.DataFrame:
        """Sample abilities from each student's posterior.

        Parameters
        ----------
        model : str, optional
            The name of a fitted model. By default, the recommended one, or else the scoring model.
        count : int, default 10
            The number of values per student, from 1 to 50.

        Returns
        -------
        pandas.DataFrame
            The columns `id`, `pv1`, `pv2` and so on, each under another draw of the item parameters.

        Raises
        ------
        InputError
            If the analysis has no fit of `model`, or `count` is out of range.
        """
        record = self._get_fit_record(model)
        return build_plausible_value_table(self._matrix, record.fit, record.draws, self.options, count)

    def save(
        self,
        folder: str | PathLike[str],
        *,
        with_names: bool = False,
        xlsx: bool = False,
        log_likelihood: bool = False,
        plausible_values: int | None = None,
    ) -> None:
        """Write the files that `ogive analyze --out` writes, replacing those of an earlier analysis.

        Parameters
        ----------
        folder : str or path
            The output directory. It is created if necessary.
        with_names : bool, default False
            Put students' names in `report.html`.
        xlsx : bool, default False
            Also write each table as a workbook.
        log_likelihood : bool, default False
            Add each student's log-likelihood to the draws.
        plausible_values : int, optional
            Also write this many plausible values per student, from 1 to 50.

        Raises
        ------
        InputError
            If a file cannot be written, or an optional output exceeds its limit.
        """
        extras = OutputOptions(with_names, xlsx, log_likelihood, plausible_values)
        write_output_directory(
            Path(folder), self._title, self._matrix, self._analysis_record, self._fit_records, extras
        )

    def _get_fit_record(self, model: ModelName | None) -> FitRecord:
        return self._fit_records[select_fit(self, model or self.recommended).model]

    def __str__(self) -> str:
        return render_text_summary(self)

    __repr__ = __str__


def analyze(
    data: Any,
    *,
    key: Any = None,
    codes: Codes | None = None,
    reading: Reading | None = None,
    match: Match | None = None,
    models: Sequence[ModelName] | str | None = None,
    priors: PriorSet | Priors | dict[str, Any] = "pooled",
    group: str | None = None,
    reference_group: str | None = None,
    seed: int | None = None,
    sampling: Sampling | dict[str, int] | None = None,
    sampler: SamplerChoice = "auto",
    harmonic_lpml: bool = False,
    threads: int | None = None,
    progress: ProgressCallback = ignore_progress,
) -> Analysis:
    """Fit, compare and check item response models.

    Parameters
    ----------
    data : str, path, pandas.DataFrame, numpy.ndarray or list
        The students' answers or scores. A list of paths or DataFrames is joined as the classes of one exam,
        with the group column "Class". A list of lists is one matrix.
    key : str, path, list or dict, optional
        The answer key: a file, a list in the items' order, or a dict by item name.
    codes : {"ratings", "options", "wrong-right", "right-wrong", "marks"}, optional
        The interpretation of small integers with no zero.
    reading : Reading, optional
        How to read `data`. Unset fields are detected, and assumptions go to the `ogive` logger.
    match : {"name", "position"}, optional
        How the items of several classes are paired, where their names differ.
    models : sequence of str or str, optional
        Model names, as a sequence or separated by commas. By default, the usual ones for the exam.
    priors : {"pooled", "paper"}, Priors or dict, default "pooled"
        A dict overrides fields of the `pooled` set, or of the set that its "base" entry names.
    group : str, optional
        The column that assigns students to groups.
    reference_group : str, optional
        The group that defines the ability scale. By default, the largest.
    seed : int, optional
        The random seed, 1 by default. Results do not depend on `threads`.
    sampling : Sampling or dict, optional
        The target effective sample size and the maximum number of draws.
    sampler : {"auto", "gibbs", "marginal", "nuts"}, default "auto"
        All give the same posterior. "gibbs" suits many items, "marginal" many students, and "auto" takes
        the quickest.
    harmonic_lpml : bool, default False
        Also report the harmonic-mean estimate of LPML.
    threads : int, optional
        The number of threads. By default, one per available core.
    progress : callable, optional
        Called with the current stage as text, and the completed proportion from 0 to 1.

    Returns
    -------
    Analysis
        A model that could not be fitted is listed in its `failed`.

    Raises
    ------
    InputError
        If the data or an option cannot be used.
    """
    options = parse_analysis_options(
        models=models,
        priors=priors,
        group=group,
        reference_group=reference_group,
        seed=seed,
        sampling=sampling,
        sampler=sampler,
        harmonic_lpml=harmonic_lpml,
    )
    matrix = load_matrix(data, key, codes, reading, group=group, match=match)
    analysis_record, fit_records = run_analysis(matrix, options, progress, threads)
    analysis = Analysis(**dict(analysis_record.result))
    analysis._title = build_exam_title(data)
    analysis._matrix, analysis._analysis_record, analysis._fit_records = matrix, analysis_record, fit_records
    return analysis


def score(
    data: Any,
    fit: Analysis | str | PathLike[str],
    *,
    model: ModelName | None = None,
    key: Any = None,
    codes: Codes | None = None,
    reading: Reading | None = None,
) -> pd.DataFrame:
    """Score new students on the scale of an analysis, by its scoring rules.

    Parameters
    ----------
    data : str, path, pandas.DataFrame or numpy.ndarray
        The new students' answers or scores. Items are matched by name.
    fit : Analysis, str or path
        An analysis, or the directory that it was saved to.
    model : str, optional
        The model that the abilities come from. By default, the scoring model.
    key : str, path, list or dict, optional
        An answer key that overrides the stored one. A key row in `data` does not.
    codes : {"ratings", "options", "wrong-right", "right-wrong", "marks"}, optional
        The interpretation of small integers with no zero.
    reading : Reading, optional
        How to read `data`. Its fields override the stored rules.

    Returns
    -------
    pandas.DataFrame
        One row per student, as in `Analysis.student_table`.

    Raises
    ------
    InputError
        If `fit` cannot be read or has no fit of `model`, or `data` does not match its items.
    """
    result: Result
    if isinstance(fit, Analysis):
        result, selected_fit = fit, select_fit(fit, model)
        draws = fit._fit_records[selected_fit.model].draws
    else:
        result, selected_fit, draws = read_fit(Path(fit), model)
    if not selected_fit.convergence.converged:
        logger.warning("The %s fit did not converge, so these abilities may be off.", selected_fit.model)
    matrix = load_matrix(data, key, codes, reading, rules=resolve_scoring_rules(result))
    # The importer has logged these notes for any other kind of data.
    for note in describe_item_mismatch(matrix, result) if isinstance(data, ResponseMatrix) else ():
        logger.warning("%s", note)
    return build_student_table(*score_new_persons(matrix, result, selected_fit.model, draws))
