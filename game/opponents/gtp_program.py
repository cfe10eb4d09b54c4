"""`gtp:COMMAND`: an engine that speaks the Go Text Protocol. Passes are never sent."""

import math
import time
from collections.abc import Callable
from threading import Event

from game.board_manager import Position
from game.engine.limit import Limit
from game.opponents.choice import Turn
from game.opponents.program import SET_UP_SECONDS, START_SECONDS, Program
from game.rules.variant import Variant
from game.support.text import quoted
from game.tile import BLACK, PASS, Color, square_name


class GtpProgram(Program):
    def greet(self) -> None:
        self._variant: Variant | None = None
        self._start: Position | None = None
        self._told: list[str] = []  # the `play` commands that lead to the program's board
        self._offer("protocol_version", time.perf_counter() + START_SECONDS)
        # Edax ignores the time for each move, so it is given that time for all its moves as its main time.
        self._reads_only_main_time = "edax" in self._offer("name", time.perf_counter() + START_SECONDS)[1].lower()
        self._offer("set_game Othello", time.perf_counter() + START_SECONDS)

    def prepare(self, variant: Variant, limit: Limit, stop: Event, announce: Callable[[str], None]) -> None:
        super().prepare(variant, limit, stop, announce)
        if variant != self._variant:
            deadline = time.perf_counter() + SET_UP_SECONDS
            self._demand(f"boardsize {variant.size}", deadline)
            self._demand("clear_board", deadline)
            self._variant = variant
            self._start = None

    def ask_move(self, turn: Turn, deadline: float) -> str:
        game = turn.game
        usual = Position.start(turn.variant)
        # A game that White starts is an ordinary one with the names of the colours exchanged.
        exchanged = game.start == usual.with_colors_swapped()

        def side(color: Color) -> str:
            return (color.opponent if exchanged else color).id

        plays = [
            f"play {side(before.turn)} {square_name(move, usual.size)}"
            for before, move in zip(game.positions, game.moves, strict=False)
            if move != PASS
        ]
        if game.start != self._start or plays[: len(self._told)] != self._told:
            self._begin(turn, None if exchanged or game.start == usual else game.start, deadline)
        for command in plays[len(self._told) :]:
            self._demand(command, deadline)
        mover = side(turn.position.turn)
        if turn.time_left is not None:
            self._offer(f"time_left {mover} {int(turn.time_left)} 0", deadline)
        elif turn.limit.seconds and self._reads_only_main_time:
            own_moves_left = (turn.position.empty.bit_count() + 1) // 2
            self._offer(f"time_left {mover} {math.ceil(turn.limit.seconds * own_moves_left)} 0", deadline)
        answer = self._demand(f"genmove {mover}", deadline)
        self._told = [*plays, f"play {mover} {answer.lower()}"]
        return answer

    def _begin(self, turn: Turn, custom_start: Position | None, deadline: float) -> None:
        self._demand("clear_board", deadline)
        if custom_start:
            command = f"set_position {custom_start.cells()} {'X' if custom_start.turn is BLACK else 'O'}"
            if not self._offer(command, deadline)[0]:
                raise self.failure("cannot start from a set-up position")
        if turn.game.clock:
            self._offer(f"time_settings {math.ceil(turn.game.clock)} 0 0", deadline)
        elif turn.limit.seconds and self._reads_only_main_time:
            self._offer(f"time_settings {math.ceil(turn.limit.seconds * turn.variant.size**2 / 2)} 0 0", deadline)
        elif turn.limit.seconds:
            self._offer(f"time_settings 0 {math.ceil(turn.limit.seconds)} 1", deadline)
        self._start = turn.game.start
        self._told = []

    def _offer(self, command: str, deadline: float) -> tuple[bool, str]:
        """Send a command, and return whether it was accepted and the first line of the reply."""
        self.send(command)
        while not (line := self.receive(deadline)).startswith(("=", "?")):
            pass  # a banner, or the rest of the last reply
        return line[0] == "=", line[1:].strip()

    def _demand(self, command: str, deadline: float) -> str:
        accepted, reply = self._offer(command, deadline)
        if not accepted:
            raise self.failure(f"refused {quoted(command)} with {quoted(reply)}")
        return reply
