"""The commands that serve as an engine for other programs."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, BinaryIO

from typer import Option

from game.cli import options
from game.player import Player
from game.protocols.duo_agent import answer
from game.protocols.gtp import GtpServer
from game.rules.variant import find_variant
from game.support.streams import take_input

Engine = Annotated[str, Option("--ai", metavar="WHO", help="The opponent to serve.")]
_LONGEST_LINE = 2**20


def _input_lines() -> Iterator[str]:
    stream = io.BufferedReader(take_input())  # now, and not once a thread asks for the first line
    return _lines_of(stream)


def _lines_of(stream: BinaryIO) -> Iterator[str]:
    """A line that is too long is cut, but is still one line."""
    while line := stream.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_LONGEST_LINE)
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
    seat = options.computer_seat(ai or "frontier", time, depth)
    answer(Path(), seat.who if ai else None, seat.limit, seed)
