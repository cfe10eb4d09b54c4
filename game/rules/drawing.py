"""A board as lines of text, and as a picture that needs no style sheet. Each is made from rows of X, O and a filler."""

from collections.abc import Iterable, Sequence

from game.tile import COLUMN_LETTERS, Tile

_DISC_COLORS = {"X": "#18191d", "O": "#f7f2e6"}
_SQUARE_PIXELS = 34


def board_lines(rows: Sequence[str]) -> list[str]:
    numbered = [f"{number:2} {' '.join(cells)}" for number, cells in enumerate(rows, 1)]
    return ["   " + " ".join(COLUMN_LETTERS[: len(rows)]), *numbered]


def board_svg(rows: Sequence[str], dots: Iterable[int], caption: str) -> str:
    size = len(rows)

    def circle(square: int, radius: float, color: str) -> str:
        row, column = Tile.at(square, size)
        return f'<circle cx="{column + 0.5}" cy="{row + 0.5}" r="{radius}" fill="{color}"/>'

    def text(x: float, y: float, words: object) -> str:
        return f'<text transform="translate({x} {y}) scale(.03)">{words}</text>'

    grid = "".join(f"M{at} 0V{size}M0 {at}H{size}" for at in range(size + 1))
    side = size + 1.4
    pixels = round(_SQUARE_PIXELS * side)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" viewBox="-.7 -.7 {side} {side}"'
        ' font-family="sans-serif" font-size="13" text-anchor="middle" fill="#f6e3bd">',
        f'<rect x="-.7" y="-.7" width="{side}" height="{side}" rx=".2" fill="#5a3820"/>',
        f'<rect width="{size}" height="{size}" fill="#1d8553"/><path d="{grid}" stroke="#0b4229" stroke-width=".03"/>',
        *(text(at + 0.5, -0.2, COLUMN_LETTERS[at]) + text(-0.35, at + 0.63, at + 1) for at in range(size)),
        *(circle(at, 0.41, _DISC_COLORS[cell]) for at, cell in enumerate("".join(rows)) if cell in _DISC_COLORS),
        *(circle(square, 0.1, "#fbefc0") for square in dots),
        text(size / 2, size + 0.48, caption),
        "</svg>",
    ]
    return "".join(parts)
