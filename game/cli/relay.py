"""The command with which a club runs a relay of its own."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from game.support.folders import data_folder


def relay(
    address: Annotated[str, Option(metavar="IP", help="To listen on. 0.0.0.0 lets other computers in.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=1, max=2**16 - 1)] = 7777,
    folder: Annotated[Path | None, Option(metavar="PATH", help="Where it keeps the games' letters.")] = None,
) -> None:
    """Carry games between friends far away, until Ctrl+C."""
    from game.remote.club_relay import run_relay  # only here, so that --help does not load the library

    folder = folder or data_folder() / "relay"
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(KeyboardInterrupt):
        asyncio.run(run_relay(address, port, folder, lambda url: print(f"Relay: {url}", flush=True)))
