"""What GGF and SGF share: games in parentheses, made of `NAME[value]` properties."""

from __future__ import annotations

import re
from collections.abc import Iterator

from game.records.record import Record
from game.records.source import MAX_GAME_CHARS, MAX_NESTING, Source, game_too_long
from game.support.errors import UnreadableError, UnwritableError
from game.support.text import printable

Properties = list[tuple[str, str]]
_VALUE = r"\[((?:[^\]\\]++|\\.)*+)\]"
_GAME_START = re.compile(r"\(\s*;")
_UP_TO_PARENTHESIS = re.compile(rf"(?:[^\[()]++|{_VALUE})*+", re.DOTALL)
_PROPERTY = re.compile(rf"([A-Za-z]*+)\s*+{_VALUE}|[A-Za-z]++|\s++", re.DOTALL)
_ESCAPE = re.compile(r"\\\n|\\(.)", re.DOTALL)


def main_lines(source: Source) -> Iterator[Properties | UnreadableError]:
    """Each game's properties. The main line is all that comes before the first closing parenthesis."""
    text, at, depth = "", 0, 0
    begin, main_end = 0, 0
    for chunk in source.chunks():
        keep = begin if depth else at
        text, at, begin, main_end = text[keep:] + chunk, at - keep, 0, main_end and main_end - keep
        while True:
            if depth == 0:
                start = _GAME_START.search(text, at)
                if not start:
                    at = max(at, len(text) - 16)
                    break
                begin, at, depth, main_end = start.start(), start.end(), 1, 0
            skipped = _UP_TO_PARENTHESIS.match(text, at)
            assert skipped is not None
            at = skipped.end()
            if text[at : at + 1] not in ("(", ")"):
                break  # the rest is in the next chunk
            at += 1
            if text[at - 1] == "(":
                depth += 1
                if depth > MAX_NESTING:
                    raise UnreadableError(f"variations are nested deeper than the limit of {MAX_NESTING:,}")
                continue
            depth, main_end = depth - 1, main_end or at
            if depth == 0:
                yield _properties(text[begin:main_end])
        if depth and len(text) - begin > MAX_GAME_CHARS:
            raise game_too_long()
    if depth:
        yield UnreadableError("the file ends in the middle of it")


def _properties(text: str) -> Properties:
    found, name = [], ""
    for match in _PROPERTY.finditer(text):
        if match[2] is not None:
            name = match[1].upper() or name  # a further value belongs to the name before it
            found.append((name, _ESCAPE.sub(r"\1", match[2]) if "\\" in match[2] else match[2]))
    return found


def written(name: str, value: str) -> str:
    """A property, or nothing if the value is empty."""
    escaped = printable(value).replace("\\", "\\\\").replace("]", "\\]")
    return f"{name}[{escaped}]" if value else ""


def tag_text(value: str | None) -> str:
    """A name, an event or a date. Programs write a question mark for none."""
    text = printable(value or "").strip()
    return "" if not text.strip("?") else text


def require_standard_rules(game: Record, format_name: str) -> None:
    if game.variant.name != "standard":
        raise UnwritableError(f"{format_name} cannot hold Duo-Othello's rules")


def final_margin(game: Record) -> int | None:
    result = game.result
    return result.margin if result else game.recorded_margin
