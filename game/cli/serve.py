"""The commands that serve as an engine for other programs."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from game.cli import options

Engine = Annotated[str, Option("--ai", metavar="WHO", help="The opponent to serve.")]
_LONGEST_LINE = 2**20


def _input_lines() -> Iterator[str]:
    # A reader of its own: a thread that waits on sys.stdin would hold its lock as Python shuts down.
    stream = open(0, "rb", closefd=False)  # noqa: SIM115
    while line := stream.readline(_LONGEST_LINE):
        yield line.decode(errors="replace")


def _send(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def gtp(
    ai: Engine = "ai",
    time: options.Time = None,
    depth: options.Depth = None,
    threads: options.Threads = 1,
    no_book: options.NoBook = False,
    seed: options.Seed = None,
    variant: options.VariantName = None,
    size: options.Size = None,
) -> None:
    """Serve an opponent over the Go Text Protocol."""
    from game.player import Player
    from game.protocols.gtp import GtpServer
    from game.variant import find_variant

    with Player(options.computer_seat(ai, time, depth, threads, no_book)) as player:
        for reply in GtpServer(player, find_variant(variant or "standard", size), seed).serve(_input_lines()):
            _send(reply)


def nboard(
    ai: Engine = "10",
    time: options.Time = None,
    depth: options.Depth = None,
    threads: options.Threads = 1,
    no_book: options.NoBook = False,
    seed: options.Seed = None,
) -> None:
    """Serve an opponent over the NBoard protocol."""
    from game.player import Player
    from game.protocols.nboard import NBoardServer

    with Player(options.computer_seat(ai, time, depth, threads, no_book)) as player:
        NBoardServer(player, lambda line: _send(line + "\n"), seed).serve(_input_lines())


def duo_agent(
    ai: Annotated[str | None, Option("--ai", metavar="WHO", help="By default, the best that the clock allows.")] = None,
    time: options.Time = None,
    depth: options.Depth = None,
    seed: options.Seed = None,
) -> None:
    """Answer Duo-Othello's input.txt with output.txt, in the current folder."""
    from game.protocols.duo_agent import answer

    seat = options.computer_seat(ai or "frontier", time, depth)
    answer(Path(), seat.who if ai else None, seat.limit, seed)
