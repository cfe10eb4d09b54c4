"""What a search may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limit:
    """What an AI may use for one move. None leaves the seconds or the plies to the opponent."""

    seconds: float | None = None
    depth: int | None = None
    threads: int = 1
    book: bool = True
