"""Qualtrics: the current export, with up to three header rows, and the legacy one, with two."""

import re

from ogive.importing import lexicon, thresholds
from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, define_adapter, ignore_columns
from ogive.schemas.reading import ColumnRole

RESPONSE_ID = re.compile(r"R_\w{6,}")
# The first header row is never translated. The legacy export has V1 to V10 for these, and V1 is the ID.
METADATA_HEADER = re.compile(
    r"(Start|End|Recorded)Date|Status|IPAddress|Progress|Duration\W.*|Finished|ResponseSet|Recipient\w+"
    r"|Location(Latitude|Longitude|Accuracy)|DistributionChannel|UserLanguage|External(Data)?Reference"
    r"|Q_(Total|Recaptcha|Relevant|Ballot|Duplicate|URL|Lang|DataPolicy)\w*|.*_(First Click|Last Click"
    r"|Page Submit|Click Count|DO(_.+)?|Browser|Version|Operating System|Resolution)"
)
LEGACY_METADATA_HEADER, SCORE_HEADER = re.compile(r"V(\d|10)"), re.compile(r"SC\d+(_\d)?")
ID_HEADERS = ("ExternalReference", "ExternalDataReference", "RecipientEmail", "V4", "V5")
NAME_HEADERS = ("RecipientLastName", "RecipientFirstName")


@define_adapter("qualtrics", "a Qualtrics export")
def propose_qualtrics(export: Export) -> Proposal | None:
    """Names, question texts and import IDs precede the responses. The generic rules find the items."""
    headers, columns = export.headers, export.columns
    id_index = next((headers.index(h) for h in ("ResponseId", "ResponseID", "V1") if h in headers), 0)
    rows = range(export.header_row + 1, export.row_count)[: thresholds.MAX_QUALTRICS_HEADER_ROWS]
    import_rows = [row + 1 for row in rows if "ImportId" in columns[0][row]]
    id_rows = [row for row in rows if RESPONSE_ID.fullmatch(columns[id_index][row])]
    first_row = next(iter(import_rows + id_rows), export.row_count)
    is_legacy = headers[0] == "V1" and first_row > rows.start
    if first_row == export.row_count or not (import_rows or is_legacy or headers[id_index][:8] == "Response"):
        return None
    roles = ignore_columns(export.match_headers(METADATA_HEADER))
    roles |= ignore_columns(export.match_headers(LEGACY_METADATA_HEADER)) if is_legacy else {}
    for total in {"SC0", "SC0_0"}.intersection(headers):  # Without it, SC1 is an item's name.
        roles |= ignore_columns(export.match_headers(SCORE_HEADER)) | {headers.index(total): "total"}
    for index, text in enumerate(
        export.get_row(first_row - 1 - bool(import_rows)) if first_row > rows.start else headers
    ):
        uniqueness = columns[index].take(slice(first_row, None)).distinct_count / (
            export.row_count - first_row
        )
        if role := _get_person_role(headers[index], text if index not in roles else "", uniqueness):
            roles[index] = "ignored" if role == "id" and "id" in roles.values() else role
    if id_rows:
        roles[id_index] = "ignored" if "id" in roles.values() else "id"
    # Row detection is needed only for a row that someone added, such as a key, which has no response ID.
    is_unedited = bool(id_rows) and columns[id_index].codes[first_row:].all()
    declared = {row + 1: "ignored" for row in range(first_row) if row != export.header_row}
    row_roles = dict.fromkeys(range(rows.start, first_row), "ignored")
    return export.build_proposal([], roles, row_roles=row_roles, rows=declared if is_unedited else None)


def _get_person_role(header: str, text: str, uniqueness: float) -> ColumnRole | None:
    """Return the role of a recipient's field, or of a question such as "Gender" or "Your name"."""
    is_unique = uniqueness >= thresholds.MIN_EXPORT_MATCH_RATE
    if is_unique and (header in ID_HEADERS or lexicon.STUDENT_ID.occurs_in(text)):
        return "id"
    if (uniqueness and header in NAME_HEADERS) or (is_unique and lexicon.NAME.occurs_in(text)):
        return "name"
    return "covariate" if lexicon.COVARIATE.matches(text) else None
