"""Standard input and output, made to behave alike on every system and however the game was started."""

import errno
import io
import os
import sys
from typing import BinaryIO, NoReturn, TextIO

from game.support import windows


class _ClosedStream(io.RawIOBase):
    """Using it raises an OSError that says what is wrong."""

    def __init__(self, title: str) -> None:
        self._title = title

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, _: object) -> NoReturn:
        raise OSError(errno.EBADF, "it is closed", self._title)

    write = readinto


def repair_streams() -> None:
    """Stand in for the streams that are missing, as all three are under pythonw, and make output safe for any name."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            point_at_null_device(descriptor)  # or the next file to be opened would take its place
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedStream("Standard input")), "utf-8")
    if sys.stderr is None:  # nobody is listening, so there is nobody to tell that output is lost
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
        sys.stdout = sys.stdout or sys.stderr
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_ClosedStream("Standard output"), "utf-8", write_through=True)
    # Into a pipe or a file, Windows would write a code page that has no letters for most names.
    encoding = "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")


def point_at_null_device(descriptor: int) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)


def take_input() -> io.RawIOBase:
    """Standard input as a private, unbuffered stream for a thread to wait on. The null device takes its place.

    On Windows, loading a DLL such as numpy's asks about standard input, and hangs while a thread waits on that.
    And on every system, a thread that waited on sys.stdin would hold its lock as Python shuts down.
    """
    private = open(os.dup(0), "rb", buffering=0)  # noqa: PTH123, SIM115  (from a Windows console this reads UTF-8)
    point_at_null_device(0)
    if sys.platform == "win32":
        windows.set_standard_input(0)
    return private


def send_output_to_stderr() -> BinaryIO:
    """Returns standard output as a private stream, which no stray print can then spoil."""
    private = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    return private


def is_terminal(stream: TextIO | io.RawIOBase | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # where the null device passes for a terminal
        return windows.is_console(stream.fileno())
    return True


def is_broken_pipe(error: OSError) -> bool:
    """Whether the reader of the output has stopped early, as `head` does."""
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_way
