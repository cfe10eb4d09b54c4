"""A bot's file, loaded and ready to play. Whatever it returns is checked here."""

import inspect
import linecache
import math
import operator
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from game.board_manager import Position
from game.opponents.choice import Choice, Opponent, Turn
from game.opponents.classic.searcher import Searcher
from game.player import DEPTH, WIN, Node, Terms
from game.support.decoding import decode
from game.support.errors import UnreadableError
from game.support.folders import reason_for
from game.support.text import printable, quoted
from game.tile import parse_square, square_name

_USUAL_SECONDS = 3.0
_LARGEST_VALUE = WIN / 2  # so that a game that is really won still beats any estimate


class BadAnswerError(Exception):
    """Its text completes a sentence that begins with the bot's name."""


def load(path: Path) -> ModuleType:
    """From its text, since Python's cache would miss an edit that is made within a second of the last."""
    has_free_name = path.stem.isidentifier() and not find_spec(path.stem)
    module = ModuleType(path.stem if has_free_name else "__bot__")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.parent))  # last, or a neighbour called random.py would break the libraries
    sys.dont_write_bytecode = True
    sys.argv = [str(path)]
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise BadAnswerError(f"cannot be read: {reason_for(error)}") from None
    if "to_array" in text:
        import_module("numpy")  # now, or its first move would be charged for that
    linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
    exec(compile(text, str(path), "exec"), vars(module))
    return module


class Chooser(Opponent):
    """Plays whatever `choose(position)` returns."""

    def __init__(self, choose: Callable[..., Any]) -> None:
        self._choose = choose

    def choose(self, turn: Turn) -> Choice:
        position = turn.position
        seconds = min(turn.budget(_USUAL_SECONDS), turn.limit.seconds or _USUAL_SECONDS)
        extras = {"seconds": seconds, "variant": turn.variant}
        wanted = inspect.signature(self._choose).parameters
        given = {name: value for name, value in extras.items() if name in wanted}
        return Choice(_legal_square(self._choose(position, **given), position), note="bot")


def _legal_square(answer: Any, position: Position) -> int:
    try:
        square = parse_square(answer, position.size) if isinstance(answer, str) else operator.index(answer)
    except (TypeError, UnreadableError):
        raise BadAnswerError(f"returned {_shown(answer)}, which is neither a square's number nor its name") from None
    if square not in position.find_selectable_tiles():
        if not -1 <= square < position.size**2:
            raise BadAnswerError(f"played an illegal move, {_shown(answer)}")
        raise BadAnswerError(f"played an illegal move, {square_name(square, position.size)} (square {square})")
    return square


class Evaluator(Searcher):
    """Our minimax, on `evaluate(position, me)`."""

    usual_seconds = _USUAL_SECONDS

    def __init__(self, evaluate: Callable[..., Any]) -> None:
        self._evaluate = evaluate
        self.at_fault: Position | None = None  # the leaf that it failed to value

    def usual_depth(self, turn: Turn) -> int:
        return DEPTH

    def evaluate(self, node: Node) -> Terms:
        self.at_fault = node.position
        answer = self._evaluate(node.position, node.player)
        named = answer if isinstance(answer, Mapping) and answer else {"value": answer}
        terms = {printable(str(name)): _number(value) for name, value in named.items()}
        self.at_fault = None
        shrink = max(1.0, abs(sum(terms.values())) / _LARGEST_VALUE)
        return {name: value / shrink for name, value in terms.items()}


def _number(value: Any) -> float:
    try:
        number = math.nan if isinstance(value, str) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if math.isnan(number):
        raise BadAnswerError(f"gave {_shown(value)} as a value, which is not a number")
    return max(-_LARGEST_VALUE, min(number, _LARGEST_VALUE))


def _shown(answer: object) -> str:
    return quoted(answer) if isinstance(answer, str) else printable(repr(answer))[:40]
