"""Who is at the computer: the person who is playing, the pair for a game of two, and each one's progress."""

from dataclasses import replace

from game.coach.review.verdicts import Review
from game.gameplay.setup import Seats
from game.people.profiles import GUEST, Profile, Profiles, people_of
from game.people.progress import Progress
from game.people.rating import FIRST_RATING
from game.people.standing import Standing
from game.records.record import Record
from game.storage.preferences import KeptPreferences
from game.storage.store import Store
from game.tile import Color

Pair = tuple[str, str]  # the profiles of Black and White
_FULL_WORDS_FROM = 1200  # rating


class People:
    def __init__(self, store: Store, preferences: KeptPreferences) -> None:
        self.profiles = Profiles(store, preferences.now)
        self._preferences = preferences
        self._progress: dict[str, Progress] = {}
        self._standings: dict[str, tuple[object, str, Standing]] = {}

    @property
    def current(self) -> str:
        person = self._preferences.now.person
        return person if person in self.profiles.ids else self.profiles.ids[0]

    @property
    def pair(self) -> Pair:
        chosen = dict.fromkeys(self._preferences.now.pair)
        known = [person for person in chosen if person in (*self.profiles.ids, GUEST)]
        other = next((person for person in self.profiles.ids if person != self.current), GUEST)
        return (known[0], known[1]) if len(known) == 2 else (self.current, other)

    def choose(self, person: str) -> None:
        pair = self._preferences.now.pair
        self._preferences.change(person=person, pair=pair if person in pair else [])

    def choose_pair(self, pair: Pair) -> None:
        self._preferences.change(pair=list(pair))

    @property
    def profile(self) -> Profile:
        return self.profiles[self.current]

    def seated(self, seats: Seats, game: Record | None = None) -> Seats:
        """The seats with a person in each human one: the one who sat there in `game`, or else those at hand."""
        usual = self.pair if all(seat.is_human for seat in seats) else (self.current, self.current)
        stored = people_of(game) if game else {}
        black, white = (
            replace(seat, person=stored.get(color) or person) if seat.is_human else seat
            for color, seat, person in zip(Color, seats, usual, strict=True)
        )
        return self.named((black, white))

    def named(self, seats: Seats) -> Seats:
        names = self.profiles.names
        black, white = (replace(seat, name=names.get(seat.person, "")) for seat in seats)
        return black, white

    def stop_offering_lessons(self) -> None:
        if self.profile.offer_lessons:
            self.profiles.change(self.current, offer_lessons=False)

    # Progress

    def progress(self, person: str = "") -> Progress:
        person = person or self.current
        if person not in self._progress:
            self._progress[person] = Progress(person, self.profiles)
        return self._progress[person]

    def standing(self, person: str = "") -> Standing | None:
        """None while the games are being read."""
        progress = self.progress(person)
        if not progress.load_games():
            return None
        entries = progress.entries
        kept = self._standings.get(progress.person)
        experience = self.profiles[progress.person].experience
        if not kept or kept[0] is not entries or kept[1] != experience:
            kept = (entries, experience, Standing(entries, progress.person, experience))
            self._standings[progress.person] = kept
        return kept[2]

    @property
    def puzzle_level(self) -> int:
        """The puzzle rating, or before there is one, the rating for games."""
        standing = self.standing()
        return self.progress().puzzle_rating or (standing and standing.rating) or FIRST_RATING

    def reads_plainly(self, person: str = "") -> bool:
        """Whether the coach uses a beginner's words. It goes by experience, unless the person has chosen."""
        person = person or self.current
        if wording := self.profiles[person].wording:
            return wording == "plain"
        if self.profiles[person].tournament_names:
            return False
        standing = self.standing(person) if person in self.profiles.ids else None
        ratings = (standing.estimate.at_least, self.progress(person).puzzle_rating or 0) if standing else (0,)
        return max(ratings) < _FULL_WORDS_FROM

    def add_game(self, game: Record) -> None:
        for person in set(people_of(game).values()) & set(self.profiles.ids):
            self.progress(person).add_game(game)

    def add_review(self, review: Review) -> None:
        """Of a game's main line. It goes to whoever played that game, here or under a name of theirs."""
        for progress in map(self.progress, self.profiles.ids):
            if progress.sides_in(review.game):
                progress.add_review(review)
