"""An error in one of the system's own boxes, for when there is neither a terminal nor the game's window."""

import shutil
import subprocess
import sys

from game.support import windows

_TITLE = "Othello 3D"


def show_error(message: str) -> None:
    """Returns when the box is closed, or at once where the desktop has no program for one."""
    if sys.platform == "win32":
        windows.show_error(_TITLE, message)
        return
    alert = "display alert (item 1 of words) message (item 2 of words)"
    apple_script = ("-e", "on run words", "-e", alert, "-e", "end")
    commands = (
        ["osascript", *apple_script, _TITLE, message],
        ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={message}"],
        ["kdialog", "--title", _TITLE, "--error", message],
        ["xmessage", "-center", "-title", _TITLE, f" {message}"],  # the space keeps it from passing for an option
    )
    if command := next((command for command in commands if shutil.which(command[0])), None):
        subprocess.run(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
