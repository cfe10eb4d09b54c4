"""Random use of the whole application, in two copies at once, against a plain account of what people have made.

OTHELLO3D_EXAMPLES sets the number of runs.
"""

import os
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

from hypothesis import Phase, settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from game.app.details import Details
from game.app.play import Play
from game.app.study import Study
from game.people.people import People
from game.people.profiles import FIRST, people_of
from game.records.formats import read_games
from game.rules.variant import standard
from game.storage.library import key_of
from game.storage.preferences import KeptPreferences
from game.storage.store import Store
from game.study.repertoire import Repertoire
from game.study.repertoires import RepertoireDocument
from game.support.errors import OthelloError
from game.support.notices import Notices
from game.tile import Color
from tests.app.copy import Copy, full_disk
from tests.helpers import engine_for, random_game

CHOICE = strategies.integers(0, 60)
COMMAND = strategies.sampled_from(["delete", "undo", "redo", "promote", "resign"])
SIDE = strategies.sampled_from(Color)


def pick(options, choice):
    return options[choice % len(options)]


def contents(place, root):
    """Each move and comment of a tree, with the place in which it must be found."""
    nodes = list(root.walk())
    comments = {(place, line) for at in nodes for line in at.comment.splitlines()}
    return {(place, at.moves) for at in nodes if at.parent} | comments


