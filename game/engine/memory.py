"""Memory for the compiled code."""

import mmap
import sys
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

_CACHE_LINE = 64
_HUGE_PAGE = 2 << 20


def aligned_zeros(size: int) -> NDArray[np.uint8]:
    """It begins on a cache line. Tables are read at random, so on Linux a large one asks for huge pages."""
    if sys.platform != "linux" or size < _HUGE_PAGE // 4:
        return _aligned(np.zeros(size + _CACHE_LINE, np.uint8), size, _CACHE_LINE)
    try:
        pages = mmap.mmap(-1, size + 2 * _HUGE_PAGE, flags=mmap.MAP_PRIVATE)
    except OSError:
        raise MemoryError from None
    with suppress(OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return _aligned(np.frombuffer(pages, np.uint8), size, _HUGE_PAGE)


def _aligned(memory: NDArray[np.uint8], size: int, boundary: int) -> NDArray[np.uint8]:
    start = -memory.ctypes.data % boundary
    return memory[start : start + size]
