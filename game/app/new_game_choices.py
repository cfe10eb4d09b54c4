"""The settings of the next game.

At a launch the flags and the constants file decide, and a person's last opponent stands for "AI".
Their other choices only fill in New Game, where each mode and each pair of people keeps its own.
"""

from dataclasses import replace
from typing import Literal

from game.app.launch import Launch
from game.gameplay import remembered
from game.gameplay.settings import Settings, load_settings
from game.opponents.roster import HUMAN
from game.people.people import Pair, People
from game.people.profiles import GUEST

Mode = Literal["computer", "people", "watch"]


def mode_of(settings: Settings) -> Mode:
    modes: tuple[Mode, ...] = ("watch", "computer", "people")
    return modes[settings.players.count(HUMAN)]


def against(settings: Settings, opponent: str) -> Settings:
    black, white = (who if who == HUMAN else opponent for who in settings.players)
    return replace(settings, black=black, white=white)


class NewGameChoices:
    def __init__(self, launch: Launch, people: People, remembers: bool) -> None:
        """Without `remembers`, only the constants and the flags count, as a script would expect."""
        self.launched = launch.settings
        self._flagged = launch.flagged
        self._people = people
        self._constants = load_settings() if remembers else None
        if self._constants:
            self._forget_outdated(self._constants)
        self.settings = remembered.with_choices(self.launched, {"opponent": self._remembered().get("opponent")})

    @property
    def filled_in(self) -> Settings:
        """What New Game opens with."""
        return remembered.with_choices(self.settings, self._remembered())

    def for_match(self, mode: Mode, pair: Pair) -> Settings:
        """What was last chosen in a mode, or by this pair. Until an opponent has been chosen, a fair one is offered."""
        settings = self._last_in(mode, pair)
        is_chosen = self._flagged & {"black", "white", "opponent"} or "opponent" in self._remembered()
        if mode == "computer" and Settings().opponent in settings.players and not is_chosen:
            standing = self._people.standing()
            return against(settings, standing.suggestion.level) if standing else settings
        return settings

    def for_a_friend(self) -> Settings:
        return replace(self.launched, black=HUMAN, white=HUMAN, tournament_game=False)

    def _last_in(self, mode: Mode, pair: Pair) -> Settings:
        last = self.filled_in
        keeper, key = self._place_of(mode, pair)
        kept = self._people.profiles[keeper].matches.get(key)
        if mode == mode_of(last) and (mode != "people" or (not kept and pair == self._people.pair)):
            return last
        settings = remembered.with_choices(self.launched, remembered.without(kept or {}, self._flagged))
        if mode_of(settings) != mode:
            black = last.opponent if mode == "watch" else HUMAN
            return replace(settings, black=black, white=HUMAN if mode == "people" else last.opponent, handicap=0)
        if mode == "computer" and kept:
            return against(settings, last.opponent)
        return _seen_by(keeper, pair, settings) if mode == "people" and kept else settings

    def _place_of(self, mode: Mode, pair: Pair) -> tuple[str, str]:
        """Whose profile keeps a match's choices, and under what key."""
        if mode != "people":
            return self._people.current, mode
        keeper, other = sorted(pair, key=lambda person: (person == GUEST, person))
        return keeper, other

    def recall(self) -> None:
        """Take the last choices of the person who now has the computer."""
        self.settings = remembered.with_choices(self.launched, self._remembered())

    def choose(self, settings: Settings) -> None:
        choices = remembered.choices_of(settings)
        last = self._remembered().get("opponent")
        self.settings = settings
        self._flagged = frozenset()
        self._remember(choices=choices if "opponent" in choices or not last else choices | {"opponent": last})
        mode = mode_of(settings)
        keeper, key = self._place_of(mode, self._people.pair)
        kept = remembered.choices_of(_seen_by(keeper, self._people.pair, settings) if mode == "people" else settings)
        self._remember(keeper, matches=self._people.profiles[keeper].matches | {key: kept})

    def choose_opponent(self, opponent: str) -> None:
        choices = remembered.with_last_opponent(self._people.profile.choices)
        sides = {side: opponent for side in ("black", "white") if choices.get(side) == choices.get("opponent", "")}
        self.settings = remembered.with_choices(self.settings, {"opponent": opponent})
        self._remember(choices=choices | sides | {"opponent": opponent})

    def _remembered(self) -> remembered.Choices:
        choices = self._people.profile.choices if self._constants else {}
        return remembered.without(remembered.with_last_opponent(choices), self._flagged)

    def _remember(self, person: str = "", **changes: object) -> None:
        if self._constants:
            seen = remembered.digests(self._constants)
            self._people.profiles.change(person or self._people.current, constants_seen=seen, **changes)

    def _forget_outdated(self, constants: Settings) -> None:
        """An edit of the constants file always takes effect, even if it is later edited back."""
        for person in self._people.profiles.ids:
            profile = self._people.profiles[person]
            seen = profile.constants_seen or remembered.digests_from_version_1_1(profile.constants, constants)
            edited = [name for name, digest in remembered.digests(constants).items() if seen.get(name) != digest]
            if edited and (profile.choices or profile.matches):
                choices = remembered.without(remembered.with_last_opponent(profile.choices), edited)
                matches = {key: remembered.without(kept, edited) for key, kept in profile.matches.items()}
                self._remember(person, choices=choices, matches=matches)


def _seen_by(keeper: str, pair: Pair, settings: Settings) -> Settings:
    """A pair's head start is kept as if its keeper had Black. This turns it that way, or back."""
    return settings if pair[0] == keeper else replace(settings, handicap=-settings.handicap)
