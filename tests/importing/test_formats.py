"""Kinds of file, data frames, and what is refused."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing.formats.convert import build_r_frames, mask_declared_missing
from ogive.importing.formats.decoding import decode_text
from ogive.importing.reader import read, read_bytes
from ogive.schemas.reading import Reading
from tests.importing.helpers import names, read_text, said, scores
from tests.importing.sittings import as_csv, as_xlsx, as_zip

ROWS = [
    ["id", "Name", "Q1", "Q2", "Q3"],
    ["007", "Zoë", 1, 0, 1],
    ["010", "José", 0, "", 1],
    ["013", "Jörg", 1, 1, 0],
]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0]).replace("", np.nan).infer_objects()
R_FRAME = FRAME.astype({"id": object, "Name": object})  # rdata cannot write the default string type
SCORES = "101 0.1 110"


def write_xls(directory):
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Marks")
    for (row, column), cell in np.ndenumerate(np.array(ROWS, object)):
        sheet.write(row, column, cell)
    book.save(content := io.BytesIO())
    return content.getvalue()


def write_ods(directory):
    FRAME.to_excel(directory / "marks.ods", index=False)
    return (directory / "marks.ods").read_bytes()


def write_sav(directory, frame=FRAME, **options):
    import pyreadstat

    pyreadstat.write_sav(frame, directory / "marks.sav", **options)
    return (directory / "marks.sav").read_bytes()


def write_dta(directory):
    import pyreadstat

    frame = FRAME.astype({"Q2": object}).fillna("a")  # Stata's missing value .a
    labels = {"Q1": {0: "no", 1: "yes, very"}}
    path = directory / "marks.dta"
    pyreadstat.write_dta(frame, path, missing_user_values={"Q2": ["a"]}, variable_value_labels=labels)
    return path.read_bytes()


def write_r(directory, value, kind="rds", **options):
    import rdata

    getattr(rdata, f"write_{kind}")(directory / "marks", value, **options)
    return (directory / "marks").read_bytes()


FORMATS = {
    "dta with labels and a declared missing value": write_dta,
    "parquet": lambda _: FRAME.astype({"Q1": bool, "Q2": "Int8"}).set_index("id").to_parquet(),
    "rds with a factor": lambda path: write_r(path, R_FRAME.astype({"Q1": str}).astype({"Q1": "category"})),
    "rda with a list": lambda path: write_r(
        path, {"exam": {"data": R_FRAME}, "n": 3}, "rda", compression="xz"
    ),
    "bzip2": lambda _: bz2.compress(as_csv(ROWS)),
    "xls": write_xls,
    "ods": write_ods,
    "sav": write_sav,
    "sav with a declared missing value": lambda directory: write_sav(
        directory, FRAME.fillna(5), missing_ranges={"Q2": [5]}
    ),
    "xlsx": lambda _: as_xlsx(ROWS),
    "xlsx in a zip": lambda _: as_zip({"export/marks.xlsx": as_xlsx(ROWS), "__MACOSX/._marks.xlsx": b"x"}),
    "csv in a zip with notes": lambda _: as_zip({"readme.txt": "About this file", "marks.csv": as_csv(ROWS)}),
    "pasted": lambda _: as_csv(ROWS, "\t").rstrip(),
    "guarded ids": lambda _: as_csv(ROWS).replace(b"007", b'="007"').replace(b"010", b"'010"),
    **{
        name: lambda _, name=name: as_csv(ROWS, ";", name)
        for name in ("cp1252", "utf-16", "utf-16-le", "utf-32")
    },
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_matrix(name, tmp_path):
    result = read_bytes(FORMATS[name](tmp_path))
    assert scores(result) == SCORES
    assert result.matrix.ids.tolist() == ["007", "010", "013"]
    assert result.matrix.names.tolist() == ["Zoë", "José", "Jörg"]


def test_row_labels_are_ids_and_ordered_levels_keep_their_order():
    levels = pd.CategoricalDtype(["seldom", "weekly", "daily"], ordered=True)
    cells = {"Q1": ["daily", "seldom", "weekly"], "Q2": ["seldom", None, "weekly"]}
    frame = pd.DataFrame(cells, index=["p7", "p8", "p9"]).astype(levels)
    result = read_text(frame.to_parquet(), codes="ratings")
    assert (scores(result), result.matrix.ids.tolist()) == ("20 0. 11", ["p7", "p8", "p9"])


def test_r_matrix_column_becomes_a_sheet_with_the_other_columns():
    columns = {"id": np.array([7, 9]), "solved": np.array([[1, 0], [0, 1]])}
    frames = build_r_frames(columns, {"row.names": np.array([1, 2])})
    assert frames["solved"].to_dict("list") == {"id": [7, 9], "solved.0": [1, 0], "solved.1": [0, 1]}


def test_r_declared_missing_values_are_blank():
    values = np.ma.masked_equal([1, 5, 8, 0, -1], -1)
    masked = mask_declared_missing(values, {"na_values": np.array([5.0]), "na_range": np.array([7.0, 9.0])})
    np.testing.assert_array_equal(masked, [1, np.nan, np.nan, 0, np.nan])


@pytest.mark.parametrize(("language", "encoding"), [("Chinese", "gb18030"), ("English", "cp1252")])
def test_detected_encoding_is_stored_as_a_python_codec(language, encoding):
    name = {"Chinese": "王小明,李文华,陈大同,张伟,刘芳,𠮷田", "English": "Tom Wood,Zoë Hall,Ann King"}[
        language
    ]
    text = "x,1\n" * 5000 + "".join(f"{each},0\n" for each in name.split(","))
    assert decode_text(text.encode(encoding)) == (text.encode(), encoding)


@pytest.mark.parametrize("layout", ["delimited", "fixed width", "Winsteps"])
def test_header_key_and_footer_rows_do_not_count_as_persons(layout, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PERSONS", 40)
    head, line, footer = {
        "delimited": ("Unit 4\nid,Q1,Q2,Q3\nKEY,A,B,C\n", "s{:02},A,B,{}\n", "Average,1,1,0.5\n"),
        "fixed width": ("KEY ABC\n", "s{:02} AB{}\n", ""),
        "Winsteps": ("NI=3\nITEM1=5\nKEY1=ABC\n&END\nEND NAMES\n", "s{:02} AB{}\n", ""),
    }[layout]
    lines = [line.format(number, "CD"[number % 2]) for number in range(41)]
    assert read_text(head + "".join(lines[:40]) + footer).preview.persons == 40
    with pytest.raises(InputError, match="41 students"):
        read_text(head + "".join(lines) + footer)


@pytest.mark.parametrize("encoding", ["gb18030", "big5"])
def test_verdicts_in_a_legacy_encoding(encoding):
    text = "姓名,第1題,第2題\n王小明,對,錯\n李文華,√,√\n陳大同,×,對\n"
    assert scores(read_bytes(text.encode(encoding))) == "10 11 01"


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Muñoz"), ("cp1254", "Yılmaz"), ("cp1250", "Wiśniewski")]
)
def test_a_guessed_encoding_is_shown_and_is_right_or_one_choice_away(encoding, name):
    content = f"name,Q1,Q2\nAda {name},1,0\nTom Berg,0,1\nEva Lund,1,1\n".encode(encoding)
    (guess,) = (each for each in read_bytes(content).preview.assumptions if each.code == "encoding")
    (change,) = [each.change for each in guess.choices if name in each.label] or [{}]
    assert change or name in guess.message
    assert read_text(content, **change).require_matrix().names[0] == f"Ada {name}"
    in_unicode = read_bytes(content.decode(encoding).encode()).preview
    assert "encoding" not in [each.code for each in in_unicode.assumptions]


def test_the_encoding_can_be_set():
    content = as_csv(ROWS, encoding="mac-roman")
    assert read_text(content, encoding="mac-roman").require_matrix().names[0] == "Zoë"
    for encoding, message in [
        ("utf-8", "cannot be read as utf-8"),
        ("klingon", "not the name of a text encoding"),
    ]:
        with pytest.raises(InputError, match=message):
            read_text(content, encoding=encoding)


def test_the_sheet_with_the_answers_is_found_and_another_can_be_chosen():
    content = as_xlsx(Notes=[["Marks for term 2"], ["Ask the office"]], A=ROWS, B=ROWS[:3])
    result = read_bytes(content)
    assert (result.reading.sheet, result.preview.sheets) == ("A", ["Notes", "A", "B"])
    assert "“B”" in said(result)["sheet"].message
    assert scores(read_text(content, sheet="B")) == "101 0.1"
    with pytest.raises(InputError, match="no sheet “C”"):
        read_text(content, sheet="C")


def test_frames_and_arrays():
    assert scores(read(FRAME)) == SCORES
    assert read(FRAME.set_index("Name").drop(columns="id")).require_matrix().names.tolist() == [
        "Zoë",
        "José",
        "Jörg",
    ]
    array = read(np.array([[np.nan, np.nan], [1, 0], [0, 1], [np.nan, np.nan]]))
    assert (scores(array), names(array)) == (".. 10 01 ..", ["Q1", "Q2"])
    assert scores(
        read(np.array([[1, 0, 1, 2], [0, 0, 1, 1], [1, 1, 1, 3], [0, 0, 0, 0], [1, 1, 0, 2]]))
    ).startswith("1012 0011")
    assert scores(read(pd.DataFrame({"a": [True, False], "b": pd.array([None, 1], "Int64")}))) == "1. 01"
    assert scores(read(FRAME[["Q1", "Q2", "Q3"]].T, reading=Reading(transposed=True))) == SCORES


@pytest.mark.parametrize(
    "key",
    [
        ["A", "D"],
        {"Q2": "D", "Q1": ["A", "C"]},
        pd.Series(["A", "D"]),
        pd.DataFrame({"Q1": ["A"], "Q2": ["D"]}),
    ],
    ids=["list", "dict", "series", "frame"],
)
def test_keys_in_python(key):
    assert scores(read(pd.DataFrame({"Q1": [*"ABA"], "Q2": ["D", "D", None]}), key=key)) == "11 01 10"


@pytest.mark.parametrize("source", [pd.DataFrame(), np.zeros((2, 2, 2)), [[[1], [2]]], 5, "no/such/file.csv"])
def test_what_is_no_table_in_python_is_refused(source):
    with pytest.raises(InputError):
        read(source)


WHOLE = as_csv([ROWS[0], *([f"s{n}", "Ann Lee", 1, 0, n % 2] for n in range(20))])
REFUSALS = {
    "empty": (b"", "empty"),
    "white space": (b" \r\n\t\n", "empty"),
    "empty cells": (b",,,\n,,,\n", "empty"),
    "pdf": (b"%PDF-1.7\n" + WHOLE, "PDF"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(200), "picture"),
    "web page": (b"<!DOCTYPE html><p>Sign in</p>", "web page"),
    "json": (b'{"answers": [1, 0]}', "JSON"),
    "noise": (np.random.default_rng(0).bytes(5000), "not a table"),
    "word": (as_zip({"word/document.xml": "<w/>"}), "holds no table"),
    "zip in a zip": (as_zip({"inner.csv": as_zip({"marks.csv": WHOLE})}), "holds no table"),
    "cut in a row": (WHOLE[:-6], "cut off"),
    "cut in a quotation": (WHOLE + b's21,"Lee, A', "cut off"),
    "open quotation": (WHOLE.replace(b"s5,", b's5,"'), "never closed"),
    "cut zip": (as_zip({"marks.csv": WHOLE})[:-30], "cut off"),
    "cut workbook": (as_xlsx(ROWS)[:2000], "cut off"),
    "false workbook": (b"\xd0\xcf\x11\xe0" + bytes(2000), "cannot be opened"),
    "false SPSS file": (b"$FL2" + bytes(2000), "cannot be opened"),
    "false Stata file": (b"<stata_dta>" + bytes(200), "cannot be opened"),
    "cut Parquet file": (b"PAR1\x15" + bytes(200), "cannot be opened"),
    "cut gzip": (gzip.compress(WHOLE, mtime=0)[:-12], "cut off"),
    "compressed twice": (lzma.compress(bz2.compress(WHOLE)), "compressed twice"),
    "a row with a cell too many": (WHOLE.replace(b"s5,Ann Lee", b"s5,Lee,Ann"), "Row 7 has 6 cells"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals_say_why(name):
    content, message = REFUSALS[name]
    with pytest.raises(InputError, match=message):
        read_bytes(content)


def write_oversized_file(path):
    with path.open("wb") as file:
        file.truncate(3 * 2**30)


def write_oversized_zip(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.csv", "w") as file,
    ):
        for _ in range(201):
            file.write(b"0,1\n" * 2**18)


def write_sparse_workbook(path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(path)


OVERSIZED = {
    "limit of 200 MB": write_oversized_file,
    "Unpacked, the file is larger": write_oversized_zip,
    "Unpacked, the file is larger than": lambda path: path.write_bytes(gzip.compress(bytes(2**20)) * 3000),
    "too large to open": write_sparse_workbook,
    "1,000,001 students": lambda path: path.write_bytes(b"a,b\n" + b"0,1\n" * 1_000_001),
    "20,000,000 lines": lambda path: path.write_bytes(b"0,1,1,0\n" * 20_000_000),
    "5,000,000 students": lambda path: path.write_bytes(b"id,a,b,c\n" + b"s1,1,1,0\n" * 5_000_000),
    "50,001 questions": lambda path: path.write_bytes((b"01" * 25_000 + b"1\n") * 3),
    "limit is 51,000": lambda path: path.write_bytes(b"1," * 3_000_000 + b"1\n"),
    "100 million cells": lambda path: path.write_bytes((b"," * 999 + b"1\n") * 110_001),
    "by 1,000 questions": lambda path: path.write_text(
        "id,item,resp\n" + "".join(f"{n // 2},Q{n % 1000},{n % 3 % 2}\n" for n in range(200_004))
    ),
}
MEMORY_LIMITED_SCRIPT = """
import resource, sys
from ogive.errors import InputError
from ogive.importing.reader import read
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
for path in sys.argv[1:]:
    try:
        print(read(path).preview.persons)
    except InputError as error:
        print(error)
