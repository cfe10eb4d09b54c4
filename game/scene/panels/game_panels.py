"""The panels that describe a game in play: the two sides, the status line and the result."""

from __future__ import annotations

from collections.abc import Sequence

from game.board_manager import Position
from game.gameplay.narrator import move_number
from game.gameplay.snapshot import Snapshot, Status, clock_text
from game.scene.ui.cards import button_row, draw_side
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import PAD, ROW, SMALL, TITLE
from game.scene.ui.widgets import Button, Ui
from game.support.text import counted
from game.tile import BLACK, WHITE, Color


def is_you(snapshot: Snapshot, color: Color | None) -> bool:
    """Whether `color` is the one person in a game against the computer."""
    return snapshot.humans == [color] and snapshot.played_here


def draw_sides(ui: Ui, header: Rect, snapshot: Snapshot, shown: Position) -> None:
    if snapshot.time_left and snapshot.status in (Status.HUMAN, Status.THINKING):
        ui.frame.invalidate(0.1)
    for color in Color:
        name, choice = snapshot.names[color], snapshot.last_choice(color)
        detail = color.label
        if color in snapshot.unnamed_people:
            name, detail = (
                ("You", detail) if is_you(snapshot, color) else (color.label, "" if snapshot.is_study else name)
            )
        if choice:
            detail += f" · {choice.summary}"
        elif color is BLACK and snapshot.variant.black_bonus:
            detail += f" · bonus +{snapshot.variant.black_bonus}"
        elif not snapshot.seats[color].is_human:
            detail += " · computer"
        clock = clock_text(color.pick(*snapshot.time_left)) if snapshot.time_left else ""
        active = snapshot.position.turn is color and not snapshot.result
        draw_side(ui, header, color, shown.discs(color).bit_count(), name, detail, active, clock)


def status_text(snapshot: Snapshot) -> str:
    turn = snapshot.position.turn
    match snapshot.status:
        case Status.OVER:
            ending = "Game over" if snapshot.on_main_line else "End of this variation"
            return f"{ending}: {snapshot.result.headline}" if snapshot.result else ""
        case Status.BROWSING:
            shown, total = (move_number(snapshot.moves, ply) for ply in (snapshot.ply, len(snapshot.moves)))
            if snapshot.in_variation:
                return f"Variation, move {shown}"
            return f"Move {shown} of {total}" if snapshot.ply else f"The start · {counted(total, 'move')} follow"
        case Status.PAUSED:
            return f"Paused · {turn.label} to move"
        case Status.PASSING:
            return "You have no move, and pass" if is_you(snapshot, turn) else f"{turn.label} has no move, and passes"
        case Status.THINKING:
            return snapshot.preparing or f"{turn.label} is thinking"
        case Status.HUMAN:
            text = "Your move" if is_you(snapshot, turn) else f"{turn.label} to move"
            return f"Variation · {text}" if snapshot.in_variation else text


def draw_result(ui: Ui, stack: Stack, snapshot: Snapshot, buttons: Sequence[Button]) -> None:
    result, theme = snapshot.result, ui.theme
    assert result is not None
    width = stack.rest.width - 2 * PAD
    notes = ui.paragraph_height(result.explanation, width, SMALL) + 8 if result.explanation else 0
    rect = stack.row(2 * PAD + 112 + notes + ROW)
    ui.panel(rect, edge=theme.accent)
    inside = Stack(rect.inset(PAD))
    headline = "You win!" if is_you(snapshot, result.winner) else result.headline
    ui.label(inside.row(36), headline, TITLE, theme.accent, "centre", bold=True)

    counts = inside.row(32, gap=6)
    for color, discs in ((BLACK, result.black), (WHITE, result.white)):
        spot, rest = (counts.cut_left if color is BLACK else counts.cut_right)(26)
        ui.disc(spot.centre_x, spot.centre_y, 13, color)
        ui.label(rest, str(discs), TITLE, align="left" if color is BLACK else "right", bold=result.winner is color)
    bar = inside.row(12, gap=14)
    ui.canvas.box(bar, theme.white_disc, 6)
    ui.canvas.box(bar._replace(width=width * result.black / max(1, result.black + result.white)), theme.black_disc, 6)
    ui.canvas.box(bar, theme.quiet, 6, stroke=1)
    if result.explanation:
        ui.paragraph(inside, result.explanation, SMALL, theme.quiet, "centre")
    button_row(ui, inside.last_row(ROW), buttons)
