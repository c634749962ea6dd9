"""Detection of item names that give a position in the exam and do not identify the item."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_GENERIC_TEXT = """
    q qu qn qs que ques quest question questions i it itm item items v var variable x col column field
    no nr num number n° nº № id task problem prob exercise ex part section sec page pg form version
    mc mcq mq tf sa frq cr essay bonus extra credit multiple choice short open true false
    answer ans response resp stu key score scored mark marks point points pt pts max out of
    exam test quiz midterm final paper pre post hw homework assignment lab unnamed untitled
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty
    frage aufgabe aufg teil antwort punkte vraag opgave antwoord exercice partie réponse
    pregunta preg ítem reactivo ejercicio problema respuesta questão pergunta exercício resposta
    domanda quesito esercizio întrebarea întrebare fråga uppgift spørsmål spørgsmål spm oppgave opgave
    kysymys tehtävä küsimus ülesanne jautājums uzdevums klausimas užduotis pytanie zadanie otázka úloha
    pitanje zadatak vprašanje naloga kérdés feladat soru madde soal nomor butir pertanyaan soalan
    câu hỏi bài tanong swali вопрос задание задача питання завдання въпрос питање ερώτηση θέμα άσκηση
    שאלה سؤال السؤال سوال پرسش प्रश्न सवाल প্রশ্ন ข้อ ข้อที่ คำถาม
    第 题 題 题目 題目 问题 問題 试题 試題 小题 小題 题号 題號 問 設問 大問 質問 문항 문제 질문 번
"""
_CJK_NUMBER = re.compile("[〇零一二三四五六七八九十百]+")
_ROMAN_NUMBER = re.compile("x{0,3}(ix|iv|v?i{0,3})")
_ARITHMETIC = re.compile(r"\d\s*[+×÷*=^<>]\s*\d")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_CAMEL_CASE_BOUNDARY = re.compile("(?<=[a-z])(?=[A-Z][a-z])")

_MIN_CODE_DIGITS = 3
"""After a prefix that is not generic, a number of this width is part of a code: M033Q01, ALG-104."""
_MIN_ID_DIGITS = 4
"""After a generic prefix, a number of this width is a database ID, unless the numbers are consecutive."""
_MAX_COUNTER_START = 2
"""The first item may have been dropped, and the reader's suffixes for repeated names start at (2)."""
_MIN_SERIES_LENGTH = 3
_MIN_CODE_SERIES_LENGTH = 9
"""Longer than a unit of an item bank (M033Q01 to M033Q04), as in a numbered exam (CS101_Q1 to CS101_Q20)."""


def _tokenize(name: str) -> list[str]:
    """Split `name` into numbers and words, without case, accents or punctuation."""
    text = unicodedata.normalize("NFKD", _CAMEL_CASE_BOUNDARY.sub(" ", name)).casefold()
    text = "".join(character for character in text if not unicodedata.category(character).startswith("M"))
    return _TOKEN.findall(_CJK_NUMBER.sub(" 1 ", text))


_GENERIC_WORDS = frozenset(_tokenize(_GENERIC_TEXT))


class _ParsedName(NamedTuple):
    tokens: list[str]
    is_arithmetic: bool

    @property
    def number_indices(self) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if token.isdecimal()]

    @property
    def series_key(self) -> tuple[str, ...]:
        """The tokens with counters masked. A wide number before the last one is a code and is kept."""
        indices = self.number_indices
        return tuple(
            "#" if index in indices and (len(token) < _MIN_CODE_DIGITS or index == indices[-1]) else token
            for index, token in enumerate(self.tokens)
            if not (index - 1 in indices and index == len(self.tokens) - 1 and _is_letter(token))
        )


def find_numbered_names(names: Sequence[str], other_names: Sequence[str]) -> set[str]:
    """Find the item names whose presence in both exams is no evidence of the same item.

    A name is numbered if it has only numbers, letters and generic words (`Q3`, `1a`, `Frage 2`), or if
    it belongs to a series that both exams count from the start (`algebra_1`, `algebra_2`, ...).

    Parameters
    ----------
    names, other_names
        All item names of the two exams.

    Returns
    -------
    set of str
        The numbered ones among `names`.
    """
    parsed_names = {name: _parse_name(name) for name in names}
    series = _collect_series(list(parsed_names.values()))
    other_series = _collect_series([_parse_name(name) for name in other_names])
    positional_keys = {
        key
        for key, counters in series.items()
        for counter, other_counter in zip(counters, other_series.get(key, []), strict=False)
        if _is_positional_counter(key, counter, other_counter)
    }
    consecutive_keys = {
        key for key, counters in (*series.items(), *other_series.items()) if _is_consecutive(counters[-1])
    }
    return {
        name
        for name, parsed in parsed_names.items()
        if not parsed.is_arithmetic
        and (
            parsed.series_key in positional_keys
            or _is_generic(parsed.tokens, is_consecutive=parsed.series_key in consecutive_keys)
        )
    }


def _parse_name(name: str) -> _ParsedName:
    return _ParsedName(_tokenize(name), is_arithmetic=bool(_ARITHMETIC.search(name)))


def _is_letter(token: str) -> bool:
    """Return True for one letter of a cased alphabet. One CJK character is a word."""
    return len(token) == 1 and token.upper() != token


def _is_generic(tokens: list[str], is_consecutive: bool) -> bool:
    words = [token for token in tokens if not token.isdecimal() and token not in _GENERIC_WORDS]
    digit_count = max((len(token) for token in tokens if token.isdecimal()), default=0)
    if not words:
        return digit_count < _MIN_ID_DIGITS or is_consecutive
    if digit_count >= _MIN_CODE_DIGITS and tokens[0] in words:
        return False
    return all(_is_letter(word) or _ROMAN_NUMBER.fullmatch(word) for word in words)


def _collect_series(names: list[_ParsedName]) -> dict[tuple[str, ...], list[set[str]]]:
    """For each series key, collect the values that each of its numbers takes."""
    numbers_by_key = defaultdict(list)
    for name in names:
        if numbers := [name.tokens[index] for index in name.number_indices]:
            numbers_by_key[name.series_key].append(numbers)
    return {key: list(map(set, zip(*rows, strict=True))) for key, rows in numbers_by_key.items()}


def _is_consecutive(counter: set[str]) -> bool:
    """Return True if `counter` has several values, which fill at least half of their range."""
    values = set(map(float, counter))  # `int` has a limit on the digit count
    return len(values) >= _MIN_SERIES_LENGTH and max(values) - min(values) < 2 * len(values)


def _is_positional_counter(key: tuple[str, ...], counter: set[str], other_counter: set[str]) -> bool:
    """Return True if one exam counts from the start, and the other does too or has a subset of its values."""
    min_length = _MIN_CODE_SERIES_LENGTH if any(map(str.isdecimal, key)) else _MIN_SERIES_LENGTH

    def counts_from_start(values: set[str]) -> bool:
        starts_low = min(map(float, values)) <= _MAX_COUNTER_START
        return starts_low and len(values) >= min_length and _is_consecutive(values)

    smaller, larger = sorted((counter, other_counter), key=len)
    # A selection from ALG-001 to ALG-200 is an exam drawn from an item bank.
    is_subset = smaller <= larger and min(map(len, larger)) < _MIN_CODE_DIGITS
    return counts_from_start(larger) and (is_subset or counts_from_start(smaller))
