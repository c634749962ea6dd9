"""The persons of a joined exam, among whom an ID or a name may occur in several files."""

import numpy as np

from ogive.data.matrix import TEXT, ResponseMatrix
from ogive.importing.joining.classes import ClassFile
from ogive.importing.notes import Notes, build_choice, format_list
from ogive.schemas.reading import Reading


def select_persons(
    files: list[ClassFile], matrix: ResponseMatrix, totals: np.ndarray, reading: Reading, notes: Notes
) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows of `matrix` that count, and each row's ID, which no other class has."""
    sizes = [file.result.preview.persons for file in files]
    file_indices, rows = np.repeat(np.arange(len(files)), sizes), np.arange(len(matrix.ids))
    has_id = np.repeat(
        [any(each.role == "id" for each in file.result.preview.columns) for file in files], sizes
    )
    ids = np.where(has_id, matrix.ids, (rows + 1).astype(TEXT))
    names = np.full(len(rows), "", TEXT) if matrix.names is None else matrix.names
    # The importer calls a person with an empty ID cell "row N".
    is_known = has_id & ~np.strings.startswith(ids, "row ")
    identities = np.strings.strip(np.where(is_known, ids, "") + " " + names)
    persons, is_repeated = _find_repeats(np.strings.lower(identities), file_indices)
    if is_repeated.any():
        subject = format_list(dict.fromkeys(identities[is_repeated].tolist()), 3)
        if reading.attempts is None:
            choices = [
                build_choice(f"Yes: count the {each} attempt", attempts=each)
                for each in ("first", "last", "best")
            ]
            message = f"Several files have {subject}. Are these the same students, taking the exam again?"
            notes.add_prompt(
                "attempts", message, build_choice("No: keep every row", attempts="all"), *choices
            )
        else:
            effect = "Every row is kept" if reading.attempts == "all" else f"The {reading.attempts} counts"
            notes.add_warning(
                "attempts",
                f"Several files have {subject}. {effect}.",
                build_choice("Choose again", attempts=None),
            )
        if reading.attempts in ("first", "last", "best"):
            rank = {"first": rows, "last": -rows, "best": -totals}[reading.attempts]
            order = np.lexsort((rank, matrix.scores.max(axis=1) < 0, persons))
            rows = np.union1d(order[np.diff(persons[order], prepend=-1) != 0], rows[~is_repeated])
    if len(colliding := rows[_find_repeats(ids[rows], file_indices[rows])[1]]):
        notes.add_assumption("same_id", "An ID that several classes use has the class added to it.")
        ids[colliding] += np.array([f" ({file.label})" for file in files], TEXT)[file_indices[colliding]]
    return rows, ids


def _find_repeats(texts: np.ndarray, file_indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each text's index among the distinct ones, and whether it is in several files and not empty."""
    _, first_rows, indices = np.unique(texts, return_index=True, return_inverse=True)
    is_repeated = np.bincount(indices, file_indices != file_indices[first_rows][indices]) > 0
    return indices, is_repeated[indices] & (texts != "")
