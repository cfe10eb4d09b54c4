"""A tournament's table, as text and as data."""

from collections.abc import Iterator
from typing import Any

from game.lab.tournament.running import Tournament
from game.lab.tournament.schedules import Ladder, level_reached, place_text
from game.lab.tournament.table import Placing, forfeits_text


def as_data(tournament: Tournament) -> dict[str, Any]:
    is_ladder = isinstance(tournament.schedule, Ladder)
    standings = [
        {
            "name": placing.name,
            "points": placing.points,
            "games": len(placing.results),
            "wins": placing.results.count(1),
            "draws": placing.results.count(0.5),
            "losses": placing.results.count(0),
            "rating": placing.rating.value,
            "rating_interval": [placing.rating.low, placing.rating.high],
            "forfeits": len(placing.forfeits),
            "against": {name: score._asdict() for name, score in placing.against.items()},
            **({"level": level_reached(placing.rating)} if is_ladder else {}),
        }
        for placing in tournament.standings()
    ]
    folder = str(tournament.folder.path)
    return {"standings": standings, "games": len(tournament.games), "finished": tournament.is_over, "folder": folder}


def as_lines(tournament: Tournament) -> Iterator[str]:
    standings = tournament.standings()
    width = max(len(name) for name in ("Player", *(placing.name for placing in standings)))
    is_ladder = isinstance(tournament.schedule, Ladder)
    sign = "" if is_ladder else "+"
    yield f"    {'Player':{width}}  Points  Games  Rating  {'95% interval':>16}  Forfeits"
    for place, placing in enumerate(standings, 1):
        value, low, high = (f"{rating:{sign}}" if rating else "0" for rating in placing.rating)
        figures = f"{placing.points:6g}  {len(placing.results):5}  {value:>6}  {f'{low} to {high}':>16}"
        yield f"{place:2}  {placing.name:{width}}  {figures}  {len(placing.forfeits):8}"
    yield from _climbs(standings, tournament.is_over) if is_ladder else _crosstable(standings, width)
    for placing in standings:
        if placing.forfeits:
            yield ""
            yield forfeits_text(placing)
            if (log := tournament.folder.log_of(placing.name)).exists():
                yield f"See {log}"


def _climbs(standings: list[Placing], is_over: bool) -> Iterator[str]:
    for placing in standings:
        yield ""
        for name, score in placing.against.items():
            yield f"{placing.name} scored {score.points:g} of {score.games} against {name}."
        if is_over:
            yield place_text(placing)


def _crosstable(standings: list[Placing], width: int) -> Iterator[str]:
    rows = [[_cell(placing, rival) for rival in standings] for placing in standings]
    cell_width = 1 + max(2, *(len(cell) for row in rows for cell in row))
    yield ""
    yield "Each row's points against each column. A rating of 0 is the average."
    yield " " * (width + 5) + "".join(f"{place:>{cell_width}}" for place in range(1, len(rows) + 1))
    for place, (placing, row) in enumerate(zip(standings, rows, strict=True), 1):
        yield f"{place:2}  {placing.name:{width}} " + "".join(f"{cell:>{cell_width}}" for cell in row)


def _cell(placing: Placing, rival: Placing) -> str:
    return f"{placing.against[rival.name].points:g}" if rival.name in placing.against else "-"
