"""Who plays each side, as its plate shows it."""

from game.app.friend_play import FriendPlay
from game.app.play import Play
from game.controller import Status
from game.gameplay.clocks import clock_text
from game.opponents.roster import ROSTER
from game.people.profiles import EMBLEMS, GUEST, Profiles, people_of, shown_name
from game.records.record import Record
from game.scene.ui.emblems import PERSON_COLORS, Emblem, opponents_emblem
from game.scene.ui.plates import Side
from game.tile import BLACK, PASS, Color


def emblem_of(profiles: Profiles, person: str) -> Emblem:
    return Emblem(profiles[person].shown_emblem, PERSON_COLORS[profiles[person].color])


def emblem_in(profiles: Profiles, play: Play, color: Color) -> Emblem:
    seat = play.controller.seat(color)
    if seat.is_human:
        return emblem_of(profiles, seat.person)
    friend = play.held.theirs.writer if isinstance(play, FriendPlay) and play.held.theirs else None
    if friend and friend.emblem in EMBLEMS and friend.color in PERSON_COLORS:
        return Emblem(friend.emblem, PERSON_COLORS[friend.color])
    return opponents_emblem(seat.who)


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


def _turn_details(play: Play) -> list[str]:
    controller = play.controller
    match controller.status:
        case Status.PAUSED:
            return ["Paused"]
        case Status.PASSING:
            return ["No move"]
        case Status.WAITING:
            return ["To move"]
        case Status.THINKING:
            return ["Getting ready…", "Wait…"] if controller.preparing else ["Thinking…"]
    return ["Your move again", "Go again"] if play.node.moves[-1:] == (PASS,) else ["Your move"]


def _details(play: Play, color: Color, shows_depth: bool) -> list[str]:
    """A character's times are in the list of moves. A classic AI shows its last one, as the Unity game did."""
    seat = play.controller.seat(color)
    if seat.is_friend and isinstance(play, FriendPlay) and (not play.held.theirs or play.held.theirs.has_left):
        return ["Has left"] if play.held.theirs else ["Not joined yet", "Invited"]
    if color is play.position.turn and not play.is_over and not play.is_looking_back:
        return _turn_details(play)
    role = f"Level {seat.level}" if seat.level else "" if name_of(play, color) == color.label else color.label
    if color is BLACK and play.variant.black_bonus:
        role = f"Bonus +{play.variant.black_bonus}"
    plies = [ply for ply, node in enumerate(play.node.ancestry()[:-1]) if node.position.turn is color]
    choices = [play.choices[ply] for ply in plies if ply in play.choices]
    if choices and shows_depth:
        return [choices[-1].summary, f"depth {choices[-1].depth}"]
    return [f"{role} · {choices[-1].seconds:.2f} s", role] if choices and not seat.level else [role]


def side_in(play: Play, color: Color, profiles: Profiles, shows_depth: bool) -> Side:
    clock = clock_text(color.pick(*play.time_left)) if play.time_left else ""
    if isinstance(play, FriendPlay) and color is not play.color and play.is_friends_clock_in_doubt:
        clock = "?"
    emblem = emblem_in(profiles, play, color)
    return Side(name_of(play, color), _details(play, color, shows_depth), emblem, clock)


def sides_of(game: Record, profiles: Profiles) -> list[Side]:
    """For a game that is only looked at."""
    sides = []
    people = people_of(game)
    for color in Color:
        name = shown_name(game, color, profiles.names)
        who = color.pick(*game.seats or ("", ""))
        emblem = emblem_of(profiles, people.get(color, GUEST)) if color in people else opponents_emblem(who)
        known = emblem if color in people or who in ROSTER else None
        sides.append(Side(name, [color.label], known) if name else Side(color.label))
    return sides
