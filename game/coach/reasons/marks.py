"""Shows a reason on the board: squares are tinted, and discs are ringed."""

from game.coach.reasons.catalogue import IDEAS, fault_of
from game.coach.reasons.reason import Finding, Reason
from game.gameplay.picture import Ink, Mark, Shape
from game.tile import squares_in


def _marks(reason: Reason, finding: Finding) -> tuple[Mark, ...]:
    evidence = finding.evidence
    is_merit = IDEAS[finding.idea].is_merit
    inks: dict[str, Ink] = {
        "reply": "bad",
        "second_reply": "bad",
        "corner": "info" if is_merit else "warning",
        "square": "good",
    }
    tiles: dict[int, Ink] = dict.fromkeys(squares_in(evidence.area), "info")
    tiles |= {square: inks[name] for name, square in evidence.squares.items()}
    marks = [Mark(square, Shape.TILE, ink) for square, ink in tiles.items()]
    marks += [Mark(square, Shape.HALO, "good" if is_merit else "bad") for square in squares_in(evidence.discs)]
    return tuple(mark for mark in marks if mark.square != reason.best)


def marks_of(reason: Reason) -> tuple[Mark, ...]:
    """What its sentences name, apart from the two moves. Where both halves mark a square, the cause wins."""
    marks = (mark for finding in reversed(reason.findings) for mark in _marks(reason, finding))
    return tuple({(mark.square, mark.shape): mark for mark in marks}.values())


def fault_marks(reason: Reason) -> tuple[Mark, ...]:
    """Those that do not give the better move away."""
    finding = fault_of(reason)
    return () if IDEAS[finding.idea].is_merit else _marks(reason, finding)
