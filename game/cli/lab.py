"""The commands that train and measure the engine."""

from pathlib import Path
from random import Random
from typing import Annotated

from typer import Argument, Option

from game.cli import options, reading
from game.cli.progress_bar import progress_bar
from game.cli.solve import ready_engine
from game.rules.variant import find_variant
from game.support.folders import write_atomically
from game.support.processes import usable_cores

_BOOK_MEGABYTES = 8

Folder = Annotated[Path, Argument(metavar="FOLDER", help="Where the work is kept. Run again to go on.")]
Jobs = Annotated[int | None, Option("--jobs", min=1, max=256, metavar="N", help="Threads; by default all cores.")]
SearchDepth = Annotated[int, Option("--depth", min=1, max=60, metavar="N", help="How deeply to search.")]
Count = Annotated[int, Option("--count", min=1, max=10**6, metavar="N", help="How many to find.")]
TrainingSeed = Annotated[int, Option("--seed", min=0, metavar="N", help="The same seed gives the same result.")]


def train(
    folder: Folder,
    recipe: Annotated[str, Option("--recipe", metavar="ROUNDS", help="Each is games/depth/exact.")] = "4x20000/2/8",
    size: options.Size = None,
    variant: options.VariantName = None,
    seed: TrainingSeed = 1,
    jobs: Jobs = None,
) -> None:
    """Learn an evaluation from the engine's own games."""
    from game.lab.training.trainer import Trainer, parse_recipe

    rounds = parse_recipe(recipe)
    trainer = Trainer(find_variant(variant or "standard", size), folder, seed, jobs or usable_cores())
    with progress_bar("Playing", sum(plan.games for plan in rounds)) as advance:
        for report in trainer.run(rounds, advance):
            error = f"held-out error {report.error_before:.2f} -> {report.error_after:.2f} discs"
            print(f"Round {report.number}: fitted to {report.positions:,} positions; {error}", flush=True)
    print(f"Weights: {trainer.weights_path(len(rounds))}")


def book(
    folder: Folder,
    positions: Annotated[int, Option("--positions", min=1, metavar="N", help="How many to search.")] = 1000,
    depth: SearchDepth = 18,
    size: options.Size = None,
    variant: options.VariantName = None,
    games: Annotated[
        list[str] | None, Option("--games", metavar="FILE", help="Games that show what people play. May be repeated.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Work out an opening book."""
    from game.engine.book import packed
    from game.lab.training.book_builder import BookBuilder
    from game.lab.training.popularity import Popularity

    rules = find_variant(variant or "standard", size)
    popularity = Popularity(rules, (game for file in games or () for game in reading.games_from(file, None, None)))
    engines = [ready_engine(rules, table_megabytes=_BOOK_MEGABYTES) for _ in range(jobs or usable_cores())]
    with progress_bar("Searching", positions) as advance:
        built = BookBuilder(engines, depth, folder, popularity).build(positions, advance)
    write_atomically(folder / "book.npz", packed(built.learned))
    print(f"Book: {folder / 'book.npz'}")


def starts(
    count: Count = 1000,
    depth: SearchDepth = 12,
    size: options.Size = None,
    variant: options.VariantName = None,
    seed: TrainingSeed = 1,
) -> None:
    """Print random openings that favour neither side."""
    from game.lab.training.starts import find_starts

    engine = ready_engine(find_variant(variant or "standard", size))
    with progress_bar("Searching", count) as advance:
        found = find_starts(engine, count, depth, Random(seed), advance)
    print(*sorted(game.transcript for game in found), sep="\n")
