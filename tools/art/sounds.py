"""The sounds, each a few fading notes."""

import wave
from collections.abc import Sequence

import numpy as np

from tools.art import ROOT

SAMPLE_RATE = 22_050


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
