"""Who plays each side, as the cards above the board show it."""

from __future__ import annotations

from game.gameplay.snapshot import Snapshot, Status, clock_text
from game.opponents.roster import ROSTER
from game.people.profiles import GUEST, Profiles, people_of, shown_name
from game.records.record import Record
from game.scene.ui.cards import Side, draw_side
from game.scene.ui.emblems import Emblem
from game.scene.ui.rect import Rect
from game.scene.ui.widgets import Ui
from game.tile import BLACK, Color


def emblem_of(profiles: Profiles, person: str) -> Emblem:
    return Emblem(color=profiles[person].color, name=profiles[person].name)


def is_you(snapshot: Snapshot, color: Color | None) -> bool:
    """Whether `color` is the one person in a game against the computer."""
    return snapshot.humans == [color] and snapshot.played_here


def name_of(snapshot: Snapshot, color: Color) -> str:
    name, seat = snapshot.names[color], snapshot.seats[color]
    if color in snapshot.unnamed_people:
        return "You" if is_you(snapshot, color) else color.label
    return seat.kind.name if name == seat.kind.label else name


def _detail(snapshot: Snapshot, color: Color, name: str, show_thinking: bool) -> str:
    seat, choice = snapshot.seats[color], snapshot.last_choice(color)
    parts = [] if name == color.label else [color.label]
    if choice and show_thinking:
        parts.append(choice.summary)
    elif color is BLACK and snapshot.variant.black_bonus:
        parts.append(f"bonus +{snapshot.variant.black_bonus}")
    elif not seat.is_human:
        parts.append(f"computer, level {seat.level}" if seat.level else "computer")
    return " · ".join(parts)


def draw_sides(
    ui: Ui, header: Rect, snapshot: Snapshot, counts: tuple[int, int], profiles: Profiles, show_thinking: bool
) -> None:
    if snapshot.time_left and snapshot.status in (Status.HUMAN, Status.THINKING):
        left = snapshot.position.turn.pick(*snapshot.time_left)
        ui.frame.invalidate(0.1 if left < 11 else left % 1 + 0.01)
    for color, discs in zip(Color, counts, strict=True):
        seat, name, emblem = snapshot.seats[color], name_of(snapshot, color), None
        if not seat.is_human:
            emblem = Emblem(seat.who)
        elif snapshot.played_here and name != color.label:
            emblem = emblem_of(profiles, seat.person)
        clock = clock_text(color.pick(*snapshot.time_left)) if snapshot.time_left else ""
        side = Side(name, _detail(snapshot, color, name, show_thinking), emblem, clock)
        draw_side(ui, header, color, discs, side, active=snapshot.position.turn is color and not snapshot.result)


def sides_of(game: Record, profiles: Profiles) -> list[Side]:
    """For a game that is only looked at."""
    sides, people = [], people_of(game)
    for color in Color:
        name, who = shown_name(game, color, profiles.names), color.pick(*game.seats or ("", ""))
        emblem = emblem_of(profiles, people.get(color, GUEST)) if color in people else Emblem(who)
        sides.append(
            Side(name, color.label, emblem if color in people or who in ROSTER else None) if name else Side(color.label)
        )
    return sides
