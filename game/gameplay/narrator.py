"""Tells a game in lines of text, by comparing each snapshot with the one before."""

from __future__ import annotations

from game.gameplay.snapshot import Snapshot, clock_text
from game.opponents.named_openings import opening_name
from game.support.text import printable
from game.tile import BLACK, PASS, WHITE, square_name


class Narrator:
    def __init__(self) -> None:
        self._told: Snapshot | None = None
        self._opening = ""

    def tell(self, now: Snapshot) -> list[str]:
        """The lines for all that has happened since the last call."""
        before, self._told = self._told, now
        if before is None or before.serial != now.serial:
            black, white = (printable(now.names[color]) for color in (BLACK, WHITE))
            lines = [f"{now.variant.title}. Black: {black}. White: {white}."]
            lines += [_move_line(now, ply, brief=True) for ply in range(now.ply)]
        else:
            shared = _shared_plies(before, now)
            lines = [f"Back to {_place(now, shared)}."] if shared < before.ply else []
            lines += [_move_line(now, ply, brief=ply < now.ply - 1) for ply in range(shared, now.ply)]
        opening = opening_name(now.positions[: now.ply + 1]) if lines else self._opening
        if opening and opening != self._opening:
            lines.append(f"    Opening: {opening}")
        self._opening = opening
        if lines and now.comment:
            lines += [f"    {line}" for line in now.comment.split("\n")]
        if now.result and (lines or before is None or before.result != now.result):
            lines.append(printable(str(now.result)))
        return lines


def _shared_plies(before: Snapshot, now: Snapshot) -> int:
    most = min(before.ply, now.ply)
    return next((ply for ply in range(most) if before.moves[ply] != now.moves[ply]), most)


def move_number(moves: tuple[int, ...], ply: int) -> int:
    """How many discs the first `ply` moves place: players number moves without the passes."""
    return ply - moves[:ply].count(PASS)


def _place(snapshot: Snapshot, ply: int) -> str:
    return f"move {move_number(snapshot.moves, ply)}" if ply else "the start"


def _move_line(snapshot: Snapshot, ply: int, brief: bool) -> str:
    mover, move = snapshot.positions[ply].turn, snapshot.moves[ply]
    if move == PASS:
        return f"    {mover.label} passes"
    black, white = snapshot.positions[ply + 1].count_pieces()
    name = square_name(move, snapshot.variant.size)
    parts = [f"{move_number(snapshot.moves, ply + 1):2}. {mover.label} {name:3}", f"score {black}-{white}"]
    if choice := snapshot.choices.get(ply):
        parts.append(choice.summary)
    if snapshot.time_left and not brief:
        parts.append("clocks " + " / ".join(map(clock_text, snapshot.time_left)))
    return "  ".join(parts)
