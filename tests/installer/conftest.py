"""An empty Windows under Wine, on a laptop's screen, for the installer that OTHELLO3D_INSTALLER names."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.helpers import eventually
from tests.scene.x11 import virtual_screen
from tools.windows.wine import make_prefix, wine_environment


class Windows:
    def __init__(self, prefix, desktop):
        self.prefix, self.desktop = prefix, desktop
        self.environment = wine_environment(prefix) | desktop.environment
        self.environment |= {"PYTHONHOME": "C:\\another python", "PYTHONPATH": "C:\\another python"}
        self.environment.pop("OTHELLO3D_HOME", None)
        (self.user,) = (path for path in prefix.glob("drive_c/users/*") if path.name != "Public")

    def name_of(self, path):
        return "C:\\" + "\\".join(path.relative_to(self.prefix / "drive_c").parts)

    def start(self, *words):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.Popen(["wine", *map(str, words)], env=self.environment, **quiet)

    def run(self, *words):
        command = ["wine", *map(str, words)]
        return subprocess.run(command, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True)

    def wait_until_idle(self):
        """Wine writes its registry to disk when the last program has ended."""
        subprocess.run(["wineserver", "--wait"], env=self.environment, check=True, timeout=120)

    def registry(self, file):
        self.wait_until_idle()
        return (self.prefix / file).read_text("utf-8")

    def windows(self, title):
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        return subprocess.run(search, env=self.environment, capture_output=True, text=True).stdout.split()

    def focus(self, title):
        """Wine keeps a window where it is, so it is not moved as the desktop's own `focus` would."""
        window = self.find_window(title)[0]
        self.desktop.run("xdotool", "windowfocus", window)
        return window

    def click(self, window, place):
        self.desktop.run("xdotool", "mousemove", "--window", window, *place, "click", 1)

    def find_window(self, title):
        """Its id, then its inside's left, top, width and height."""
        window = eventually(lambda: self.windows(title))[0]
        text = self.desktop.run("xdotool", "getwindowgeometry", "--shell", window, capture_output=True, text=True)
        found = dict(line.split("=") for line in text.split())
        return window, *(int(found[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))


@pytest.fixture
def installer():
    if not (os.environ.get("OTHELLO3D_INSTALLER") and os.environ.get("OTHELLO3D_WINE")):
        pytest.skip("OTHELLO3D_INSTALLER and OTHELLO3D_WINE do not name a built installer and a folder for Wine")
    return Path(os.environ["OTHELLO3D_INSTALLER"]).absolute()


@pytest.fixture
def windows(installer, tmp_path, monkeypatch):
    with virtual_screen("1366x768") as desktop:
        monkeypatch.setenv("DISPLAY", desktop.environment["DISPLAY"])
        make_prefix(tmp_path / "prefix", Path(os.environ["OTHELLO3D_WINE"], "windows-python", "ucrtbase.dll"))
        system = Windows(tmp_path / "prefix", desktop)
        yield system
        subprocess.run(["wineserver", "--kill"], env=system.environment, check=False)
