"""The help that a person may have during a game."""

from enum import Enum


class Aid(Enum):
    LEGAL = "legal"
    FLIPS = "flips"
    HINTS = "hints"
    UNDO = "undo"
    WARNING = "warning"

    @property
    def is_on_at_first(self) -> bool:
        return self is not Aid.WARNING