class NothingIsLost(RuleBasedStateMachine):
    """After every step, no move, comment or line has gone unless it was deleted, and every result was played for."""

    def __init__(self):
        super().__init__()
        engine_for(standard(4))  # on a full disk, its compiled code would not be kept for the other tests
        self.stack, self.disk = ExitStack(), ExitStack()
        self.home = Path(self.stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.stack.enter_context(patch.dict("os.environ", OTHELLO3D_HOME=str(self.home)))
        self.stack.enter_context(patch("os.fsync"))  # it only costs time here
        self.stack.callback(self.disk.close)
        (self.home / "constants.py").write_text('BOARD_SIZE = 4\nOPPONENT = "random"')
        self.second = Copy().people.profiles.add()
        self.copy, self.other = Copy(), Copy()
        self.made = set()  # as `contents` gives them
        self.played = set()  # the games that were played to their end: their id, moves and loss
        self.results = {}  # what each person's progress must hold, by the person and the game's key
        self.comments = 0

    # The account

    @property
    def place(self):
        """Where the changes to the board in front belong."""
        document = self.copy.board.document
        if isinstance(document, RepertoireDocument):
            return self.copy.people.current, Color.with_id(document.record.event.split()[-1])
        return "library"

    def repertoire_lines(self):
        person, repertoires = self.copy.people.current, self.copy.people.progress().repertoires
        return set().union(*(contents((person, color), repertoires.read(color).tree()) for color in Color))

    def note_the_end(self, play):
        game = play.controller.line()
        if game.result:
            self.played.add((game.id, game.moves, game.loss))
            for person in set(people_of(game).values()) & {FIRST, self.second}:
                self.results.setdefault((person, key_of(game)), set()).add((game.moves, game.loss))

    @invariant()
    def all_is_on_disk(self):
        if not (self.copy.store.is_saved and self.other.store.is_saved):
            return
        folders = ("library", "playing", "scratch")
        games = [next(read_games(path)) for at in folders for path in self.home.glob(f"{at}/*.json")]
        found = set().union(*(contents("library", game.tree()) for game in games))
        store = Store(Notices())
        people, results = People(store, KeptPreferences(store)), {}
        for person in (FIRST, self.second):
            progress = people.progress(person)
            results |= {(person, key_of(at.game)): (at.game.moves, at.game.loss) for at in progress.entries}
            for color in Color:
                found |= contents((person, color), progress.repertoires[color].tree())
        assert self.made <= found
        assert self.played <= {(game.id, game.moves, game.loss) for game in games}
        assert results.keys() == self.results.keys()
        assert all(result in self.results[key] for key, result in results.items())
        self.results = {key: {result} for key, result in results.items()}  # the first to be saved stands for good

    # Playing and studying

    @rule(choices=strategies.lists(CHOICE, min_size=1, max_size=7))
    def click(self, choices):
        board = self.copy.board
        for choice in choices:
            if isinstance(board, Play) and not board.is_over:
                self.copy.wait()
            if board.accepts_move and (moves := board.position.find_selectable_tiles()):
                is_new = isinstance(board, Play) or not board.node.child(pick(moves, choice))
                board.make_move(pick(moves, choice))
                if isinstance(board, Play):
                    self.copy.wait()
                if is_new:
                    self.made.add((self.place, board.node.moves))
            if isinstance(board, Play) and board.has_begun:
                self.note_the_end(board)

    @rule(command=COMMAND)
    def command(self, command):
        board, place = self.copy.board, self.place
        before, was_over = contents(place, board.document.root), isinstance(board, Play) and board.is_over
        lines = self.repertoire_lines()
        with suppress(OthelloError):
            getattr(board, command, bool)()
        if command == "redo" and isinstance(board, Study) and board.last_loss:
            self.made -= lines - self.repertoire_lines()
        if isinstance(board, Study):
            gone = before - contents(place, board.document.root)
            assert not gone or command != "promote"
            assert command != "undo" or not any(isinstance(what, str) for _, what in gone)
            self.made -= gone
        elif not was_over and board.has_begun:
            self.note_the_end(board)

    # Chance alone would seldom string these steps together.

    @rule(choice=CHOICE)
    def take_a_move_back_and_play_another(self, choice):
        self.click([choice])
        self.command("undo")
        self.click([choice + 1])

    @rule(choice=CHOICE, command=COMMAND)
    def finish_the_game_and_study_it(self, choice, command):
        self.go_back_to_the_game()
        self.click([choice] * 12)
        self.enter_the_study_room()
        self.look_at_any_move(choice)
        self.command(command)

    @rule(choice=CHOICE)
    def comment_on_one_game_in_both_copies(self, choice):
        for step in (partial(self.open_from_the_library, choice), self.comment):
            for _ in range(2):
                step()
                self.turn_to_the_other_copy()

    @rule(seed=CHOICE)
    def review_a_game_that_claims_to_be_ones_own(self, seed):
        self.paste(seed, empties=0, is_a_record=True, looks=True)
        self.review()

    @rule(choice=CHOICE)
    def look_at_any_move(self, choice):
        self.copy.board.show(pick(list(self.copy.board.document.root.walk()), choice).moves)

    @rule()
    def comment(self):
        if self.copy.board.node.comment:
            return
        self.comments += 1
        self.copy.comment(f"Comment {self.comments}")
        self.made.add((self.place, f"Comment {self.comments}"))

    @precondition(lambda self: self.copy.board.document.is_scratch)
    @rule(choice=CHOICE)
    def keep_the_study(self, choice):
        self.copy.board.describe(Details(title=f"Study {choice}"))
        self.copy.board.keep()

    @rule()
    def go_back_to_the_game(self):
        self.copy.rooms.go_home()
        self.copy.play.back_to_game()

    @rule()
    def enter_the_study_room(self):
        self.copy.studies.enter()

    @rule(white=strategies.sampled_from(["human", "random", ""]), from_here=strategies.booleans())
    def new_game(self, white, from_here):
        matchmaker, line = self.copy.matchmaker, self.copy.board.shown_game()
        if line.variant == standard(4) and not white:
            matchmaker.play_again(swap=from_here)
        else:
            start = line if from_here and not line.position.is_over() and line.variant == standard(4) else None
            matchmaker.new_game(replace(matchmaker.choices.settings, white=white or "human"), start=start)

    @rule(
        seed=CHOICE, empties=strategies.integers(0, 10), is_a_record=strategies.booleans(), looks=strategies.booleans()
    )
    def paste(self, seed, empties, is_a_record, looks):
        game = random_game(standard(4), seed, empties)
        claims = {"seats": ("human", "random"), "people": (FIRST, ""), "id": f"{seed:x}"} if is_a_record else {}
        self.copy.matchmaker.open_game(replace(game, **claims), only_to_look=looks)

    @rule(choice=CHOICE)
    def open_from_the_library(self, choice):
        if games := self.copy.saved:
            self.copy.matchmaker.open_saved(pick(games, choice).name)

    @rule(choice=CHOICE)
    def delete_from_the_library_and_put_it_back(self, choice):
        if games := self.copy.saved:
            with suppress(OthelloError):
                self.copy.library.bring_back(self.copy.library.delete(pick(games, choice).name))

    @precondition(lambda self: self.copy.board.line[1:] and self.copy.board.variant.size == 4)
    @rule()
    def review(self):
        self.copy.reviewed()
        self.copy.rooms.leave()

    # The repertoire

    @rule(seed=CHOICE, color=SIDE)
    def add_a_line(self, seed, color):
        line = random_game(standard(), seed, 56)
        repertoires = self.copy.people.progress().repertoires
        repertoires.add(color, [line])
        usual = Repertoire(color).with_games([line])
        self.made |= contents((self.copy.people.current, color), usual.tree())

    @rule(color=SIDE, choice=CHOICE, undoes=strategies.booleans())
    def remove_a_line(self, color, choice, undoes):
        repertoires, place = self.copy.people.progress().repertoires, (self.copy.people.current, color)
        before = repertoires.as_game(color).tree()
        if own := [node for node in before.walk() if node.parent and node.position.turn is not color]:
            study = self.copy.studies.enter()
            study.remove_from_repertoire(pick(own, choice).parent.position, pick(own, choice).move)
            if undoes:
                study.undo()
            else:
                self.made -= contents(place, before) - contents(place, repertoires[color].tree())

    @rule(color=SIDE)
    def show_the_repertoire(self, color):
        self.copy.studies.open_repertoire(color)

    # People, disks and copies

    @rule(is_first=strategies.booleans())
    def switch_player(self, is_first):
        self.copy.matchmaker.switch_to(FIRST if is_first else self.second)

    @rule()
    def turn_to_the_other_copy(self):
        self.copy, self.other = self.other, self.copy

    @rule()
    def fill_the_disk(self):
        self.disk.enter_context(full_disk())

    @rule()
    def free_the_disk(self):
        self.disk.close()
        for copy in (self.copy, self.other):
            copy.store.flush()
            assert copy.store.is_saved

    @rule(resume=strategies.booleans())
    def restart(self, resume):
        self.free_the_disk()
        self.copy.close()
        self.copy = Copy()
        assert not self.copy.notices.warnings
        if resume and self.copy.matchmaker.offer:
            self.copy.matchmaker.resume()

    def teardown(self):
        with self.stack:
            self.disk.close()
            self.copy.close(), self.other.close()
            self.all_is_on_disk()


TestNothingIsLost = NothingIsLost.TestCase
TestNothingIsLost.settings = settings(
    max_examples=int(os.environ.get("OTHELLO3D_EXAMPLES", 25)), stateful_step_count=50, phases=[Phase.generate]
)
