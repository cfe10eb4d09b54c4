"""The short way through a review: what went well for one player, their key moments, and the ideas to work on."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from game.coach.features import is_corner
from game.coach.reasons.facts import Fact, is_easy_to_see
from game.coach.reasons.merits import SLIGHT, TACTICS
from game.coach.review.graph import graph_height
from game.coach.review.verdicts import Grade, Review, Verdict
from game.support.text import counted
from game.tile import Color

KEY_MOMENTS = 3
_AHEAD_DISCS = 4.0
_NEARBY_PLIES = 4  # a chance that is missed again on the next turn is the same moment
_REPEATED, _UNEXPLAINED, _SUBTLE = 0.5, 0.3, 0.25  # what is left of such a moment's weight


class Story(NamedTuple):
    color: Color
    moments: list[Verdict]  # in the order of the game
    good_move: Verdict | None
    idea: Verdict | None  # the one moment that there is most to learn from
    terms: dict[str, float]  # the ideas that the moments turn on, each with its weight

    @property
    def stops(self) -> list[Verdict]:
        """The good move comes first."""
        return [*([self.good_move] if self.good_move else []), *self.moments]


def _weight(review: Review, verdict: Verdict, plain: bool) -> float:
    """How far the move changed the winning chances, and how much there is to learn from it."""
    assert verdict.reason is not None
    best, played = (graph_height(line.value, verdict.position.size) for line in (verdict.best, verdict.played))
    is_decisive = verdict is review.deciding_move or verdict.misses_a_win or verdict.played.loses_early
    weight = best - played + verdict.loss / verdict.position.size**2 / 4 + (0.3 if is_decisive else 0)
    if plain and not is_easy_to_see(verdict.reason):
        weight *= _SUBTLE
    return weight if verdict.reason.share else weight * _UNEXPLAINED


def key_moments(review: Review, color: Color, plain: bool = False) -> list[Verdict]:
    """The weightiest first. An inaccuracy is one only in a game that has no mistake."""
    faults = [verdict for verdict in review.verdicts if verdict.reason and verdict.color is color]
    faults = [verdict for verdict in faults if verdict.grade is not Grade.INACCURACY] or faults
    weights = {verdict: _weight(review, verdict, plain) for verdict in faults}
    chosen = list[Verdict]()
    while weights and len(chosen) < KEY_MOMENTS:
        chosen.append(moment := max(weights, key=weights.__getitem__))
        weights = {
            other: weight * (_REPEATED if other.terms[:1] == moment.terms[:1] else 1)
            for other, weight in weights.items()
            if other.best.move != moment.best.move or abs(other.ply - moment.ply) > _NEARBY_PLIES
        }
    return chosen


def _good_corner(review: Review, color: Color) -> Verdict | None:
    """To a beginner no other good move is as easy to see."""
    for verdict in review.verdicts:
        move = verdict.played.move
        if verdict.color is color and verdict.grade in (Grade.BEST, Grade.GOOD) and is_corner(verdict.position, move):
            return replace(verdict, best=verdict.played, praise=Fact("corner", color, move))
    return None


def _good_move(review: Review, color: Color) -> Verdict | None:
    def worth(verdict: Verdict) -> float:
        assert verdict.praise is not None
        weight = 2 if verdict.praise.id in TACTICS else 0.5 if verdict.praise.id in SLIGHT else 1
        return verdict.lead_over_others * weight

    return max((at for at in review.verdicts if at.praise and at.color is color), key=worth, default=None)


def what_went_well(review: Review, color: Color, is_own: bool) -> list[str]:
    """Up to three true things, the best first, and never none. One's own game is told to "you"."""
    game = review.game
    own = [verdict for verdict in review.verdicts if verdict.color is color]
    corners = sum(is_corner(verdict.position, verdict.played.move) for verdict in own)
    best_moves = review.summary(color).grades[Grade.BEST]
    was_ahead = any(verdict.best.value > (0 if verdict.exact else _AHEAD_DISCS) for verdict in own)
    has_won = bool(game.result and game.result.winner is color)
    discs = [game.position.discs(side).bit_count() for side in (color, color.opponent)]
    who = "You" if is_own else color.label
    told = {
        f"{who} won, {discs[0]} to {discs[1]}!": has_won and game.position.is_over() and discs[0] > discs[1],
        f"{who} won!": has_won and not (game.position.is_over() and discs[0] > discs[1]),
        f"{who} held on for a draw.": game.result and not game.result.winner,
        f"{who} took {counted(corners, 'corner')}.": corners,
        f"{who} found the best move {counted(best_moves, 'time')}.": best_moves,
        f"{who} had the better game for a while.": was_ahead and not has_won,
    }
    return [text for text, is_true in told.items() if is_true][:3] or [f"{who} played {counted(len(own), 'move')}."]


def story_of(review: Review, color: Color, plain: bool) -> Story:
    moments = key_moments(review, color, plain)
    weights = defaultdict[str, float](float)
    for rank, verdict in enumerate(moments):
        for place, term in enumerate(verdict.worded(plain).terms):
            weights[term] += (KEY_MOMENTS + 1 - rank) / (1 + 3 * place)
    in_order = sorted(moments, key=lambda verdict: verdict.ply)
    good_move = (_good_corner(review, color) if plain else None) or _good_move(review, color)
    return Story(color, in_order, good_move, next(iter(moments), None), weights)
