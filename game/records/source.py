"""A file or pasted text as a stream, decoded whatever its encoding and line ends, and within limits."""

import codecs
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import BinaryIO, Self

from game.support.errors import UnreadableError
from game.support.folders import reason_for
from game.support.streams import is_broken_pipe
from game.support.text import counted, detect_encoding, printable, quoted

MAX_FILE_BYTES = 512 * 2**20
MAX_GAME_CHARS = 2**23  # also the longest line; the largest tree fits in any format
MAX_NESTING = 1000
_CHUNK = 2**16
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a\ufe0e\ufe0f"))
_DASHES = str.maketrans({"−": "-", "‐": "-", "‑": "-", "–": "-", "—": "--"})


_SQUARE = re.compile(r"(?:(?<![a-z0-9])|(?<=[a-l][0-9]))[a-l](?:1[0-2]|[1-9])(?![0-9])(?![a-z]{2})")
_MAX_NAMED = 3  # skipped parts that get a warning of their own, for each game


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    return unicodedata.normalize("NFKC", character).translate(_INVISIBLE).translate(_DASHES)


def plain(text: str) -> str:
    """Text with full-width letters, odd spaces and dashes made ordinary. For moves and cells, not for names.

    It goes character by character, since normalising a long run of accents at once takes quadratic time.
    """
    return text if text.isascii() and "\x1a" not in text else "".join(map(_plain_character, text))


class Source:
    """Can be read once, as bytes or as text. `head` and `raw_head` show its beginning beforehand."""

    def __init__(self, stream: BinaryIO, path: Path | None = None, size: int | None = None) -> None:
        self.path = path
        self.size = size
        self.raw_head = stream.read(_CHUNK)
        self.bytes_read = 0
        self._stream = stream
        self._encoding, self._errors = detect_encoding(self.raw_head)
        self._skipped: list[str] = []
        self._skipped_count = 0

    @classmethod
    def of_text(cls, text: str) -> Self:
        data = text.encode(errors="replace")
        return cls(io.BytesIO(data), size=len(data))

    @cached_property
    def head(self) -> str:
        text = self.raw_head.decode(self._encoding, self._errors)
        return text.replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLE)

    def blocks(self) -> Iterator[bytes]:
        block = self.raw_head
        while block:
            self.bytes_read += len(block)
            if self.bytes_read > MAX_FILE_BYTES:
                raise too_large()
            yield block
            block = self._stream.read(_CHUNK)

    def chunks(self) -> Iterator[str]:
        """Pieces of the text, in which every line ends with a line feed."""

        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self._encoding)(self._errors), True)
        for block in self.blocks():
            yield decoder.decode(block).replace("\ufeff", "")
        yield decoder.decode(b"", final=True)

    def growing_chunks(self, unread: Callable[[], int]) -> Iterator[str]:
        """Each is at least as long as what the reader must read again, which keeps reading linear."""
        held: list[str] = []
        for chunk in self.chunks():
            held.append(chunk)
            if sum(map(len, held)) >= unread():
                yield "".join(held)
                held = []
        yield "".join(held)

    def lines(self) -> Iterator[str]:
        rest = ""

        def unread() -> int:
            return len(rest)

        for chunk in self.growing_chunks(unread):
            *lines, rest = (rest + chunk).split("\n")
            if max(map(len, [*lines, rest])) > MAX_GAME_CHARS:
                raise game_too_long()
            yield from lines
        if rest:
            yield rest

    def skipped(self, warning: str) -> None:
        """Note something that looked like part of a game, but was not read."""
        self._skipped_count += 1
        if len(self._skipped) < _MAX_NAMED:
            self._skipped.append(warning)

    def skipped_line(self, text: str, fewest_squares: int = 2) -> None:
        """Note a text that was taken for a remark, if it names squares."""
        if len(text) > 1 and len(_SQUARE.findall(plain(text).lower())) >= fewest_squares:
            self.skipped(f"{quoted(text.strip(), 40)} was taken for a remark, and not for moves.")

    def take_skipped(self) -> list[str]:
        more = self._skipped_count - len(self._skipped)
        warnings = [*self._skipped, f"{counted(more, 'more such part')} went unread."] if more else self._skipped
        self._skipped, self._skipped_count = [], 0
        return warnings


def too_large() -> UnreadableError:
    return UnreadableError(f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MB")


def game_too_long() -> UnreadableError:
    return UnreadableError(f"a game or a line is longer than the limit of {MAX_GAME_CHARS:,} characters")


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """Every failure inside the block becomes an UnreadableError that names the file."""
    name = printable(str(path))
    try:
        if path.is_dir():  # Windows would only say that permission is denied
            raise UnreadableError("it is a folder")
        try:
            stream = path.open("rb")
        except ValueError:
            raise UnreadableError("that is not a file's name") from None
        with stream:
            size = path.stat().st_size if path.is_file() else None
            if size and size > MAX_FILE_BYTES:
                raise too_large()
            yield Source(stream, path, size)
    except OSError as error:
        if is_broken_pipe(error):
            raise
        raise UnreadableError(f"Cannot read {name}: {reason_for(error)}") from None
    except UnreadableError as error:
        raise UnreadableError(f"Cannot read {name}: {error}") from None
