"""The replies that come back from a job."""

from collections.abc import Callable
from dataclasses import dataclass

KEPT_LINES = 1000  # of what a program prints, for a window to show


@dataclass(frozen=True)
class Preparing:
    """A long wait that is off the clock."""

    message: str


@dataclass(frozen=True)
class Started:
    """The thinking has begun, so the clock runs."""


@dataclass(frozen=True)
class Interim:
    value: object


@dataclass(frozen=True)
class Printed:
    """A line from a bot or another program."""

    name: str
    line: str

    def __str__(self) -> str:
        return f"{self.name}> {self.line}"


@dataclass(frozen=True)
class Done:
    value: object


@dataclass(frozen=True)
class Failed:
    message: str
    forfeit: bool = False  # another program is to blame, and not this one


@dataclass(frozen=True)
class Lost:
    """The worker died with the job unfinished. The job may be submitted again."""


Reply = Preparing | Started | Interim | Printed | Done | Failed | Lost
SendReply = Callable[[Reply], None]
