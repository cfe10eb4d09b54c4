"""A position as a flat picture, to print or to share."""

import io

from PIL import Image, ImageDraw, ImageFont

from game.records.record import Record
from game.tile import BLACK, COLUMN_LETTERS, Color, Tile, last_placed

_SQUARE, _MARGIN, _SMOOTHING = 80, 44, 3  # pixels; it is drawn that many times larger, and then reduced
_MAX_NAME = 24
_PAPER, _FELT, _GRID, _DARK, _LIGHT, _LAST = "#ffffff", "#1d8553", "#0b4229", "#18191d", "#f7f2e6", "#f0563f"


def _caption(game: Record) -> str:
    """The font has only ASCII, so a side with any other name goes by its colour."""
    names = {color: game.name_of(color)[:_MAX_NAME] for color in Color}
    black, white = (name if name and name.isascii() and name.isprintable() else at.label for at, name in names.items())
    return "{} {} - {} {}".format(black, *game.position.count_pieces(), white)


def diagram_png(game: Record, numbered: bool) -> bytes:
    """Of the game's last position. If `numbered`, it is a transcript: each disc as it was played, with its number."""
    position = game.position
    step = _SQUARE * _SMOOTHING
    margin = _MARGIN * _SMOOTHING
    side = position.size * step
    picture = Image.new("RGB", (side + 2 * margin,) * 2, _PAPER)
    pen = ImageDraw.Draw(picture)
    font = ImageFont.load_default(0.34 * step)
    pen.rectangle((margin, margin, margin + side, margin + side), _FELT)
    for at in range(position.size + 1):
        offset = margin + at * step
        pen.line((offset, margin, offset, margin + side), _GRID, 2 * _SMOOTHING)
        pen.line((margin, offset, margin + side, offset), _GRID, 2 * _SMOOTHING)
    for at in range(position.size):
        middle = margin + (at + 0.5) * step
        pen.text((middle, margin * 0.72), COLUMN_LETTERS[at], _DARK, font, "ms")
        pen.text((margin / 2, middle), str(at + 1), _DARK, font, "mm")
    numbers = game.move_numbers if numbered else {}
    movers = {move: at.turn for at, move in zip(game.positions, game.moves, strict=False)}
    for square in range(position.size**2):
        if color := (movers.get(square) or game.start.color_at(square)) if numbered else position.color_at(square):
            y, x = (margin + (at + 0.5) * step for at in Tile.at(square, position.size))
            pen.circle((x, y), 0.42 * step, _DARK if color is BLACK else _LIGHT)
            is_last = square == last_placed(game.moves)
            if square in numbers:
                pen.text((x, y), str(numbers[square]), _LAST if is_last else color.pick(_LIGHT, _DARK), font, "mm")
            elif is_last:
                pen.circle((x, y), 0.09 * step, _LAST)
    small = ImageFont.load_default(0.25 * step)
    pen.text((margin + side / 2, side + 1.5 * margin), _caption(game), _DARK, small, "mm")
    file = io.BytesIO()
    picture.reduce(_SMOOTHING).save(file, "PNG")
    return file.getvalue()
