"""The scoring rules of an analysis, and the alignment of new persons' responses with its items."""

from dataclasses import replace

import numpy as np

from ogive.data.matrix import MISSING, Item, ResponseMatrix
from ogive.errors import InputError
from ogive.findings.formatting import quote_text
from ogive.importing.keys.answers import AnswerCounts
from ogive.importing.rules.late_file import describe_unmatched_items
from ogive.importing.rules.profiles import find_literal_answers
from ogive.importing.scoring.categories import Scale, compute_tolerance
from ogive.importing.values import CellType, get_cell_type
from ogive.schemas.quality import ItemStatistics
from ogive.schemas.reading import Blanks
from ogive.schemas.result import Result
from ogive.schemas.scoring_rules import ItemRules, ScoringRules


def build_scoring_rules(matrix: ResponseMatrix) -> ScoringRules | None:
    """Return the rules of the analysed `matrix`, or None if it was imported without any."""
    return matrix.scoring_rules and _restrict_rules(matrix.scoring_rules, matrix.items)


def resolve_scoring_rules(result: Result, rebuilt: ScoringRules | None = None) -> ScoringRules:
    """Return the rules to score new persons by.

    Parameters
    ----------
    result
        The analysis. Its stored rules are returned if it has any.
    rebuilt
        For a result without rules, those from importing its class's file again. Without them, the rules
        are inferred from the item statistics.
    """
    if result.scoring_rules:
        return result.scoring_rules
    if rebuilt:
        return _restrict_rules(rebuilt, build_fitted_items(result))
    items = {item.name: _infer_item_rules(item) for item in result.item_statistics}
    return ScoringRules.from_items(items, blanks=_infer_blank_rule(result))


def _restrict_rules(rules: ScoringRules, items: list[Item]) -> ScoringRules:
    """Give `rules` the categories of `items`, and exclude any other item, such as a group column."""
    by_name = {item.name: item for item in items}
    restricted, copies = {}, {}
    for name, item_rules in rules.items.items():
        points = tuple(_get_category_points(by_name[name])) if name in by_name else None
        if (key := (id(item_rules), points)) not in copies:
            copies[key] = item_rules.model_copy(
                update={"category_points": [*points]} if points else {"is_excluded": True}
            )
        restricted[name] = copies[key]
    return rules.replace_items(restricted)


def _get_category_points(item: Item) -> list[float]:
    return item.marks or [*map(float, range(item.categories))]


def _infer_blank_rule(result: Result) -> Blanks:
    """Blanks were missing if the class has missing responses and none is listed as omitted."""
    has_omitted = any(option.kind == "omitted" for item in result.item_statistics for option in item.options)
    return "wrong" if has_omitted or result.exam.complete else "missing"


def _infer_item_rules(item: ItemStatistics) -> ItemRules:
    points = item.marks or [*map(float, range(item.max_score + 1))]
    counts = {option.label: option.count for option in item.options if option.kind in ("key", "distractor")}
    answers = AnswerCounts(counts or dict.fromkeys(item.key, 1))
    are_words = any(get_cell_type(label) == CellType.TEXT for label in (*counts, *item.key))
    return ItemRules(
        # Typed answers may have been scored by hand, so a file's own points count for them.
        source="key" if item.key and counts and not are_words else "points",
        key=item.key,
        answer_format=answers.format.model_copy(update={"is_free_text": are_words}) if item.key else None,
        literal_answers=find_literal_answers(answers, item.key, points[-1]),
        was_presented=item.answered > 0,
        max_points=points[-1],
        file_max_points=points[-1],
        tolerance=compute_tolerance(points[-1]),
        category_points=points,
    )


def build_fitted_items(result: Result) -> list[Item]:
    """Return the items as the analysis fitted them."""
    return [
        Item(
            name=item.name,
            categories=item.max_score + 1,
            marks=item.marks,
            options=[option.label for option in item.options if option.kind in ("key", "distractor")],
            key=item.key,
        )
        for item in result.item_statistics
    ]


def describe_item_mismatch(matrix: ResponseMatrix, result: Result) -> list[str]:
    """Describe the items that only `matrix` or only `result` has. Raise `InputError` if both have some."""
    supplied_names = dict.fromkeys(item.name for item in matrix.items)
    fitted_names = dict.fromkeys(item.name for item in result.item_statistics)
    return describe_unmatched_items(
        [name for name in supplied_names if name not in fitted_names],
        [name for name in fitted_names if name not in supplied_names],
    )


def align_responses(matrix: ResponseMatrix, result: Result) -> ResponseMatrix:
    """Return the matrix with the fit's items, in their order and with their categories."""
    describe_item_mismatch(matrix, result)
    items = build_fitted_items(result)
    column_indices = {item.name: index for index, item in enumerate(matrix.items)}
    scores = np.full((len(matrix.ids), len(items)), MISSING, np.int8)
    not_shown = np.ones(scores.shape, bool)
    extra_points = {}
    for index, item in enumerate(items):
        if (column := column_indices.get(item.name)) is not None:
            scores[:, index], item_extra_points = _recode_scores(
                matrix.scores[:, column], matrix.items[column], item
            )
            if np.any(item_extra_points := item_extra_points + matrix.extra_points.get(item.name, 0)):
                extra_points[item.name] = np.asarray(item_extra_points)
            not_shown[:, index] = False if matrix.not_shown is None else matrix.not_shown[:, column]
    return replace(
        matrix,
        items=items,
        scores=scores,
        answers=None,
        scoring_rules=result.scoring_rules,
        extra_points=extra_points,
        not_shown=not_shown,
    )


def _recode_scores(scores: np.ndarray, source: Item, target: Item) -> tuple[np.ndarray, np.ndarray | float]:
    """Return the categories of `target` for scores in those of `source`, and the points that they omit."""
    source_points, target_points = np.array(_get_category_points(source)), _get_category_points(target)
    if source.categories == target.categories == 2 or source_points.tolist() == target_points:
        return scores, 0
    if (max_points := source_points[max(scores.max(), 0)]) > target_points[-1]:
        raise InputError(
            f"{quote_text(source.name)} has the mark {max_points:g}, but its maximum is "
            f"{target_points[-1]:g}."
        )
    scale = Scale(np.array(target_points), compute_tolerance(target_points[-1]))
    categories, extra_points = scale.categorize(source_points)
    return np.append(categories, MISSING)[scores], np.append(extra_points, 0)[scores]
