"""Who plays each side, as the cards above the board show it."""

from game.app.play import Play
from game.gameplay.clocks import clock_text
from game.opponents.roster import ROSTER
from game.people.profiles import GUEST, Profiles, people_of, shown_name
from game.records.record import Record
from game.scene.ui import Rect, Ui
from game.scene.ui.cards import Side, draw_side
from game.scene.ui.emblems import Emblem
from game.tile import BLACK, Color


def emblem_of(profiles: Profiles, person: str) -> Emblem:
    return Emblem(color=profiles[person].color, name=profiles[person].name)


def is_you(play: Play, color: Color | None) -> bool:
    """Whether `color` is the one person in a game against the computer."""
    return play.controller.humans == [color]


def name_of(play: Play, color: Color) -> str:
    seat = play.controller.seat(color)
    if (name := play.name(color)) != seat.kind.label:
        return name
    if seat.is_human:
        return "You" if is_you(play, color) else color.label
    return seat.kind.name


def _detail(play: Play, color: Color, name: str, shows_depth: bool) -> str:
    seat = play.controller.seat(color)
    parts = [] if name == color.label else [color.label]
    if color is BLACK and play.variant.black_bonus:
        parts.append(f"bonus +{play.variant.black_bonus}")
    elif not seat.is_human:
        parts.append(f"level {seat.level}" if seat.level else "computer")
    plies = [ply for ply, node in enumerate(play.node.ancestry()[:-1]) if node.position.turn is color]
    if choices := [play.choices[ply] for ply in plies if ply in play.choices]:
        parts = [color.label, choices[-1].summary] if shows_depth else [*parts, f"{choices[-1].seconds:.2f} s"]
    return " · ".join(parts)


def draw_sides(
    ui: Ui, header: Rect, play: Play, counts: tuple[int, int], profiles: Profiles, shows_depth: bool
) -> None:
    turn = play.position.turn
    clocks = play.time_left
    if clocks and (play.accepts_move or play.is_computer_to_move) and not play.controller.clocks_wait:
        left = turn.pick(*clocks)
        ui.frame.invalidate(0.1 if left < 11 else left % 1 + 0.01)
    for color, discs in zip(Color, counts, strict=True):
        seat = play.controller.seat(color)
        name = name_of(play, color)
        emblem = emblem_of(profiles, seat.person) if seat.is_human else Emblem(seat.who)
        clock = clock_text(color.pick(*clocks)) if clocks else ""
        side = Side(name, _detail(play, color, name, shows_depth), None if name == color.label else emblem, clock)
        draw_side(ui, header, color, discs, side, active=turn is color and not play.result)


def sides_of(game: Record, profiles: Profiles) -> list[Side]:
    """For a game that is only looked at."""
    sides = []
    people = people_of(game)
    for color in Color:
        name = shown_name(game, color, profiles.names)
        who = color.pick(*game.seats or ("", ""))
        emblem = emblem_of(profiles, people.get(color, GUEST)) if color in people else Emblem(who)
        known = emblem if color in people or who in ROSTER else None
        sides.append(Side(name, color.label, known) if name else Side(color.label))
    return sides
