"""Why a reply is strong: a further sentence, for a reason that names one."""

from collections.abc import Callable
from typing import NamedTuple

from game.coach import features
from game.coach.reasons.comparison import ENDGAME_EMPTIES, Move
from game.coach.reasons.idea import Sentence


class Remark(NamedTuple):
    holds: Callable[[Move], object]
    sentence: Sentence


def _is_midgame(reply: Move) -> bool:
    return reply.before.empty.bit_count() > ENDGAME_EMPTIES


REMARKS = {
    "corner": Remark(
        lambda reply: features.is_corner(reply.before, reply.square), Sentence("That is a corner.", "That is a corner.")
    ),
    "pass": Remark(
        lambda reply: reply.after.must_pass(),
        Sentence("That forces {side} to pass.", "Then {side} has to pass.", "Then you have to pass."),
    ),
    "no safe move": Remark(
        lambda reply: _is_midgame(reply) and not features.safe_moves(reply.after),
        Sentence(
            "That leaves {side} no safe move.",
            "",
        ),
    ),
    "lone square": Remark(
        lambda reply: features.region_of(reply.before, reply.square).bit_count() == 1,
        Sentence("That is the last move in its region.", ""),
    ),
    "tempo": Remark(
        lambda reply: _is_midgame(reply) and not reply.opened,
        Sentence("That reply gains a tempo.", ""),
    ),
    "inside": Remark(
        lambda reply: _is_midgame(reply) and features.is_quiet(reply.before, reply.square),
        Sentence("That is a quiet move.", ""),
    ),
}


def remark_on(reply: Move) -> str:
    """The name of the first that holds, if any does."""
    return next((name for name, remark in REMARKS.items() if remark.holds(reply)), "")
