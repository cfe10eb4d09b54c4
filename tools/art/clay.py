"""Paints pictures that look modelled in clay, from a few lines of text. Each line is laid over those before it:

    one|both  lump|paint|blush|ink  oval|bowl|box|cone  COLOUR  X Y WIDTH HEIGHT [DEGREES [CORNER RADIUS]]
    one|both  ink                   line                COLOUR  THICKNESS X Y X Y ...

"both" draws its mirror image too, and y runs downward. A lump is rounded, and casts a shadow. Paint colours what is
there, and blush does so with a soft edge. Ink is flat, and may stand free.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float64]
_LAMP = np.array([-0.42, -0.62, 0.66])


def color_of(code: str) -> Floats:
    return np.asarray(np.array(list(bytes.fromhex(code))) / 255)


class Clay:
    def __init__(self, left: float, top: float, width: int, height: int, pixels_a_unit: float) -> None:
        self.scale = pixels_a_unit
        down, across = np.mgrid[: round(height * pixels_a_unit), : round(width * pixels_a_unit)]
        self.x = left + (across + 0.5) / pixels_a_unit
        self.y = top + (down + 0.5) / pixels_a_unit
        self.color = np.zeros((*self.x.shape, 3))
        self.light = np.ones(self.x.shape)
        self.cover = np.zeros(self.x.shape)

    def draw(self, lines: str) -> None:
        for line in lines.strip().splitlines():
            sides, kind, shape, code, *written = line.split()
            numbers = list(map(float, written))
            for x in (self.x, -self.x) if sides == "both" else (self.x,):
                distance = _to_line(x, self.y, numbers) if shape == "line" else _to_shape(x, self.y, shape, *numbers)
                mask = np.clip(0.5 - distance * self.scale, 0, 1)
                self._lay(kind, mask, color_of(code), numbers[0] if shape == "line" else min(numbers[2:4]))

    def _lay(self, kind: str, mask: Floats, color: Floats, girth: float) -> None:
        if kind == "blush":
            mask = 0.75 * self.blurred(mask, girth / 4)
        if kind == "lump":
            self.light *= 1 - 0.3 * self.shadow(mask, min(girth / 9, 2.4))
        if kind in ("lump", "ink"):
            self.cover += mask * (1 - self.cover)
            mask = mask / np.maximum(self.cover, 1e-6)
            self.light += mask * ((self._rounded(mask, girth) if kind == "lump" else 1) - self.light)
        self.color += mask[..., None] * (color - self.color)

    def _rounded(self, mask: Floats, girth: float) -> Floats:
        """The light on a cushion of this outline."""
        height = 0.75 * girth * np.sqrt(np.maximum(self.blurred(mask, girth / 5) - 0.25, 0.01))
        down, across = np.gradient(height, 1 / self.scale)
        facing = (_LAMP[2] - across * _LAMP[0] - down * _LAMP[1]) / np.sqrt(1 + across**2 + down**2)
        return np.asarray(0.74 + 0.33 * facing + 0.06 * np.maximum(facing, 0) ** 12)

    def shadow(self, mask: Floats, drop: float) -> Floats:
        rows = round(drop * self.scale)
        return np.pad(self.blurred(mask, drop), ((rows, 0), (0, 0)), "edge")[: len(mask)]

    def blurred(self, field: Floats, units: float) -> Floats:
        margin = round(3 * units * self.scale) + 1
        padded = np.pad(field, margin, "edge")
        down = np.fft.fftfreq(padded.shape[0])[:, None]
        across = np.fft.rfftfreq(padded.shape[1])[None, :]
        damping = np.exp(-2 * (np.pi * units * self.scale) ** 2 * (down**2 + across**2))
        return np.asarray(np.fft.irfft2(np.fft.rfft2(padded) * damping, padded.shape)[margin:-margin, margin:-margin])

    def lit(self) -> Floats:
        """Shade deepens a colour, and does not grey it."""
        light = np.maximum(self.light, 0)[..., None]
        deepened = np.clip(self.color, 0, 1) ** (1 + 0.9 * np.maximum(1 - light, 0))
        return np.asarray(deepened * light ** np.array([0.62, 0.72, 0.74]) + 0.5 * np.maximum(light - 1, 0))


def image_of(channels: Floats) -> Image.Image:
    return Image.fromarray((255 * np.clip(channels, 0, 1)).round().astype(np.uint8))


def _to_line(x: Floats, y: Floats, numbers: list[float]) -> Floats:
    distance = np.full(x.shape, np.inf)
    for (x0, y0), (x1, y1) in pairwise(zip(numbers[1::2], numbers[2::2], strict=True)):
        along = np.clip(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2), 0, 1)
        distance = np.minimum(distance, np.hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0)))
    return np.asarray(distance - numbers[0] / 2)


def _to_shape(x: Floats, y: Floats, shape: str, *numbers: float) -> Floats:
    """Negative inside it. A cone points upward, and a bowl is the lower half of an oval."""
    middle_x, middle_y, width, height, degrees, corner = (*numbers, *(0.0, 2.0)[len(numbers) - 4 :])
    turned = ((x - middle_x) + 1j * (y - middle_y)) * np.exp(-1j * np.radians(degrees))
    across, down = abs(turned.real), turned.imag
    if shape == "bowl":
        oval = _to_shape(across, down + height / 2, "oval", 0, 0, width, 2 * height)
        return np.asarray(np.maximum(oval, -down - height / 2))
    if shape == "oval":
        reach = np.hypot(2 * across / width, 2 * down / height)
        return np.asarray((reach - 1) * reach / np.maximum(np.hypot(4 * across / width**2, 4 * down / height**2), 1e-6))
    half_width, half_height = width / 2 - corner, height / 2 - corner
    if shape == "box":
        beyond = (across - half_width, abs(down) - half_height)
        return np.asarray(np.hypot(*np.maximum(beyond, 0)) + np.minimum(np.maximum(*beyond), 0) - corner)
    outline = _to_line(across, down, [0, 0, -half_height, half_width, half_height, 0, half_height])
    is_inside = (down < half_height) & (across < half_width * (down + half_height) / (2 * half_height))
    return np.asarray(np.where(is_inside, -outline, outline) - corner)
