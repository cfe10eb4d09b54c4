"""Text from outside: decoding it, and making it safe to show."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

_UNPRINTABLE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


_DECLARATION = re.compile(
    rb"\(\s*+;(?:\s*+[A-Z]{1,2}(?:\s*+\[[^\]]*+\])++)*?\s*+CA\s*+\[\s*+([\w-]{1,20})\s*+\]"
    rb'|^\[(?:Encoding|Charset) "([\w-]{1,20})"\]|\A#.{0,20}coding[:=] ?([\w-]{1,20})',
    re.MULTILINE,
)
_LEGACY_ENCODING = re.compile(r"cp(?:125|9[345]|8[567])|iso8859|iso2022|shift_jis|euc|gb|big5|koi8|mac-")
_WINDOWS_SUPERSETS = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"}
_TWO_JAPANESE_CHARACTERS = re.compile(rb"(?:[\x81-\x9f][\x40-\xfc]){2}")  # accented Latin letters never look so


def _read_as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("othello3d-cp1252", _read_as_windows)


def detect_encoding(head: bytes) -> tuple[str, str]:
    """The encoding and error handler for a file that begins with `head`.

    Bytes that are not UTF-8 are read as the file declares, or as Shift-JIS where they clearly are that, or else as
    Windows-1252, which covers Latin-1.
    """
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, "replace"
    first = head[:4096]
    even_zeros, odd_zeros = first[0::2].count(0), first[1::2].count(0)
    if odd_zeros > len(first) / 4 and even_zeros < odd_zeros / 8:
        return "utf-16-le", "replace"
    if even_zeros > len(first) / 4 and odd_zeros < even_zeros / 8:
        return "utf-16-be", "replace"
    is_utf_8 = _can_decode(head, "utf-8")
    if (head.isascii() or not is_utf_8) and (declared := _declared_encoding(first)):
        return declared, "replace"
    if not is_utf_8 and _TWO_JAPANESE_CHARACTERS.search(head) and _can_decode(head, "cp932"):
        return "cp932", "replace"
    return "utf-8-sig", "othello3d-cp1252"


def _can_decode(head: bytes, encoding: str) -> bool:
    try:
        codecs.getincrementaldecoder(encoding)().decode(head)  # it may end within a character
    except UnicodeError:
        return False
    return True


def _declared_encoding(head: bytes) -> str | None:
    """As SGF, PGN or a Python file declares it. Latin-1 and UTF-8 need no declaring."""
    if not (found := _DECLARATION.search(head)):
        return None
    try:
        name = codecs.lookup(next(filter(None, found.groups())).decode()).name
    except LookupError:
        return None
    return _WINDOWS_SUPERSETS.get(name, name) if _LEGACY_ENCODING.match(name) and name != "iso8859-1" else None


def decode(data: bytes) -> str:
    return data.decode(*detect_encoding(data[: 2**16]))


def printable(text: str) -> str:
    """One line with nothing that could steer a terminal or upset the font renderer."""
    if text.isprintable():
        return text
    hidden = {char for char in set(text) if unicodedata.category(char) in _UNPRINTABLE_CATEGORIES}
    return text.translate(dict.fromkeys(map(ord, [*hidden, *_DIRECTION_OVERRIDES, "\ufeff"]), " "))


def printable_lines(text: str) -> str:
    """As `printable`, but it keeps line breaks, and has no blank space at the end of a line or round the whole."""
    return "\n".join(printable(line).rstrip() for line in re.split(r"\r\n?|\n", text)).strip()


def quoted(text: str, limit: int = 30) -> str:
    """A short, printable quotation of someone's input, for an error message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    return f"'{shown}{'...' if len(text) > limit else ''}'"


def searchable(text: str) -> str:
    """Case and accents make no difference to a search."""
    if text.isascii():
        return text.lower()
    parts = (unicodedata.normalize("NFKD", character) for character in text.casefold())
    return "".join(character for character in "".join(parts) if not unicodedata.combining(character))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: list[str], last: str = "and") -> str:
    """Join words as in `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def table_beside(module_file: str, name: str) -> dict[str, Any]:
    """One of the game's own TOML files."""
    return tomllib.loads(Path(module_file).with_name(name).read_text(encoding="utf-8"))
