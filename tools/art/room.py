"""The room beyond the table, by day and by evening. The table's edge is at y = 0, and the middle at x = 0."""

from random import Random

import numpy as np

from tools.art import ROOT
from tools.art.clay import Clay, Floats, color_of, image_of

_WIDTH, _HEIGHT, _PIXELS_A_UNIT = 400, 100, 3
_OUT_OF_FOCUS = 0.42
_LAMP = (108, -29)
_WALL = """
one  ink  box f2dcb4 0 -50 420 120
one  lump box 9dbba0 0 4 440 24 0 1
one  lump box fbf3e2 0 -8 440 2.2 0 1
one  lump box fbf3e2 0 -41 104 66
"""
_DAY = """
one  ink   box  9fd6f5 0 -41 98 60 0 0.2
one  blush oval e8f7ff 0 -18 110 22
one  ink   oval fff3b0 -33 -35 10 10
one  ink   oval ffffff 27 -36 20 6
one  ink   oval ffffff 31 -39 11 7
one  ink   oval ffffff -14 -57 22 7
one  ink   oval a9d98a -26 -11 76 22
one  ink   oval 86c872 30 -10 70 26
one  ink   box  8a6240 35 -21 1.6 8 0 0.2
one  lump  oval 58a858 35 -27 11 11
"""
_NIGHT = """
one  ink   box  27326b 0 -41 98 60 0 0.2
one  blush oval b8709a 0 -15 120 20
one  ink   oval fff6d2 -33 -35 9 9
one  ink   oval 2a346c -30.5 -36.5 7.5 7.5
one  ink   oval 2c3a5c -26 -11 76 22
one  ink   oval 22304c 30 -10 70 26
one  ink   oval 1c2942 35 -26 11 12
"""
_FURNITURE = """
both lump box fbf3e2 17 -41 1.8 62 0 0.3
one  lump box fbf3e2 0 -46 100 1.8 0 0.3
one  lump box fbf3e2 0 -9.5 112 3.4 0 1
both lump box d9705a 50 -42 8 76 0 3
both lump box e07c64 56 -42 8 77 0 3
both lump box d9705a 62 -42 8 76 0 3
one  lump box 8a5a36 0 -80 140 2.2 0 1
one  lump box a8723f -156 -36 66 84 0 2
one  ink  box 6a4226 -156 -36 60 78 0 0.5
one  lump box a8723f -96 -29 24 19 0 1
one  ink  box cfe8f0 -96 -29 19.5 14.5 0 0.2
one  ink  cone 6f9fc4 -99 -27 13 10 0 0.5
one  ink  cone 86b87a -92 -25.6 11 7.6 0 0.5
one  lump oval 4f9c58 -82 -11 6 17 -32
one  lump oval 4f9c58 -71 -11 6 17 32
one  lump oval 66b468 -76.5 -14 6.5 20
one  lump box d98a5a -76.5 -1 12 10 0 2
one  lump box 8a5a36 108 -10 2 26 0 0.5
one  lump oval a8723f 80 -32 15 15
one  ink  oval fffaf0 80 -32 12 12
one  ink  line 4a3626 0.7 80 -36 80 -32 83 -30.5
one  lump box 5f8fb4 160 -6 52 34 0 10
one  lump box 6fa0c4 160 0 40 30 0 7
one  lump box f5c45c 151 -7 17 16 -14 4
one  lump box a8723f 148 -37 15 18 0 1
one  ink  box fff4dc 148 -37 11.5 14.5 0 0.2
one  ink  oval e8805c 148 -37 7 7
one  lump box a8723f 171 -36 19 14 0 1
one  ink  box 3f9a68 171 -36 15.5 10.5 0 0.2
one  ink  oval 26262c 168 -36 5 5
one  ink  oval fffaf0 174 -36 5 5
"""
_SHADE = "one lump cone ffe9b0 108 -31 25 20 0 4"
_BOOKS = ("d9604f", "e8b64c", "5b94c4", "6aac78", "f2e6cc", "9a76b8")


def _books(random: Random) -> str:
    lines = []
    for shelf in (-3, -21, -39, -57):
        x = -185.0
        while x < -133:
            width, height = random.uniform(2.6, 4.6), random.uniform(10, 14.5)
            place = f"{x + width / 2} {shelf - height / 2} {width} {height}"
            if random.random() < 0.88:
                lines.append(f"one ink box {random.choice(_BOOKS)} {place} 0 0.5")
            x += width + 0.35
        lines.append(f"one lump box a8723f -156 {shelf + 1} 62 2.2 0 0.3")
    return "\n".join(lines)


def _glow(clay: Clay, x: float, y: float, reach: float) -> Floats:
    return np.asarray(np.exp(-((clay.x - x) ** 2 + (clay.y - y) ** 2) / reach**2))[..., None]


def _painted(lines: str) -> Clay:
    clay = Clay(-_WIDTH / 2, -_HEIGHT, _WIDTH, _HEIGHT, _PIXELS_A_UNIT)
    clay.draw(lines)
    return clay


def _room(is_evening: bool) -> Floats:
    random = Random(5)
    furniture = _painted(f"{_FURNITURE}{_books(random)}\n{_SHADE}")
    stars = (f"one ink oval fff6d2 {random.uniform(-46, 46)} {random.uniform(-68, -27)} 0.9 0.9" for _ in range(30))
    outside = _painted(_NIGHT + "\n".join(stars) if is_evening else _DAY)
    wall = _painted(_WALL)
    if is_evening:
        lamps = _glow(wall, *_LAMP, 62) + 0.75 * _glow(wall, -110, -20, 75) + 0.3 * _glow(wall, 0, 0, 50)
        light = np.array([0.3, 0.25, 0.3]) + lamps * np.array([0.78, 0.56, 0.3])
    else:
        light = 0.88 + 0.14 * _glow(wall, 0, -35, 130)
    panes = ((abs(wall.x) < 49) & (abs(wall.y + 41) < 30))[..., None]
    picture = np.where(panes, outside.lit(), wall.lit() * light)
    picture *= 1 - 0.25 * wall.shadow(furniture.cover, 1.5)[..., None]
    picture += furniture.cover[..., None] * (furniture.lit() * light - picture)
    if is_evening:
        shade = _painted(_SHADE).cover
        picture += shade[..., None] * (color_of("fff0bc") - picture) + 0.3 * wall.blurred(shade, 6)[..., None]
    return np.dstack([wall.blurred(picture[..., channel], _OUT_OF_FOCUS) for channel in range(3)])


def make_rooms() -> None:
    for light in ("day", "evening"):
        image_of(_room(light == "evening")).save(ROOT / "textures" / f"room_{light}.webp", quality=90)
