"""Felt, wood, stone and the icon."""

import numpy as np
from PIL import Image, ImageDraw

from tools.art import ROOT
from tools.art.clay import Floats


def noise(random: np.random.Generator, shape: tuple[int, int], tall: float, wide: float) -> Floats:
    """Noise that tiles, with features about `tall` by `wide` pixels and a deviation of 1."""
    down, along = np.fft.fftfreq(shape[0])[:, None], np.fft.fftfreq(shape[1])[None, :]
    spectrum = np.fft.fft2(random.normal(size=shape)) * np.exp(-((down * tall) ** 2) * 4 - (along * wide) ** 2 * 4)
    field = np.fft.ifft2(spectrum).real
    return np.asarray((field - field.mean()) / field.std())


def write_texture(name: str, shade: Floats, dark: tuple[int, ...], light: tuple[int, ...]) -> None:
    mix = np.clip(shade, 0, 1)[..., None]
    pixels = np.array(dark) * (1 - mix) + np.array(light) * mix
    Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8)).save(ROOT / "textures" / name, optimize=True)


def wood(random: np.random.Generator, shape: tuple[int, int], rings: int) -> Floats:
    rows = np.arange(shape[0])[:, None] / shape[0]
    growth = (rows * rings + 0.75 * noise(random, shape, 34, 330) + 0.05 * noise(random, shape, 4, 50)) % 1
    late_wood = np.minimum(growth / 0.8, (1 - growth) / 0.2) ** 2
    pores = noise(random, shape, 1.1, 16)
    return np.asarray(0.66 - 0.27 * late_wood + 0.07 * pores + 0.1 * noise(random, shape, 22, 420))


def marble(random: np.random.Generator, shape: tuple[int, int], veins: int) -> Floats:
    slant = np.arange(shape[0])[:, None] / shape[0] + np.arange(shape[1])[None, :] / shape[1]
    swirl = sum(noise(random, shape, size, size) * size / 420 for size in (160, 60, 22, 8, 3))
    thin, broad = (abs(np.sin(np.pi * (slant * count + swirl))) for count in (veins, veins - 1))
    return np.asarray(0.92 - 0.5 * (1 - thin) ** 9 - 0.2 * (1 - broad) ** 2 + 0.04 * noise(random, shape, 12, 12))


def make_textures() -> None:
    random = np.random.default_rng(3)
    square = (256, 256)
    nap = noise(random, square, 1, 1) + 0.45 * noise(random, square, 3, 3) + 0.16 * noise(random, square, 16, 16)
    write_texture("felt.png", 0.5 + 0.13 * nap, (205, 205, 205), (255, 255, 255))  # tinted by the theme
    write_texture("frame.png", wood(random, (256, 1024), 19), (74, 38, 18), (166, 106, 58))
    write_texture("table.png", wood(random, (512, 512), 17), (150, 100, 56), (222, 172, 112))
    write_texture("table_grey.png", wood(random, (512, 512), 17), (150, 138, 124), (222, 212, 196))
    write_texture("birch.png", wood(random, (256, 1024), 15), (176, 146, 104), (238, 216, 176))
    write_texture("ebony.png", wood(random, (256, 1024), 23), (20, 15, 14), (66, 50, 43))
    write_texture(
        "planks.png", wood(random, (512, 512), 31), (165, 150, 135), (255, 255, 255)
    )  # tinted, as is the next
    write_texture("stone.png", 1 - marble(random, (512, 512), 3), (190, 190, 190), (290, 280, 280))
    write_texture("marble.png", marble(random, (256, 1024), 5), (150, 147, 146), (240, 236, 228))

    icon = Image.new("RGBA", (512, 512))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((8, 8, 504, 504), 90, fill=(22, 118, 72))
    for row in (0, 1):
        for column in (0, 1):
            left, top = 52 + 214 * column, 52 + 214 * row
            pen.ellipse((left, top, left + 194, top + 194), fill=(245, 241, 230) if row == column else (22, 22, 26))
    icon.resize((64, 64), Image.Resampling.LANCZOS).save(ROOT / "textures" / "icon.ico", sizes=[(32, 32), (64, 64)])
