"""A virtual X screen, with xdotool as its mouse and keyboard."""

import ctypes.util
import os
import shutil
import subprocess
from contextlib import contextmanager

from PIL import ImageGrab

from tests.helpers import missing

INSTALL = "the window tests need: apt install xvfb xdotool xclip libgl1 libgl1-mesa-dri"


@contextmanager
def virtual_screen(size="2560x1200", *options):
    if not (all(map(shutil.which, ("Xvfb", "xdotool", "xclip"))) and ctypes.util.find_library("GLX_mesa")):
        missing(INSTALL)
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-noreset", "-nolisten", "tcp"]
    quiet = {"pass_fds": [writer], "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, *options], **quiet) as server, os.fdopen(reader) as pipe:
        os.close(writer)
        try:
            yield X11Desktop(f":{pipe.readline().strip()}", server)
        finally:
            server.terminate()


class X11Desktop:
    """Places are in pixels from the top left of the window that was last given to `focus`."""

    def __init__(self, display, server=None):
        self.server = server
        self.environment = {"DISPLAY": display}
        self._window = None

    def run(self, *words, **options):
        words = [str(word) for word in words]
        return subprocess.run(words, env=os.environ | self.environment, check=True, **options).stdout

    @property
    def size(self):
        return tuple(map(int, self.run("xdotool", "getdisplaygeometry", capture_output=True).split()))

    def focus(self, window):
        self._window = window
        self.run("xdotool", "windowmove", window, 0, 0, "windowraise", window, "windowfocus", window)

    def resize(self, width, height):
        self.run("xdotool", "windowsize", self._window, width, height)

    def mouse(self, *steps):
        """Each step is a place to move to, or a button's number: positive to press it, negative to let it go."""
        words = []
        for step in steps:
            is_button = isinstance(step, int)
            words += ["mousedown" if step > 0 else "mouseup", abs(step)] if is_button else ["mousemove", *step]
        self.run("xdotool", *words)

    def key(self, *keys):
        self.run("xdotool", "key", *keys)

    def type(self, text):
        delay = 2 if text.isascii() else 60  # for any other character xdotool changes the keyboard's map
        self.run("xdotool", "type", "--delay", delay, "--", text.replace("\n", "\r"))  # its line feed is not Enter

    def screenshot(self, width, height):
        return ImageGrab.grab((0, 0, width, height), xdisplay=self.environment["DISPLAY"])

    @property
    def clipboard(self):
        return self.run("xclip", "-o", "-selection", "clipboard", capture_output=True).decode()

    @clipboard.setter
    def clipboard(self, text):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.run("xclip", "-selection", "clipboard", input=text.encode(), **quiet)
