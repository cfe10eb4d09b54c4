"""Cuts a reason down to what a beginner can follow on the board."""

from game.board_manager import Position
from game.coach.features import is_corner, is_legal
from game.coach.reasons.facts import Fact, Reason

# These need a line of play to be understood.
_LINES = (
    "lacks-answer", "lacks-later-answer", "answer-poisoned", "follow-up", "spends-answer", "spends-reserve",
    "has-answer", "has-clean-answer", "keeps-reserve", "no-follow-up", "poisons-follow-up",
)  # fmt: skip
_RESULTS = ("win-to-loss", "win-to-draw", "draw-to-loss")
_RISKY = {"x-square": "x-square-risk", "c-square": "c-square-risk"}


def _as_corner(fact: Fact, position: Position) -> Fact:
    opens_a_corner = fact.id in ("opens", "opens-by-flips") and is_corner(position, fact.at[0])
    return fact._replace(id="opens-corner") if opens_a_corner else fact


def simplified(reason: Reason, position: Position, played: int, best: int) -> Reason:
    """What is left is still true. A reason that is all about a line of play stays as it is."""
    side = position.turn
    fault = [fact for fact in reason.fault if fact.id not in _LINES]
    advice = [fact for fact in reason.advice if fact.id not in _LINES and fact.move == best]
    fault = [_as_corner(fact, position) for fact in fault]
    results = [fact for fact in fault if fact.id in _RESULTS]
    is_about_a_corner = any(fact.id in _RISKY or "corner" in fact.id for fact in fault if fact.id != "saves-corner")
    for merit in () if is_about_a_corner else advice:
        if merit.id == "saves-corner" and is_legal(position.move(played), merit.at[0]):
            return reason._replace(fault=(*results, Fact("ignores-corner", side, played, merit.at)), advice=(merit,))
        if merit.id in ("corner", "corner-and-stable"):
            return reason._replace(fault=(*results,) or (Fact("misses", side, played),), advice=(merit,))
    if len(fault) == len(reason.fault):
        return reason._replace(fault=tuple(fault), advice=tuple(advice) or reason.advice)
    if not (own := [fact for fact in fault if fact.move == played]) or own == results:
        return reason
    risks = [own[-1]._replace(id=_RISKY[own[-1].id])] if own[-1].id in _RISKY else []
    return reason._replace(fault=(*own, *risks), advice=tuple(advice) or (Fact("better", side, best),))
