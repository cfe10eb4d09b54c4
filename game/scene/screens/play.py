"""The game itself: it shows the Controller's snapshot, and sends it the player's commands."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from game.gameplay.picture import Picture
from game.gameplay.snapshot import Status, clock_text
from game.opponents.named_openings import opening_name
from game.records.formats import describe
from game.records.record import Record
from game.scene import sharing
from game.scene.dialogs.help import HelpDialog
from game.scene.dialogs.menu import MenuDialog, coach_keys, file_keys
from game.scene.dialogs.new_game import NewGameDialog
from game.scene.panels import game_panels
from game.scene.panels.coach_panel import CoachPanel
from game.scene.panels.move_list import MoveList, stepping_keys
from game.scene.screens.exercise import open_lesson
from game.scene.screens.review import open_review
from game.scene.stage import Keys, Screen, Stage
from game.scene.ui.cards import BAR_HEIGHT, Button, Note, button_row, draw_note, draw_status
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import ROW
from game.scene.ui.widgets import Style, Ui
from game.support.errors import OthelloError

_PATIENCE_SECONDS = 1.5  # of an AI's turn, before "Move now" is offered
_WELCOME_PLIES = 6  # by then a player has shown that the lessons can wait


class PlayScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.controller = stage.controller
        self._game_time = 0.0  # stands still while a dialog or another screen is up
        self._turn = (0, 0)
        self._turn_began = 0.0
        self._stepping = False  # whether the side arrows step through the game or move the cursor
        self._move_list = MoveList(self._go_to)
        self._coach_panel = CoachPanel(stage)

    def update(self, elapsed: float) -> object:
        coach_panel = self._coach_panel.update()  # first, so that the coach has left the worker before the AI needs it
        deciding = self.stage.autosave.offer and self.controller.snapshot().status is Status.HUMAN
        if not self.stage.dialog and not deciding:
            self._game_time += elapsed
            self.controller.update(self._game_time)
        for notice in self.controller.take_notices():
            self.stage.say(notice)
        snapshot = self.controller.snapshot()
        if self._turn != (snapshot.serial, snapshot.ply):
            if self._turn[0] != snapshot.serial:
                self._stepping = not snapshot.played_here and bool(snapshot.moves)
            self._turn, self._turn_began = (snapshot.serial, snapshot.ply), self._game_time
        if snapshot.result and snapshot.played_here and self.stage.preferences.offer_lessons:
            self.stage.prefer("offer_lessons", False)
        clocks = [clock_text(seconds) for seconds in snapshot.time_left or ()]
        beat = self._beat() if snapshot.status is Status.THINKING else None
        return replace(snapshot, time_left=None), clocks, beat, coach_panel, self._stepping

    def _beat(self) -> int:
        return int((self._game_time - self._turn_began) * 2.5)

    def game(self) -> Record:
        return self.controller.record(whole=False)

    def picture(self) -> Picture:
        return self._coach_panel.picture()

    def leave(self) -> None:
        self._coach_panel.rest()

    def click(self, square: int) -> None:
        self._coach_panel.play(square)
        self._stepping = False
        self.stage.autosave.decline()

    def _go_to(self, ply: int) -> None:
        self._stepping = True
        self.controller.go_to(ply)

    def _undo(self) -> None:
        snapshot = self.controller.snapshot()
        if not self._coach_panel.allows("undo", snapshot.last_chooser) and not self.controller.undo_restores_game:
            raise OthelloError("Undo is switched off for this player. The menu has the switch.")
        self.controller.undo()

    def _play_on(self) -> None:
        self._stepping = False
        self.controller.play_on()

    def keys(self) -> Keys:
        controller, snapshot = self.controller, self.controller.snapshot()
        stepping = self._stepping or snapshot.status is Status.OVER
        keys: Keys = {
            **stepping_keys(snapshot.ply, len(snapshot.moves), self._go_to, stepping),
            **dict.fromkeys(["u", "ctrl+z", "backspace"], self._undo),
            **dict.fromkeys(["y", "ctrl+y", "ctrl+shift+z"], controller.redo),
            **dict.fromkeys(["n", "ctrl+n"], self._ask_new_game),
            **file_keys(self.stage),
            **coach_keys(self.stage),
            "h": self._coach_panel.ask_for_hint,
            "a": self._coach_panel.toggle_analysis,
            "escape": self._open_menu,
            "p": partial(controller.pause, not snapshot.paused),
            "s": controller.move_now if snapshot.humans else controller.step,
        }
        if snapshot.status is Status.OVER:
            return {**keys, "enter": controller.play_again}
        if snapshot.status is Status.BROWSING:
            return {**keys, "enter": self._play_on}
        return keys

    def use_cursor(self) -> None:
        self._stepping = False

    def _ask_new_game(self) -> None:
        self.stage.open(NewGameDialog(self.stage))

    def _open_menu(self) -> None:
        self.stage.open(MenuDialog(self.stage))

    def draw(self, ui: Ui, layout: Layout) -> None:
        controller, snapshot = self.controller, self.controller.snapshot()
        game_panels.draw_sides(ui, layout.header, snapshot)
        self._draw_status(ui, layout.footer)

        stack = Stack(layout.sidebar)
        self._draw_top_bar(ui, stack.row(BAR_HEIGHT))
        self._draw_bottom_bar(ui, stack.last_row(BAR_HEIGHT))
        review = Button("Review", partial(open_review, self.stage), "chart", tip="The coach goes through the game (V)")
        if snapshot.status is Status.OVER:
            again = Button("Play Again", controller.play_again, style="primary", tip="The same players (Enter)")
            game_panels.draw_result(ui, stack, snapshot, [review, again] if snapshot.moves else [again])
        elif snapshot.moves and (not snapshot.played_here or controller.record().result):
            ui.button(stack.row(ROW), *review)
        self._coach_panel.draw_analysis(ui, stack)
        if note := self._note():
            draw_note(ui, stack, note)
        if snapshot.other_line:
            text = "Back to the original game" if snapshot.other_line == "original" else "Show the variation"
            ui.button(stack.row(ROW), text, controller.switch_line)
        opening = opening_name(snapshot.positions[: snapshot.ply + 1])
        title = f"Opening: {opening}" if opening else snapshot.variant.title
        self._move_list.draw(ui, stack.rest, title, snapshot.positions, snapshot.moves, snapshot.ply)

    def _note(self) -> Note | None:
        """The one thing, if any, that the sidebar has to tell or offer."""
        stage = self.stage
        if note := self._coach_panel.note():
            return note
        if stage.warnings:
            return Note("Saved games", stage.warnings[0], ink="warning", dismiss=partial(stage.warnings.pop, 0))
        if offer := stage.autosave.offer:
            resume = Button("Resume game", partial(sharing.open_kept, stage, offer), "play", "primary")
            return Note("Go on with your game?", f"{describe(offer.record)}.", [resume], dismiss=stage.autosave.decline)
        if stage.preferences.offer_lessons and self.controller.snapshot().ply < _WELCOME_PLIES:
            start = Button("Start the lessons", partial(open_lesson, stage, 0), "learn")
            decline = partial(stage.prefer, "offer_lessons", False)
            return Note("New to Othello?", "Eight short lessons teach it on the board.", [start], dismiss=decline)
        return None

    def _draw_bottom_bar(self, ui: Ui, bar: Rect) -> None:
        snapshot, coach_panel = self.controller.snapshot(), self._coach_panel
        can_undo = self.controller.undo_restores_game or (
            snapshot.can_undo and coach_panel.allows("undo", snapshot.last_chooser)
        )
        cell, bar = bar.cut_right(BAR_HEIGHT)
        style: Style = "chosen" if self.stage.analysing else "normal"
        ui.button(cell, "Analysis", coach_panel.toggle_analysis, "chart", style, "Analysis: a value for every move (A)")
        cell, bar = bar.cut_right(BAR_HEIGHT)
        ui.button(cell, "Redo", self.controller.redo if snapshot.can_redo else None, "redo", tip="Redo (Y)")
        hint = Button(
            "Hint", coach_panel.ask_for_hint if coach_panel.can_hint else None, "bulb", tip="The best move, and why (H)"
        )
        button_row(
            ui, bar, [hint, Button("Undo", self._undo if can_undo else None, "undo", tip="Take a move back (U)")]
        )

    def _draw_top_bar(self, ui: Ui, bar: Rect) -> None:
        cell, bar = bar.cut_right(BAR_HEIGHT)
        ui.button(cell, "Menu", self._open_menu, "menu", tip="Menu (Esc)")
        cell, bar = bar.cut_right(BAR_HEIGHT)
        ui.button(cell, "Help", lambda: self.stage.open(HelpDialog(self.stage)), "help", tip="Rules and keys (F1)")
        new_game = Button("New Game", self._ask_new_game, tip="Choose players and board (N)")
        learn = Button("Learn", coach_keys(self.stage)["k"], tip="Lessons, puzzles and your progress (K)")
        button_row(ui, bar, [new_game, learn])

    def _draw_status(self, ui: Ui, footer: Rect) -> None:
        controller, snapshot = self.controller, self.controller.snapshot()
        status, buttons = snapshot.status, []
        thinking = status is Status.THINKING
        if status is Status.BROWSING:
            buttons.append(Button("Play from here", self._play_on, tip="The rest of the game is kept (Enter)"))
        elif status is not Status.OVER:
            can_hurry = thinking and not snapshot.preparing and not snapshot.mover.command
            if can_hurry and self._game_time - self._turn_began > _PATIENCE_SECONDS:
                buttons.append(Button("Move now", controller.move_now, tip="Play the best move found so far"))
            if snapshot.paused:
                buttons.append(Button("Resume", partial(controller.pause, False), "play", "primary", "P"))
            elif snapshot.time_left or not snapshot.humans:
                buttons.append(Button("Pause", controller.pause, "pause", tip="P"))
            if not snapshot.humans:
                buttons.append(Button("Step", controller.step, "last", tip="One move, then pause (S)"))
        color = snapshot.result.winner if snapshot.result else snapshot.position.turn
        text = game_panels.status_text(snapshot)
        draw_status(ui, footer, text, color, buttons, self._beat() if thinking else None)
