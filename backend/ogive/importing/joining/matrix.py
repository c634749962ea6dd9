"""Stacks the classes' response matrices, and merges their items and scoring rules."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ogive.data.matrix import MISSING, TEXT, Item, ResponseMatrix
from ogive.errors import InputError
from ogive.importing.joining.classes import ClassFile
from ogive.importing.joining.persons import select_persons
from ogive.importing.keys.answers import is_same_key
from ogive.importing.notes import Notes, format_list
from ogive.importing.scoring.categories import Scale, build_scale, restore_fractions
from ogive.schemas.reading import Blanks, Reading
from ogive.schemas.scoring_rules import ItemRules


class _Part(NamedTuple):
    """One class's share of an item."""

    file: ClassFile
    rows: slice
    name: str
    rules: ItemRules
    column: int | None
    """The item's index in the class's matrix, or None if it is excluded."""


def join_matrices(
    files: list[ClassFile], class_column: str, blanks: Blanks, reading: Reading, notes: Notes
) -> ResponseMatrix:
    matrices = [file.result.require_matrix() for file in files]
    parts: dict[str, list[_Part]] = {}
    person_count = 0
    for file, matrix in zip(files, matrices, strict=True):
        assert matrix.scoring_rules
        rows = slice(person_count, person_count := person_count + len(matrix.ids))
        columns = {item.name: index for index, item in enumerate(matrix.items)}
        for name, each in matrix.scoring_rules.items.items():
            part = _Part(file, rows, name, each, columns.get(name))
            parts.setdefault(file.names.get(name, name), []).append(part)
    scored = {name: used for name in parts if (used := [p for p in parts[name] if p.column is not None])}
    scores = np.full((person_count, len(scored)), MISSING, np.int8)
    has_answers = any(matrix.answers is not None for matrix in matrices)
    answers = np.full((person_count, len(scored) * has_answers), MISSING, np.int16)
    rules = {name: each[0].rules for name, each in parts.items()}
    items, totals = [], np.zeros(person_count)
    extra_points: dict[str, np.ndarray] = {}
    for index, (name, used) in enumerate(scored.items()):
        rules[name] = _merge_rules(name, used)
        rules[name], scores[:, index], extra = _join_scores(rules[name], used, totals)
        extra_points |= {name: extra} if extra.any() else {}
        items.append(_join_options(name, rules[name], used, answers[:, index : index + 1]))

    def stack(columns: list[np.ndarray | None]) -> np.ndarray:
        pairs = zip(columns, matrices, strict=True)
        return np.concatenate([np.full(len(m.ids), "", TEXT) if each is None else each for each, m in pairs])

    labels = [
        np.full(len(matrix.ids), file.label, TEXT) for file, matrix in zip(files, matrices, strict=True)
    ]
    covariates = {class_column: np.concatenate(labels)}
    for name in dict.fromkeys(name for matrix in matrices for name in matrix.covariates):
        covariates[name] = stack([matrix.covariates.get(name) for matrix in matrices])
    names = stack([each.names for each in matrices]) if any(m.names is not None for m in matrices) else None
    joined = ResponseMatrix(items, scores, stack([matrix.ids for matrix in matrices]), names)
    kept, ids = select_persons(files, joined, totals, reading, notes)
    first_rules = matrices[0].scoring_rules
    return replace(
        joined,
        scores=scores[kept],
        ids=ids[kept],
        names=None if names is None else names[kept],
        answers=answers[kept] if has_answers else None,
        covariates={name: values[kept] for name, values in covariates.items()},
        extra_points={name: values[kept] for name, values in extra_points.items()},
        scoring_rules=first_rules and first_rules.replace_items(rules).model_copy(update={"blanks": blanks}),
    )


def _merge_rules(name: str, parts: list[_Part]) -> ItemRules:
    """Return the rules of the class with the highest maximum. Where keys differ, each class is a version."""
    keyed = [part for part in parts if part.rules.key or part.rules.version_keys]
    rules = max(keyed or parts, key=lambda part: (part.rules.max_points, -part.rules.weight)).rules
    text_points = {text: points for part in parts for text, points in part.rules.text_points.items()}
    if any(not part.rules.text_points.items() <= text_points.items() for part in parts):
        raise InputError(
            f"The files use different rating words in {format_list([name])}. Put them in one file."
        )
    update = {"text_points": text_points, "max_points": max(p.rules.max_points for p in parts)}
    if any(
        p.rules.version_keys != rules.version_keys or not is_same_key(p.rules.key, rules.key) for p in keyed
    ):
        version_keys = {
            label: part.rules.key or part.rules.version_keys.get(version, [])
            for part in keyed
            for label, version in part.file.get_versions().items()
        }
        update |= {
            "key": [],
            "version_keys": version_keys,
            "keyed_versions": [*version_keys] * (rules.source == "key"),
        }
    return rules.model_copy(update=update)


def _join_scores(
    rules: ItemRules, parts: list[_Part], totals: np.ndarray
) -> tuple[ItemRules, np.ndarray, np.ndarray]:
    """Return the rules, scores and extra points on one scale for all classes. Add the points to `totals`."""
    points = np.full(len(totals), np.nan)
    for part in parts:
        matrix = part.file.result.require_matrix()
        marks = np.append(restore_fractions(np.round(part.rules.category_points, 4)), np.nan)
        points[part.rows] = marks[matrix.scores[:, part.column]] + matrix.extra_points.get(part.name, 0)
    is_missing, min_points = np.isnan(points), min(part.rules.category_points[0] for part in parts)
    lowest = min(min_points, 1) if rules.is_rating else 0
    observed = np.append(points[~is_missing], min_points) / rules.weight
    rules = rules.model_copy(
        update=build_scale(observed, lowest, rules.unweighted_max_points).get_rule_fields(rules.weight)
    )
    points[is_missing] = 0
    totals += points
    categories, extra_points = Scale.from_rules(rules).categorize(points)
    return rules, np.where(is_missing, MISSING, categories), np.where(is_missing, 0, extra_points)


def _join_options(name: str, rules: ItemRules, parts: list[_Part], answers: np.ndarray) -> Item:
    """Return the item, and fill its column `answers` if every class's file holds the chosen options."""
    matrices = [part.file.result.require_matrix() for part in parts]
    items = [matrix.items[part.column or 0] for part, matrix in zip(parts, matrices, strict=True)]
    marks = [round(mark, 4) for mark in rules.category_points]
    joined = Item(name=name, categories=len(marks), marks=[] if marks == [*range(len(marks))] else marks)
    if not all(item.options for item in items):
        return joined
    spellings = {option.casefold(): option for item in reversed(items) for option in item.options}
    options = [*dict.fromkeys(spellings[option.casefold()] for item in items for option in item.options)]
    for part, matrix, item in zip(parts, matrices, items, strict=True):
        assert matrix.answers is not None
        indices = [options.index(spellings[option.casefold()]) for option in item.options]
        answers[part.rows, 0] = np.array([*indices, MISSING])[matrix.answers[:, part.column]]
    key = dict.fromkeys(spellings.get(answer.casefold(), answer) for item in items for answer in item.key)
    choices = max((item.choices for item in items if item.choices is not None), default=None)
    update = {
        "options": options,
        "key": [] if rules.version_keys and not rules.key else [*key],
        "choices": choices,
    }
    return joined.model_copy(update=update)
