"""The commands that start a game."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

from typer import Option

from game.cli import options


def play(
    black: options.Black = None,
    white: options.White = None,
    ai: options.Ai = None,
    first: options.First = None,
    size: options.Size = None,
    variant: options.VariantName = None,
    clock: options.Clock = None,
    time: options.Time = None,
    depth: options.Depth = None,
    pass_time: options.PassTime = None,
    seed: options.Seed = None,
    mirror: Annotated[bool, Option("--mirror", help="Print the game to the terminal as it goes.")] = False,
) -> None:
    """Play in the 3D window."""
    from game.scene.launch import run_window
    from game.settings import load_settings

    settings = load_settings().with_flags(
        black=black,
        white=white,
        opponent=ai,
        first=first,
        size=size,
        variant_name=variant,
        clock=clock,
        move_time=time,
        depth=depth,
        pass_time=pass_time,
    )
    run_window(settings, seed, _print_if_possible if mirror else None)


def _print_if_possible(line: str) -> None:
    with suppress(OSError):  # a closed terminal must not end the game in the window
        print(line, flush=True)


def config() -> None:
    """Make your own copy of the constants file, and print its path."""
    from game.settings import make_user_constants

    print(make_user_constants())
