"""Analysis and the book together: a deep analysis of an opening goes into the book, and the book's values are shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from game.board_manager import Position
from game.coach.jobs import EngineJob
from game.engine.analysis import EVERY_MOVE, Analysis
from game.engine.book import Book, Search, search_for_the_book, shipped_book
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.jobs.messages import Interim, SendReply

_DEPTHS = {10: (16, 10), 12: (14, 8)}  # by size: from which an analysis is kept, and for the positions on the way to it
_USUAL_DEPTHS = (24, 16)
_MOVES_ON_THE_WAY = 3  # that are valued there


class Deepened(NamedTuple):
    analysis: Analysis
    searches: tuple[Search, ...] = ()  # for the book: none, or this position's and any that its line lacks


@dataclass(frozen=True)
class AnalysisJob(EngineJob):
    """Values every move in the last position of a line. Sends a Deepened for each depth."""

    line: tuple[Position, ...]
    limit: Limit

    def think(self, engine: Engine, stop: Event, send: SendReply) -> Deepened:
        position = self.line[-1]
        kept_from, depth_on_the_way = _DEPTHS.get(position.size, _USUAL_DEPTHS)
        is_an_opening = 2 * position.empty.bit_count() >= position.size**2
        on_the_way: list[Search] = []
        gaps = _searches_of_gaps(engine, self.line[:-1], depth_on_the_way, stop)

        def deepened(analysis: Analysis) -> Deepened:
            if not is_an_opening or analysis.depth < kept_from:
                return Deepened(analysis)
            on_the_way.extend(gaps)
            return Deepened(analysis, (*on_the_way, Search.of(position, analysis)))

        def report(analysis: Analysis) -> None:
            send(Interim(deepened(analysis)))

        return deepened(engine.analyse(position, self.limit, width=EVERY_MOVE, stop=stop, on_progress=report))


def _searches_of_gaps(engine: Engine, line: Sequence[Position], depth: int, stop: Event) -> Iterator[Search]:
    """A value can be carried back through a position only if the other moves there have been looked at."""
    book = shipped_book(engine.variant)
    if gaps := [position for position in line if position.selectable and not book.has_searched(position)]:
        twin = engine.twin()  # the analysis is in the middle of its search
        for position in gaps:
            if not stop.is_set():
                yield search_for_the_book(twin, position, depth, _MOVES_ON_THE_WAY)


class BookValue(NamedTuple):
    is_own: bool  # it rests on the player's analysis
    depth: int


class ShownAnalysis(NamedTuple):
    analysis: Analysis
    from_the_book: Mapping[int, BookValue]  # by move


def with_book_values(analysis: Analysis, book: Book, position: Position) -> ShownAnalysis:
    """A proof needs no book."""
    if analysis.exact:
        return ShownAnalysis(analysis, {})
    certain = {line.move for line in analysis.lines if line.wins_early or line.loses_early}
    values = {line.move: line.value for line in book.lines(position) if line.move not in certain}
    lines = [replace(line, value=values.get(line.move, line.value)) for line in analysis.lines]
    lines.sort(key=lambda line: (not line.wins_early, line.loses_early, 0 if line.move in certain else -line.value))
    sources = {move: _book_value(book, position.move(move)) for move in values}
    return ShownAnalysis(replace(analysis, lines=tuple(lines)), sources)


def _book_value(book: Book, after: Position) -> BookValue:
    entry = book.entry(after)
    assert entry is not None
    return BookValue(book.has_learned(after), entry.depth + 1)
