"""PGN, which has no standard for Othello. Colours come from the rules, and the result from the replay."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from typing import get_args

from game.board_manager import Position
from game.records.formats.board import fen, parse_position
from game.records.formats.properties import final_margin, require_standard_rules, tag_text
from game.records.record import Record
from game.records.replay import Item, Replay, attempt, replay_on_likely_board
from game.records.result import Cause, Loss
from game.records.source import MAX_GAME_CHARS, MAX_NESTING, Source, game_too_long, plain
from game.rules.variant import Variant, standard
from game.support.errors import UnreadableError
from game.support.text import printable
from game.tile import BLACK, WHITE, square_name

_TAG = re.compile(r'\s*\[\s*(\w+)\s+["“]((?:[^"”\\]|\\.|["”](?!\s*\]))*+)["”]\s*\]')
_TAG_LINE = re.compile(r'^[ \t]*\[[ \t]*\w+[ \t]+["“]', re.MULTILINE)
_COMMENT = re.compile(r"\{[^}]*+\}?|;.*|^\s*?[%#].*|\$[0-9]+", re.MULTILINE)
_ENDING = re.compile(r"(?<![a-z0-9])(?:1/2-1/2|[0-9]{1,3}-[0-9]{1,3}(?![0-9.])|\*)")
_WORD = re.compile(r"[a-z][0-9]{1,2}(?![0-9])|--|@@|pass|pa(?=[a-z][0-9])|[a-z]+[0-9]*")
_SCORE = re.compile(r"\s*([0-9]{1,3})\s*-\s*([0-9]{1,3})\s*")
_XOT_MOVES = 8


def recognises(source: Source) -> bool:
    return bool(_TAG_LINE.search(source.head))


def read(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    tags: dict[str, str] = {}
    body: list[str] = []
    length, in_comment, tags_closed = 0, False, False
    for line in source.lines():
        at = 0
        while not in_comment and (tag := _TAG.match(line, at)):
            name = tag[1].lower()
            if body or (tags_closed and name in tags):
                yield attempt(_game, tags, body, variant)
                tags, body, length = {}, [], 0
            tags.setdefault(name, re.sub(r'\\([\\"”])', r"\1", tag[2]))
            at, tags_closed = tag.end(), False
        rest = line[at:]
        tags_closed |= not line.strip()
        if tags and rest.strip():
            body.append(rest)
            in_comment = rest.rfind("{") > rest.rfind("}") or (in_comment and "}" not in rest)
        length += len(line) + 1 if tags else 0
        if length > MAX_GAME_CHARS:
            raise game_too_long()
    if tags:
        yield attempt(_game, tags, body, variant)


def _main_line(text: str) -> str:
    kept, depth = [], 0
    for part in re.split(r"([()])", text):
        if part in "()":
            depth = max(0, depth + {"(": 1, ")": -1, "": 0}[part])
            if depth > MAX_NESTING:
                raise UnreadableError(f"variations are nested deeper than the limit of {MAX_NESTING:,}")
        elif depth == 0:
            kept.append(part)
    return " ".join(kept)


def _game(tags: dict[str, str], body: list[str], variant: Variant | None) -> Record:
    text = _ENDING.split(_main_line(_COMMENT.sub(" ", plain("\n".join(body)).lower())), maxsplit=1)[0]
    # A line without a digit or a pass is a title for the next game, or a remark.
    names = _WORD.findall(
        " ".join(line for line in text.split("\n") if re.search(r"[a-z][0-9]|[0-9]\.|--$|pass", line))
    )
    if "fen" in tags:
        start = parse_position(tags["fen"])
        if start is None:
            raise UnreadableError("the FEN tag is not an Othello position")
        replay = Replay(standard(start.size), start).play_all(names)
    else:
        replay = replay_on_likely_board(names, variant)

    score = _SCORE.fullmatch(tags.get("result", ""))
    lead = int(score[1]) - int(score[2]) if score else 0
    is_count = score and int(score[1]) + int(score[2]) > 1
    cause = next((cause for cause in get_args(Cause) if tags.get("termination", "").lower().startswith(cause)), None)
    return replay.finish(
        black=tag_text(tags.get("black")),
        white=tag_text(tags.get("white")),
        event=tag_text(tags.get("event")),
        date=_date(tags.get("date", "")),
        preset=_XOT_MOVES if tags.get("variant", "").lower() == "xot" else 0,
        loss=Loss(WHITE if lead > 0 else BLACK, cause) if cause and lead else None,
        recorded_margin=lead if is_count else None,
    )


def _date(text: str) -> str:
    if re.fullmatch(r"[0-9?]{4}\.[0-9?]{2}\.[0-9?]{2}", text):
        return "-".join(part for part in text.split(".") if "?" not in part)
    return tag_text(text)


def write(game: Record) -> str:
    require_standard_rules(game, "PGN")
    area, margin = game.variant.size**2, final_margin(game)
    black_points = (area + (margin or 0) + 1) // 2
    result = "*" if margin is None else f"{black_points}-{black_points - margin}"
    is_day = re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", game.date)
    tags = {
        "Event": game.event or "?",
        "Date": game.date.replace("-", ".") if is_day else game.date or "????.??.??",
        "Black": game.black or "?",
        "White": game.white or "?",
        "Result": result,
    }
    if game.loss:
        tags["Termination"] = game.loss.cause
    if game.start != Position.start(standard()):
        tags["FEN"] = fen(game.start)
    elif game.preset == _XOT_MOVES:
        tags["Variant"] = "xot"
    words = []
    for ply, move in enumerate(game.moves):
        words += [f"{ply // 2 + 1}."] * (ply % 2 == 0) + [square_name(move, game.variant.size)]
    escaped = {name: re.sub(r'([\\"”])', r"\\\1", printable(value)) for name, value in tags.items()}
    lines = [f'[{name} "{value}"]' for name, value in escaped.items()]
    return "\n".join([*lines, "", *textwrap.wrap(" ".join([*words, result]), 79, break_on_hyphens=False), "", ""])
