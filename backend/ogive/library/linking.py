"""Linking for Python programs and the command line. `ogive` exports `link` and `Link`."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd

from ogive.data.draws import Draws
from ogive.data.fits import get_fit
from ogive.data.matrix import ResponseMatrix
from ogive.data.records import FitRecord, LinkRecord
from ogive.errors import InputError
from ogive.library.analysis import Analysis, analyze
from ogive.library.loading import build_exam_title, load_matrix
from ogive.pipeline.fitting import fit_model
from ogive.pipeline.link_items import Pairing, pair_items
from ogive.pipeline.link_models import choose_scale_model
from ogive.pipeline.linking import CalibratedExam, link_exams, require_connected_design
from ogive.pipeline.output_directory import (
    LINKED_DRAWS_FILE,
    LINKING_FILE,
    OutputOptions,
    read_fit,
    write_output_directory,
)
from ogive.reports.linking import build_score_table, format_link_summary
from ogive.reports.students import build_student_table
from ogive.schemas.fit import Fit
from ogive.schemas.linking import Linking
from ogive.schemas.models import ModelName
from ogive.schemas.result import Result


class Link(Linking):
    """A new exam on the ability scale of an earlier one, as `ogive.link` returns it.

    `str(link)` is the summary that `ogive link` prints.

    Attributes
    ----------
    scale : str
        The title of the exam that defines the scale: the first in a chain of links.
    summary : list of str
        The link in sentences.
    new, earlier : Form
        Each exam's title, model, ability distribution and score table on the common scale.
    shift, sd_ratio : Estimate
        The new class's mean and SD, in SDs of the earlier class and relative to its mean.
    shared : list of SharedItem
        Each shared item's drift, and whether it is an anchor.
    items : list of ItemEstimates
        The new exam's item parameters on the common scale.
    analysis : Analysis
        The new exam's analysis, on its own scale.
    """

    _analysis: Analysis
    _record: LinkRecord

    @property
    def analysis(self) -> Analysis:
        """The new exam's analysis, on its own scale."""
        return self._analysis

    def score_table(self) -> pd.DataFrame:
        """Return the conversion from raw score to ability, for both exams.

        Returns
        -------
        pandas.DataFrame
            One row per `form` ("new" or "earlier") and `raw_score`, with `ability`, `ability_sd`,
            `ability_lower`, `ability_upper` and the `equivalent` raw score on the other form.
        """
        return build_score_table(self)

    def student_table(self) -> pd.DataFrame:
        """Return the new exam's students, with abilities on the common scale.

        Returns
        -------
        pandas.DataFrame
            One row per student, as in `Analysis.student_table`.
        """
        return build_student_table(self._analysis._analysis_record.students, self._record.abilities)

    def save(self, folder: str | PathLike[str], *, with_names: bool = False, xlsx: bool = False) -> None:
        """Write the new exam's analysis, the link and its tables, as `ogive link --out` does.

        Parameters
        ----------
        folder
            The output directory, which is created if necessary.
        with_names
            Whether report.html shows students' names.
        xlsx
            Whether to write an Excel workbook too.

        Raises
        ------
        InputError
            If `folder` cannot be used as an output directory.
        """
        new, extras = self._analysis, OutputOptions(with_names, xlsx)
        write_output_directory(
            Path(folder),
            new._title,
            new._matrix,
            new._analysis_record,
            new._fit_records,
            extras,
            self._record,
        )

    def __str__(self) -> str:
        return format_link_summary(self)

    __repr__ = __str__


