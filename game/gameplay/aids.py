"""The help that a person may have during a game, and who has it."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum

from game.gameplay.snapshot import Snapshot, Status
from game.tile import Color


class Aid(Enum):
    LEGAL = "legal"
    FLIPS = "flips"
    HINTS = "hints"
    UNDO = "undo"
    WARNING = "warning"

    @property
    def is_on_at_first(self) -> bool:
        return self is not Aid.WARNING


HasAid = Callable[[Color, Aid], bool]


def is_allowed(aid: Aid, color: Color | None, snapshot: Snapshot, has_aid: HasAid) -> bool:
    """Help is withheld only from a person in a game that is being played."""
    studying = not snapshot.played_here or snapshot.status in (Status.OVER, Status.BROWSING)
    if studying or color is None or color not in snapshot.humans:
        return aid.is_on_at_first
    return has_aid(color, aid)
