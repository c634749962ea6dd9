"""Detects what a class's cells hold: answers, points, ratings or codes."""

from bisect import bisect
from typing import NamedTuple

from ogive.errors import InputError
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.evidence import RuleSet
from ogive.importing.keys.answers import sum_counts
from ogive.importing.notes import ReadingError, build_choice, format_list
from ogive.importing.rules.missing_codes import detect_missing_codes, detect_void_keys, share_missing_codes
from ogive.importing.rules.profiles import Exam, ItemProfile, build_choices
from ogive.importing.scoring.groups import count_items, format_names
from ogive.importing.scoring.scorer import VERDICT_POINTS
from ogive.importing.thresholds import DECISIVE, STRONG, WEAK
from ogive.importing.values import CellType, get_cell_type, is_sentence, normalize_code
from ogive.schemas.reading import Choice, Meaning

BINARY_CODES: dict[str, dict[str, Meaning]] = {
    "wrong-right": {"1": "wrong", "2": "right"},
    "right-wrong": {"1": "right", "2": "wrong"},
}
BINARY_LABELS = {"wrong-right": "1 is wrong and 2 is right", "right-wrong": "1 is right and 2 is wrong"}
NUMBER_LABELS = {
    "ratings": "Ratings on a scale",
    "options": "The options that students chose",
    "marks": "Marks",
}


def detect_values(exam: Exam) -> None:
    """Set the source, codes and weight of each of `exam.profiles`."""
    if _detect_rating_words(exam):
        exam.reading = exam.reading.model_copy(update={"codes": "ratings"})
    else:
        _detect_letter_pair(exam)
        _detect_answers(exam)
    detect_void_keys(exam)
    if not _detect_speed(exam):
        detect_missing_codes(exam)
    _interpret_small_numbers(exam)
    _detect_flags(exam)
    for item in exam.profiles:
        if item.settings.max_points:
            _detect_weight(item, item.settings.max_points)
    share_missing_codes(exam)


def remove_ungraded(exam: Exam) -> None:
    """Remove the profiles of items that carry no points."""

    def is_ungraded(item: ItemProfile) -> bool:
        maximum = item.declared_max if item.settings.max_points is None else item.settings.max_points
        return maximum == 0 or (item.source == "points" and not (item.point_texts or maximum))

    if names := format_names(item for item in exam.profiles if is_ungraded(item)):
        exam.notes.add_assumption("ungraded", f"Left out, since they carry no points: {names}.")
    exam.profiles = [item for item in exam.profiles if not is_ungraded(item)]
    if not exam.profiles:
        raise InputError("No question in this file is worth any points.")


def _detect_rating_words(exam: Exam) -> bool:
    """If all items are answered on known scales, number the levels that anyone used from 1."""
    by_scale: dict[int, list[ItemProfile]] = {}
    for item in exam.profiles:
        words = {lexicon.fold_text(text) for text in item.responses if get_cell_type(text) != CellType.BLANK}
        index = next((i for i, levels in enumerate(lexicon.RATING_SCALES) if levels.keys() >= words), None)
        if index is None or item.source != "cells":
            return False
        by_scale.setdefault(index, []).append(item)
    for index, items in by_scale.items():
        levels, texts = lexicon.RATING_SCALES[index], (text for item in items for text in item.responses)
        seen = {text: levels[word] for text in texts if (word := lexicon.fold_text(text)) in levels}
        if used := dict(sorted((level, text) for text, level in seen.items())):
            # A level that nobody used counts as the next lower one.
            points = {normalize_code(t): max(1.0, bisect([*used], n)) for t, n in (levels | seen).items()}
            for item in items:
                item.text_points = points
            message = f"The answers are ratings, in this order: {' < '.join(used.values())}."
            exam.notes.add_assumption("rating_words", message)
    return any(item.text_points and item.cell_type != CellType.NUMBER for item in exam.profiles)


def _detect_letter_pair(exam: Exam) -> None:
    """Where the only letters among the points are one pair, such as Y and N, they are right and wrong."""
    cells = (text for item in exam.select("points", "cells") for text in item.point_texts)
    texts = {text.casefold() for text in cells if not exam.meanings.get(text)}
    verdicts = {lexicon.MEANINGS.get(text) for text in texts} & VERDICT_POINTS.keys()
    letters = {text for text in texts if len(text) == 1 and not text.isdigit()} - lexicon.MEANINGS.keys()
    for right, wrong in lexicon.LETTER_PAIRS:
        completes_words = (letters, verdicts) in (({wrong}, {"right"}), ({right}, {"wrong"}))
        if completes_words or (letters and letters | (texts & {"-"}) >= {right, wrong} >= letters):
            for item in exam.select("points", "cells", with_dropped=True):
                item.codes |= {right: "right", wrong: "wrong"}
            return


class Responses(NamedTuple):
    item: ItemProfile
    are_unknown: bool  # most are neither numbers nor words for right and wrong
    have_one_sign: bool  # all items share one unknown text, and it also stands beside numbers
    have_choices: bool  # another item holds chosen answers, or all are sentences answered yes or no


