"""`gtp:COMMAND`: an engine that speaks the Go Text Protocol. Passes are never sent."""

import math
from collections.abc import Callable
from threading import Event

from game.board_manager import Position
from game.engine.limit import Limit
from game.opponents.choice import Choice, Turn
from game.opponents.program import SET_UP_SECONDS, START_SECONDS, EngineProgram
from game.rules.variant import DUO, Variant
from game.support.text import quoted
from game.tile import PASS, Color, square_name

DUO_GAME = "Duo-Othello"  # for set_game


class GtpProgram(EngineProgram):
    def greet(self) -> None:
        self._variant: Variant | None = None
        self._start: Position | None = None
        self._told: list[str] = []  # the `play` commands that lead to the program's board
        self.allow(START_SECONDS)
        self._offer("protocol_version")
        # Edax ignores the time for each move, so it is given that time for all its moves as its main time.
        self._reads_only_main_time = "edax" in self._offer("name")[1].lower()

    def prepare(self, variant: Variant, limit: Limit, stop: Event, announce: Callable[[str], None]) -> None:
        super().prepare(variant, limit, stop, announce)
        if variant != self._variant:
            self.allow(SET_UP_SECONDS)
            is_duo = variant == DUO
            accepted, _ = self._offer(f"set_game {DUO_GAME if is_duo else 'Othello'}")
            self._knows_the_start = accepted or not is_duo
            self._demand(f"boardsize {variant.size}")
            self._demand("clear_board")
            self._variant = variant
            self._start = None

    def ask(self, turn: Turn) -> Choice:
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
            self._begin(turn, None if exchanged or game.start == usual else game.start)
        for command in plays[len(self._told) :]:
            self._demand(command)
        mover = side(turn.position.turn)
        if turn.time_left is not None:
            self._offer(f"time_left {mover} {int(turn.time_left)} 0")
        elif turn.limit.seconds and self._reads_only_main_time:
            own_moves_left = (turn.position.empty.bit_count() + 1) // 2
            self._offer(f"time_left {mover} {math.ceil(turn.limit.seconds * own_moves_left)} 0")
        answer = self._demand(f"genmove {mover}")
        self._told = [*plays, f"play {mover} {answer.lower()}"]
        return self.checked(answer, turn)

    def _begin(self, turn: Turn, custom_start: Position | None) -> None:
        self._demand("clear_board")
        if custom_start and not self._set_position(custom_start):
            raise self.failure("cannot start from a set-up position")
        if not (custom_start or self._knows_the_start or self._set_position(Position.start(turn.variant))):
            self.show(f"{self.name} refused set_game {DUO_GAME} and set_position, so it may not know the start.")
        if turn.game.clock:
            self._offer(f"time_settings {math.ceil(turn.game.clock)} 0 0")
        elif turn.limit.seconds and self._reads_only_main_time:
            self._offer(f"time_settings {math.ceil(turn.limit.seconds * turn.variant.size**2 / 2)} 0 0")
        elif turn.limit.seconds:
            self._offer(f"time_settings 0 {math.ceil(turn.limit.seconds)} 1")
        self._start = turn.game.start
        self._told = []

    def _set_position(self, position: Position) -> bool:
        return self._offer(f"set_position {position.cells()} {position.turn.pick('X', 'O')}")[0]

    def _offer(self, command: str) -> tuple[bool, str]:
        """Send a command, and return whether it was accepted and the first line of the reply."""
        self.send(command)
        while not (line := self.receive()).startswith(("=", "?")):
            pass  # a banner, or the rest of the last reply
        return line[0] == "=", line[1:].strip()

    def _demand(self, command: str) -> str:
        accepted, reply = self._offer(command)
        if not accepted:
            raise self.failure(f"refused {quoted(command)} with {quoted(reply)}")
        return reply
