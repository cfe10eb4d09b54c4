"""Shows a reason on the board: squares are tinted, and discs are ringed."""

from collections.abc import Iterable

from game.coach.reasons.catalogue import IDEAS, advice_of, fault_of
from game.coach.reasons.reason import Finding, Reason
from game.gameplay.picture import Ink, Mark, Shape
from game.tile import squares_in

_FIELDS = ("area", "reply", "second_reply", "corner", "square", "discs")  # later ones cover earlier ones


def _marks(finding: Finding, fields: Iterable[str]) -> list[Mark]:
    evidence = finding.evidence
    is_merit = IDEAS[finding.idea].is_merit
    masks = {"area": evidence.area, "discs": evidence.discs} | {name: 1 << at for name, at in evidence.squares.items()}
    looks: dict[str, tuple[Shape, Ink]] = {
        "area": (Shape.TILE, "info"),
        "reply": (Shape.TILE, "bad"),
        "second_reply": (Shape.TILE, "bad"),
        "corner": (Shape.TILE, "info" if is_merit else "warning"),
        "square": (Shape.TILE, "good"),
        "discs": (Shape.HALO, "accent" if is_merit else "bad"),
    }
    return [Mark(square, *looks[field]) for field in fields for square in squares_in(masks.get(field, 0))]


def _topmost(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    return tuple({(mark.square, mark.shape): mark for mark in marks}.values())


def marks_of(reason: Reason) -> tuple[Mark, ...]:
    """What its sentences name, apart from the best move, which gets a star. The cause's marks lie on top."""
    halves = (fault_of(reason), advice_of(reason), reason.cause)  # a hint's second merit is not marked
    marks = (mark for finding in halves for mark in _marks(finding, _FIELDS))
    return _topmost(mark for mark in marks if mark.square != reason.best)


def fault_marks(reason: Reason) -> tuple[Mark, ...]:
    """Those that go with the fault's sentence. What only the advice names would give the better move away."""
    finding = fault_of(reason)
    idea = IDEAS[finding.idea]
    if idea.is_merit:
        return ()
    fields = (field for field in _FIELDS if idea.fault.names(field) or not idea.advice.names(field))
    return _topmost(_marks(finding, fields))
