"""SGF with GM[2]. Squares are read as `f5` or as `fe`, and written as `f5`, which more programs accept."""

from __future__ import annotations

import re
from collections.abc import Iterator

from game.board_manager import Position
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
from game.tile import BLACK, PASS, PASS_WORDS, WHITE, Tile, parse_square, square_name, squares_in

_SET_UP = {"AB": BLACK, "AW": WHITE, "AE": None}
_RESULT = re.compile(r"\s*([bw])\+\s*(?:([0-9]{1,3})|([rtf]))?", re.IGNORECASE)
_CAUSES: dict[str, Cause] = {"r": "resignation", "t": "time", "f": "forfeit"}
_MOVES_A_LINE = 10


def recognises(source: Source) -> bool:
    return bool(re.search(r"\(\s*;\s*[A-Za-z]{1,12}\s*\[", source.head))


def read(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    for game in main_lines(source):
        yield game if isinstance(game, UnreadableError) else attempt(_game, game)


def _name(value: str) -> str:
    name = plain(value).strip().lower()
    if name in PASS_WORDS or name in ("", "tt"):
        return "pass"
    return f"{name[0]}{ord(name[1]) - ord('a') + 1}" if re.fullmatch("[a-z]{2}", name) else name


def _squares(value: str, size: int) -> list[int]:
    """One square, or a rectangle given by two corners."""
    corners = [parse_square(_name(part), size) for part in value.split(":")]
    if PASS in corners:
        return []
    first, last = Tile.at(corners[0], size), Tile.at(corners[-1], size)
    rows, columns = range(first.row, last.row + 1), range(first.column, last.column + 1)
    return [Tile(row, column).square(size) for row in rows for column in columns]


def _start(properties: Properties, variant: Variant) -> Position:
    moves = [at for at, (name, _) in enumerate(properties) if name in ("B", "W")]
    start = Position.start(variant)
    discs = [(at, name, value) for at, (name, value) in enumerate(properties) if name in _SET_UP]
    if any(name != "AE" for _, name, _ in discs):
        start = start._replace(black=0, white=0)
    for at, name, value in discs:
        if len(moves) > 1 and at > moves[1]:
            raise UnreadableError("it adds or removes discs in the middle of the game")
        for square in _squares(value, variant.size):
            start = start.with_disc(square, _SET_UP[name])
    side = next((value for name, value in properties[: moves[0] if moves else None] if name == "PL"), None)
    side = side or (properties[moves[0]][0] if moves else "B")
    return start.with_turn(WHITE if side.strip().upper() in ("W", "2") else BLACK)


def _game(properties: Properties) -> Record:
    tags = dict(reversed(properties))
    if tags.get("GM", "2").strip() != "2":
        raise UnreadableError(f"it is not Othello: GM is {quoted(tags['GM'])} instead of 2")
    sides = set(tags.get("SZ", "8").split(":"))
    variant = sized_variant(sides.pop() if len(sides) == 1 else tags["SZ"])
    replay = Replay(variant, _start(properties, variant))
    for name, value in properties:
        if name in ("B", "W"):
            replay.play(_name(value), BLACK if name == "B" else WHITE)

    result = _RESULT.match(tags.get("RE", ""))
    winner = BLACK if result and result[1].upper() == "B" else WHITE
    drawn = tags.get("RE", "").strip().lower() in ("0", "draw")
    return replay.finish(
        black=tag_text(tags.get("PB")),
        white=tag_text(tags.get("PW")),
        event=tag_text(tags.get("EV")),
        date=tag_text(tags.get("DT")),
        loss=Loss(winner.opponent, _CAUSES[result[3].lower()]) if result and result[3] else None,
        recorded_margin=winner * int(result[2]) if result and result[2] else 0 if drawn else None,
    )


def write(game: Record) -> str:
    require_standard_rules(game, "SGF")
    start, margin = game.start, final_margin(game)
    result = "" if margin is None else f"{'B' if margin > 0 else 'W'}+{abs(margin)}" if margin else "0"
    if game.loss:
        result = f"{game.loss.loser.opponent.label[0]}+{game.loss.cause[0].upper()}"
    tags = {
        "GM": "2", "FF": "4", "CA": "UTF-8", "SZ": str(start.size),
        "PB": game.black, "PW": game.white, "EV": game.event, "DT": game.date, "RE": result,
    }  # fmt: skip
    root = "".join(written(*tag) for tag in tags.items())
    if not start.black | start.white:
        root += "AB[]"  # says that the board is set up, although with nothing
    for name, discs in (("AB", start.black), ("AW", start.white)):
        root += name * bool(discs) + "".join(f"[{square_name(square, start.size)}]" for square in squares_in(discs))
    nodes = [
        f";{color.label[0]}[{'PA' if move == PASS else square_name(move, start.size)}]"
        for color, move in game.colored_moves
    ]
    lines = ["".join(nodes[at : at + _MOVES_A_LINE]) for at in range(0, len(nodes), _MOVES_A_LINE)]
    return "\n".join([f"(;{root}PL[{start.turn.label[0]}]", *lines]) + ")\n"
