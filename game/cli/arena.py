"""`othello3d arena`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Annotated

from typer import Argument, Exit, Option

from game.cli import options
from game.cli.progress_bar import progress_bar
from game.cli.reading import PrintedLeftOut
from game.gameplay.settings import Settings
from game.lab.arena import PlayedGame, balanced_openings, play_match, random_openings
from game.lab.standings import report, standings
from game.opponents.roster import Seat
from game.player import Player
from game.records.formats import FORMATS, format_for
from game.records.record import Record
from game.rules.variant import Variant
from game.support.errors import OthelloError, UnreadableError, UnwritableError
from game.support.folders import reason_for, write_atomically
from game.support.processes import usable_cores
from game.support.text import printable

Who = Annotated[str, Argument(metavar="WHO")]
_INTERRUPTED = 130


def arena(
    first: Who,
    second: Who,
    games: Annotated[int, Option("--games", min=1, max=10**6, metavar="N", help="Rounded up to whole pairs.")] = 100,
    time: options.Time = None,
    time_a: Annotated[float | None, Option("--time-a", metavar="S", help="--time for the first player alone.")] = None,
    time_b: Annotated[float | None, Option("--time-b", metavar="S", help="--time for the second alone.")] = None,
    depth: options.Depth = None,
    depth_a: Annotated[int | None, Option("--depth-a", metavar="N", help="--depth for the first alone.")] = None,
    depth_b: Annotated[int | None, Option("--depth-b", metavar="N", help="--depth for the second alone.")] = None,
    clock: options.Clock = None,
    size: options.Size = None,
    variant: options.VariantName = None,
    openings: Annotated[Path | None, Option("--openings", metavar="FILE", help="Starts, in any format.")] = None,
    encoding: options.Encoding = None,
    balanced: options.Balanced = False,
    jobs: options.Jobs = None,
    threads: options.Threads = 1,
    no_book: options.NoBook = False,
    seed: options.Seed = None,
    as_json: options.Json = False,
    save: Annotated[Path | None, Option("--save", metavar="FILE", help="Keep the games in this file.")] = None,
) -> None:
    """Play a match between two computer players, in pairs of games with the colours swapped."""
    settings = Settings().with_flags(size=size, variant_name=variant, clock=clock)

    def seat_for(who: str, own_time: float | None, own_depth: int | None, suffix: str) -> Seat:
        own = {"move_time": own_time, "depth": own_depth}
        suffixes = {name: suffix for name, value in own.items() if value is not None}
        limits = (time if own_time is None else own_time, depth if own_depth is None else own_depth)
        return options.computer_seat(who, *limits, threads, no_book, suffixes)

    players = (seat_for(first, time_a, depth_a, "-a"), seat_for(second, time_b, depth_b, "-b"))
    random = Random(seed)
    pairs = (games + 1) // 2
    if openings:
        listed = _listed_starts(openings, options.stated_variant(variant, size), encoding)
        starts = random.sample(listed, min(pairs, len(listed)))
    else:
        starts = (balanced_openings if balanced else random_openings)(settings.variant, pairs, random)
    if save and not save.parent.is_dir():
        raise UnwritableError(f"Cannot save {save}: there is no such folder")
    for seat in players:  # a wrong command is reported at once, and the engine is compiled only once
        with Player(seat) as player:
            player.prepare(starts[0].variant, announce=lambda message: print(message, file=sys.stderr))

    played: list[PlayedGame] = []
    workers = jobs or max(1, usable_cores() // threads)
    match = play_match(players, starts, 2 * pairs, settings.setup().clock, workers, random)
    try:
        with closing(match), progress_bar("Playing", 2 * pairs) as advance:
            for game in match:
                played.append(game)
                advance(len(played))
                for _, printed in game.printed:
                    print(printed, file=sys.stderr)
    except KeyboardInterrupt:
        print(f"Stopped after {len(played)} of {2 * pairs} games.", file=sys.stderr)
        raise Exit(_INTERRUPTED) from None
    finally:
        if played:
            results = standings((first, second), played)
            print(json.dumps(results) if as_json else report(results))
            if save:
                _save([game.record for game in sorted(played, key=lambda game: game.number)], save)


def _listed_starts(file: Path, stated: Variant | None, encoding: str | None) -> list[Record]:
    left_out = PrintedLeftOut()
    name = printable(str(file))
    starts = []
    for place, game in left_out.openings(file, encoding, stated):
        if game.position.is_over():
            left_out.warn(f"{place}: It is over, and was left out.")
        else:
            starts.append(game)
    left_out.print_totals()
    if left_out.problems:
        raise UnreadableError(f"No game was played, since not all of {name} can be read")
    if not starts:
        raise OthelloError(f"{name} holds no unfinished game to start from")
    return starts


def _save(games: list[Record], path: Path) -> None:

    for target in (FORMATS[format_for(path) or "json"], FORMATS["json"]):
        try:
            write_atomically(path, target.file_of(*games).encode())
        except UnwritableError as error:
            print(f"Saving as JSON instead, because {error}.", file=sys.stderr)
        except OSError as error:
            raise UnwritableError(f"Cannot save {path}: {reason_for(error)}") from None
        else:
            return
