"""Flat pictures of a board and of its marks."""

from collections.abc import Iterable, Mapping

from game.board_manager import Position
from game.gameplay.picture import Ink, Mark, Shape
from game.scene.ui.emblems import draw_star
from game.scene.ui.rect import Rect
from game.scene.ui.theme import SMALL, Theme
from game.scene.ui.widgets import Ui
from game.tile import Color, Tile, squares_in

_LEAST_RULED = 14  # a square's side, for the grid to be drawn


def draw_small_board(
    ui: Ui,
    rect: Rect,
    position: Position,
    theme: Theme | None = None,
    numbers: Mapping[int, int] | None = None,
    marks: Iterable[Mark] = (),
) -> None:
    theme = theme or ui.theme
    ui.canvas.box(rect, theme.felt, 4)
    pitch = (rect.width - 4) / position.size

    def cell_of(square: int) -> Rect:
        row, column = Tile.at(square, position.size)
        return Rect(rect.x + 2 + column * pitch, rect.y + 2 + row * pitch, pitch, pitch)

    for line in range(1, position.size) if pitch >= _LEAST_RULED else ():
        ui.canvas.box(Rect(rect.x + 2 + line * pitch, rect.y, 1, rect.height), theme.grid)
        ui.canvas.box(Rect(rect.x, rect.y + 2 + line * pitch, rect.width, 1), theme.grid)
    for color in Color:
        for square in squares_in(position.discs(color)):
            cell = cell_of(square)
            ui.canvas.circle(cell.centre_x, cell.centre_y, 0.42 * pitch, theme.disc(color))
            if numbers and square in numbers:
                ui.label(cell.inset(-2), str(numbers[square]), SMALL, theme.disc(color.opponent), "centre", bold=True)
    for square, shape, ink in marks:
        draw_mark(ui, cell_of(square), shape, ink)


def draw_mark(ui: Ui, cell: Rect, shape: Shape, ink: Ink) -> None:
    color = ui.theme.on_felt(ink)
    middle = (cell.centre_x, cell.centre_y)
    match shape:
        case Shape.TILE:
            ui.canvas.box(cell.inset(0.1 * cell.width), color, 2)
        case Shape.STAR:
            draw_star(ui, *middle, 0.34 * cell.width, color)
        case Shape.CROSS:
            arms = cell.inset(0.3 * cell.width)
            for start, end in ((arms.x, arms.right), (arms.right, arms.x)):
                ui.canvas.line([(start, arms.y), (end, arms.bottom)], color, 0.12 * cell.width)
        case Shape.HALO:
            ui.canvas.circle(*middle, 0.46 * cell.width, color, stroke=0.1 * cell.width)
        case _:
            ui.canvas.circle(*middle, 0.15 * cell.width, color)