def link(
    new: Any,
    earlier: Analysis | Link | str | PathLike[str],
    *,
    model: ModelName | None = None,
    shared: Mapping[str, str] | list[str] | None = None,
    same_numbers: bool = False,
    **choices: Any,
) -> Link:
    """Put a new exam on the ability scale of an earlier one, through the items that they share.

    Parameters
    ----------
    new
        An `Analysis`, or data for `analyze`.
    earlier
        An `Analysis`, a `Link`, or the output directory of either.
    model
        The earlier exam's fit whose scale is kept. By default, its recommended one.
    shared
        The items that are the same, or their earlier names by new name. By default, items with equal
        names, except for names that are only numbers (Q1, Item 2, 3a).
    same_numbers
        Confirms that the same numbers are the same items.
    **choices
        Passed to `analyze` with `new`.

    Returns
    -------
    Link
        The shift between the classes, the drift of each shared item, and the score tables.

    Raises
    ------
    InputError
        If the exams share too few items, or those do not behave like the same items; if either exam has
        disconnected forms or its fit did not converge; if `earlier` cannot be read or has no fit of `model`;
        or if `choices` are given with an `Analysis`.
    """
    if isinstance(new, Analysis) and choices:
        raise InputError(f"The new exam is already analysed, so {', '.join(choices)} cannot be chosen.")
    earlier_exam = load_earlier_exam(earlier, model)
    if shared is not None and not isinstance(shared, Mapping):
        shared = {name: name for name in shared}
    reader_options = {name: choices.pop(name, None) for name in ("key", "codes", "reading", "match")}
    is_analysed = isinstance(new, Analysis)
    matrix = new._matrix if is_analysed else load_matrix(new, **reader_options, group=choices.get("group"))
    require_connected_design(matrix)
    pairing = pair_items([item.name for item in matrix.items], earlier_exam.item_names, shared, same_numbers)
    analysis: Analysis = new if is_analysed else analyze(matrix, **choices)
    if not is_analysed:
        analysis._title = build_exam_title(new)
    record = link_analysis(analysis._title, matrix, analysis, analysis._fit_records, earlier_exam, pairing)
    linked = Link(**dict(record.linking))
    linked._analysis, linked._record = analysis, record
    return linked


def link_analysis(
    title: str,
    matrix: ResponseMatrix,
    result: Result,
    records: Mapping[ModelName, FitRecord],
    earlier: CalibratedExam,
    pairing: Pairing,
) -> LinkRecord:
    """Link the analysis `result` to `earlier`, fitting the matching model unless `records` has it."""

    def get_or_fit_model(model: ModelName) -> tuple[Fit, Draws]:
        record = records.get(model) or fit_model(matrix, model, result.options)
        return record.fit, record.draws

    return link_exams(title, matrix, result, get_or_fit_model, earlier, pairing)


def load_earlier_exam(
    earlier: Analysis | Link | str | PathLike[str], model: ModelName | None
) -> CalibratedExam:
    """Return the calibration that defines the scale, from an analysis, a link or an output directory."""
    if isinstance(earlier, Link):
        choose_scale_model(earlier.analysis, earlier, model)
        return CalibratedExam.from_link(earlier.analysis, earlier, earlier._record.draws)
    if isinstance(earlier, Analysis):
        fit = get_fit(earlier, choose_scale_model(earlier, None, model))
        return CalibratedExam.from_fit(earlier._title, earlier, fit, earlier._fit_records[fit.model].draws)
    if not isinstance(earlier, str | PathLike) or Path(earlier).is_file():
        raise InputError(
            "The earlier exam must be analysed first. Give its analysis, or the folder it was saved to."
        )
    return _read_earlier_exam(Path(earlier), model)


def _read_earlier_exam(directory: Path, model: ModelName | None) -> CalibratedExam:
    result = read_fit(directory, None)[0]
    if not (directory / LINKING_FILE).exists():
        return CalibratedExam.from_fit(
            directory.resolve().name, *read_fit(directory, choose_scale_model(result, None, model))
        )
    try:
        linking = Linking.model_validate_json((directory / LINKING_FILE).read_bytes())
        draws = Draws.from_bytes((directory / LINKED_DRAWS_FILE).read_bytes())
        if draws["slope"].shape[2] != result.items:
            raise ValueError("the draws belong to another exam")
    except (OSError, ValueError, TypeError, EOFError, BadZipFile) as error:
        raise InputError(
            f"The link in {directory} is damaged. Write it again with `ogive link --out`."
        ) from error
    choose_scale_model(result, linking, model)
    return CalibratedExam.from_link(result, linking, draws)
