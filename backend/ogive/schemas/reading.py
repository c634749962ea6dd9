"""How a file is read, and what the user is shown of that."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from ogive.schemas.base import Document

ColumnRole = Literal[
    # Of the person
    "id", "name", "covariate", "total", "attempt", "version", "frequency", "ignored",
    # Of an item
    "response", "points", "override", "key", "maximum", "label",
]  # fmt: skip
RowRole = Literal["student", "key", "maximum", "ignored"]
Meaning = Literal["right", "wrong", "blank", "missing", "absent", "value"]
Codes = Literal["ratings", "options", "wrong-right", "right-wrong", "marks"]
Blanks = Literal["wrong", "missing"]
Attempts = Literal["first", "last", "best", "all"]
Versions = Literal["same", "separate"]
DateOrder = Literal["day-first", "month-first"]
PromptCode = Literal[
    "join", "match", "maxima",
    "sheet", "header", "rows", "columns",
    "orientation", "roles", "codes", "key", "attempts", "versions", "meaning", "blanks",
    "date_order", "maximum", "total",
]  # fmt: skip
Match = Literal["name", "position"]
ExtraColumns = Literal["items", "covariates"]
DuplicateRows = Literal["drop", "keep"]
Separator = Literal[",", ";", "\t", "|", " "]
MAX_LABEL_LENGTH = 40
RowNumber = Annotated[int, Field(ge=1, lt=2**31)]


class ColumnReading(Document):
    role: ColumnRole
    """`response` holds a student's answer or mark. Beside it may stand the `points` it earned, a manual
    `override` of them, its `key`, its `maximum`, and a `label` that says which question this row was asked.
    A `covariate`, such as class or gender, can sort students into groups. A `frequency` says how many
    students the row stands for."""
    item: str | None = None
    """The question that the column belongs to. Null: the column's own heading."""


