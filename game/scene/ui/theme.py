"""Every colour and measure of the window."""

from typing import Any, NamedTuple

from game.support.text import table_beside
from game.tile import BLACK, Color

Rgba = tuple[float, float, float, float]

# Measures are in points: pixels at 1280x800, scaled with the window.
MARGIN = 12
PAD = 14
GAP = 8
ROW = 40
PANEL_RADIUS = 16
BUTTON_RADIUS = 11
SMALL, BODY, HEADING, TITLE = 14, 16, 19, 25


def rgba(code: str, alpha: float = 1.0) -> Rgba:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, alpha


def faded(color: Rgba, alpha: float) -> Rgba:
    return (*color[:3], color[3] * alpha)


def blend(base: Rgba, other: Rgba, share: float) -> Rgba:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(base, other, strict=True))
    return red, green, blue, alpha


_BRIGHT_INKS = {
    "accent": rgba("ffd45e"), "good": rgba("8fe8b0"), "warning": rgba("f9a54f"), "bad": rgba("ff6f61"),
    "info": rgba("7cc8ff"), "text": rgba("ffffff"),
}  # fmt: skip


class Theme(NamedTuple):
    textures: tuple[str, str, str] = ("felt", "frame", "table")  # of the playing surface, the frame and the table
    frame_color: Rgba = rgba("8a5630")  # where it is shown without its texture
    surface_repeats: float = 0.36  # in one world unit
    surface_polish: float = 0.0
    inlay: Rgba = rgba("d9b56a")  # the metal in the frame, on high graphics
    disc_ring: Rgba = rgba("000000", 0.0)  # a line round each face
    disc_gloss: float = 1.0
    room_light: float = 1.0
    frame_light: float = 1.0
    felt: Rgba = rgba("1d8553")
    grid: Rgba = rgba("06281a", 0.8)
    black_disc: Rgba = rgba("18191d")
    white_disc: Rgba = rgba("f7f2e6")
    coordinates: Rgba = rgba("f6e3bd", 0.92)
    legal: Rgba = rgba("fbefc0", 0.78)
    last_move: Rgba = rgba("f0563f")

    panel: Rgba = rgba("fff8ea")
    well: Rgba = rgba("ffffff")  # of a text field
    edge: Rgba = rgba("dcc7a4")
    control: Rgba = rgba("f3e4c8")
    text: Rgba = rgba("35251a")
    quiet: Rgba = rgba("6b5642")
    disabled: Rgba = rgba("b3a188")
    accent: Rgba = rgba("ad480e")
    on_accent: Rgba = rgba("ffffff")
    gold: Rgba = rgba("f5b324")
    good: Rgba = rgba("1a7040")
    warning: Rgba = rgba("9c5400")
    bad: Rgba = rgba("b92d24")
    info: Rgba = rgba("1c63a0")
    shade: Rgba = rgba("2a1608", 0.5)

    @property
    def chosen(self) -> Rgba:
        return blend(self.panel, self.gold, 0.26)

    def on_felt(self, ink: str) -> Rgba:
        """The panels' inks are too dark for the board."""
        return _BRIGHT_INKS.get(ink) or getattr(self, ink)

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
