"""Works out an opening book: it searches the likeliest positions, and carries the values back."""

import heapq
import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from game.board_manager import BoardManager, Position
from game.engine.analysis import EVERY_MOVE
from game.engine.book import Book, Search, book_key, search_for_the_book
from game.engine.engine import Engine
from game.engine.engine_pool import shared_out
from game.lab.training.popularity import Popularity
from game.opponents.named_openings import read_lines
from game.rules.geometry import geometry
from game.rules.variant import standard
from game.support.folders import write_atomically

# A position's likelihood is how many of a collection's games can be expected to reach it.
_START_GAMES = 1000.0  # where there is no collection
_NAMED_GAMES = 3.0  # the least for a named opening
_MAIN_LINE_GAMES = 40  # a position that so many have reached gets a value for every move, as a named one does
_MAIN_LINE_PLIES = 2  # and is searched so much deeper
_MOVES_VALUED = 3  # elsewhere
_NEW_MOVE_GAMES = 1.5  # how many leave a well-trodden position by a move that nobody has played
_CHOICE_DISCS = 2.0  # a move that loses this much is played e times less often than the best
_VALUED_SHARE = 0.8  # of new moves, that are among those with a value
_OPENING_PLIES = 16
_LATE_FADE = 0.7  # of a position's claim to a place, for each ply after those

_BATCH = 64  # searched side by side. It never goes by the cores, so that any number gives the same book
_DONE_FOR_ONE_MORE = 100
_SAVING_SECONDS = 60

Values = Sequence[tuple[int, float]]


class _Waiting(NamedTuple):
    rank: float  # the lowest goes first
    position: Position
    likelihood: float


class _Request(NamedTuple):
    position: Position
    depth: int
    width: int

    @property
    def name(self) -> str:
        return repr(self.position.sides) + (" all" if self.width == EVERY_MOVE else "")


def _search(engine: Engine, request: _Request) -> Values:
    return search_for_the_book(engine, *request).values


class _Searches:
    """Each is kept in a file for its depth, so a run can stop and go on."""

    def __init__(self, engines: Sequence[Engine], folder: Path, depths: Sequence[int]) -> None:
        variant = engines[0].variant
        self._paths = {depth: folder / f"{variant.name}-{variant.size}-depth-{depth}.json" for depth in depths}
        self._found: dict[int, dict[str, Values]] = {
            depth: json.loads(path.read_bytes()) if path.exists() else {} for depth, path in self._paths.items()
        }
        self._engines = engines
        self._saved_at = time.perf_counter()

    def values(self, requests: list[_Request]) -> list[Values]:
        new = [request for request in requests if request.name not in self._found[request.depth]]
        for request, values in zip(new, shared_out(self._engines, _search, new), strict=True):
            self._found[request.depth][request.name] = values
        if time.perf_counter() - self._saved_at > _SAVING_SECONDS:
            self.save()
        return [self._found[request.depth][request.name] for request in requests]

    def save(self) -> None:
        for depth, path in self._paths.items():
            write_atomically(path, json.dumps(self._found[depth]).encode())
        self._saved_at = time.perf_counter()


class BookBuilder:
    def __init__(self, engines: Sequence[Engine], depth: int, folder: Path, popularity: Popularity) -> None:
        """It uses a thread for each engine."""
        self._start = Position.start(engines[0].variant)
        self._depth = depth
        self._searches = _Searches(engines, folder, (depth, depth + _MAIN_LINE_PLIES))
        self._popularity = popularity
        self._named = {book_key(position): position for position in _named_positions(self._start)}
        self._waiting: list[_Waiting] = []
        self._searched: dict[int, Position] = {}

    def build(self, size: int, advance: Callable[[float], object]) -> Book:
        """`size` positions in all."""
        book = Book({})
        self._offer(self._start, _START_GAMES)
        for position in self._named.values():
            heapq.heappush(self._waiting, _Waiting(-_NAMED_GAMES, _upright(position), _NAMED_GAMES))
        try:
            while batch := self._take(size):
                requests = [self._request(waiting.position) for waiting in batch]
                for waiting, request, values in zip(batch, requests, self._searches.values(requests), strict=True):
                    book.learn(Search(waiting.position, request.depth, values))
                    self._offer_moves(waiting, dict(values))
                advance(len(self._searched))
        finally:
            self._searches.save()
        book.carry_back(self._searched.values())
        return book

    def _take(self, size: int) -> list[_Waiting]:
        """A batch is small at first, or unlikely positions would come before the likely ones that it leads to."""
        done = len(self._searched)
        count = min(1 + done // _DONE_FOR_ONE_MORE, _BATCH, size - done)
        batch: list[_Waiting] = []
        while self._waiting and len(batch) < count:
            waiting = heapq.heappop(self._waiting)
            if (key := book_key(waiting.position)) not in self._searched and waiting.position.selectable:
                self._searched[key] = waiting.position
                batch.append(waiting)
        return batch

    def _request(self, position: Position) -> _Request:
        if book_key(position) in self._named or self._popularity.of(position).games >= _MAIN_LINE_GAMES:
            return _Request(position, self._depth + _MAIN_LINE_PLIES, EVERY_MOVE)
        return _Request(position, self._depth, _MOVES_VALUED)

    def _offer_moves(self, parent: _Waiting, values: dict[int, float]) -> None:
        """People play what has been played before, and otherwise what is good."""
        position = parent.position
        games = self._popularity.of(position).games
        new_games = _VALUED_SHARE * parent.likelihood * _NEW_MOVE_GAMES / (_NEW_MOVE_GAMES + games)
        appeal = {move: math.exp(value / _CHOICE_DISCS) for move, value in values.items()}
        for move in position.find_selectable_tiles():
            after = position.move(move)
            share = appeal[move] / sum(appeal.values()) if move in appeal else 0
            if likelihood := self._popularity.of(after).expected + share * new_games:
                self._offer(after, likelihood)

    def _offer(self, position: Position, likelihood: float) -> None:
        ply = self._start.empty.bit_count() - position.empty.bit_count()
        claim = likelihood * _LATE_FADE ** max(0, ply - _OPENING_PLIES)
        heapq.heappush(self._waiting, _Waiting(-claim, _upright(position), likelihood))


def _upright(position: Position) -> Position:
    """One of its mirror images stands for all, so that a kept search is found again by any way to it."""
    black, white = geometry(position.size).least_image(position.black, position.white)
    return position._replace(black=black, white=white)


def _named_positions(start: Position) -> Iterator[Position]:
    """The start, and each position on the way to a named opening."""
    yield start
    for moves in read_lines().values() if start == Position.start(standard()) else ():
        yield from BoardManager(start, moves).positions
