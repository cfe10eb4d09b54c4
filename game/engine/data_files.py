"""Where the engine's own findings lie. This loads without numpy, so any command can afford it."""

import re
from functools import cache
from pathlib import Path

from game.rules.variant import Variant
from game.tile import parse_square


def data_path(variant: Variant, name: str) -> Path:
    return Path(__file__).with_name("data") / f"{variant.name}-{variant.size}" / name


@cache
def balanced_starts(variant: Variant) -> tuple[tuple[int, ...], ...]:
    """Random openings that the engine finds about level. 4x4 has none."""
    path = data_path(variant, "starts.txt")
    lines = path.read_text(encoding="ascii").split() if path.exists() else []
    return tuple(tuple(parse_square(name, variant.size) for name in re.findall(r"[a-l][0-9]+", line)) for line in lines)
