"""The replies that come back from a job."""

from collections.abc import Callable
from dataclasses import dataclass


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
class Done:
    value: object


@dataclass(frozen=True)
class Failed:
    message: str
    forfeit: bool = False  # another program is to blame, and not this one


@dataclass(frozen=True)
class Lost:
    """The worker died with the job unfinished. The job may be submitted again."""


Reply = Preparing | Started | Interim | Done | Failed | Lost
SendReply = Callable[[Reply], None]
