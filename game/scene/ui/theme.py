"""Every colour and measure of the window."""

from __future__ import annotations

from typing import NamedTuple

from game.tile import BLACK, Color

Rgba = tuple[float, float, float, float]

# Measures are in points: pixels at 1280x800, scaled with the window.
MARGIN = 16
PAD = 14
GAP = 8
ROW = 38
PANEL_RADIUS = 14
BUTTON_RADIUS = 9
SMALL, BODY, HEADING, TITLE = 14, 16, 19, 25


def rgba(code: str, alpha: float = 1.0) -> Rgba:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, alpha


def faded(color: Rgba, alpha: float) -> Rgba:
    return (*color[:3], color[3] * alpha)


def blend(base: Rgba, other: Rgba, share: float) -> Rgba:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(base, other, strict=True))
    return red, green, blue, alpha


class Theme(NamedTuple):
    backdrop: Rgba = rgba("120e0d")
    table_light: float = 1.0
    frame_light: float = 1.0
    felt: Rgba = rgba("1d8553")
    grid: Rgba = rgba("06281a", 0.8)
    black_disc: Rgba = rgba("18191d")
    white_disc: Rgba = rgba("f7f2e6")
    coordinates: Rgba = rgba("f6e3bd", 0.92)
    legal: Rgba = rgba("f3e6b4", 0.62)
    last_move: Rgba = rgba("f0563f")

    panel: Rgba = rgba("1c1b1e")
    edge: Rgba = rgba("36343a")
    control: Rgba = rgba("2e2d32")
    text: Rgba = rgba("f2eee6")
    quiet: Rgba = rgba("aaa59e")
    disabled: Rgba = rgba("64626a")
    accent: Rgba = rgba("e8bd6d")
    on_accent: Rgba = rgba("231a09")
    good: Rgba = rgba("7fd8a0")
    warning: Rgba = rgba("f3a24f")
    bad: Rgba = rgba("ff7a6b")
    info: Rgba = rgba("7cc8ff")
    shade: Rgba = rgba("000000", 0.6)

    def disc(self, color: Color) -> Rgba:
        return self.black_disc if color is BLACK else self.white_disc


CLASSIC = Theme()
HIGH_CONTRAST = CLASSIC._replace(
    backdrop=rgba("000000"),
    table_light=0.0,
    frame_light=0.42,
    felt=rgba("2f83d6"),
    grid=rgba("000000"),
    black_disc=rgba("000000"),
    white_disc=rgba("ffffff"),
    coordinates=rgba("ffffff"),
    legal=rgba("fff200"),
    last_move=rgba("ff3b1f"),
    panel=rgba("000000"),
    edge=rgba("d8d8d8"),
    control=rgba("262626"),
    text=rgba("ffffff"),
    quiet=rgba("e2e2e2"),
    disabled=rgba("858585"),
    accent=rgba("fff200"),
    on_accent=rgba("000000"),
    info=rgba("b8f4ff"),
    shade=rgba("000000", 0.8),
)
