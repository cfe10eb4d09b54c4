"""Levels 1 to 10: the one engine, with less sight and a less steady hand."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from random import Random
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from game.engine.analysis import EVERY_MOVE, Analysis, Line
from game.engine.book import shipped_book
from game.engine.early_ends import sound_moves
from game.engine.limit import Limit
from game.engine.loading import KeptEngine
from game.opponents.choice import Choice, Opponent, Turn
from game.rules.variant import Variant

if TYPE_CHECKING:
    from game.engine.engine import Engine

USUAL_SECONDS = 3.0
_ANSWER_SECONDS = 0.004  # kept back for stopping the search and answering
_BOOK_SPREAD = 0.6  # discs


class Skill(NamedTuple):
    depth: int | None
    exact_from: int  # empty squares
    spread: float  # a move that loses this many discs is chosen e times less often than the best
    greed: float = 0.0  # how much each flipped disc tempts, in discs


SKILLS = {
    1: Skill(1, 0, 90.0, greed=6.0),
    2: Skill(1, 0, 15.0, greed=1.2),
    3: Skill(2, 0, 8.6, greed=0.5),
    4: Skill(2, 0, 5.1, greed=0.25),
    5: Skill(2, 4, 3.1),
    6: Skill(3, 4, 2.5),
    7: Skill(3, 8, 1.5),
    8: Skill(5, 10, 1.0),
    9: Skill(8, 14, 0.6),
    10: Skill(None, 0, 0.0),
}


class Level(Opponent):
    def __init__(self, number: int) -> None:
        self._skill = SKILLS[number]
        self._engine: Engine | None = None
        self._kept: dict[int, KeptEngine] = {}  # by threads

    def prepare(self, variant: Variant, limit: Limit, stop: Event, announce: Callable[[str], None]) -> None:
        kept = self._kept.get(limit.threads) or KeptEngine(limit.threads, 8 if self._skill.depth else 64)
        self._kept = {limit.threads: kept}
        self._engine = kept.get(variant, stop, announce)
        shipped_book(variant)

    def choose(self, turn: Turn) -> Choice:
        position, skill = turn.position, self._skill
        if self._engine is None:  # it was hurried while it was still being compiled
            moves = position.find_selectable_tiles()
            return Choice(min(moves, key=lambda move: position.move(move).selectable.bit_count()), 1, note="hurried")
        known = shipped_book(turn.variant).lines(position) if not skill.depth and turn.limit.book else []
        if known:
            near_best = [line for line in known if line.value >= known[0].value - 2 * _BOOK_SPREAD]
            line = _pick(near_best, [line.value for line in near_best], _BOOK_SPREAD, turn.random)
            return Choice(line.move, note="book", value=line.value)

        analysis = self._analyse(self._engine, turn)
        line = analysis.best
        if skill.spread:
            flips = [len(position.find_swappable_pieces(line.move)) for line in analysis.lines]
            appeal = [line.value + skill.greed * count for line, count in zip(analysis.lines, flips, strict=True)]
            line = _pick(list(analysis.lines), appeal, skill.spread, turn.random)
        note = "solved" if analysis.exact and line.value == analysis.best.value else ""
        return Choice(line.move, analysis.depth, nodes=analysis.nodes, note=note, value=line.value)

    def _analyse(self, engine: Engine, turn: Turn) -> Analysis:
        skill, empties = self._skill, turn.position.empty.bit_count()
        # A small board is nearly all endgame, and solving it early would make every level perfect.
        own_depth = empties if empties <= min(skill.exact_from, turn.variant.size**2 // 3) else skill.depth
        depth = min((depth for depth in (own_depth, turn.limit.depth) if depth), default=None)
        started, only = time.perf_counter(), sound_moves(turn.variant, turn.position)
        seconds = turn.budget(USUAL_SECONDS) - (time.perf_counter() - started)
        limit = Limit(None if seconds == math.inf else max(0.0, 0.98 * seconds - _ANSWER_SECONDS), depth)
        width = EVERY_MOVE if skill.spread else 1
        return engine.analyse(turn.position, limit, width=width, only=only, stop=turn.stop)

    def close(self) -> None:
        self._engine, self._kept = None, {}


def _pick(lines: list[Line], appeal: list[float], spread: float, random: Random) -> Line:
    return random.choices(lines, [math.exp((value - max(appeal)) / spread) for value in appeal])[0]
