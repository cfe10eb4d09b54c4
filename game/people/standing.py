"""What a person's games add up to: stars, a rating, scores against others, and the level to try next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Self

from game.board_manager import Position
from game.opponents.roster import HUMAN, LEVELS, ROSTER
from game.people.profiles import people_of
from game.people.progress import FinishedGame
from game.people.rating import elo_ratings
from game.records.record import Record
from game.rules.variant import standard
from game.tile import Color

MAX_STARS = 3
NEXT_STAR = (
    "A star for a win, and one for an unaided win with each colour.",
    "Next star: win with no hint, undo or head start.",
    "Last star: win unaided with the other colour.",
    "All three stars are yours.",
)
_RECENT_GAMES, _MIN_GAMES = 5, 3
_UP_FROM, _DOWN_FROM = 0.7, 0.25  # shares of the points

Advantage = Literal["", "help", "handicap"]


class Encounter(NamedTuple):
    """A game from one person's side."""

    game: Record
    color: Color
    opponent: str  # as for --black, or HUMAN
    other_person: str  # the profile of a human opponent
    points: float
    advantage: Advantage

    @property
    def is_rated(self) -> bool:
        """The ladder was measured on 8x8 from the usual start."""
        game = self.game
        return self.opponent in ROSTER and not self.advantage and game.variant == standard() and _starts_as_usual(game)


class Tally(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @classmethod
    def of(cls, encounters: Iterable[Encounter]) -> Self:
        counts = Counter(encounter.points for encounter in encounters)
        return cls(counts[1.0], counts[0.5], counts[0.0])


class Suggestion(NamedTuple):
    level: str
    text: str


def _starts_as_usual(game: Record) -> bool:
    usual = Position.start(game.variant)
    return game.start in (usual, usual.with_colors_swapped())


def _advantage(game: Record, color: Color, opponent: str) -> Advantage:
    """Corners that were given to the other side are none. A set-up position or a hurried AI is one."""
    usual = Position.start(game.variant)
    gave_corners = game.start.discs(color) in usual.sides and game.start.stable_discs(color.opponent)
    won_on_time = game.loss and game.loss.cause == "time" and game.loss.loser is not color
    hurried = opponent != HUMAN and (game.depth or game.move_time or won_on_time)
    if hurried or not (_starts_as_usual(game) or gave_corners):
        return "handicap"
    return "help" if game.helped else ""


def encounter_of(game: Record, person: str) -> Encounter | None:
    people = people_of(game)
    color = next((color for color, found in people.items() if found == person), None)
    if not color or not game.result or not game.seats:
        return None
    opponent = color.opponent.pick(*game.seats)
    points = 0.5 if not game.result.winner else float(game.result.winner is color)
    return Encounter(game, color, opponent, people.get(color.opponent, ""), points, _advantage(game, color, opponent))


class Standing:
    def __init__(self, entries: Sequence[FinishedGame], person: str) -> None:
        """`entries` has the earliest first."""
        self.encounters = [encounter for entry in entries if (encounter := encounter_of(entry.game, person))]
        self._against: dict[str, list[Encounter]] = defaultdict(list)
        for encounter in self.encounters:
            self._against[encounter.other_person or encounter.opponent].append(encounter)
        self.ratings = elo_ratings((ROSTER[at.opponent].rating, at.points) for at in self.encounters if at.is_rated)

    @property
    def rating(self) -> int | None:
        """None until a rated game has been played."""
        return round(self.ratings[-1]) if self.ratings[1:] else None

    def tally(self, opponent: str) -> Tally:
        """Against an AI, or a person by the id of their profile."""
        return Tally.of(self._against.get(opponent, ()))

    def stars(self, opponent: str) -> int:
        """One for any win, and one for each colour with which a game was won unaided."""
        wins = [encounter for encounter in self._against.get(opponent, ()) if encounter.points == 1]
        return bool(wins) + len({encounter.color for encounter in wins if not encounter.advantage})

    @property
    def all_stars(self) -> int:
        return sum(map(self.stars, ROSTER))

    @property
    def suggestion(self) -> Suggestion:
        """Judged by the latest games against the level that was played last."""
        games = [game for game in self.encounters if game.opponent in LEVELS and game.advantage != "handicap"]
        if not games:
            level = min(LEVELS, key=lambda level: abs(LEVELS[level].rating - (self.rating or 0)))
            return Suggestion(level, f"Play a few games to find your level. Try {LEVELS[level].name}.")
        level = games[-1].opponent
        name = LEVELS[level].name
        recent = [game.points for game in games if game.opponent == level][-_RECENT_GAMES:]
        if len(recent) < _MIN_GAMES:
            return Suggestion(level, f"Play {name} again, to see whether that level suits you.")
        record = f"You won {recent.count(1.0)} of your last {len(recent)} against {name}."
        share = sum(recent) / len(recent)
        if share >= _UP_FROM and (up := str(int(level) + 1)) in LEVELS:
            return Suggestion(up, f"{record} Move up to {LEVELS[up].name}.")
        if share <= _DOWN_FROM and (down := str(int(level) - 1)) in LEVELS:
            return Suggestion(down, f"{record} {LEVELS[down].name} will give you closer games.")
        return Suggestion(level, f"{record} Stay at that level for now.")
