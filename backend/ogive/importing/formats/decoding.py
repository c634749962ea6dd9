"""Character encoding detection and decoding."""

import re
from itertools import islice

import rs_chardet
import webencodings

from ogive.errors import InputError
from ogive.importing import thresholds
from ogive.importing.notes import ReadingError

# A chunk extends to a byte below 0x30, which is never the continuation of a multibyte character.
CHUNK = re.compile(rb".{1,4096}[\x30-\xff]{0,4096}", re.DOTALL)
CONTROL_CHARACTER = re.compile(rb"[\x01-\x08\x0e-\x19]")
# The Encoding Standard decodes GBK as its superset; Python's codec does not.
CODECS_BY_ENCODING = {"gbk": "gb18030"}


def decode_text(content: bytes, encoding: str | None = None) -> tuple[bytes, str]:
    """Return `content` as UTF-8 with LF line endings, and the Python codec that decodes it."""
    try:
        if encoding:
            decoded = content.decode(encoding)
        else:
            encoding = rs_chardet.detect_rs_enc_name(_sample_non_ascii_chunks(content))
            decoded, used = webencodings.decode(
                content, CODECS_BY_ENCODING.get(encoding.lower(), encoding), "strict"
            )
            encoding = used.codec_info.name
        text = decoded.encode().replace(b"\0", b"")
    except UnicodeError as error:
        raise _build_decoding_error(encoding) from error
    except (LookupError, ValueError) as error:
        raise InputError(f"“{encoding}” is not the name of a text encoding.") from error
    head = text[: thresholds.SAMPLE_BYTES]
    if len(CONTROL_CHARACTER.findall(head)) > thresholds.MAX_CONTROL_PROPORTION * len(head) + 1:
        raise _build_decoding_error(encoding)
    if b"\r" in text:
        # Python's csv module writes \r\r\n to a text-mode file on Windows.
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.removeprefix("\ufeff".encode()), encoding


def _sample_non_ascii_chunks(content: bytes) -> bytes:
    """Return the detector's input. It reads about 5 MB/s, and ASCII chunks carry no evidence."""
    chunks = (match[0] for match in CHUNK.finditer(content))
    return b"".join(islice((chunk for chunk in chunks if not chunk.isascii()), thresholds.ENCODING_CHUNKS))


def _build_decoding_error(encoding: str | None) -> ReadingError:
    return ReadingError(
        f"The text cannot be read as {encoding}: it is cut off, in another encoding or not a table.",
        ["encoding"],
    )
