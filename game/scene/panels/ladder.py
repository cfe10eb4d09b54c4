"""The opponents in a row, the weakest first, each with the stars that have been won from it."""

from collections.abc import Callable, Sequence
from functools import partial

from game.opponents.roster import LEVELS, Seat
from game.people.standing import MAX_STARS, Standing, Tally
from game.scene.ui import Hotspot, Rect, Ui
from game.scene.ui.emblems import Emblem, draw_emblem, draw_stars
from game.scene.ui.theme import BUTTON_RADIUS, SMALL, blend

LADDER_HEIGHT = 104
_CLASSIC_WIDTH = 0.9  # of a level's


def tally_text(tally: Tally) -> str:
    counts = (f"{name} {count}" for name, count in tally._asdict().items() if count)
    return ", ".join(counts).capitalize() or "Not played yet"


def score_text(tally: Tally, one: str, other: str) -> str:
    """As in `Anna won 2, Ben won 1`."""
    return f"{one} won {tally.won}, {other} won {tally.lost}" + (f", drawn {tally.drawn}" if tally.drawn else "")


def draw_ladder(
    ui: Ui,
    rect: Rect,
    players: Sequence[str],
    standing: Standing | None,
    chosen: str,
    choose: Callable[[str], object],
    name: str = "opponent",
) -> None:
    theme = ui.theme
    shares = [1 if who in LEVELS else _CLASSIC_WIDTH for who in players]
    unit = rect.width / sum(shares)
    for who, share in zip(players, shares, strict=True):
        (cell, rect) = rect.cut_left(unit * share, gap=0)
        kind = Seat(who).kind
        tip = f"{kind.name}. {tally_text(standing.tally(who))}" if standing else kind.name
        hovered = ui.hotspot(Hotspot(f"{name}:{who}", cell, partial(choose, who), tip=tip))
        if hovered or who == chosen:
            fill = blend(theme.panel, theme.accent, 0.2) if who == chosen else theme.control
            ui.canvas.box(cell, fill, BUTTON_RADIUS)
        if who == chosen:
            ui.canvas.box(cell, theme.accent, BUTTON_RADIUS, stroke=2)
        draw_emblem(ui, cell.centre_x, cell.y + 34, unit * (0.42 if who in LEVELS else 0.29), Emblem(who))
        caption = Rect(cell.x - 4, cell.y + 62, cell.width + 8, 18)
        ink = theme.text if who in LEVELS else theme.quiet
        size = SMALL - (1 if who in LEVELS else 2.5)
        ui.label(caption, kind.name, size, theme.accent if who == chosen else ink, "centre")
        if standing:
            draw_stars(ui, Rect(cell.x, cell.y + 84, cell.width, 12), standing.stars(who), MAX_STARS)
