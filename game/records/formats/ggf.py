"""GGF, the format of the Generic Game Server and NBoard."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from game.records.formats.board import parse_position
from game.records.formats.properties import (
    Properties,
    final_margin,
    main_lines,
    require_standard_rules,
    tag_text,
    written,
)
from game.records.record import Record
from game.records.replay import Item, Replay, attempt, sized_variant
from game.records.result import Cause, Loss
from game.records.source import Source, plain
from game.rules.variant import Variant
from game.support.errors import UnreadableError
from game.support.text import quoted
from game.tile import BLACK, PASS, WHITE, square_name

_SIGN = re.compile(r"\(\s*;.*?\b(?:GM\s*\[\s*(?:othello|reversi)|BO\s*\[\s*[0-9])", re.IGNORECASE | re.DOTALL)
_RESULT = re.compile(r"\s*([-+]?[0-9]{1,3}(?:\.[0-9]*)?)(?::([rts]))?")
_CAUSES: dict[str, Cause] = {"r": "resignation", "t": "time"}
_UNFINISHED = -127  # Edax's result for a game that has none


def recognises(source: Source) -> bool:
    start = re.search(r"\(\s*;", source.head)
    return bool(start and _SIGN.match(source.head, start.start()))


def read(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    for game in main_lines(source):
        yield game if isinstance(game, UnreadableError) else attempt(_game, game)


def _game(properties: Properties) -> Record:
    tags = dict(properties)
    if tags.get("GM", "othello").strip().lower() not in ("othello", "reversi"):
        raise UnreadableError(f"it is a game of {quoted(tags['GM'])}, not Othello")
    if "a" in tags.get("TY", ""):
        raise UnreadableError("anti-Othello is not supported")
    size, cells = [*plain(tags.get("BO", "")).split(maxsplit=1), "", ""][:2]
    variant = sized_variant(size or re.split(r"[^0-9]", tags.get("TY", "8").strip())[0])
    start = parse_position(cells)
    if "BO" in tags and (start is None or start.size != variant.size):
        raise UnreadableError(f"BO does not hold {variant.size**2} cells and the side to move")
    replay = Replay(variant, start)
    for name, value in properties:
        if name in ("B", "W"):
            replay.play(value.partition("/")[0].strip().lower(), BLACK if name == "B" else WHITE)

    result = _RESULT.match(tags.get("RE", ""))
    margin = round(float(result[1])) if result else _UNFINISHED
    cause = _CAUSES.get(result[2]) if result else None
    return replay.finish(
        black=tag_text(tags.get("PB")),
        white=tag_text(tags.get("PW")),
        event=tag_text(tags.get("PC")),
        date=_date(tag_text(tags.get("DT"))),
        loss=Loss(WHITE if margin > 0 else BLACK, cause) if cause else None,
        recorded_margin=None if margin == _UNFINISHED else margin,
    )


def _date(text: str) -> str:
    if re.fullmatch(r"[0-9]{9,10}", text):
        return datetime.fromtimestamp(int(text), UTC).date().isoformat()
    day = re.match(r"([0-9]{4})\.([0-9]{2})\.([0-9]{2})", text)
    return "-".join(day.groups()) if day else text


def write(game: Record) -> str:
    require_standard_rules(game, "GGF")
    start, margin = game.start, final_margin(game)
    suffix = "" if not game.loss else ":t" if game.loss.cause == "time" else ":r"
    board = " ".join([str(start.size), *start.rows(black="*"), "*" if start.turn is BLACK else "O"])
    tags = {
        "GM": "Othello", "PC": game.event, "DT": game.date, "PB": game.black, "PW": game.white, "TY": str(start.size),
        "RE": "?" if margin is None else f"{margin:+.3f}{suffix}", "BO": board,
    }  # fmt: skip
    moves = (
        f"{color.label[0]}[{'PA' if move == PASS else square_name(move, start.size).upper()}]"
        for color, move in game.colored_moves
    )
    return f"(;{''.join(written(*tag) for tag in tags.items())}{''.join(moves)};)\n"