"""


@pytest.mark.slow
def test_input_past_the_limits_is_refused_within_a_gigabyte(tmp_path):
    paths = [tmp_path / str(number) for number in range(len(OVERSIZED))]
    for path, write in zip(paths, OVERSIZED.values(), strict=True):
        write(path)
    done = subprocess.run(
        [sys.executable, "-c", MEMORY_LIMITED_SCRIPT, *paths], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    for expected, message in zip(OVERSIZED, done.stdout.splitlines(), strict=True):
        assert expected in message


def test_a_long_file_with_rare_long_cells_and_an_accent_in_its_last_row():
    rng = np.random.default_rng(0)
    cells = rng.choice(["0", "1", "", " ", "NA", " 1 "], (150_000, 3), p=[0.45, 0.45, 0.05, 0.02, 0.02, 0.01])
    cells[-1] = "1"
    rows = [["Name", "Q1", "Q2", "Q3"], *([f"S{n}", *row] for n, row in enumerate(cells.tolist()))]
    rows[-1][0] = "Zoë"
    matrix = read_bytes(as_csv(rows)).require_matrix()
    np.testing.assert_array_equal(
        matrix.scores, np.select([cells == "0", np.strings.strip(cells) == "1"], [0, 1], -1)
    )
    assert matrix.names[-1] == "Zoë"


def test_unclosed_quotation_mark_in_short_last_row_is_refused():
    with pytest.raises(InputError, match="quotation mark in row 3 is never closed"):
        read_bytes(b'id,Q1,Q2\ns1,1,0\n"\n', reading=Reading(separator=","))
