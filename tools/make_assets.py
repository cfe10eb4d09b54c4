"""Remakes the models, textures and sounds: `uv run python tools/make_assets.py`."""

from __future__ import annotations

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parent.parent
SAMPLE_RATE = 22_050
Floats = NDArray[np.float64]
# A point of an outline: distance outward, height, and the normal's outward and upward parts.
Profile = list[tuple[float, float, float, float]]


def arc(out: float, up: float, radius: float, start: float, end: float, steps: int) -> Profile:
    """A rounded corner; angles are in degrees from straight up, turning outward."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return [(out + radius * np.sin(a), up + radius * np.cos(a), np.sin(a), np.cos(a)) for a in angles]


def write_strips(name: str, strips: list[list[list[tuple[float, ...]]]]) -> None:
    """Write grids of (x, y, z, nx, ny, nz, u, v) points as the triangles of an .obj file."""
    points: list[tuple[float, ...]] = []
    faces = []
    for grid in strips:
        first, width = len(points) + 1, len(grid[0])
        points += [point for row in grid for point in row]
        for row in range(len(grid) - 1):
            for a in range(first + row * width, first + (row + 1) * width - 1):
                for face in ((a, a + width, a + 1), (a + 1, a + width, a + width + 1)):
                    if len({points[at - 1][:3] for at in face}) == 3:
                        faces.append(face)
    lines = [
        f"{tag} " + " ".join(f"{round(value, 4) + 0.0:g}" for value in point[part])
        for tag, part in (("v", slice(0, 3)), ("vn", slice(3, 6)), ("vt", slice(6, 8)))
        for point in points
    ]
    lines += ["f " + " ".join(f"{at}/{at}/{at}" for at in face) for face in faces]
    (ROOT / "models" / name).write_text("\n".join(lines) + "\n")


def make_disc(name: str, segments: int, bevel_steps: int) -> None:
    """A slightly domed disc for a square of side 1. Its black half is y > 0."""
    radius, half_height, bevel, dome_degrees = 0.415, 0.09, 0.05, 10
    upper: Profile = [(0.0, half_height + 0.01, 0.0, 1.0)]
    upper += arc(radius - bevel, half_height - bevel, bevel, dome_degrees, 90, bevel_steps)
    profile = upper + [(out, -up, n_out, -n_up) for out, up, n_out, n_up in reversed(upper)]
    turns = np.linspace(0, 2 * np.pi, segments + 1)
    grid: list[list[tuple[float, ...]]] = [
        [
            (out * c, up, out * s, n_out * c, n_up, n_out * s, 0, 0)
            for c, s in zip(np.cos(turns), np.sin(turns), strict=True)
        ]
        for out, up, n_out, n_up in profile
    ]
    write_strips(name, [grid])


def make_frame() -> None:
    """Four mitred rails round a playing area of side 8, with the grain running along each."""
    profile: Profile = [(4.06, -0.02, -1.0, 0.0)]
    profile += arc(4.14, 0.06, 0.08, -90, 0, 4) + arc(4.56, 0.0, 0.14, 0, 90, 6)
    profile += arc(4.64, -0.32, 0.06, 90, 170, 2)
    across = np.cumsum([0.0, *np.hypot(*np.diff(np.array(profile)[:, :2], axis=0).T)])
    rails: list[list[list[tuple[float, ...]]]] = []
    for rail, (x, z) in enumerate(((1, 0), (0, 1), (-1, 0), (0, -1))):
        rails.append(
            [
                [
                    (
                        out * (x - end * z),
                        up,
                        out * (z + end * x),
                        n_out * x,
                        n_up,
                        n_out * z,
                        end * out / 9 + rail * 0.37,
                        v / 2.2 + rail * 0.29,
                    )
                    for end in (-1, 1)
                ]
                for (out, up, n_out, n_up), v in zip(profile, across, strict=True)
            ]
        )
    write_strips("frame.obj", rails)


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
    write_texture("table.png", wood(random, (512, 512), 17), (34, 24, 20), (70, 51, 40))
    write_texture("table_grey.png", wood(random, (512, 512), 17), (27, 30, 34), (56, 61, 67))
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


def write_sound(name: str, seconds: float, notes: Sequence[tuple[float, float, float, float]]) -> None:
    """Each note is a start time, a pitch, a decay time and a loudness."""
    time = np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    samples = np.zeros_like(time)
    for start, pitch, decay, loudness in notes:
        age = np.maximum(time - start, 0)
        samples += loudness * np.sin(2 * np.pi * pitch * age) * np.exp(-age / decay) * np.minimum(age / 0.001, 1)
    samples *= np.minimum((seconds - time) / 0.02, 1)
    with wave.open(str(ROOT / "game" / "scene" / "platform" / "sounds" / name), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())


def make_sounds() -> None:
    write_sound("place.wav", 0.16, [(0, 190, 0.03, 0.4), (0, 820, 0.014, 0.3), (0, 1930, 0.006, 0.15)])
    write_sound("flip.wav", 0.09, [(0, 1240, 0.009, 0.16), (0, 2650, 0.005, 0.08), (0, 330, 0.014, 0.1)])
    write_sound("refuse.wav", 0.25, [(0, 165, 0.04, 0.3), (0.09, 139, 0.05, 0.3)])
    write_sound("pass.wav", 0.6, [(0, 587, 0.1, 0.16), (0.14, 440, 0.13, 0.16)])
    write_sound("count.wav", 0.06, [(0, 1480, 0.008, 0.13), (0, 420, 0.012, 0.12)])
    rising = [(0.09 * n, pitch, 0.16, 0.11) for n, pitch in enumerate((523, 659, 784, 1047))]
    write_sound("win.wav", 1.7, rising + [(0.46, pitch, 0.4, 0.085) for pitch in (262, 523, 659, 784, 1319)])
    write_sound("finish.wav", 1.3, [(0.11 * n, pitch, 0.25, 0.12) for n, pitch in enumerate((392, 494, 587, 784))])


if __name__ == "__main__":
    make_disc("disc.obj", segments=56, bevel_steps=5)
    make_disc("disc_low.obj", segments=28, bevel_steps=2)
    make_frame()
    make_textures()
    make_sounds()
