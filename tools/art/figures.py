"""The opponents and people's emblems. Each gets a picture for every mood."""

from copy import deepcopy
from typing import Any, get_args

import numpy as np
from PIL import Image

from game.app.table_talk import Mood
from game.support.text import table_beside
from tools.art import ROOT
from tools.art.clay import Clay, image_of

_SIDE, _PIXELS = 120, 330
_TABLE_EDGE = 54  # below it, only the paws are seen
_DARK, _WHITE = "2b2026", "ffffff"
_PAWS = {
    "calm": "both lump oval {0} 24 52 19 14",
    "thinking": "one lump oval {0} -24 52 19 14\none lump oval {0} 17 33 16 20 -25",
    "glad": "both lump oval {0} 37 38 15 38 42",
    "surprised": "both lump oval {0} 27 31 15 21 12",
    "sheepish": "both lump oval {0} 9 51 18 14 -15",
}


def _curve(ink: str, thickness: float, x: float, y: float, width: float, sag: float, tilt: float = 0) -> str:
    """Its middle hangs `sag` below its ends."""
    points = [f"{x + at * width / 2} {y + sag * (1 - at * at) + tilt * at}" for at in np.linspace(-1, 1, 9)]
    return f"ink line {ink} {thickness} {' '.join(points)}"


def _eyes(mood: Mood, ink: str, x: float, y: float, size: float) -> list[str]:
    if mood == "glad":
        return [f"both {_curve(ink, 0.3 * size, x, y + 0.25 * size, 1.15 * size, -0.5 * size)}"]
    lines = []
    brow = y - size
    if mood == "surprised":
        lines.append(f"both lump oval {_WHITE} {x} {y} {1.5 * size} {1.7 * size}")
        lines.append(f"both {_curve(ink, 1.6, x, brow - 0.25 * size, size, -0.22 * size)}")
        size *= 0.8
    elif mood == "sheepish":
        lines.append(f"both {_curve(ink, 1.7, x + 0.5, brow, size, 0.5, 0.22 * size)}")
    elif mood == "thinking":
        lines.append(f"one {_curve(ink, 1.7, x + 2, brow - 3.5, size, -0.25 * size)}")
        lines.append(f"one {_curve(ink, 1.7, 2 - x, brow - 2, size, -0.12 * size, -0.6)}")
    right, up = (2.4, 2.0) if mood == "thinking" else (0, 0)
    for middle in (right - x, right + x):
        lines.append(f"one ink oval {ink} {middle} {y - up} {size} {1.2 * size}")
        lines.append(f"one ink oval {_WHITE} {middle - 0.15 * size} {y - up - 0.24 * size} {0.4 * size} {0.4 * size}")
        lines.append(f"one blush oval {_WHITE} {middle + 0.17 * size} {y - up + 0.27 * size} {size / 4} {size / 4}")
    return lines


def _mouth(mood: Mood, ink: str, y: float, width: float) -> list[str]:
    """One of no width is a beak's, and is seen only when it opens."""
    if mood == "surprised":
        return [f"one ink oval 6e2430 0 {y + 3} 7 9"]
    if mood == "glad":
        wide = max(width, 12) + 3
        return [f"one ink bowl 6e2430 0 {y + 4} {wide} 9", f"one ink oval f4798a 0 {y + 6.4} {wide / 2} 3.8"]
    shapes = {"calm": (0, y, width, 0.26 * width), "thinking": (-2, y + 2, width / 2, 0, 0.8)}
    return [f"one {_curve(ink, 1.9, *shapes.get(mood, (0, y + 1, 0.6 * width, 0.13 * width)))}"] if width else []


def _in_mood(body: Clay, figure: dict[str, Any], mood: Mood) -> Image.Image:
    clay = deepcopy(body)
    ink = figure.get("ink", _DARK)
    clay.draw("\n".join([*_eyes(mood, ink, *figure["eyes"]), *_mouth(mood, ink, *figure["mouth"])]))
    clay.draw(figure.get("over", ""))
    clay.cover *= clay.y < _TABLE_EDGE
    clay.draw(_PAWS[mood].format(figure["paws"]))
    if mood == "sheepish":
        clay.draw("one lump cone 9fdcff 34 -17 7 12 0 3")
    return image_of(np.dstack([clay.lit(), clay.cover])).resize((_PIXELS, _PIXELS), Image.Resampling.LANCZOS)


def make_figures() -> None:
    folder = ROOT / "textures" / "figures"
    folder.mkdir(exist_ok=True)
    for name, figure in table_beside(__file__, "figures.toml").items():
        body = Clay(-_SIDE / 2, -_SIDE / 2, _SIDE, _SIDE, 4)
        body.draw(figure["body"])
        for mood in get_args(Mood):
            _in_mood(body, figure, mood).save(folder / f"{name}_{mood}.webp", quality=88)
