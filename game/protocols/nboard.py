"""Serves an opponent over the NBoard protocol, version 2. One thread reads while another obeys and searches."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Event, Thread

from game.board_manager import Position
from game.engine.analysis import Analysis
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.engine.loading import KeptEngine
from game.opponents.levels import USUAL_SECONDS
from game.opponents.nboard_program import nboard_name
from game.player import Player
from game.records.formats import ggf, parse_game
from game.records.record import MAX_DEPTH, Record
from game.records.tree import TimesLeft
from game.rules.variant import standard
from game.support.errors import OthelloError, UnreadableError
from game.support.text import printable, quoted
from game.tile import PASS, parse_square

_EXACT_BEYOND_DEPTH, _MAX_EXACT_EMPTIES = 8, 22  # an endgame costs less than a middle game of the same depth
_ENDS_WITH_PASS = re.compile(r"\[pa[^]]*\]\s*;\)\s*$", re.IGNORECASE)
_STOPS_A_MOVE = ("ping", "quit")
_STOPS_ADVICE = (*_STOPS_A_MOVE, "set", "move", "go", "hint")


class NBoardServer:
    def __init__(self, player: Player, say: Callable[[str], object], seed: int | None = None) -> None:
        self._player, self._say, self._seed = player, say, seed
        self._usual_limit = self._limit = player.seat.limit
        self._game = Record(standard(), Position.start(standard()))
        self._engine = KeptEngine(self._limit.threads)
        self._stop = Event()
        self._clocks: TimesLeft | None = None
        self._commands: dict[str, Callable[[str], object]] = {
            "nboard": lambda _: say("set myname Othello3D"),
            "set": self._set,
            "move": self._move,
            "go": self._go,
            "hint": self._hint,
            "analyze": self._analyse_game,
            "ping": lambda number: say(f"pong {number}"),
            "learn": lambda _: say("learned"),
        }

    def serve(self, lines: Iterable[str]) -> None:
        """Obey up to `quit`. At the end of the input, what has been asked for is still finished."""
        orders: SimpleQueue[tuple[str, str, Event]] = SimpleQueue()
        Thread(target=_listen, args=(lines, orders), daemon=True).start()
        while True:
            name, argument, self._stop = orders.get()
            if name == "quit":
                return
            try:
                self._commands.get(name, lambda _: None)(argument)
            except OthelloError as error:
                self._say(f"status {printable(str(error))}")

    def _set(self, argument: str) -> None:
        name, _, value = argument.partition(" ")
        if name.lower() == "game":
            game = parse_game(value).line()
            self._clocks = ggf.clocks_in(value)
            # Reading plays a pass that is due at the end, but here that is the client's to send.
            unsent = game.moves[-1:] == (PASS,) and not _ENDS_WITH_PASS.search(value)
            self._game = replace(game, moves=game.moves[:-1]) if unsent else game
        elif name.lower() == "depth":
            self._limit = replace(self._usual_limit, depth=min(_count(value), self._usual_limit.depth or MAX_DEPTH))
            self._say(f"set myname Othello3D-{self._limit.depth}")
        self._player.prepare(self._game.variant, announce=self._status)

    def _status(self, text: str = "") -> None:
        self._say(f"status {text}".strip())

    def _move(self, argument: str) -> None:
        square = parse_square(re.split(r"[/\s]", argument)[0], self._game.variant.size)
        game = self._game.after(PASS) if square != PASS and self._game.position.must_pass() else self._game
        self._game = game.after(square)
        self._clocks = self._clocks and ggf.clocks_after(self._clocks, game.position.turn, argument)

    def _limit_at(self, position: Position) -> Limit:
        depth = self._limit.depth
        empties = position.empty.bit_count()
        if depth and not self._usual_limit.depth and empties <= min(depth + _EXACT_BEYOND_DEPTH, _MAX_EXACT_EMPTIES):
            return replace(self._limit, depth=max(empties, 1))
        return self._limit if depth else replace(self._limit, seconds=self._limit.seconds or USUAL_SECONDS)

    def _go(self, _: str) -> None:
        game = self._game
        if game.position.is_over():
            self._say("=== PA")
            return
        self._player.seat = replace(self._player.seat, limit=self._limit_at(game.position))
        self._player.prepare(game.variant, self._stop, self._status)
        seed = None if self._seed is None else f"{self._seed}:{game.transcript}"
        choice = self._player.select_tile(replace(game, time_left=self._clocks), seed, self._stop)
        value = "" if choice.value is None else f"{choice.value:.2f}"
        self._say(f"nodestats {choice.nodes} {choice.seconds:.2f}")
        self._say(f"=== {nboard_name(choice.square, game.variant.size)}/{value}/{choice.seconds:.2f}")

    def _ready_engine(self) -> Engine | None:
        return self._engine.get(self._game.variant, self._stop, self._status)

    def _hint(self, argument: str) -> None:
        width = _count(argument)
        position = self._game.position
        if engine := self._ready_engine():
            self._status("Thinking")
            limit = self._limit_at(position)
            analysis = engine.analyse(position, limit, width=width, stop=self._stop, on_progress=self._show)
            if analysis.depth <= 1:  # the first answer comes with no report
                self._show(analysis)
            self._say(f"nodestats {analysis.nodes} {analysis.seconds:.2f}")
            self._status()

    def _show(self, analysis: Analysis) -> None:
        for line in analysis.lines:
            moves = "".join(nboard_name(move, self._game.variant.size) for move in line.moves)
            self._say(f"search {moves} {line.value:.2f} 0 {'100%' if analysis.exact else analysis.depth}")

    def _analyse_game(self, _: str) -> None:
        engine = self._ready_engine()
        for ply, position in reversed(list(enumerate(self._game.positions))):
            if not engine or self._stop.is_set():
                return
            if position.is_over():
                value: float = position.turn * self._game.variant.margin(*position.count_pieces())
            else:
                value = engine.analyse(position, self._limit_at(position), stop=self._stop).best.value
            self._say(f"analysis {ply} {position.turn * value + 0.0:.2f}")  # NBoard graphs these as Black's lead


def _listen(lines: Iterable[str], orders: SimpleQueue[tuple[str, str, Event]]) -> None:
    searches: list[tuple[str, Event]] = []
    with suppress(OSError):
        for line in lines:
            word, _, argument = line.replace("\t", " ").strip("\ufeff \r\n").partition(" ")
            name = word.lower()
            stop = Event()
            for search, its_stop in searches:
                if name in (_STOPS_A_MOVE if search == "go" else _STOPS_ADVICE):
                    its_stop.set()
            searches = [search for search in searches if not search[1].is_set()]
            if name in ("go", "hint", "analyze"):
                searches.append((name, stop))
            orders.put((name, argument.strip(), stop))
            if name == "quit":
                return
    orders.put(("quit", "", Event()))


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text.strip()):
        raise UnreadableError(f"{quoted(text)} is not a number")
    return max(1, int(text))
