"""The cards that screens are made from: a side's score, the status line, and a note with buttons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.board_manager import Position
from game.gameplay.picture import Ink
from game.scene.ui.emblems import Emblem, draw_emblem
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import BODY, BUTTON_RADIUS, GAP, HEADING, PAD, ROW, SMALL, Rgba, Theme, blend, faded
from game.scene.ui.widgets import Action, Button, Hotspot, Ui
from game.tile import BLACK, Color, Tile, squares_in

BAR_HEIGHT = ROW + 4
_NOTE_SIZES = (15, 14, 13, 12)
_NOTE_LINES = 16
_LINK_HEIGHT = 22
_BANNER_SIZE = 36
_BEAT_SECONDS = 0.4
_SQUEEZE = 12  # of a button's padding, which it gives up before its text


class Note(NamedTuple):
    id: str
    title: str
    text: str
    buttons: Sequence[Button] = ()
    ink: Ink = "accent"
    dismiss: Action | None = None
    links: Sequence[Button] = ()


def button_row(ui: Ui, rect: Rect, buttons: Sequence[Button]) -> None:
    """Buttons that share a row, each as wide as its text needs."""
    widths = [ui.button_width(button.text, button.icon) for button in buttons]
    for index in reversed(range(len(buttons))):  # short of room, the last ones shrink to their icons
        if buttons[index].icon and sum(widths) + GAP * (len(buttons) - 1) > rect.width + _SQUEEZE * len(buttons):
            widths[index] = rect.height
    spare = (rect.width - GAP * (len(buttons) - 1) - sum(widths)) / len(buttons)
    for button, width in zip(buttons, widths, strict=True):
        cell, rect = rect.cut_left(width + spare)
        ui.button(cell, button)


def draw_note(ui: Ui, stack: Stack, note: Note, height: float = 0) -> None:
    """Its text is made smaller where that lets it fit into `height`, or into the room that is left."""
    frame = 2 * PAD + 30 + (ROW + GAP + 2 if note.buttons else 0) + _LINK_HEIGHT * len(note.links)
    width = stack.rest.width - 2 * PAD
    for size in _NOTE_SIZES:
        text_height = ui.paragraph_height(note.text, width, size, _NOTE_LINES) if note.text else -GAP
        needed = frame + text_height
        if needed <= (height or stack.rest.height):
            break
    rect = stack.row(max(height, needed))
    ui.panel(rect)
    inside = Stack(rect.inset(PAD))
    heading = inside.row(24, gap=6)
    if note.dismiss:
        corner, heading = heading.cut_right(24)
        ui.button(corner.inset(-3), Button(f"dismiss-{note.id}", "Dismiss", note.dismiss, "close", "quiet"))
    fits = ui.canvas.text_width(note.title, HEADING - 1) <= heading.width
    ui.label(heading, note.title, HEADING - 1 if fits else BODY - 1, getattr(ui.theme, note.ink), bold=True)
    if note.buttons:
        button_row(ui, inside.last_row(ROW, gap=6), note.buttons)
    for link in reversed(note.links):
        ui.link(inside.last_row(_LINK_HEIGHT, gap=0), link.id, f"{link.text} ›", link.action, ui.theme.info)
    ui.paragraph(inside, note.text, size, most_lines=_NOTE_LINES)


def draw_entry(ui: Ui, rect: Rect, button: Button, tally: str = "", done: bool = False) -> None:
    """A row of a menu, which leads somewhere."""
    theme = ui.theme
    hovered = ui.hotspot(Hotspot(button.id, rect, button.action, tip=button.tip)) and button.action is not None
    ui.canvas.box(rect, blend(theme.control, theme.text, 0.13) if hovered else theme.control, BUTTON_RADIUS)
    spot, rest = rect.inset(PAD, 0).cut_right(16)
    figure, rest = rest.cut_right(ui.canvas.text_width(tally, SMALL))
    ui.label(rest, button.text, color=theme.text if button.action else theme.quiet)
    ui.label(figure, tally, SMALL, theme.quiet)
    ui.icon("check" if done else "forward", spot.centre_x, spot.centre_y, theme.good if done else theme.disabled)


def draw_banner(ui: Ui, board: Rect, title: str, text: str, ink: Rgba, extra_height: float = 0) -> Rect:
    """Across the far half of the board. Clicks pass through it. Returns the room of `extra_height` at its foot."""
    widest = max(ui.canvas.text_width(title, _BANNER_SIZE), min(ui.canvas.text_width(text, BODY) + 2, 380))
    width = min(max(widest, 220), board.width - 100)
    height = 50 + (ui.paragraph_height(text, width) if text else 0) + extra_height
    inside = board.cut_top(board.height * 0.55)[0].centred(width, height)
    ui.canvas.box(inside.inset(-34, -18), faded(ui.theme.panel, 0.94), 20)
    ui.canvas.box(inside.inset(-34, -18), ink, 20, stroke=2)
    stack = Stack(inside)
    ui.label(stack.row(46, gap=4), title, _BANNER_SIZE, ink, "centre", bold=True)
    ui.paragraph(stack, text, align="centre")
    return inside.cut_bottom(extra_height)[0]


class Side(NamedTuple):
    """What a side's card says."""

    name: str
    detail: str = ""
    emblem: Emblem | None = None
    clock: str = ""


