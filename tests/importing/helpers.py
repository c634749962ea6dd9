from textwrap import dedent

from ogive.importing.reader import read_bytes
from ogive.schemas.reading import Reading


def read_text(text, key=None, group=None, rules=None, **reading):
    """Lines may be set apart by " // ". A `key` that is a dict belongs to the reading."""
    if isinstance(key, dict):
        key, reading = None, reading | {"key": key}
    content, key = (
        part
        if part is None or isinstance(part, bytes)
        else (dedent(part).strip("\n").replace(" // ", "\n") + "\n").encode()
        for part in (text, key)
    )
    return read_bytes(content, key=key, group=group, rules=rules, reading=Reading(**reading))


def scores(outcome):
    """One word for each student, with a dot where the score is missing."""
    rows = outcome.require_matrix().scores.tolist()
    return " ".join("".join("." if score < 0 else str(score) for score in row) for row in rows)


def names(outcome):
    return [item.name for item in outcome.require_matrix().items]


def asked(outcome):
    return [question.code for question in outcome.preview.questions]


def said(outcome):
    return {assumption.code: assumption for assumption in outcome.preview.assumptions}


def after_choosing(text, label, **options):
    """The outcome once the first open question is answered with the choice whose label holds `label`."""
    outcome = read_text(text, **options)
    (change,) = [choice.change for choice in outcome.preview.questions[0].choices if label in choice.label]
    return read_text(text, **outcome.reading.model_dump() | change)
