"""Levels 1 to 10: the one engine, with less sight and a less steady hand."""

import math
from collections.abc import Callable
from random import Random
from threading import Event
from typing import NamedTuple

from game.board_manager import Position
from game.engine.analysis import EVERY_MOVE, Analysis, Line
from game.engine.book import shipped_book
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.engine.loading import PLAYING_MEGABYTES, KeptEngine
from game.opponents.choice import Choice, Opponent, Turn
from game.opponents.named_openings import lines_after
from game.rules.variant import Variant

USUAL_SECONDS = 3.0
_ANSWER_SECONDS = 0.004  # kept back for stopping the search and answering
_BOOK_SPREAD = 0.6  # discs
_TRUSTED_DEPTHS = {8: 20}  # by size. Where the book has seen fewer plies, level 10's own search is far deeper
_OPENING_SPREAD = 1.5  # added to a level's own, as people will give up a disc or two for an opening that they like
_LARGE_BOARD_CARE = 0.35  # taken off the spread above 8x8, where there are more moves to go wrong with
_FIRST_DISCS = 4


class Skill(NamedTuple):
    depth: int | None
    exact_from: int  # empty squares, from which it plays perfectly
    spread: float  # a move that loses this many discs is chosen e times less often than the best
    greed: float = 0.0  # how much each flipped disc tempts, in discs
    opening_plies: int = 0  # how far it knows the named openings

    def appeal(self, position: Position, line: Line) -> float:
        return line.value + self.greed * len(position.find_swappable_pieces(line.move))


SKILLS = {
    1: Skill(1, 0, 90.0, greed=6.0),
    2: Skill(1, 0, 15.8, greed=1.25),
    3: Skill(2, 0, 9.5, greed=0.55, opening_plies=5),
    4: Skill(2, 0, 5.7, greed=0.28, opening_plies=6),
    5: Skill(2, 4, 3.9, opening_plies=7),
    6: Skill(3, 4, 3.2, opening_plies=9),
    7: Skill(3, 8, 2.3, opening_plies=11),
    8: Skill(5, 10, 1.7, opening_plies=14),
    9: Skill(8, 14, 1.05, opening_plies=60),
    10: Skill(None, 0, 0.0),
}


class Level(Opponent):
    def __init__(self, number: int) -> None:
        self._skill = SKILLS[number]
        self._engine: Engine | None = None
        self._kept: dict[int, KeptEngine] = {}  # by threads

    def prepare(self, variant: Variant, limit: Limit, stop: Event, announce: Callable[[str], None]) -> None:
        megabytes = 8 if self._skill.depth else PLAYING_MEGABYTES
        kept = self._kept.get(limit.threads) or KeptEngine(limit.threads, megabytes)
        self._kept = {limit.threads: kept}
        self._engine = kept.get(variant, stop, announce)
        shipped_book(variant)

    def choose(self, turn: Turn) -> Choice:
        position = turn.position
        if self._engine is None:  # it was hurried while it was still being compiled
            moves = position.find_selectable_tiles()
            return Choice(min(moves, key=lambda move: position.move(move).selectable.bit_count()), 1, note="hurried")
        if turn.limit.book and (known := self._from_book(turn)):
            return Choice(known.move, note="book", value=known.value)

        analysis = self._analyse(self._engine, turn)
        line = analysis.best
        sees_a_win = line.wins_early and len(line.moves) <= analysis.depth and not self._skill.greed
        has_counted_it_out = analysis.exact and self._solves(turn)
        if has_counted_it_out:
            line = turn.random.choice([other for other in analysis.lines if other.value == line.value])
        elif self._skill.spread and not sees_a_win:
            lines = [line for line in analysis.lines if not line.loses_early]
            spread = self._skill.spread - (_LARGE_BOARD_CARE if position.size > 8 else 0)
            line = _pick(lines, [self._skill.appeal(position, line) for line in lines], spread, turn.random)
        note = "solved" if analysis.exact and line.value == analysis.best.value else ""
        return Choice(line.move, analysis.depth, nodes=analysis.nodes, note=note, value=line.value)

    def _from_book(self, turn: Turn) -> Line | None:
        """Level 10 plays the book's best moves. The others play named openings, the better-trodden more often."""
        position = turn.position
        book = shipped_book(turn.variant)
        known = book.lines(position)
        if not self._skill.depth:
            if (entry := book.entry(position)) and entry.depth < _TRUSTED_DEPTHS.get(position.size, 0):
                return None
            near_best = [line for line in known if line.value >= known[0].value - 2 * _BOOK_SPREAD]
            return _pick(near_best, [line.value for line in near_best], _BOOK_SPREAD, turn.random) if known else None
        if turn.variant.size**2 - position.empty.bit_count() - _FIRST_DISCS >= self._skill.opening_plies:
            return None
        ways = lines_after(position)
        spread = self._skill.spread + _OPENING_SPREAD
        named = [line for line in known if line.move in ways and line.value >= known[0].value - 2 * spread]
        appeal = [line.value + spread * math.log(ways[line.move]) for line in named]
        return _pick(named, appeal, spread, turn.random) if named else None

    def _solves(self, turn: Turn) -> bool:
        """A small board is nearly all endgame, and solving it early would make every level perfect."""
        return turn.position.empty.bit_count() <= min(self._skill.exact_from, turn.variant.size**2 // 3)

    def _analyse(self, engine: Engine, turn: Turn) -> Analysis:
        skill = self._skill
        own_depth = turn.position.empty.bit_count() if self._solves(turn) else skill.depth
        depth = min((depth for depth in (own_depth, turn.limit.depth) if depth), default=None)
        seconds = turn.budget(USUAL_SECONDS)
        limit = Limit(None if seconds == math.inf else max(0.0, 0.98 * seconds - _ANSWER_SECONDS), depth)
        width = EVERY_MOVE if skill.spread else 1
        return engine.analyse(turn.position, limit, width=width, stop=turn.stop)

    def close(self) -> None:
        self._engine, self._kept = None, {}


def odds(appeal: list[float], spread: float) -> list[float]:
    return [math.exp((value - max(appeal)) / spread) for value in appeal]


def _pick(lines: list[Line], appeal: list[float], spread: float, random: Random) -> Line:
    return random.choices(lines, odds(appeal, spread))[0]
