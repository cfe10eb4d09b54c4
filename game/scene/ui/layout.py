"""Where the board and the panels go in a window of any size."""

from functools import lru_cache
from typing import NamedTuple

from game.scene.ui.rect import Rect
from game.scene.ui.theme import MARGIN

_MIN_WIDTH, _MIN_HEIGHT = 1000, 700  # in points; a smaller window scales everything down
_ROOMY_WIDTH, _ROOMY_HEIGHT = 1280, 860  # a larger one scales everything up
_WIDEST_STAGE = 1.3  # times the height; on an ultrawide screen the panels stay near the board
TEXT_SIZES = {"normal": 1.0, "large": 1.15, "larger": 1.35}
_MAX_TEXT_BOOST = 1.1  # text can grow by this much within its panels


class Layout(NamedTuple):
    scale: float  # pixels to a point
    text_boost: float
    window: Rect
    header: Rect
    board: Rect
    footer: Rect
    sidebar: Rect


@lru_cache(maxsize=1)
def lay_out(pixel_width: int, pixel_height: int, system_scaling: float, text_size: str) -> Layout:
    """The system's scaling and the text size are followed as far as everything still fits."""
    width, height = max(pixel_width, 1), max(pixel_height, 1)
    largest_that_fits = min(width / _MIN_WIDTH, height / _MIN_HEIGHT)
    usual = min(largest_that_fits, max(system_scaling, min(width / _ROOMY_WIDTH, height / _ROOMY_HEIGHT)))
    wanted = usual * TEXT_SIZES.get(text_size, 1.0)
    scale = min(largest_that_fits, wanted)
    window = Rect(0, 0, width / scale, height / scale)
    sidebar_width = 330 if window.width >= 1200 else 300
    content = window.inset(MARGIN)
    content = content.centred(min(content.width, content.height * _WIDEST_STAGE + sidebar_width), content.height)
    sidebar, stage = content.cut_right(sidebar_width, MARGIN)
    header, stage = stage.cut_top(66, 10)
    footer, board = stage.cut_bottom(44, 10)
    return Layout(scale, min(wanted / scale, _MAX_TEXT_BOOST), window, header, board, footer, sidebar)
