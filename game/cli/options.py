"""The options that several subcommands share."""

from __future__ import annotations

from typing import Annotated

from typer import Option

WHO_HELP = "human, ai, random or flips"

Black = Annotated[str | None, Option("--black", metavar="WHO", help=f"Who plays Black: {WHO_HELP}.")]
White = Annotated[str | None, Option("--white", metavar="WHO", help="Who plays White.")]
Ai = Annotated[str | None, Option("--ai", metavar="WHO", help="The opponent that `ai` stands for.")]
First = Annotated[str | None, Option("--first", metavar="black|white", help="Who moves first.")]
Size = Annotated[int | None, Option("--size", metavar="N", help="Squares along a side: 4, 6, 8, 10 or 12.")]
VariantName = Annotated[str | None, Option("--variant", metavar="standard|duo", help="The rules.")]
Clock = Annotated[float | None, Option("--clock", metavar="S", help="Seconds for each side; 0 is no clock.")]
Time = Annotated[float | None, Option("--time", metavar="S", help="The most seconds for an AI's move.")]
Depth = Annotated[int | None, Option("--depth", metavar="N", help="The most moves that an AI looks ahead.")]
PassTime = Annotated[float | None, Option("--pass-time", metavar="S", help="How long a pass is announced.")]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Make the random choices repeatable.")]
