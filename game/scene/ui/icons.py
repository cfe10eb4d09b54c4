"""The icons, as strokes on a grid that runs from -8 to 8, with y downward."""

import math

Stroke = list[tuple[float, float]]


def _arc(x: float, y: float, radius: float, start: float, end: float) -> Stroke:
    steps = max(2, round(abs(end - start) / 30))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _mirrored(strokes: list[Stroke]) -> list[Stroke]:
    return [[(-x, y) for x, y in stroke] for stroke in strokes]


_UNDO: list[Stroke] = [[(-3, -7), (-7, -3), (-3, 1)], [(-7, -3), *_arc(2, 1.5, 4.5, -90, 90), (-2, 6)]]
_BACK: list[Stroke] = [[(2.5, -5), (-2.5, 0), (2.5, 5)]]
_FIRST: list[Stroke] = [[(5, -5), (0, 0), (5, 5)], [(-4, -5), (-4, 5)]]

ICONS: dict[str, list[Stroke]] = {
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "back": _BACK,
    "forward": _mirrored(_BACK),
    "first": _FIRST,
    "last": _mirrored(_FIRST),
    "plus": [[(-6, 0), (6, 0)], [(0, -6), (0, 6)]],
    "close": [[(-5, -5), (5, 5)], [(-5, 5), (5, -5)]],
    "menu": [[(-7, y), (7, y)] for y in (-5, 0, 5)],
    "check": [[(-6, 0.5), (-2, 4.5), (6, -4.5)]],
    "pause": [[(-3, -5), (-3, 5)], [(3, -5), (3, 5)]],
    "play": [[(-4, -6), (6, 0), (-4, 6), (-4, -6)]],
    "bulb": [[(-2.4, 4), *_arc(0, -2.6, 5, 130, 410), (2.4, 4), (-2.4, 4)], [(-1.8, 7.4), (1.8, 7.4)]],
    "chart": [[(-7, 5), (-2, -2), (2, 2), (7, -5)]],
    "learn": [[(-8, -2), (0, -6), (8, -2), (0, 2), (-8, -2)], [(-4.5, 0.5), (-4.5, 5), (0, 6.5), (4.5, 5), (4.5, 0.5)]],
    "comment": [
        [(-7, -6), (7, -6), (7, 3.5), (0, 3.5), (-4, 7), (-4, 3.5), (-7, 3.5), (-7, -6)],
        [(-3.5, -1.2), (3.5, -1.2)],
    ],
    "bin": [[(-6.5, -4), (6.5, -4)], [(-2, -4), (-2, -7), (2, -7), (2, -4)], [(-4.8, -4), (-4, 7), (4, 7), (4.8, -4)]],
    "swap": [
        [(-7, -3.5), (7, -3.5)],
        [(3.5, -7), (7, -3.5), (3.5, 0)],
        [(7, 4), (-7, 4)],
        [(-3.5, 0.5), (-7, 4), (-3.5, 7.5)],
    ],
    "grid": [[(-7, -7), (7, -7), (7, 7), (-7, 7), (-7, -7)], [(0, -7), (0, 7)], [(-7, 0), (7, 0)]],
    "slant": [[(-4.5, -5), (4.5, -5), (8, 6), (-8, 6), (-4.5, -5)], [(0, -5), (0, 6)], [(-6, 0), (6, 0)]],
    "reset": [_arc(0, 0, 6.5, -140, 170), [(-5.5, -8), (-5.5, -3.5), (-1, -3.5)]],
    "expand": [[(x * 7, y * 2.5), (x * 7, y * 7), (x * 2.5, y * 7)] for x in (-1, 1) for y in (-1, 1)],
    "shrink": [[(x * 7, y * 2.8), (x * 2.8, y * 2.8), (x * 2.8, y * 7)] for x in (-1, 1) for y in (-1, 1)],
    "folder": [[(-7, 6), (-7, -6), (-2, -6), (0, -3.5), (7, -3.5), (7, 6), (-7, 6)]],
}
