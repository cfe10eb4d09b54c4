"""A touchpad sends dozens of wheel steps for one swipe, where a mouse sends one for each notch."""

_BURST = 3  # steps at once, so that a mouse's few notches all count


class WheelLimit:
    def __init__(self, steps_a_second: float) -> None:
        self._rate = steps_a_second
        self._allowance = float(_BURST)
        self._then = 0.0
        self._way = 0

    def allows(self, way: int, now: float) -> bool:
        """A step the other way always counts, since it corrects the last."""
        self._allowance = min(_BURST, self._allowance + (now - self._then) * self._rate)
        self._then = now
        if self._allowance < 1 and way == self._way:
            return False
        self._allowance = max(0.0, self._allowance - 1)
        self._way = way
        return True
