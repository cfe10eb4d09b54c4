"""How a player does against each opponent, and which level to try next."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.player import HUMAN, LEVELS
from game.storage.progress import FinishedGame, people_in

_RECENT_GAMES, _MIN_GAMES = 5, 3
_UP_FROM, _DOWN_FROM = 0.7, 0.25  # shares of the points
_FIRST_LEVEL = 2


class Tally(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Suggestion(NamedTuple):
    level: int
    text: str


def _results(entries: Sequence[FinishedGame]) -> Iterator[tuple[str, float]]:
    """Each opponent and the person's points. A handicap or a set-up position says little of strength."""
    for game in (entry.game for entry in entries):
        usual = game.start.count_pieces() == (
            game.variant.black_discs.bit_count(),
            game.variant.white_discs.bit_count(),
        )
        if game.seats and len(people := people_in(game)) == 1 and usual and (result := game.result):
            opponent = next(who for who in game.seats if who != HUMAN)
            yield opponent, 0.5 if result.winner is None else float(result.winner is people[0])


def tallies(entries: Sequence[FinishedGame]) -> dict[str, Tally]:
    counts: dict[str, Counter[float]] = defaultdict(Counter)
    for opponent, points in _results(entries):
        counts[opponent][points] += 1
    return {opponent: Tally(count[1.0], count[0.5], count[0.0]) for opponent, count in counts.items()}


def suggest_level(entries: Sequence[FinishedGame]) -> Suggestion:
    """Judged by the latest games against the level that was played last."""
    games = [(int(opponent), points) for opponent, points in _results(entries) if opponent in LEVELS]
    if not games:
        return Suggestion(_FIRST_LEVEL, f"Play a few games against a level to find your own. Try level {_FIRST_LEVEL}.")
    level = games[-1][0]
    recent = [points for against, points in games if against == level][-_RECENT_GAMES:]
    if len(recent) < _MIN_GAMES:
        return Suggestion(level, f"Play {_MIN_GAMES - len(recent)} more at level {level}, to see whether it suits you.")
    record, share = (
        f"You won {recent.count(1.0)} of your last {len(recent)} at level {level}.",
        sum(recent) / len(recent),
    )
    if share >= _UP_FROM and level < len(LEVELS):
        return Suggestion(level + 1, f"{record} Move up to level {level + 1}.")
    if share <= _DOWN_FROM and level > 1:
        return Suggestion(level - 1, f"{record} Level {level - 1} will give you closer games.")
    return Suggestion(level, f"{record} Stay with it for now.")
