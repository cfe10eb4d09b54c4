"""Text from outside: decoding it, and making it safe to show."""

import codecs
import unicodedata

_UNPRINTABLE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _read_as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("othello3d-cp1252", _read_as_windows)


def detect_encoding(head: bytes) -> tuple[str, str]:
    """The encoding and error handler for a file that begins with `head`.

    Bytes that are not UTF-8 are read as Windows-1252, which covers Latin-1.
    """
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, "replace"
    even_zeros, odd_zeros = head[0::2].count(0), head[1::2].count(0)
    if odd_zeros > len(head) / 4 and even_zeros < odd_zeros / 8:
        return "utf-16-le", "replace"
    if even_zeros > len(head) / 4 and odd_zeros < even_zeros / 8:
        return "utf-16-be", "replace"
    return "utf-8-sig", "othello3d-cp1252"


def decode(data: bytes) -> str:
    return data.decode(*detect_encoding(data[:4096]))


def printable(text: str) -> str:
    """One line with nothing that could steer a terminal or upset the font renderer."""
    if text.isprintable():
        return text
    return "".join(
        " " if unicodedata.category(char) in _UNPRINTABLE_CATEGORIES or char in _DIRECTION_OVERRIDES else char
        for char in text
    )


def quoted(text: str, limit: int = 30) -> str:
    """A short, printable quotation of someone's input, for an error message."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: list[str], last: str = "and") -> str:
    """Join words as in `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
