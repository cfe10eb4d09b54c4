"""Another program, spoken to in lines of text. It is started without a shell."""

import os
import shlex
import subprocess
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path, PurePath
from queue import Empty, Queue
from threading import Event, Thread

from game.engine.limit import Limit
from game.opponents.choice import Choice, Opponent, Turn
from game.rules.variant import Variant
from game.support.errors import ForfeitError, SettingsError, UnreadableError
from game.support.folders import reason_for
from game.support.processes import Child
from game.support.text import printable, quoted
from game.tile import parse_square

START_SECONDS = 10.0
SET_UP_SECONDS = 90.0  # an engine may load a book, or compile itself
_MOVE_SECONDS = 60.0  # when there is neither a clock nor a time for each move
_SPARE_SECONDS = 5.0
_LONGEST_LINE = 65_536


def split_command(command: str) -> list[str]:
    """Words as the system's own shell would part them."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":  # where backslashes and apostrophes are part of a path
        reader.escape, reader.quotes = "", '"'
    try:
        words = list(reader)
    except ValueError as error:
        raise SettingsError(f"Cannot read the command {quoted(command)}: {str(error).lower()}") from None
    if not words or "\0" in command:
        raise SettingsError('An engine needs a command, as in "gtp:python my_bot.py"')
    return words


def program_name(command: str) -> str:
    """The name of the script if there is one, and otherwise of the program."""
    words = split_command(command)
    return printable(PurePath(next((word for word in words if word.endswith(".py")), words[0])).stem)


class Program(Opponent):
    """Any failure ends the process and raises ForfeitError. The next turn starts it afresh."""

    def __init__(self, command: str) -> None:
        self.name = program_name(command)
        self.words = split_command(command)
        self.folder: Path | None = None  # where it is started
        # An engine that is named by its path looks for its weights in the current folder, so it starts in its own.
        program = Path(self.words[0])
        if program.name != self.words[0] and not program.name.startswith("python"):
            self.words = [os.path.abspath(word) if os.path.isfile(word) else word for word in self.words]  # noqa: PTH100, PTH113
            self.folder = Path(self.words[0]).parent
        self._process: Child | None = None
        self._lines: Queue[str | None] = Queue()
        self._stop = Event()

    @abstractmethod
    def greet(self) -> None:
        """Open the conversation with a new process."""

    @abstractmethod
    def ask_move(self, turn: Turn, deadline: float) -> str:
        """The name of the square that the program chooses."""

    def prepare(self, variant: Variant, limit: Limit, stop: Event, announce: Callable[[str], None]) -> None:
        self._stop = stop
        if self._process:
            return
        try:
            self._process = Child(self.words, dies_with_parent=True, cwd=self.folder, stderr=subprocess.DEVNULL)
        except OSError as error:
            raise ForfeitError(f"{self.name} cannot be started: {reason_for(error)}") from None
        self._lines = Queue(maxsize=1000)  # a program that babbles is made to wait
        Thread(target=_read_lines, args=(self._process, self._lines), daemon=True).start()
        self.greet()

    def choose(self, turn: Turn) -> Choice:
        allowed = _MOVE_SECONDS if turn.limit.seconds is None else 3 * turn.limit.seconds + _SPARE_SECONDS
        if turn.time_left is not None:
            allowed = turn.time_left if turn.limit.seconds is None else min(allowed, turn.time_left)
        answer = self.ask_move(turn, time.perf_counter() + allowed)
        try:
            square = parse_square(answer, turn.variant.size)
        except UnreadableError:
            square = None
        if square is None or square not in turn.position.find_selectable_tiles():
            deed = "resigned" if answer.lower() == "resign" else f"played an illegal move, {quoted(answer)}"
            raise self.failure(deed)
        return Choice(square, note="external")

    def send(self, line: str) -> None:
        assert self._process and self._process.stdin
        try:
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()
        except OSError:
            raise self.failure("crashed") from None

    def receive(self, deadline: float) -> str:
        while time.perf_counter() < deadline and not self._stop.is_set():
            try:
                line = self._lines.get(timeout=0.02)
            except Empty:
                continue
            if line is None:
                raise self.failure("crashed")
            return line
        raise self.failure("did not answer in time")

    def failure(self, what: str) -> ForfeitError:
        self._end(grace=0)
        return ForfeitError(f"{self.name} {what}")

    def close(self) -> None:
        if self._process:
            try:
                self.send("quit")
            except ForfeitError:
                return
        self._end(grace=0.4)

    def _end(self, grace: float) -> None:
        if self._process:
            self._process.end(grace)
            self._process = None
            while not self._lines.empty():  # frees a reader that waits for room
                self._lines.get()


def _read_lines(process: Child, lines: Queue[str | None]) -> None:
    assert process.stdout is not None
    with process.stdout:
        while process.returncode is None and (line := process.stdout.readline(_LONGEST_LINE)):
            lines.put(line.decode(errors="replace").strip())
    lines.put(None)
