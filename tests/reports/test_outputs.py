"""Tables, pages of students, traces and the report."""

import io
import json
from dataclasses import replace

import arviz as az
import numpy as np
import openpyxl
import pandas as pd
import pytest

from ogive.data.matrix import TEXT, Item, ResponseMatrix
from ogive.findings.student_notes import describe_scoring
from ogive.pipeline.analysis import run_analysis
from ogive.reports import html
from ogive.reports.latex import render_comparison_latex
from ogive.reports.netcdf import build_draws_tree, read_draws, to_netcdf
from ogive.reports.spreadsheets import to_csv, to_xlsx
from ogive.reports.students import build_student_page, build_student_table
from ogive.reports.text import render_text_summary
from ogive.reports.traces import build_item_traces
from ogive.schemas.options import AnalysisOptions
from tests.support.exams import simulate_scores

AMBIGUOUS_TEXTS = [
    "=1+1",
    "@SUM(A1)",
    "007",
    "-5",
    "1e3",
    "2024-01-02",
    "TRUE",
    'a,"b"\nc',
    "第1题",
    "https://x.test/",
]
MARKUP_ITEM_NAME = "</script><b>\x1b[2J & 50%"


@pytest.fixture(scope="module")
def analysis():
    scores = np.c_[simulate_scores(120, 8, 1), simulate_scores(120, 2, 1, category_count=3)]
    scores[:, 0], scores[7] = 0, -1
    matrix = ResponseMatrix.from_scores(scores)
    names = np.array([f"Person {row}" if row else "Åsa Öberg" for row in range(120)], TEXT)
    matrix = replace(matrix, items=[Item(name=MARKUP_ITEM_NAME), *matrix.items[1:]], names=names)
    return run_analysis(matrix, AnalysisOptions(models=["pcm", "graded", "rasch"]), threads=1)


def build_exam_report(analysis, **options):
    analysis_record, fit_records = analysis
    curves = {model: record.curves for model, record in fit_records.items()}
    return html.build_report("Exam", analysis_record, curves, fit_records["pcm"].abilities, **options)


def test_xlsx_stores_text_as_text():
    table = pd.DataFrame({"id": AMBIGUOUS_TEXTS, "score": [np.nan, *range(9)]})
    _, *rows = openpyxl.load_workbook(io.BytesIO(to_xlsx(table, "Students"))).active
    assert [(row[0].value, row[0].data_type) for row in rows] == [(text, "s") for text in AMBIGUOUS_TEXTS]
    assert [row[1].value or None for row in rows] == [None, None, *range(1, 9)]


def test_csv_escapes_formulas():
    loaded = pd.read_csv(io.BytesIO(to_csv(pd.DataFrame({"id": AMBIGUOUS_TEXTS}), for_excel=True)), dtype=str)
    assert loaded["id"].tolist() == ["'=1+1", "'@SUM(A1)", *AMBIGUOUS_TEXTS[2:]]


def test_report_includes_names_only_on_request(analysis):
    assert "Öberg" not in build_exam_report(analysis).model_dump_json()
    assert build_exam_report(analysis, with_names=True).students[0].name == "Åsa Öberg"


@pytest.mark.parametrize("identity", ["asa.oberg@school.test", "Åsa Öberg", "aoberg12"])
def test_report_anonymizes_name_like_ids(analysis, identity):
    student = build_exam_report(analysis).students[0].model_copy(update={"id": identity})
    assert html._anonymize_students([student])[0].id == "1"


def test_report_data_cannot_close_script_element(analysis, monkeypatch, tmp_path):
    template = tmp_path / "report.html"
    template.write_text("__OGIVE_REPORT_DATA__")
    monkeypatch.setattr(html, "TEMPLATE", template)
    data = html.render_html_report(build_exam_report(analysis))
    assert "<" not in data
    assert json.loads(data)["result"]["item_statistics"][0]["name"] == MARKUP_ITEM_NAME


def test_text_summary_has_no_control_characters(analysis):
    text = render_text_summary(analysis[0].result, 60)
    assert "</script>" in text
    assert "\x1b" not in text


def test_latex_separates_partial_credit_fits(analysis):
    result = analysis[0].result
    _, polytomous_rows, dichotomous_rows = render_comparison_latex(result).split(r"\midrule")
    assert "Graded response" in polytomous_rows
    assert r"\textbf" in polytomous_rows
    assert f"${result.fits[2].criteria.lpml:.1f}$" in dichotomous_rows


def test_scoring_note_explains_each_model(analysis):
    result = analysis[0].result
    assert "equal abilities" in describe_scoring(result, "pcm")
    assert "count for more" in describe_scoring(result, "graded")
    assert "only full marks" in describe_scoring(result, "rasch")
    fit = result.fits[0]
    unconverged_fit = fit.model_copy(
        update={"convergence": fit.convergence.model_copy(update={"converged": False})}
    )
    assert "did not converge" in describe_scoring(
        result.model_copy(update={"fits": [unconverged_fit]}), "pcm"
    )


def test_student_page_search_and_sort(analysis):
    analysis_record, fit_records = analysis

    def get_page(**query):
        return build_student_page(analysis_record.students, "pcm", fit_records["pcm"].abilities, **query)

    assert [student.row for student in get_page(search="åSA ö").items] == [1]
    assert get_page(search=".*").total == 0
    assert [student.id for student in get_page(order="id", offset=8, limit=3).items] == ["9", "10", "11"]
    table = build_student_table(analysis_record.students, fit_records["pcm"].abilities)
    expected = table.sort_values("raw_score", ascending=False, kind="stable")["id"].tolist()
    assert [
        student.id for student in get_page(order="raw_score", descending=True, limit=200).items
    ] == expected
    assert get_page(order="ability", offset=119).items[0].ability is None


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_polytomous_draws_round_trip_through_netcdf(analysis, tmp_path):
    record, path = analysis[1]["graded"], tmp_path / "graded.nc"
    path.write_bytes(to_netcdf(build_draws_tree(record.fit, record.draws)))
    np.testing.assert_array_equal(read_draws(path, record.fit)["intercepts"], record.draws["intercepts"])
    assert len(az.summary(az.from_netcdf(path))) == 10 + 12 + 10


def test_traces_count_every_draw_and_agree_with_arviz(analysis):
    record = analysis[1]["graded"]
    traces = build_item_traces(record.fit.model, record.fit.items[9], record.draws, 9).traces
    assert [trace.parameter for trace in traces] == ["slope", "intercept 1", "intercept 2"]
    assert np.sum(traces[0].rank_counts) == record.draws.diverging.size
    posterior = build_draws_tree(record.fit, record.draws)["posterior"]
    assert traces[0].ess_bulk == pytest.approx(float(az.ess(posterior["slope"])[9]), rel=1e-3)
