"""The console's loop: it prints the game as it goes, and turns typed lines into commands."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from contextlib import closing

from game.app.application import Application
from game.app.launch import Launch
from game.console import files
from game.console.coach import ConsoleCoach
from game.console.keyboard import Keyboard
from game.console.moves import parse_move
from game.console.view import ConsoleView
from game.gameplay.narrator import Narrator
from game.gameplay.setup import Pace
from game.gameplay.snapshot import Snapshot, Status
from game.jobs.runner import ProcessRunner
from game.records.source import plain
from game.records.summary import describe
from game.support.errors import IllegalMoveError, OthelloError
from game.tile import PASS

_HELP = """\
A move:  a square (f5), its number in the list (3), or a row and a column (5 6).
         Passing is automatic, but pass and -1 are accepted.
undo, redo          take back or replay a move
hint, review        the best move, and why; grade every move of the game
board               show the board again
comment TEXT        write a comment on the last move
save FILE [FORMAT]  save the game (json, transcript, pgn, sgf, ggf, board, otto)
load FILE [NUMBER]  open a game in any format
resume              go on with the game that was interrupted
now, go             make the AI move now; go on after a pause
new, resign, quit   start again, give up, leave"""
_SEVERAL_SQUARES = re.compile(r"(?:[a-z][0-9]{1,2}[\s,]*){2,}")


class ConsoleGame:
    def __init__(self, app: Application, view: ConsoleView) -> None:
        self._app, self._view = app, view
        self._keyboard = Keyboard()
        self._controller = controller = app.controller
        if self._keyboard.is_terminal:
            controller.pace = Pace(before_ai=0.3, watching=0.5, announce_pass=app.settings.pass_time)
        coach = ConsoleCoach(app, view.say)
        self._notices: list[str] = []
        app.said.connect(self._notices.append)
        app.warned.connect(self._notices.append)
        app.remarked.connect(self._notices.append)
        self._narrator = Narrator()
        self._prompted: object = None
        self._unspoken_passes: set[tuple[int, int]] = set()
        self._at_prompt = False
        self._running = True
        simple: dict[tuple[str, ...], Callable[[], object]] = {
            ("undo", "u"): app.undo,
            ("redo", "r"): self._redo,
            ("help", "h", "?"): lambda: view.say(_HELP),
            ("board",): lambda: view.show_board(controller.snapshot()),
            ("hint",): coach.hint,
            ("review",): coach.review,
            ("resume",): app.resume,
            ("now",): controller.move_now,
            ("go",): controller.play_on,
            ("new", "again"): controller.play_again,
            ("resign",): controller.resign,
            ("quit", "q", "exit"): self._quit,
        }
        self._commands = {name: action for names, action in simple.items() for name in names}

    def run(self) -> None:
        if offer := self._app.autosave.offer:
            self._view.say(f"An unfinished game was kept: {describe(offer.record)}. Type resume to go on with it.")
        while self._running:
            self._show()  # before the game moves on, so that a pass is seen while it is due
            self._controller.update(time.perf_counter())
            snapshot = self._show()
            waits_for_input = snapshot.status not in (Status.THINKING, Status.PASSING)
            typed = self._keyboard.peek()
            # A pipe's lines wait for their turn; a person's commands take effect at once.
            interrupts = self._keyboard.is_terminal and plain(typed or "").strip().lower() in self._commands
            if typed is not None and (waits_for_input or interrupts):
                self._obey(self._keyboard.take() or "", snapshot)
            elif waits_for_input and self._keyboard.ended:
                self._view.say()
                return
            else:
                self._keyboard.wait(0.05 if waits_for_input else 0.002 if not self._keyboard.is_terminal else 0.02)

    def _show(self) -> Snapshot:
        view, snapshot = self._view, self._controller.snapshot()
        self._app.autosave.update()
        lines = [*self._notices, *self._narrator.tell(snapshot)]
        self._notices.clear()
        state = (snapshot.serial, snapshot.ply, snapshot.status, snapshot.preparing)
        if state == self._prompted and not lines:
            return snapshot
        if self._prompted is not None and self._prompt(None):
            view.say()
        self._prompted = state
        for line in lines:
            view.say(line)
        if snapshot.preparing:
            view.say(snapshot.preparing)
        if snapshot.status is Status.PASSING and snapshot.mover.is_human:
            self._unspoken_passes.add((snapshot.serial, snapshot.ply))
        if lines and snapshot.status is not Status.PASSING:
            view.show_board(snapshot)
        if snapshot.accepts_move:
            view.show_moves(snapshot)
        self._prompt(snapshot)
        return snapshot

    def _prompt(self, snapshot: Snapshot | None) -> bool:
        """Ask for what the game is waiting for, and say whether an earlier question was left open."""
        was_open, question = self._at_prompt, ""
        if snapshot and snapshot.accepts_move:
            question = f"{self._view.side(snapshot.position.turn)} to move> "
        elif snapshot and snapshot.status is Status.OVER:
            question = "Play again? (y/n, or review)> "
        elif snapshot and snapshot.status in (Status.PAUSED, Status.BROWSING):
            question = "Paused. Type go to play on> "
        self._view.say(question, end="")
        self._at_prompt = bool(question)
        return was_open

    def _obey(self, typed: str, snapshot: Snapshot) -> None:
        if self._at_prompt and not self._keyboard.is_terminal:
            self._view.say()  # a pipe does not echo the end of the line
        self._at_prompt, self._prompted = False, None
        word, _, argument = typed.strip().partition(" ")
        text = plain(typed).strip().lower()
        try:
            if word.lower() == "load":
                self._load(argument.strip())
            elif word.lower() in ("save", "save!"):
                self._view.say(files.save(self._controller, argument.strip(), overwrite=word.endswith("!")))
            elif word.lower() == "comment":
                self._controller.set_comment(argument)
                self._view.say("The comment is kept with this move." if argument.strip() else "The comment is removed.")
            elif text in self._commands:
                self._commands[text]()
            elif snapshot.status is Status.OVER and text in ("y", "yes", "n", "no"):
                (self._controller.play_again if text[0] == "y" else self._quit)()
            elif _SEVERAL_SQUARES.fullmatch(text):
                self._keyboard.put_back(re.findall(r"[a-z][0-9]+", text))
            elif text:
                self._move(parse_move(text, snapshot.position), snapshot)
        except OthelloError as error:
            self._view.say(f"{str(error).rstrip('.')}.")

    def _move(self, square: int, snapshot: Snapshot) -> None:
        passes, self._unspoken_passes = self._unspoken_passes, set()
        if square == PASS and passes:
            self._unspoken_passes = passes - {min(passes)}
            self._view.say("The pass has been made for you.")
        else:
            self._controller.click_on_tile(square)

    def _redo(self) -> None:
        if not self._controller.snapshot().can_redo:
            raise IllegalMoveError("There is nothing to redo")
        self._controller.redo()

    def _load(self, argument: str) -> None:
        record, remark = files.load(argument)
        if remark:
            self._view.say(remark)
        self._app.open_game(record)

    def _quit(self) -> None:
        self._running = False


def run_console(launch: Launch, ascii_only: bool) -> None:
    view = ConsoleView(ascii_only)
    with ProcessRunner() as runner:
        app = Application(launch, runner)
        game = ConsoleGame(app, view)
        app.start()
        with closing(app):
            try:
                game.run()
            except KeyboardInterrupt:
                view.say()
