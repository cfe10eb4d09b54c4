"""Copies of the game with no window, each in a home of its own."""

import os
import time
from unittest.mock import patch

from game.app.friend_play import FriendPlay
from game.gameplay.settings import Settings
from game.tile import BLACK
from tests.app.copy import Copy
from tests.helpers import squares

PATIENCE = int(os.environ.get("OTHELLO3D_PATIENCE", 60))


class Towns:
    def __init__(self, folder):
        self.folder = folder
        self.copies = {}

    def launch(self, name):
        """In place of any copy that ran there, which is ended as by a kill."""
        self.kill(name)
        with patch.dict(os.environ, OTHELLO3D_HOME=str(self.folder / name)):
            self.copies[name] = Copy(in_window=True)
        return self.copies[name]

    def kill(self, name):
        if copy := self.copies.pop(name, None):
            if courier := copy.friends.office._courier:
                courier.close()
            copy.library.close()

    def close(self):
        for name in list(self.copies):
            self.kill(name)

    def tick(self, seconds=0.0):
        """The coach is left out, since it would load the engine."""
        for copy in self.copies.values():
            copy.friends.office.update()
            copy.play.advance(seconds)
            copy.store.update()

    def until(self, condition):
        deadline = time.perf_counter() + PATIENCE
        while not (self.tick() or condition()):
            assert time.perf_counter() < deadline, "it never came true"
            time.sleep(0.003)

    def invite(self, name="anna", color=BLACK, wants_help=False, **options):
        copy = self.copies.get(name) or self.launch(name)
        held = copy.friends.invite(Settings(pass_time=0, **options), color, name.title(), wants_help)
        copy.matchmaker.open_friends_game(held.id)
        return held.code

    def look_up(self, name, code):
        copy = self.copies.get(name) or self.launch(name)
        lookup = copy.friends.look_up(code)
        self.until(lambda: lookup.invitation or lookup.problem)
        return lookup

    def join(self, name, code, side="guest"):
        lookup = self.look_up(name, code)
        copy = self.copies[name]
        copy.matchmaker.open_friends_game(copy.friends.join(lookup, name.title(), side).id)
        return copy

    def meet(self, moves="", **options):
        """Anna, who has Black, and Ben."""
        ben = self.join("ben", self.invite(**options))
        anna = self.copies["anna"]
        self.until(lambda: anna.play.held.theirs)
        self.play(moves)
        return anna, ben

    def play(self, moves, size=8):
        for square in squares(moves, size):
            self.until(self.are_level)
            next(copy for copy in self.copies.values() if copy.play.accepts_move).play.make_move(square)
        self.until(self.are_level)

    def are_level(self):
        plays = [copy.play for copy in self.copies.values() if isinstance(copy.play, FriendPlay)]
        for play in plays:
            play.controller.wait = 0
        is_shown = all(play.is_up_to_date and play.held.is_sent for play in plays)
        return is_shown and all(play.held.game.record == plays[0].held.game.record for play in plays)
