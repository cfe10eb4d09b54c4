"""Puzzles in the console."""

import time

from game.app.practice import Practice
from game.console.moves import parse_move
from game.console.view import ConsoleView
from game.gameplay.picture import Picture, Shape
from game.practice.attempt import Attempt
from game.tile import square_name


class ConsolePractice:
    def __init__(self, practice: Practice, view: ConsoleView) -> None:
        self._practice = practice
        self._view = view
        self._introduced: Attempt | None = None

    def show(self) -> str:
        """Returns the question to ask."""
        attempt = self._practice.attempt
        size = attempt.variant.size
        say = self._view.say
        while attempt.state == "waiting":
            attempt.poll()
            time.sleep(0.01)
        if attempt is not self._introduced:
            self._introduced = attempt
            say(f"{self._practice.series.title}: {attempt.task}")
        if attempt.replay:
            say(f"Played: {' '.join(square_name(move, size) for move in attempt.replay.moves)}")
        if feedback := attempt.feedback:
            say(f"{feedback.title.rstrip('.!')}. {feedback.text}")
        if attempt.state == "done":
            return "Type next, or back> "
        if marked := [square_name(mark.square, size) for mark in attempt.marks if mark.shape is not Shape.CROSS]:
            say(f"Marked: {' '.join(marked)}")
        self._view.show_board(Picture(attempt.position, playable=True))
        self._view.show_moves(attempt.position)
        return f"{self._view.side(attempt.side)} to move (or hint, next, back)> "

    def obey(self, text: str) -> None:
        practice = self._practice
        if text == "next":
            practice.go_on()
        elif text == "hint" and practice.attempt.state != "done":
            practice.attempt.help()
        elif text:
            practice.make_move(parse_move(text, practice.attempt.position))
