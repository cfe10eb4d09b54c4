"""Serves an opponent over the Go Text Protocol. Passes may be written or left out."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from game.board_manager import Position
from game.opponents.gtp_program import DUO_GAME
from game.player import Player
from game.records.formats.board import parse_position
from game.records.record import Record
from game.rules.drawing import board_lines
from game.rules.variant import DUO, Variant, find_variant
from game.support.errors import IllegalMoveError, OthelloError, SettingsError, UnreadableError
from game.support.text import printable
from game.support.version import VERSION
from game.tile import BLACK, PASS, WHITE, Color, parse_square, square_name

_COLORS = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
_MIN_SECONDS = 0.2  # clocks arrive in whole seconds, so 0 may still leave some


class RefusalError(Exception):
    """A command that fails; its text is the reply."""


class GtpServer:
    def __init__(self, player: Player, variant: Variant, seed: int | None = None) -> None:
        self._player = player
        self._usual_limit = player.seat.limit
        self._usual_variant = variant
        self._seed = seed
        self._history = [Record(variant, Position.start(variant))]  # one entry for each move, for undo
        self._main_time: float | None = None
        self._overtime_a_move: float | None = None
        self._clocks: dict[Color, tuple[float, int]] = {}  # seconds, and moves to make in them
        # Each command with the number of its arguments.
        self._commands: dict[str, tuple[int, Callable[..., str | None]]] = {
            "protocol_version": (0, lambda: "2"),
            "name": (0, lambda: "Othello 3D"),
            "version": (0, lambda: VERSION),
            "known_command": (1, lambda name: str(name in self._commands).lower()),
            "list_commands": (0, lambda: "\n".join(self._commands)),
            "list_games": (0, lambda: f"Othello\n{DUO_GAME}"),
            "set_game": (1, self._set_game),
            "boardsize": (1, self._set_size),
            "clear_board": (0, self._clear),
            "set_position": (2, self._set_position),
            "komi": (1, lambda komi: None),
            "play": (2, self._play),
            "genmove": (1, self._generate_and_play),
            "reg_genmove": (1, self._generate),
            "undo": (0, self._undo),
            "time_settings": (3, self._set_time),
            "time_left": (3, self._set_time_left),
            "showboard": (0, self._show),
            "final_score": (0, self._final_score),
            "quit": (0, lambda: None),
        }

    def serve(self, lines: Iterable[str]) -> Iterator[str]:
        """The reply to each line, up to `quit`."""
        for line in lines:
            words = printable(line.partition("#")[0]).replace("\ufeff", "").split()
            number = words.pop(0) if words and words[0].isdecimal() else ""
            if not words and not number:
                continue
            name = words[0].lower() if words else ""
            try:
                yield f"={number} {self._run(name, words[1:]) or ''}\n\n"
            except (RefusalError, OthelloError) as error:
                yield f"?{number} {error}\n\n"
            if name == "quit":
                return

    def _run(self, name: str, arguments: list[str]) -> str | None:
        if name not in self._commands:
            raise RefusalError("unknown command")
        count, handler = self._commands[name]
        if len(arguments) < count:
            raise RefusalError("syntax error")
        return handler(*arguments[:count])

    @property
    def _game(self) -> Record:
        return self._history[-1]

    def _set_game(self, name: str) -> None:
        """To a server that was started for Duo, plain Othello means Duo: some controllers know no other name."""
        games = {"othello": self._usual_variant, "reversi": self._usual_variant, DUO_GAME.lower(): DUO}
        if not (variant := games.get(name.lower())):
            raise RefusalError("unsupported game")
        if variant.name != self._game.variant.name:
            self._history = [Record(variant, Position.start(variant))]

    def _set_size(self, size: str) -> None:
        try:
            variant = find_variant(self._game.variant.name, int(size))
        except (SettingsError, ValueError):
            raise RefusalError("unacceptable size") from None
        self._history = [Record(variant, Position.start(variant))]

    def _clear(self) -> None:
        variant = self._game.variant
        self._history = [Record(variant, Position.start(variant))]
        self._clocks = {}
        self._player.prepare(variant)

    def _set_position(self, cells: str, side: str) -> None:
        position = parse_position(f"{cells} {side}")
        if position is None or position.size != self._game.variant.size:
            raise RefusalError("syntax error")
        self._history = [Record(self._game.variant, position)]

    def _with_turn(self, color: str) -> Record | None:
        """The game with `color` to move, after the other side's unspoken pass if need be."""
        game = self._game
        if _color(color) is game.position.turn:
            return game
        return game.after(PASS) if game.position.must_pass() else None

    def _is_stuck(self, color: str) -> bool:
        return not self._game.position.with_turn(_color(color)).selectable

    def _play(self, color: str, name: str) -> None:
        game = self._with_turn(color)
        try:
            square = parse_square(name, self._game.variant.size)
            if square == PASS and self._is_stuck(color) and not (game and game.position.must_pass()):
                self._history.append(self._game)
            elif game:
                self._history.append(game.after(square))
            else:
                raise RefusalError("illegal move")
        except UnreadableError:
            raise RefusalError("invalid coordinate") from None
        except IllegalMoveError:
            raise RefusalError("illegal move") from None

    def _generate(self, color: str) -> str:
        if self._is_stuck(color):
            return "pass"
        game = self._with_turn(color)
        if game is None:
            raise RefusalError("wrong color")
        seconds, moves = self._clocks.get(_color(color), (self._main_time or 0.0, 0))
        a_move = seconds / moves if moves else self._overtime_a_move
        limit = self._usual_limit
        if a_move is not None:
            limit = replace(limit, seconds=min(limit.seconds or math.inf, max(0.8 * a_move, _MIN_SECONDS / 10)))
        elif self._main_time or self._clocks:
            game = replace(game, time_left=(max(seconds, _MIN_SECONDS),) * 2)
        self._player.seat = replace(self._player.seat, limit=limit)
        choice = self._player.select_tile(game, None if self._seed is None else f"{self._seed}:{game.transcript}")
        if self._main_time and not moves:
            self._clocks[_color(color)] = (max(0.0, seconds - choice.seconds), 0)
        return square_name(choice.square, game.variant.size)

    def _generate_and_play(self, color: str) -> str:
        name = self._generate(color)
        self._play(color, name)
        return name

    def _undo(self) -> None:
        if len(self._history) == 1:
            raise RefusalError("cannot undo")
        self._history.pop()

    def _set_time(self, main: str, overtime: str, moves: str) -> None:
        seconds, period, count = _number(main), _number(overtime), _number(moves)
        unlimited = period > 0 and count == 0
        self._main_time = None if unlimited else seconds or None
        self._overtime_a_move = period / count if period and count else None
        self._clocks = {}

    def _set_time_left(self, color: str, seconds: str, moves: str) -> None:
        self._clocks[_color(color)] = (_number(seconds), int(_number(moves)))

    def _show(self) -> str:
        return "\n".join(["", *board_lines(self._game.position.rows(empty="."))])

    def _final_score(self) -> str:
        result = self._game.result
        if result is None:
            raise RefusalError("cannot score")
        return f"{'B' if result.margin > 0 else 'W'}+{abs(result.margin)}" if result.margin else "0"


def _color(word: str) -> Color:
    if word.lower() not in _COLORS:
        raise RefusalError("invalid color")
    return _COLORS[word.lower()]


def _number(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        raise RefusalError("syntax error") from None
    if not math.isfinite(number):
        raise RefusalError("syntax error")
    return max(number, 0.0)
