"""Positions as text: board strings, OBF lines, Edax's FEN, and diagrams of several lines."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from game.board_manager import Position
from game.records.formats.movetext import moves_in
from game.records.record import Record
from game.records.replay import Item, Replay, attempt
from game.records.source import Source, plain
from game.rules.variant import SIZES, Variant, standard
from game.support.errors import UnreadableError
from game.tile import BLACK, WHITE, Color, mask_of

_BLACK, _WHITE = "x*b●", "ow○"
_CELLS = re.compile(r"[xo*bw●○.\-_·]+")
_SEPARATORS = re.compile(r"[\s,|/\"']+")
_SIDE_WORDS = re.compile(r"(black|white)(?:\s+to\s+(?:move|play))?\.?\s*$")
_FEN = re.compile(r"\s*((?:[pP0-9]{1,12}/){3,11}[pP0-9]{1,12})\s+([bw])\b")
_ROW_LABELS = re.compile(r"^\s*[0-9]{1,2}\b|\b[0-9]{1,2}\s*$")
_TURN_LINE = re.compile(r"\W*(black|white|[xobw])\b\s*(?:\(\w\)\s*)?(?:to\s+(?:move|play)\b.*)?\W*")


def position_from_cells(cells: str, turn: Color) -> Position:
    black, white = (mask_of(at for at, cell in enumerate(cells.lower()) if cell in marks) for marks in (_BLACK, _WHITE))
    return Position(math.isqrt(len(cells)), black, white, turn)


def _side(mark: str) -> Color:
    return BLACK if mark[0] in _BLACK else WHITE


def _bare_cells(text: str) -> str:
    """The text without separators, if nothing but cells is left."""
    cells = _SEPARATORS.sub("", _SIDE_WORDS.sub(lambda word: word[1][0], plain(text).lower()))
    return cells if _CELLS.fullmatch(cells) else ""


def parse_position(text: str) -> Position | None:
    """A board string with its side to move, or a FEN."""
    if fen := _FEN.match(text):
        rows = [re.sub(r"[0-9]{1,2}", lambda gap: "-" * int(gap[0]), row) for row in fen[1].split("/")][::-1]
        if len(rows) in SIZES and all(len(row) == len(rows) for row in rows):
            return position_from_cells("".join(rows).replace("p", "X").replace("P", "O"), _side(fen[2]))
        return None
    cells = _bare_cells(text)
    if len(cells) - 1 in (size * size for size in SIZES):
        if cells[-1] in _BLACK + _WHITE:
            return position_from_cells(cells[:-1], _side(cells[-1]))
        position = position_from_cells(cells[:-1], BLACK)
        return position if position.is_over() and position.black | position.white else None
    return None


def fen(position: Position) -> str:
    rows = "/".join(reversed(position.rows("p", "P")))
    return f"{re.sub('-+', lambda gap: str(len(gap[0])), rows)} {'b' if position.turn is BLACK else 'w'} - - 0 1"


def _board_part(line: str) -> str:
    return re.split(r"[;%#]", plain(line), maxsplit=1)[0]


def _diagram_row(line: str) -> str:
    row = _bare_cells(_ROW_LABELS.sub("", _board_part(line)))
    return row if len(row) in SIZES else ""


def _is_meant_as_board(line: str) -> bool:
    cells = _SEPARATORS.sub("", _board_part(line)).lower()
    return len(cells) > 15 and "o" in cells and sum(map(len, _CELLS.findall(cells))) > 0.9 * len(cells)


def recognises(source: Source) -> bool:
    lines = source.head.split("\n")[:200]
    rows = [row for row in map(_diagram_row, lines) if row]
    has_diagram = len(rows) >= 4 and any(mark in "".join(rows) for mark in _BLACK + _WHITE)
    return has_diagram or any(parse_position(_board_part(line)) or _is_meant_as_board(line) for line in lines)


def read(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    rows: list[str] = []
    turn: Color | None = None
    for line in source.lines():
        if (position := parse_position(_board_part(line))) is not None:
            yield attempt(_game_from, position, line, variant)
        elif row := _diagram_row(line):
            if rows and len(rows) == len(rows[0]):
                yield attempt(_diagram, rows, None, variant)
                rows = []
            rows.append(row)
        elif side := _TURN_LINE.fullmatch(plain(line).lower()[:80]):
            turn = _side(side[1])
        elif _is_meant_as_board(line):
            cells = _bare_cells(_board_part(line))
            if len(cells) in (size * size for size in SIZES):
                rows = re.findall("." * math.isqrt(len(cells)), cells)  # its side may be on the next line
            else:
                yield UnreadableError("a board needs a square number of cells (X, O or -), then the side to move")
        if turn and rows and len(rows) == len(rows[0]):
            yield attempt(_diagram, rows, turn, variant)
            rows, turn = [], None
    if set("".join(rows)) & set(_BLACK + _WHITE):
        yield attempt(_diagram, rows, turn, variant)


def _diagram(rows: list[str], turn: Color | None, variant: Variant | None) -> Record:
    if any(len(row) != len(rows) for row in rows):
        raise UnreadableError(f"the board has {len(rows)} rows of {len(rows[0])} cells, and is not square")
    if turn is None:
        raise UnreadableError("the side to move is missing: write X or O after the last cell")
    return _game_from(position_from_cells("".join(rows), turn), "", variant)


def _game_from(position: Position, line: str, variant: Variant | None) -> Record:
    """After the semicolon Edax puts the moves that were played, but OBF puts `move:score` items."""
    tail = re.split(r"[%#]", plain(line).partition(";")[2])[0]
    names = [] if ":" in tail else moves_in(tail).names
    rules = variant if variant and variant.size == position.size else standard(position.size)
    return Replay(rules, position).play_all(names).finish()


def write(game: Record) -> str:
    return f"{game.position.cells()} {'X' if game.position.turn is BLACK else 'O'}\n"
