import ctypes.util
import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.helpers import missing
from tests.window.driver import Game

INSTALL = "the window tests need: apt install xvfb xdotool xclip libgl1 libgl1-mesa-dri"


@pytest.fixture(scope="session")
def display():
    if not (all(map(shutil.which, ("Xvfb", "xdotool", "xclip"))) and ctypes.util.find_library("GLX_mesa")):
        missing(INSTALL)
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "2560x1200x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server, os.fdopen(reader) as pipe:
        os.close(writer)
        yield f":{pipe.readline().strip()}"
        server.terminate()


@pytest.fixture
def launch(display):
    """Start the game with some arguments. It must end without a word on stderr."""
    with ExitStack() as stack:
        yield lambda *arguments, **environment: stack.enter_context(Game(display, *arguments, **environment))
