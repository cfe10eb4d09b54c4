"""Plays the real window with xdotool."""

import json
import os
import select
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from game.tile import parse_square

PATIENCE = 120  # the engine may have to compile


class Game:
    def __init__(self, display, *arguments, **environment):
        self.display = display
        self.environment = os.environ | {"DISPLAY": display} | environment
        questions, answers = os.pipe(), os.pipe()
        self._output, self._errors = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
        self.xdotool("mousemove", 2, 2)
        self.process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("probe.py"), *map(str, arguments)],
            env=self.environment
            | {"PROBE_QUESTIONS": f"/dev/fd/{questions[0]}", "PROBE_ANSWERS": f"/dev/fd/{answers[1]}"},
            pass_fds=(questions[0], answers[1]),
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._errors,
        )
        os.close(questions[0])
        os.close(answers[1])
        self._questions, self._answers = os.fdopen(questions[1], "w"), os.fdopen(answers[0])
        self.wait_for("window.frames")
        self.id = self.ask("window.window.get_window_handle().get_int_handle()")
        self.xdotool("windowmove", self.id, 0, 0, "windowfocus", self.id)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def ask(self, expression):
        """Evaluate an expression inside the game."""
        print(json.dumps(expression), file=self._questions, flush=True)
        assert select.select([self._answers], [], [], PATIENCE)[0], f"the window hangs: {self.errors}"
        line = self._answers.readline()
        assert line, f"the window has gone: {self.errors}"
        value = json.loads(line)
        assert not (isinstance(value, dict) and "probe error" in value), value
        return value

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}; showing {self.texts}"
        return value

    def wait_for_status(self, *names):
        self.wait_for(f"snapshot.status.name in {names}")

    def wait_for_text(self, text):
        self.wait_for(f"{text!r} in ' '.join(ui.canvas.texts)")

    @property
    def texts(self):
        return " ".join(self.ask("ui.canvas.texts"))

    @property
    def transcript(self):
        return self.ask("controller.record(whole=False).transcript")

    @property
    def output(self):
        return os.pread(self._output.fileno(), 10**7, 0).decode()

    @property
    def errors(self):
        return os.pread(self._errors.fileno(), 10**7, 0).decode()

    def place_of(self, square):
        if isinstance(square, str):
            square = parse_square(square, self.ask("board.size"))
        return self.ask(f"tile_pixels({square})")

    def hover(self, square):
        self.xdotool("mousemove", *self.place_of(square))

    def click(self, *squares):
        for square in squares:
            self.click_at(*self.place_of(square))

    def click_at(self, x, y):
        self.xdotool("mousemove", x, y, "mousedown", 1, "mouseup", 1)

    def press(self, *names, share=0.5):
        """Click buttons by name."""
        for name in names:
            self.click_at(*self.wait_for(f"spot_pixels({name!r}, {share})"))

    def key(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 2, "--", text.replace("\n", "\r"))  # xdotool's line feed is not Enter

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)
        self.wait_for(f"list(window.window.size) == [{width}, {height}]")

    def screenshot(self):
        self.wait_for("not board.moving")
        width, height = self.ask("list(window.window.size)")
        return ImageGrab.grab((0, 0, width, height), xdisplay=self.display)

    def close(self):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._questions.close()
        self._answers.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
        assert self.errors == ""