def side_rect(header: Rect, color: Color) -> Rect:
    width = min(330.0, header.width / 2 - GAP)
    return (header.cut_left(width) if color is BLACK else header.cut_right(width))[0]


def draw_side(ui: Ui, header: Rect, color: Color, discs: int, side: Side, active: bool) -> None:
    """A side's card: its disc with the count on it, who plays it, and its clock."""
    theme = ui.theme
    rect = side_rect(header, color)
    ui.panel(rect, edge=theme.accent if active else None)
    badge, rest = rect.inset(10, 9).cut_left(48, gap=11)
    ui.disc(badge.centre_x, badge.centre_y, 24, color)
    ui.label(badge, str(discs), 22 if discs < 100 else 19, theme.disc(color.opponent), "centre", bold=True)
    if side.emblem:
        spot, rest = rest.cut_right(46)
        draw_emblem(ui, spot.centre_x, spot.centre_y, 23, side.emblem)
    top, bottom = rest.cut_top(26, gap=0)
    if side.clock:
        face, top = top.cut_right(max(52, ui.canvas.text_width(side.clock, HEADING) + 2), gap=4)
        ink = theme.bad if side.clock.startswith("0:0") else theme.text if active else theme.quiet
        ui.label(face, side.clock, HEADING, ink, "right", active)
    if not side.detail and not side.clock:
        top = rest
    ui.label(top, side.name, HEADING - 1, theme.accent if active else theme.text, bold=True)
    ui.label(bottom, side.detail, SMALL, theme.quiet)


def draw_counts(ui: Ui, header: Rect, position: Position, sides: Sequence[Side] = ()) -> None:
    """Both sides' cards, for a position without clocks or AIs."""
    for index, (color, discs) in enumerate(zip(Color, position.count_pieces(), strict=True)):
        active = position.turn is color and not position.is_over()
        side = sides[index] if sides else Side(color.label, "to move" if active else "")
        draw_side(ui, header, color, discs, side, active)


def draw_small_board(
    ui: Ui, rect: Rect, position: Position, theme: Theme | None = None, numbers: Mapping[int, int] | None = None
) -> None:
    """With `numbers` on its discs, it is large enough for a grid too."""
    theme = theme or ui.theme
    ui.canvas.box(rect, theme.felt, 4)
    pitch = (rect.width - 4) / position.size
    for line in range(1, position.size) if numbers else ():
        ui.canvas.box(Rect(rect.x + 2 + line * pitch, rect.y, 1, rect.height), theme.grid)
        ui.canvas.box(Rect(rect.x, rect.y + 2 + line * pitch, rect.width, 1), theme.grid)
    for color in Color:
        for square in squares_in(position.discs(color)):
            row, column = Tile.at(square, position.size)
            x, y = rect.x + 2 + (column + 0.5) * pitch, rect.y + 2 + (row + 0.5) * pitch
            ui.canvas.circle(x, y, (0.42 if numbers else 0.46) * pitch, theme.disc(color))
            if numbers and square in numbers:
                face = Rect.around(x, y, pitch, pitch)
                ui.label(face, str(numbers[square]), SMALL, theme.disc(color.opponent), "centre", bold=True)


def draw_status(
    ui: Ui,
    footer: Rect,
    text: str,
    color: Color | None,
    buttons: Sequence[Button] = (),
    busy: bool = False,
    width: float = 0,
) -> None:
    """The line under the board. Dots move beside it while something is `busy`. A `width` keeps its buttons still."""
    widths = [ui.button_width(button.text, button.icon) for button in buttons]
    fixed = (30 if widths else 38) + (26 if color else 0) + (36 if busy else 0) + sum(widths) + 4 * len(widths)
    rect = footer.centred(min(footer.width, width or fixed + ui.canvas.text_width(text, BODY)), footer.height)
    ui.panel(rect, radius=14)
    rest = rect.inset(5)
    for button, room in zip(reversed(buttons), reversed(widths), strict=True):
        cell, rest = rest.cut_right(room, gap=4)
        ui.button(cell, button)
    _, rest = rest.cut_left(13, gap=0)
    if color:
        spot, rest = rest.cut_left(18)
        ui.disc(spot.centre_x, spot.centre_y, 9, color)
    if busy:
        beat, into_beat = divmod(ui.frame.now, _BEAT_SECONDS)
        ui.frame.invalidate(_BEAT_SECONDS - into_beat)
        dots, rest = rest.cut_right(36, gap=0)
        for index in range(3):
            lit = index == beat % 3
            ink = ui.theme.accent if lit else ui.theme.disabled
            ui.canvas.circle(dots.x + 6 + 9 * index, dots.centre_y + 1, 3.2 if lit else 2.2, ink)
    ui.label(rest, text)
