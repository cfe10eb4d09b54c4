"""Loads the trainer's compiled loops."""

from functools import cache

import numpy as np

from game.engine.cache import Kernel, load
from game.engine.layout import Function, WordKind


@cache
def training_loops(kind: WordKind) -> dict[str, Function]:
    words = f"{np.dtype(kind.limb)}[:, ::1]"
    table = "float64[:, ::1]"
    found = "int32[:, ::1]"
    floats = "float32[::1]"
    heads = "float32[:, :, ::1]"
    signatures = {
        "play_entry": ["int64", "int64", "float64", "int64", table, table, words, "int16[::1]", "uint8[::1]"],
        "features_entry": [words, "int32[::1]", found],
        "learn_entry": [found, floats, floats, "int32[::1]", heads, heads, "float64"],
    }
    return load(Kernel("training", "game.lab.training.kernel", signatures), kind)
