"""One adapter per known format. They are tried in order, before the generic detector."""

from ogive.importing.adapters import (
    blackboard,
    brightspace,
    canvas,
    fixed_width,
    forms,
    gradescope,
    irw,
    kahoot,
    moodle,
    py_irt,
    qualtrics,
    winsteps,
    zipgrade,
)
from ogive.importing.adapters.base import Adapter, Proposal
from ogive.importing.formats.sources import Sheet
from ogive.importing.formats.table import Table
from ogive.schemas.reading import Reading

# These build the table, by `parse` or `reshape`, and propose only for a table that they built.
BUILDING_ADAPTERS = [
    py_irt.PyIrt(),
    winsteps.Winsteps(),
    fixed_width.FixedWidth(),
    brightspace.BrightspaceQuiz(),
]
ADAPTERS: list[Adapter] = [
    *BUILDING_ADAPTERS, qualtrics.propose_qualtrics, irw.propose_irw, canvas.propose_canvas_classic,
    canvas.propose_canvas_new, canvas.propose_canvas_gradebook, moodle.propose_moodle_grades,
    moodle.propose_moodle_responses, blackboard.propose_blackboard, blackboard.propose_blackboard_gradebook,
    brightspace.propose_brightspace_gradebook, forms.propose_google_forms, forms.propose_microsoft_forms,
    gradescope.propose_gradescope, gradescope.propose_gradescope_course, zipgrade.propose_zipgrade,
    kahoot.propose_kahoot,
]  # fmt: skip


def get_adapters(reading: Reading) -> list[Adapter]:
    """Return the adapters to try. `reading.columns` describes the table of its own adapter, or none."""
    if reading.adapter is None and reading.columns is None:
        return ADAPTERS
    return [adapter for adapter in ADAPTERS if adapter.name == reading.adapter]


def load_table(sheet: Sheet, reading: Reading) -> tuple[Table, Reading]:
    """Return the table of `sheet`, and `reading` with `encoding`, `separator` and `adapter` filled in."""
    text, encoding = sheet.decode(reading.encoding)
    for adapter in get_adapters(reading) if reading.separator is None else ():
        if table := adapter.parse(text):
            return table, reading.model_copy(update={"encoding": encoding, "adapter": adapter.name})
    table, separator = sheet.parse(text, reading.separator)
    return reshape_table(table, reading.model_copy(update={"encoding": encoding, "separator": separator}))


def reshape_table(table: Table, reading: Reading) -> tuple[Table, Reading]:
    for adapter in get_adapters(reading):
        if reshaped := adapter.reshape(table):
            return reshaped, reading.model_copy(update={"adapter": adapter.name})
    return table, reading


def find_proposal(table: Table, reading: Reading) -> tuple[Adapter, Proposal] | None:
    """Return the first adapter that recognises `table`, with its proposal."""
    adapters = (a for a in get_adapters(reading) if a.name == reading.adapter or a not in BUILDING_ADAPTERS)
    return next(((a, proposal) for a in adapters if (proposal := a.propose(table))), None)
