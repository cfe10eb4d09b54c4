"""Games in links, and in the tags that put a board on a web page. They are turned into plain text."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from game.records.formats.fields import read_field
from game.records.formats.movetext import moves_in

_LINK = re.compile(r"""(?:https?://|www\.|\.(?:html?|php)\?)[^\s"'<>]++""", re.IGNORECASE)
_APPLET_PARAMETER = re.compile(
    r"""\s*+<param\s++name\s*+=\s*+\S++\s++value\s*+=\s*+["']([^"'<]*+)[^<]*+""", re.IGNORECASE
)
_MOVES = re.compile(r"[a-l][0-9]{1,2}(?:[\s,;/+_.-]*+(?:[a-l][0-9]{1,2}|pass|p[asp]))*+[\s,+_.-]*+", re.IGNORECASE)
_MOVES_KEY = re.compile(r"kifu|moves?|transcript|record|seq")
_SIDE_KEY = re.compile(r"start_?colou?r|colou?r|turn|side|player|to_?move")
_SIDES = {"black": "X", "b": "X", "x": "X", "white": "O", "w": "O", "o": "O"}
_CELL = re.compile(r"[-xo*.bw_\s]", re.IGNORECASE)
_FEWEST_CELLS = 16
_LONGEST_LINE = 10_000


class Link(NamedTuple):
    board: str  # with its side to move, where the link gives that
    moves: str
    fields: tuple[tuple[str, str], ...]


def is_link(text: str) -> bool:
    return text.lstrip().startswith(("http://", "https://"))


def applet_value(line: str) -> str:
    """The value of a line that is an applet's parameter, or else the line."""
    return found[1] if (found := _APPLET_PARAMETER.fullmatch(line)) else line


def links_in(line: str) -> list[Link]:
    """Those that hold a board or moves. Sites name their parameters as they please, so the values decide."""
    if len(line) > _LONGEST_LINE:
        return []
    links = dict.fromkeys(map(_read_link, _LINK.findall(line)))
    return [link for link in links if link.board or link.moves]


def without_links(line: str) -> str:
    return _LINK.sub(" ", line)


def _read_link(address: str) -> Link:
    pieces = re.split(r"[?&#]", address.replace("&amp;", "&").rstrip(").,]"))
    parts = [part for piece in pieces for part in ([piece] if "=" in piece else piece.split("/"))]
    pairs = [(key.lower(), unquote(value).strip()) for key, _, value in (part.rpartition("=") for part in parts)]
    boards = [value for key, value in pairs if _is_board(key, value)]
    sides = [_SIDES[value.lower()] for key, value in pairs if _SIDE_KEY.fullmatch(key) and value.lower() in _SIDES]
    moves = [value for key, value in pairs if _is_moves(key, value)]
    fields = tuple(field for key, value in pairs if (field := read_field(f"{key}: {value.replace('+', ' ')}")))
    board = " ".join([*boards[:1], *sides[:1]]) if boards else ""
    return Link(board, max(moves, key=len, default="").replace("+", " "), fields)


def _is_board(key: str, value: str) -> bool:
    """One with a slip in it counts, so that the slip is named."""
    is_cells = len(_CELL.findall(value)) > 0.9 * len(value) and bool(re.search("[oOwW]", value))
    return len(value) >= _FEWEST_CELLS and (is_cells or key == "fen")


def _is_moves(key: str, value: str) -> bool:
    """Under a key for moves, even damaged ones count, so that the slip is named."""
    if _MOVES_KEY.fullmatch(key):
        return bool(moves_in(value).names)
    return bool(_MOVES.fullmatch(value)) and value[:2].lower() in ("c4", "d3", "e6", "f5") and len(value) > 3