class Reading(Document):
    """How a file becomes a response matrix. Ogive proposes whatever is left null.

    `header_rows`, `rows` and `columns` describe one table: reset them when a field above them changes.

    Parameters
    ----------
    sheet, encoding, separator : str, optional
        The sheet of a workbook, or the encoding and separator of a text file.
    adapter : str, optional
        The known format that the file was recognised as.
    transposed : bool, optional
        True if each column is a student.
    header_rows : list of int, optional
        Row numbers from 1. Empty if the file has no header.
    rows : dict, optional
        The role of each row that is not a student, by row number.
    columns : list of dict, optional
        The `role` of each column in order, and optionally its `item`.
    extra_columns : {"items", "covariates"}, optional
        The role of columns that are named or coded unlike the items.
    duplicate_rows : {"drop", "keep"}, optional
        Whether identical rows of a long table count once, or as attempts.
    key, version_keys : dict, optional
        Accepted answers by item name; or such a key for each version of the exam.
    pasted_keys : dict, optional
        A key as text, such as "1. D, 2. C", by version, or under "" for the whole exam.
    maxima : dict, optional
        Maximum points by item name: the item's weight in the total.
    marked_out_of : dict, optional
        By item name, the maximum that the file's own marks are out of.
    dropped : list of str, optional
        Names of the items to exclude.
    meanings : dict, optional
        By cell text: "right", "wrong", "blank", "missing", "absent" or "value".
    codes : {"ratings", "options", "wrong-right", "right-wrong", "marks"}, optional
        The interpretation of small integers with no zero.
    blanks, not_presented, absent : {"wrong", "missing"}, optional
        The scoring of an unanswered item, an item that was not given, and a student without answers.
    attempts : {"first", "last", "best", "all"}, optional
        Which of a student's attempts counts.
    versions : {"same", "separate"}, optional
        Whether a column is the same item in every version of the exam.
    date_order : {"day-first", "month-first"}, optional
        The format of ambiguous dates that order the attempts.
    file_totals : {"ignore", "matched"}, optional
        Set to accept totals that differ from the file's own.
    match : {"name", "position"}, optional
        How the items of several files are paired, where their names differ.
    joined : bool, optional
        True if several files are classes of one exam.
    files : list of Reading, optional
        The reading of each of several files. The other fields then apply to all of them.
    label : str, optional
        Within `files`: the name of that file's class.

    Raises
    ------
    pydantic.ValidationError
        If a field is unknown or its value is out of range.
    """

    version: Literal[1] = 1
    sheet: str | None = None
    """A sheet of a workbook."""
    encoding: str | None = None
    separator: Separator | None = None
    adapter: str | None = None
    """The known format that the file was recognised as. Row numbers and columns refer to its table."""
    transposed: bool | None = None
    """True where each column is a student and each row a question."""
    header_rows: Annotated[list[RowNumber], Field(max_length=5)] | None = None
    """Row numbers from 1. Empty where the file has no headings."""
    rows: dict[RowNumber, RowRole] | None = None
    """Rows that are not students, by number."""
    columns: list[ColumnReading] | None = None
    """One for each column of the table, in order."""
    extra_columns: ExtraColumns | None = None
    """What the columns are that are named or coded unlike the questions. Used where `columns` is null."""
    duplicate_rows: DuplicateRows | None = None
    """With a row for each answer: `drop` counts identical rows once, and `keep` takes them as attempts."""
    key: dict[str, list[str]] = {}
    """Accepted answers by question: `["B", "D"]` accepts either, `["BD"]` asks for both.
    An entry outranks the file's own key and points."""
    version_keys: dict[str, dict[str, list[str]]] = {}
    """A `key` for each version of the exam. An entry outranks the file's own key for that version."""
    pasted_keys: dict[str, Annotated[str, Field(max_length=2**20)]] = {}
    """A key as typed or pasted, such as `1. D, 2. C` or `DCAB BADC`, by version; the empty name is the whole
    exam. It is parsed into `key` or `version_keys`, and is empty in the reading that is returned."""
    maxima: dict[str, Annotated[float, Field(ge=0, le=1e6)]] = {}
    """Full marks by question: what it counts in the total. The file's marks are rescaled to them."""
    marked_out_of: dict[str, Annotated[float, Field(gt=0, le=1e6)]] = {}
    """By question, the maximum that the file's marks are out of. An entry outranks the file's own."""
    dropped: list[str] = []
    """Questions to leave out."""
    meanings: dict[str, Meaning] = {}
    """What a cell's text stands for: `blank` is as an empty cell, `missing` is never scored, `absent` also
    leaves a student with no credit unscored, and `value` is an ordinary mark or answer.
    The empty text is an empty cell."""
    codes: Codes | None = None
    """What small whole numbers with no zero are."""
    blanks: Blanks | None = None
    """How an unanswered question counts."""
    not_presented: Blanks | None = None
    """How a question counts that the file says a student was not given. Null: `missing`."""
    absent: Blanks | None = None
    """How a student counts who answered nothing. Null: `missing`, which gives them no score."""
    attempts: Attempts | None = None
    """Which of a student's attempts counts. `all` takes each as a student of its own."""
    versions: Versions | None = None
    """Whether a column is the `same` question in every version of the exam."""
    date_order: DateOrder | None = None
    """How dates such as 03/04/2026 are read, where that decides which attempt counts."""
    file_totals: Literal["ignore", "matched"] | None = None
    """`ignore` accepts totals that differ from the file's own total column. Null: they are checked.
    `matched` records that they agreed under a given key, so that a correction of it is no mismatch."""
    match: Match | None = None
    """How the questions of several files are paired, where their names differ or are absent."""
    joined: bool | None = None
    """True confirms that several files are classes of one exam."""
    detection_version: Literal[1, 2] = 2
    """The generation of the rules that interpret cells and attempts. A complete reading that was stored
    without this field gets 1, so that it keeps its matrix."""

    @model_validator(mode="before")
    @classmethod
    def _upgrade_stored(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if data.get("columns") is None:
            return data | {"detection_version": 2} if data.get("detection_version") == 1 else data
        if "version" not in data or "detection_version" in data:
            return data
        # There `maxima` declared what the marks are out of, and did not rescale them.
        maxima = data.get("maxima")
        out_of = {name: value for name, value in maxima.items() if value} if isinstance(maxima, dict) else {}
        return {"marked_out_of": out_of} | data | {"detection_version": 1}

    files: list[Reading] | None = None
    """Where there are several files of answers: the reading of each. The other fields then apply to all of
    them, and a class's `label` is its version in `version_keys`."""
    label: Annotated[str, Field(min_length=1, max_length=MAX_LABEL_LENGTH)] | None = None
    """Within `files`: the name of that file's class. Null: from the file's name."""

    def replace_fields(self, **fields: Any) -> Self:
        """Return a validated copy with `fields` replaced."""
        return self.model_validate(self.model_dump() | fields)

    def replace_item_key(self, item: str, accepted: list[str]) -> Self:
        """Return a copy in which `accepted` is the key of `item`."""
        return self.replace_fields(key=self.key | {item: accepted})

    def drop_item(self, item: str) -> Self:
        """Return a copy in which `item` is dropped."""
        return self.replace_fields(dropped=[*self.dropped, item])


class Choice(Document):
    label: str
    change: dict[str, Any]
    """Fields of the reading to replace."""


class OpenQuestion(Document):
    """Something that changes scores and that the file does not settle."""

    code: PromptCode
    message: str
    settled_by: str
    """The field of the reading that answers it."""
    choices: list[Choice] = []
    file: int | None = None
    """Where it concerns one of several files: an index into the reading's `files`."""


class Assumption(Document):
    code: str
    message: str
    warning: bool = False
    """True where the file or its key is probably at fault."""
    choices: list[Choice] = []
    """Other ways to read it."""


class PreviewColumn(Document):
    heading: str
    role: ColumnRole
    item: str | None


class PreviewRow(Document):
    number: int
    role: RowRole | Literal["header"]
    cells: list[str]


class PreviewItem(Document):
    name: str
    dropped: bool
    keyable: bool
    """The file holds the answers themselves, so a key can score them."""
    needs_key: bool
    options: list[str]
    key: list[str]
    version_keys: dict[str, list[str]] = {}
    """The accepted answers in each of the preview's `versions`, where the versions share this question."""
    maximum: float | None
    mean: float | None
    """Average share of full marks. Null until the question can be scored."""


class PreviewCode(Document):
    text: str
    meaning: Meaning | None
    """Null where it is not known."""
    count: int


class Preview(Document):
    persons: int
    items: int
    layout: str
    """The kind of table that was recognised, in words."""
    questions: list[OpenQuestion]
    """While any is open, the file cannot be analysed."""
    assumptions: list[Assumption]
    sheets: list[str]
    columns: list[PreviewColumn]
    rows: list[PreviewRow]
    """The first and last rows, each with at most its first 1,000 cells."""
    item_details: list[PreviewItem]
    codes: list[PreviewCode]
    """The commonest texts in the questions' cells."""
    blanks: Blanks
    """The rule for unanswered questions that was applied."""
    covariates: list[str]
    """Columns that can sort the students into groups."""
    versions: list[str] = []
    """The versions of the exam that can each have a key of their own. Empty where there is one."""
    files: list[PreviewFile] = []
    """Where there are several files of answers: each one's own preview, with its columns and rows."""


class PreviewFile(Document):
    name: str
    label: str
    """The name of its class."""
    preview: Preview
