"""The time of the frame, and whether the panels must be described again."""

import math
import time


class Frame:
    """Whatever changes the look of the window calls `invalidate`. Nothing is compared to find changes."""

    def __init__(self) -> None:
        self.now = time.perf_counter()
        self._stale_at = -math.inf

    def invalidate(self, after_seconds: float = 0.0) -> None:
        self._stale_at = min(self._stale_at, self.now + after_seconds)

    def take_staleness(self) -> bool:
        """Whether the frame is stale. The caller then describes it again, and asks anew for any later change."""
        is_stale = self.now >= self._stale_at
        if is_stale:
            self._stale_at = math.inf
        return is_stale