HOLDS_ANSWERS = RuleSet[Responses, bool](default=False)


@HOLDS_ANSWERS.add_rule(True, STRONG)
def has_unknown_texts(responses: Responses) -> bool:
    return responses.are_unknown


@HOLDS_ANSWERS.add_rule(False, STRONG)
def shares_sign_with_numbers(responses: Responses) -> bool:
    """A letter that also stands among other items' points, as x does beside 1, is no answer."""
    return responses.have_one_sign


@HOLDS_ANSWERS.add_rule(True, DECISIVE)
def has_verdicts_as_choices(responses: Responses) -> bool:
    """Beside chosen answers, or under the questions' own texts, True and False are choices too."""
    item = responses.item
    is_open = (not item.exam.meanings.get(t) and get_cell_type(t) != CellType.BLANK for t in item.responses)
    return responses.have_choices and item.cell_type in (CellType.VERDICT, CellType.LETTERS) and any(is_open)


def _are_unknown(item: ItemProfile) -> bool:
    word_types, get_meaning = (CellType.LETTERS, CellType.TEXT), item.exam.meanings.get
    # Under a declared maximum, one text for everyone says that the item is still to be graded.
    may_be_pending = item.declared_max is not None and item.cell_type == CellType.TEXT
    if item.cell_type not in word_types or (may_be_pending and len(item.count_answers().counts) == 1):
        return False
    texts = (t for t in item.responses if get_cell_type(t) in word_types and t.casefold() not in item.codes)
    count = sum(item.responses[text] for text in texts if get_meaning(text) in (None, "value"))
    return count > th.MINORITY * sum(item.responses.values())


def _detect_answers(exam: Exam) -> None:
    items, keyed = exam.select("cells", with_dropped=True), exam.select("key", with_dropped=True)
    unknown = {item: item.count_answers().counts for item in items if _are_unknown(item)}
    signs = {form for forms in unknown.values() for form in forms if not form.isdigit()}
    beside_numbers = (item.count_answers().counts for item in items if item.count_numbers())
    has_one_sign = len(signs) == 1 and any(signs <= forms.keys() for forms in beside_numbers)
    has_choices = bool(unknown and not has_one_sign) or any("points" not in i.group.roles for i in keyed)
    forms = (form for item in items for form in item.count_answers().counts.keys() - {"t", "f"})
    has_prompts = all(is_sentence(name) for item in items for name in item.group.names)
    has_choices |= has_prompts and all(map(lexicon.YES_OR_NO.matches, forms))
    for item in items:
        context = Responses(item, item in unknown, has_one_sign, has_choices)
        if exam.decide(HOLDS_ANSWERS, context, item.group.names[0]):
            item.source = "unkeyed"


IS_SPEED = RuleSet[list[ItemProfile], bool](default=False)
ARE_FLAGS = RuleSet[list[ItemProfile], bool](default=False)


@IS_SPEED.add_rule(True, STRONG)
def has_many_high_scores(items: list[ItemProfile]) -> bool:
    """Quiz games give 0 for a wrong answer and from 500 points for a right one, more if it is quick."""
    values = set[float]().union(*(item.count_numbers() for item in items))
    earned = values - {0}
    return 0 in values and len(earned) > 2 * count_items(items) and min(earned) >= th.MIN_SPEED_POINTS


@ARE_FLAGS.add_rule(True, STRONG)
def has_only_zeros_and_ones(items: list[ItemProfile]) -> bool:
    """A file may declare each item's maximum, and still hold only 1 for right and 0 for wrong."""
    counts = sum_counts((v, n * len(item.group)) for item in items for v, n in item.count_numbers().items())
    return count_items(items) > 1 and sum(counts.values()) >= th.MIN_FLAG_COUNT and counts.keys() == {0, 1}


def _detect_speed(exam: Exam) -> bool:
    items = [item for item in exam.select("points", "cells") if item.declared_max is None]
    if exam.reading.codes or not exam.decide(IS_SPEED, items, "speed"):
        return False
    for item in items:
        item.rewards_speed = True
    message = "The points seem to reward speed, as in a quiz game, so any points count as a right answer."
    exam.notes.add_assumption("speed", message, build_choice("Take them as marks", codes="marks"))
    return True


def _detect_flags(exam: Exam) -> None:
    items = [i for i in exam.select("cells") if (i.declared_max or 1) != 1 and not i.settings.marked_out_of]
    if exam.decide(ARE_FLAGS, items, "flags"):
        for item in items:
            item.codes["1"] = "right"
        message = "The cells hold only 0 and 1, whatever a question is worth, so 1 is taken as full marks."
        choice = exam.offer_meanings("Take it as one point", {"1": "value"})
        exam.notes.add_assumption("flags", message, choice)


class SmallNumbers(NamedTuple):
    numeric: dict[ItemProfile, dict[float, float]]  # the items with numbers and no declared maximum
    from_one: list[ItemProfile]  # those with only small whole numbers from 1
    item_count: int


ARE_POINTS = RuleSet[SmallNumbers, bool](default=True)


