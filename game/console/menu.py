"""The short menu with which the console starts in a terminal."""

from collections.abc import Callable
from typing import TypeVar

from game.gameplay.settings import Settings
from game.opponents.roster import OPPONENT_CHOICES
from game.support.errors import SettingsError

Answer = TypeVar("Answer")


def _ask(question: str, default: str, understand: Callable[[str], Answer]) -> Answer:
    while True:
        try:
            return understand(input(f"{question} [{default}]: ").strip() or default)
        except SettingsError as error:
            print(str(error).removeprefix("--"))
        except UnicodeDecodeError:
            print("That could not be read.")


def _wants_window(answer: str) -> bool:
    if answer.lower() not in ("1", "2", "c", "w", "console", "window"):
        raise SettingsError("Type 1 or 2")
    return answer.lower()[0] in "2w"


def run_menu(settings: Settings) -> tuple[Settings, bool]:
    """The chosen players, and whether to play in the window. Raises EOFError if the input ends."""
    print("Othello 3D. Enter takes the choice in brackets.")
    window = _ask("Play in 1) this console or 2) the 3D window", "1", _wants_window)
    print(f"Players: human, {OPPONENT_CHOICES}.")
    black, white = (settings.seat(who).who for who in (settings.black, settings.white))
    with_black = _ask("Black", black, lambda who: settings.with_flags(black=who))
    return _ask("White", white, lambda who: with_black.with_flags(white=who)), window
