"""ZipGrade: a quiz's full data."""

import re

from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, ItemColumns, define_adapter, ignore_columns

ID_HEADER = re.compile(r"(?:Student|Zip[Gg]rade|Custom|External) ?I[Dd]")
BUBBLES = re.compile(r"[A-Z]{1,5}")
SERIES_COUNT = 4


@define_adapter("zipgrade", "a ZipGrade export")
def propose_zipgrade(export: Export) -> Proposal | None:
    """Numbered series: `Stu1`, `PriKey1`, `Points1`, `Mark1`; or `Stu1`, `Key1`, `EarnedPt1`, `PossPt1`."""
    names, series = export.numbered_series
    if len(series) != SERIES_COUNT:
        return None
    responses, keys, points, last = series
    response_count, key_count, point_count, last_count = (
        sum(export.get_body(index).distinct_count for index in indices) for indices in series
    )
    has_maxima = export.holds_numbers(*last) and last_count <= point_count
    lettered = [responses, keys] if has_maxima else [responses, keys, last]
    is_lettered = all(export.mostly_satisfies(BUBBLES.fullmatch, *indices) for indices in lettered)
    if not is_lettered or not export.holds_numbers(*points) or key_count > response_count:
        return None
    items: list[ItemColumns] = []
    for name, response, key, earned, other in zip(names, *series, strict=True):
        # An answer sheet has a fixed number of slots. An unused one has no key and no points.
        if has_maxima and export.has_positive_number(other):
            items.append((name, {"response": response, "key": key, "points": earned, "maximum": other}))
        elif not has_maxima and (export.has_positive_number(earned) or export.sample_texts(key)):
            items.append((name, {"response": response, "key": key, "points": earned}))
    ids = export.match_headers(ID_HEADER)
    usable = [index for index in ids if export.get_body(index).distinct_count > (export.row_count - 1) / 2]
    roles = ignore_columns(*series, ids if usable else [])
    roles.update(dict.fromkeys(usable[:1], "id"))
    return export.build_proposal(items, roles)
