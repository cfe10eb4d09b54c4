"""Every colour and measure of the window."""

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
BOARD_SETS = {
    "classic": CLASSIC,
    "harbour": CLASSIC._replace(
        textures=("felt", "birch", "table_grey"),
        frame_color=rgba("d9c197"),
        backdrop=rgba("0c1014"),
        felt=rgba("2c73a8"),
        grid=rgba("08223a", 0.8),
        coordinates=rgba("3a2c1c", 0.95),
        black_disc=rgba("12161f"),
        white_disc=rgba("f6f8fa"),
        inlay=rgba("2c5f8a"),
    ),
    "cherry": CLASSIC._replace(
        textures=("planks", "ebony", "table_grey"),
        frame_color=rgba("17110f"),
        surface_repeats=0.122,
        surface_polish=0.6,
        backdrop=rgba("0c1014"),
        felt=rgba("b9783f"),
        grid=rgba("2a1406", 0.85),
        legal=rgba("fff6da", 0.75),
        black_disc=rgba("1d1c1e"),
        white_disc=rgba("f8f3e8"),
        disc_gloss=0.55,
    ),
    "marble": CLASSIC._replace(
        textures=("stone", "marble", "table"),
        frame_color=rgba("dedad2"),
        surface_repeats=0.122,
        surface_polish=1.0,
        felt=rgba("4f8580"),
        grid=rgba("e9dfc2", 0.55),
        coordinates=rgba("33302c", 0.95),
        black_disc=rgba("111214"),
        white_disc=rgba("fafafa"),
        disc_ring=rgba("9aa2ab", 0.8),
        disc_gloss=1.3,
    ),
    "velvet": CLASSIC._replace(
        textures=("felt", "ebony", "table"),
        frame_color=rgba("17110f"),
        felt=rgba("8a3358"),
        grid=rgba("e2b866", 0.6),
        coordinates=rgba("ecc878", 0.95),
        black_disc=rgba("141116"),
        white_disc=rgba("f8f0dc"),
        disc_ring=rgba("d9ac4e", 0.95),
    ),
}
HIGH_CONTRAST = CLASSIC._replace(
    backdrop=rgba("000000"),
    table_light=0.0,
    inlay=rgba("000000", 0.0),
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
