"""Othello 3D. The names in `__all__` are the public API, which docs/api.md describes."""

from importlib import import_module
from typing import TYPE_CHECKING

from game.board_manager import BoardManager, Position
from game.engine.analysis import Analysis, Line
from game.engine.limit import Limit
from game.opponents.choice import Choice
from game.records.record import Record
from game.records.result import Result
from game.records.tree import GameNode
from game.rules.variant import DUO, Variant, standard
from game.support.errors import (
    ForfeitError,
    IllegalMoveError,
    OthelloError,
    SettingsError,
    UnreadableError,
    UnwritableError,
)
from game.support.version import VERSION as __version__  # noqa: F401, N811
from game.tile import PASS, Color, parse_square, square_name

if TYPE_CHECKING:
    from game.engine.engine import Engine
    from game.learning.boards import Boards
    from game.learning.extra import env
    from game.opponents.roster import Seat
    from game.player import Player
    from game.records.formats import format_game, parse_game, read_games

__all__ = [
    "DUO", "PASS", "Analysis", "BoardManager", "Boards", "Choice", "Color", "Engine", "ForfeitError", "GameNode",
    "IllegalMoveError", "Limit", "Line", "OthelloError", "Player", "Position", "Record", "Result", "Seat",
    "SettingsError", "UnreadableError", "UnwritableError", "Variant", "env", "format_game", "parse_game",
    "parse_square", "read_games", "square_name", "standard",
]  # fmt: skip

# Loaded on first use, so that a command imports only what it needs.
_LAZY = {
    "Engine": "game.engine.engine",
    "Boards": "game.learning.boards",
    "env": "game.learning.extra",
    "Player": "game.player",
    "Seat": "game.opponents.roster",
    **dict.fromkeys(["format_game", "parse_game", "read_games"], "game.records.formats"),
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
