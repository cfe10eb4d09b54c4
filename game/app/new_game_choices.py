"""The settings of the next game.

At a launch the flags and the constants file decide, and a person's last opponent stands for "AI".
Their other choices only fill in New Game.
"""

from game.app.launch import Launch
from game.gameplay import remembered
from game.gameplay.settings import Settings, load_settings
from game.people.people import People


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

    def recall(self) -> None:
        """Take the last choices of the person who now has the computer."""
        self.settings = remembered.with_choices(self.launched, self._remembered())

    def choose(self, settings: Settings) -> None:
        choices = remembered.choices_of(settings)
        last = self._remembered().get("opponent")
        self.settings = settings
        self._flagged = frozenset()
        self._remember(choices if "opponent" in choices or not last else choices | {"opponent": last})

    def choose_opponent(self, opponent: str) -> None:
        choices = remembered.with_last_opponent(self._people.profile.choices)
        sides = {side: opponent for side in ("black", "white") if choices.get(side) == choices.get("opponent", "")}
        self.settings = remembered.with_choices(self.settings, {"opponent": opponent})
        self._remember(choices | sides | {"opponent": opponent})

    def _remembered(self) -> remembered.Choices:
        choices = self._people.profile.choices if self._constants else {}
        return remembered.without(remembered.with_last_opponent(choices), self._flagged)

    def _remember(self, choices: remembered.Choices, person: str = "") -> None:
        if self._constants:
            seen = remembered.digests(self._constants)
            self._people.profiles.change(person or self._people.current, choices=choices, constants_seen=seen)

    def _forget_outdated(self, constants: Settings) -> None:
        """An edit of the constants file always takes effect, even if it is later edited back."""
        for person in self._people.profiles.ids:
            profile = self._people.profiles[person]
            seen = profile.constants_seen or remembered.digests_from_version_1_1(profile.constants, constants)
            edited = [name for name, digest in remembered.digests(constants).items() if seen.get(name) != digest]
            if edited and profile.choices:
                self._remember(remembered.without(remembered.with_last_opponent(profile.choices), edited), person)
