"""Where the board and the panels go in a window of any size and shape."""

import math
from typing import NamedTuple

from game.scene.ui.rect import Rect
from game.scene.ui.theme import GAP, MARGIN, ROW

TEXT_SIZES = {"normal": 1.0, "large": 1.3, "larger": 1.6}
_LEAST_SIDES = (570, 428)  # in points, the longer first: all screens fit these, and a smaller window shrinks them
_USUAL_SIDES = (914, 685)  # with less, normal text gets smaller
_ROOMY_SIDES = (1280, 860)  # with more, it gets larger
_WIDEST_SHAPE = 1.8  # on an ultrawide screen the panels stay near the board
_WIDE_SHAPE, _WIDE_WIDTH = 1.45, 960  # from these on, there is room beside the board for plates and buttons
_BOARD_SHAPE = 1.08  # at its tallest, which is with a tray at each end
_PLATE_WIDTH, _PLATE_HEIGHT = 270, 60
_BUTTONS_WIDTH = 140
_LEAST_BAND, _MOST_BAND = 110, 260
_NARROW_STAGE = 540
_BAND_GAP = MARGIN + 2
BAR_HEIGHT = ROW + 4


class Layout(NamedTuple):
    window: Rect
    panel: Rect | None  # beside the board, or in a tall window below it
    band: Rect  # the room that shows beyond the table
    plates: tuple[Rect, Rect]  # Black's and White's
    board: Rect
    footer: Rect  # where there are `corners`, the board takes its place
    corners: tuple[Rect, Rect] | None = None  # for buttons, at the left and the right
    table_edge: float = 0.0  # the far one. It is the band's foot, unless the board has been turned or zoomed

    @property
    def has_plates_in_band(self) -> bool:
        return self.plates[0].y < self.band.bottom

    @property
    def is_cramped(self) -> bool:
        return self.board.width < _NARROW_STAGE

    @property
    def over_the_board(self) -> Rect:
        """For a card that covers it, and the panel too where the board is small."""
        whole = self.footer._replace(y=self.board.y, height=self.footer.y - self.board.y - GAP)
        return whole if self.is_cramped else self.board


def scale_for(pixel_width: int, pixel_height: int, system_scaling: float, text_size: str) -> float:
    """Pixels to a point. Larger text leaves a window fewer points, and each screen flows into those."""
    sides = sorted((max(pixel_width, 1), max(pixel_height, 1)), reverse=True)

    def fitting(points: tuple[int, int]) -> float:
        return min(sides[0] / points[0], sides[1] / points[1])

    usual = min(fitting(_USUAL_SIDES), max(system_scaling, fitting(_ROOMY_SIDES)))
    return min(fitting(_LEAST_SIDES), usual * TEXT_SIZES.get(text_size, 1.0))


def lay_out(
    window: Rect, has_panel: bool, has_company: bool = False, panel_height: float = math.inf, panel_share: float = 0
) -> Layout:
    """With `has_company`, room is kept for those who sit across the table.

    `panel_height` limits a panel below. `panel_share` is for one that matters as much as the board.
    """
    content = window.inset(MARGIN)
    content = content.centred(min(content.width, content.height * _WIDEST_SHAPE), content.height)
    if not has_panel and window.width >= max(_WIDE_WIDTH, _WIDE_SHAPE * window.height):
        return _wide(window, content)
    is_tall = window.height > window.width
    usual_width = panel_share * content.width or min(max(0.33 * content.width, 262), 350)
    panel_width = usual_width if has_panel and not is_tall else 0
    has_long_footer = has_company or is_tall or panel_share or content.width - panel_width < _NARROW_STAGE
    footer, stage = content.cut_bottom(BAR_HEIGHT if content.width >= _NARROW_STAGE else 2 * BAR_HEIGHT + GAP)
    panel = None
    if has_panel and is_tall:
        usual = max((panel_share or 0.42) * stage.height, stage.height - stage.width - _MOST_BAND)
        panel, stage = stage.cut_bottom(min(usual, panel_height))
    elif has_panel:
        panel, stage = stage.cut_right(panel_width, MARGIN)
        if not has_long_footer:
            panel = panel._replace(height=content.height)
            footer = footer._replace(width=stage.width)
    if panel and has_company and not is_tall and stage.width < _NARROW_STAGE:  # the band then runs over the panel too
        band, plates = _band(stage._replace(width=content.width), has_company)
        panel, board = (part.cut_top(band.height, _BAND_GAP)[1] for part in (panel, stage))
        return Layout(window, panel, band, plates, board, footer)
    spare = stage.height - _PLATE_HEIGHT - stage.width / _BOARD_SHAPE
    if spare >= _LEAST_BAND:
        band, table = stage.cut_top(min(spare, _MOST_BAND), gap=MARGIN)
        header, board = table.cut_top(_PLATE_HEIGHT)
        return Layout(window, panel, band, _plates(header, header.width / 2 - GAP), board, footer)
    band, plates = _band(stage, has_company)
    return Layout(window, panel, band, plates, stage.cut_top(band.height, _BAND_GAP)[1], footer)


def _band(stage: Rect, has_company: bool) -> tuple[Rect, tuple[Rect, Rect]]:
    """With the plates at its ends."""
    band = stage._replace(height=max(_PLATE_HEIGHT + 2, 0.16 * stage.height if has_company else 0))
    return band, _plates(band, (stage.width - (1.2 * band.height if has_company else GAP)) / 2)


def _wide(window: Rect, content: Rect) -> Layout:
    """The board is narrower at its far end, which leaves room there for the plates."""
    band, table = content.cut_top(0.17 * content.height, _BAND_GAP)
    plates = _plates(table, (table.width - 1.13 * table.height) / 2 - GAP)
    corners = (table.cut_left(_BUTTONS_WIDTH)[0], table.cut_right(_BUTTONS_WIDTH)[0])
    return Layout(window, None, band, plates, table, table.cut_bottom(BAR_HEIGHT)[0], corners)


def _plates(room: Rect, width: float) -> tuple[Rect, Rect]:
    row = room._replace(height=_PLATE_HEIGHT)
    width = min(width, _PLATE_WIDTH)
    return row.cut_left(width)[0], row.cut_right(width)[0]
