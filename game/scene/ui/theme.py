"""Every colour and measure of the window."""

from typing import Any, NamedTuple

from game.support.text import table_beside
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
    textures: tuple[str, str, str] = ("felt", "frame", "table")  # of the playing surface, the frame and the table
    frame_color: Rgba = rgba("8a5630")  # where it is shown without its texture
    surface_repeats: float = 0.36  # in one world unit
    surface_polish: float = 0.0
    inlay: Rgba = rgba("d9b56a")  # the metal in the frame, on high graphics
    disc_ring: Rgba = rgba("000000", 0.0)  # a line round each face
    disc_gloss: float = 1.0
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


def _read_looks() -> dict[str, Theme]:
    looks = table_beside(__file__, "looks.toml")
    return {name: Theme(**{key: _value(at) for key, at in look.items()}) for name, look in looks.items()}


def _value(written: Any) -> Any:
    if isinstance(written, str):
        code, _, alpha = written.partition(" ")
        return rgba(code, float(alpha or 1))
    return tuple(written) if isinstance(written, list) else written


BOARD_SETS = {"classic": CLASSIC} | _read_looks()
HIGH_CONTRAST = BOARD_SETS.pop("high_contrast")