@ARE_POINTS.add_rule(False, WEAK)
def lacks_zeros(numbers: SmallNumbers) -> bool:
    """Whole numbers from 1 may be ratings, option numbers, wrong and right, or points."""
    numeric, from_one, item_count = numbers
    is_usual = count_items(from_one) >= count_items(numeric) / 2
    if any(min(counts, default=1) <= 0 for counts in numeric.values()):
        # In a small class, an easy item may have no zero by chance.
        large = (item for item in from_one if sum(numeric[item].values()) >= th.MIN_CODING_ROWS)
        is_usual = count_items(item for item in large if max(numeric[item]) > 1) > th.MAJORITY * count_items(
            numeric
        )
    return is_usual and count_items(from_one) >= min(2, item_count) and count_items(from_one) > item_count / 4


def _may_be_options(counts: dict[float, float]) -> bool:
    """Accept small whole numbers, or larger ones of which many persons gave the same, as for a sum."""
    has_mode = len(counts) > 1 and 0 not in counts and max(counts.values()) >= sum(counts.values()) / 3
    return all(value.is_integer() and (value <= th.MAX_SMALL_NUMBER or has_mode) for value in counts)


def _interpret_small_numbers(exam: Exam) -> None:
    items = [i for i in exam.select("cells") if i.cell_type == CellType.NUMBER and i.declared_max is None]
    numeric = {item: item.count_numbers() for item in items}
    small = [item for item in items if _may_be_options(numeric[item])]
    from_one = [item for item in small if min(numeric[item], default=0) >= 1]
    max_value, codes = max((max(numeric[item]) for item in from_one), default=0), exam.reading.codes or ""
    has_zeros, is_open = count_items(from_one) < count_items(small) / 2, not codes and max_value > 1
    context = SmallNumbers(numeric, from_one, count_items(exam.select()))
    if codes == "options" or (is_open and any(i.cell_type == CellType.NUMBER for i in exam.select("key"))):
        for item in small if has_zeros and codes else from_one:
            item.source = "unkeyed"
    elif codes in BINARY_CODES:
        for item in from_one if has_zeros else small:
            _set_binary_codes(item, codes)
    elif is_open and not exam.decide(ARE_POINTS, context, "small numbers"):
        labels = BINARY_LABELS | NUMBER_LABELS if max_value == th.MAX_BINARY_SCORE else NUMBER_LABELS
        message = f"The answers are whole numbers up to {max_value:g}, with no zero and no key."
        exam.notes.add_prompt("codes", f"{message} What do they stand for?", *build_choices("codes", labels))


def _set_binary_codes(item: ItemProfile, codes: str) -> None:
    if shown := format_list(map(int, sorted(item.count_numbers().keys() - {1, 2}))):
        raise ReadingError(
            f"If {BINARY_LABELS[codes]}, “{item.group.names[0]}” cannot hold {shown}. "
            "Choose another meaning for the numbers, or say what these stand for.",
            ["codes", "meanings"],
        )
    item.codes |= BINARY_CODES[codes]


MAXIMUM_ROLE = RuleSet[ItemProfile, str](default="weight")


@MAXIMUM_ROLE.add_rule("scale", WEAK)
def has_partial_credit(item: ItemProfile) -> bool:
    """With no declared maximum, the user's may be what the partial scores are out of."""
    return sum(value > 0 for value in item.count_numbers(with_given=True)) > 1 and not item.rewards_speed


@MAXIMUM_ROLE.add_rule("scale", STRONG)
def is_just_above_scores(item: ItemProfile) -> bool:
    """Nobody reached the maximum that the scores are out of, or the top of the rating scale."""
    ratio = (item.settings.max_points or 0) / item.get_max_points()
    is_near = ratio < th.DECLARED_CODE_RATIO or item.exam.reading.codes == "ratings"
    return has_partial_credit(item) and ratio >= 1 and is_near


def _detect_weight(item: ItemProfile, max_points: float) -> None:
    """Apply the maximum that the user gave. It weights the item, unless it completes an undeclared scale."""
    exam, names, highest = item.exam, item.group.names, item.get_max_points()
    role: str | None = "weight" if item.holds_points else "scale"
    if item.holds_points and not item.declared_max and not item.settings.is_dropped:
        role = exam.decide(MAXIMUM_ROLE, item, names[0])
    if role == "scale":
        item.declared_max = max_points
    else:
        item.weight = max_points / highest

    def offer_maximum(value: float, effect: str) -> Choice:
        out_of = exam.reading.marked_out_of | dict.fromkeys(names, value)
        return build_choice(f"Out of {value:g}: {effect}", marked_out_of=out_of)

    rescale = offer_maximum(highest, f"rescale them to {max_points:g}")
    subject = f"The marks for {format_list(names)} go up to {highest:g}"
    subject += f", and the full marks are now {max_points:g}."
    if role is None:
        keep = offer_maximum(max_points, "keep them as they are")
        exam.notes.add_prompt("maximum", f"{subject} What are the marks out of?", rescale, keep)
    elif role == "scale" and item.holds_points and highest != max_points:
        exam.notes.add_assumption("marked_out_of", f"{subject} They are kept as they are.", rescale)
