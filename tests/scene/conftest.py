import subprocess
import sys
from contextlib import ExitStack

import pytest
from filelock import FileLock

from tests.helpers import missing
from tests.scene.driver import Game


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With `--dist loadgroup`, one process then takes all the turns at the desktop, and the others never wait."""
    for item in items:
        if "desktop" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("desktop"))


@pytest.fixture(scope="session")
def any_desktop():
    if sys.platform == "darwin":
        pytest.skip("the tests cannot work macOS's mouse and keyboard")
    if sys.platform == "win32":
        from tests.scene.win32 import WindowsDesktop

        script = "from game.scene.platform.host import open_window; open_window()"
        if b"OpenGL" in subprocess.run([sys.executable, "-c", script], capture_output=True).stderr:
            missing("the window tests need a graphics driver with OpenGL 2.1")
        yield WindowsDesktop()
    else:
        from tests.scene.x11 import virtual_screen

        with virtual_screen() as screen:
            yield screen


@pytest.fixture
def desktop(request, tmp_path_factory):
    """On Windows all of pytest's processes share one mouse, and so take turns."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if sys.platform == "win32" else folder
    with ExitStack() as turn:
        with FileLock(folder / "next.lock"):  # or one process could take turn after turn while another times out
            turn.enter_context(FileLock(folder / "desktop.lock"))
        yield request.getfixturevalue("any_desktop")


@pytest.fixture
def launch(desktop):
    """Start the game with some arguments. It must end without a word on stderr."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Game(desktop, *arguments, **options))
