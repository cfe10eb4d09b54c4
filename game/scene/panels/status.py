"""The words on the line under the board."""

from __future__ import annotations

from game.gameplay.narrator import move_number
from game.gameplay.snapshot import Snapshot, Status
from game.scene.panels.sides import is_you, name_of
from game.support.text import counted
from game.tile import PASS


def status_text(snapshot: Snapshot) -> str:
    turn = snapshot.position.turn
    name = name_of(snapshot, turn) if snapshot.played_here else turn.label
    match snapshot.status:
        case Status.OVER:
            if snapshot.on_main_line or not snapshot.result:
                return "Game over"
            return f"End of this variation: {snapshot.result.headline}"
        case Status.BROWSING:
            shown, total = (move_number(snapshot.moves, ply) for ply in (snapshot.ply, len(snapshot.moves)))
            if snapshot.in_variation:
                return f"Variation, move {shown}"
            return f"Move {shown} of {total}" if snapshot.ply else f"The start · {counted(total, 'move')} to follow"
        case Status.PAUSED:
            return f"Paused · {turn.label} to move"
        case Status.PASSING:
            return "You have no move, and pass" if is_you(snapshot, turn) else f"{name} has no move, and passes"
        case Status.THINKING:
            return snapshot.preparing or f"{name} is thinking"
        case Status.HUMAN:
            text = "Your move" if is_you(snapshot, turn) else f"{name} to move"
            if snapshot.moves[: snapshot.ply][-1:] == (PASS,):
                text = f"{name_of(snapshot, turn.opponent)} passed. {text} again"
            return f"Variation · {text}" if snapshot.in_variation else text
