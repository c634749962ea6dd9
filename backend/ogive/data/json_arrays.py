"""Locates the elements of long arrays in compact JSON, so that a part of a document can be parsed alone."""

from array import array
from collections.abc import Iterator, Sequence
from json import JSONDecoder

import numpy as np

EACH_ELEMENT = "*"

_decoder = JSONDecoder()
_OPENING, _CLOSING, _QUOTE = 1, -1, 2
_TOKEN_CODES = np.zeros(256, np.int8)
_TOKEN_CODES[list(b'[{]}"')] = _OPENING, _OPENING, _CLOSING, _CLOSING, _QUOTE


def index_arrays(content: bytes, path: Sequence[str]) -> tuple[bytes, list[array[int]]]:
    """Return `content` with the arrays at `path` emptied, and the byte offsets of their elements.

    Parameters
    ----------
    content : bytes
        UTF-8 JSON without whitespace between tokens.
    path : sequence of str
        Object keys, and `EACH_ELEMENT` for every element of an array.

    Returns
    -------
    remainder : bytes
    offsets : list of array
        One per array. Element `i` is `content[offsets[i] : offsets[i + 1] - 1]`.
    """
    # In Latin-1 a character's index is its byte offset, and no byte of a UTF-8 sequence is JSON syntax.
    text = content.decode("latin-1")
    container_ends = _find_container_ends(content, max_depth=len(path) + 2)
    offsets_by_array: list[array[int]] = []

    def scan_value(start: int, path: Sequence[str] | None) -> int:
        """Return the end of the value at `start`. `path` is None if the value holds no requested array."""
        if path is None or text[start] not in "[{":
            return container_ends.get(start) or _decoder.raw_decode(text, start)[1]
        is_object, position = text[start] == "{", start + 1
        offsets = array("q", [position])
        while text[position] not in "]}":
            key = EACH_ELEMENT
            if is_object:
                key, colon_index = _decoder.raw_decode(text, position)
                position = colon_index + 1
            position = scan_value(position, path[1:] if path and path[0] == key else None)
            offsets.append(position + 1)
            position += text[position] == ","
        if not path:
            offsets_by_array.append(offsets)
        return position + 1

    def iterate_remainder() -> Iterator[bytes]:
        start = 0
        for offsets in offsets_by_array:
            yield content[start : offsets[0]]
            start = max(offsets[-1] - 1, offsets[0])
        yield content[start:]

    scan_value(0, path)
    return b"".join(iterate_remainder()), offsets_by_array


def _find_container_ends(content: bytes, max_depth: int) -> dict[int, int]:
    """Return the end offset of each array and object by its start offset. The root has depth 1."""
    # Masking the escapes leaves only the quotes that delimit strings.
    unescaped = content.replace(b"\\\\", b"  ").replace(b'\\"', b"  ") if b"\\" in content else content
    codes = np.frombuffer(unescaped.translate(_TOKEN_CODES.tobytes()), np.int8)
    offsets = np.flatnonzero(codes != 0)
    codes = codes[offsets]
    is_quote = codes == _QUOTE
    is_bracket = ~(is_quote | np.logical_xor.accumulate(is_quote))
    offsets, codes = offsets[is_bracket], codes[is_bracket]
    depths = np.cumsum(codes, dtype=np.int32) + (codes == _CLOSING)
    ends: dict[int, int] = {}
    for depth in range(1, max_depth + 1):
        # At one depth, opening and closing brackets alternate.
        brackets = offsets[depths == depth]
        ends.update(zip(brackets[::2].tolist(), (brackets[1::2] + 1).tolist(), strict=True))
    return ends
