"""The game itself: it shows the Controller's snapshot, and sends it the player's commands."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.app.live_coach import LiveCoach
from game.gameplay.aids import Aid
from game.gameplay.picture import Mark, Picture, Shape
from game.gameplay.snapshot import Snapshot, Status
from game.records.record import Record
from game.records.summary import describe
from game.scene.messages import Messages
from game.scene.navigation import Routes, Screen
from game.scene.panels import game_panels
from game.scene.panels.coach_panel import CoachPanel
from game.scene.panels.tree_panel import TreePanel
from game.scene.ui.cards import BAR_HEIGHT, Note, button_row, draw_note, draw_status
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.text_field import TextField
from game.scene.ui.theme import ROW
from game.scene.ui.widgets import Button, Keys, Style, Ui
from game.support.errors import OthelloError

_PATIENCE_SECONDS = 1.5  # of an AI's turn, before "Move now" is offered
_WELCOME_PLIES = 6  # by then a player has shown that the lessons can wait


class PlayScreen(Screen):
    def __init__(self, app: Application, coach: LiveCoach, routes: Routes, messages: Messages) -> None:
        self._app, self._controller, self._coach = app, app.controller, coach
        self._routes, self._messages = routes, messages
        self._coach_panel = CoachPanel(coach)
        self._tree = TreePanel(app.controller, messages.say)
        self._game_time = 0.0  # stands still while a dialog or another screen is up
        self._turn = (0, 0)
        self._turn_began = 0.0

    @property
    def field(self) -> TextField | None:
        return self._tree.field

    def update(self, elapsed: float, covered: bool) -> bool:
        app = self._app
        try:
            self._tree.keep_comment()
        except OthelloError as error:
            self._tree.close_comment()
            self._messages.say(str(error))
        if covered:
            self._coach.rest()  # a dialog may need the worker itself
            return False
        self._coach.update()  # first, so that the coach has left the worker before the AI needs it
        snapshot = self._controller.snapshot()
        deciding = app.autosave.offer and snapshot.status is Status.HUMAN
        if not deciding and not self.field:
            self._game_time += elapsed
            self._controller.update(self._game_time)
        if self._turn != (snapshot.serial, snapshot.ply):
            if self._turn[0] != snapshot.serial:
                self._tree.stepping = not snapshot.played_here and bool(snapshot.moves)
            self._turn, self._turn_began = (snapshot.serial, snapshot.ply), self._game_time
        if snapshot.result and snapshot.played_here and app.preferences.offer_lessons:
            app.prefer(offer_lessons=False)
        return False

    def game(self) -> Record:
        return self._controller.line()

    def picture(self) -> Picture:
        snapshot, allows = self._controller.snapshot(), self._app.allows
        following = snapshot.moves[snapshot.ply : snapshot.ply + 1]
        tried = tuple(Mark(move, Shape.CIRCLE, "accent" if move in following else "info") for move in snapshot.tried)
        return self._coach_panel.marked(
            Picture(
                snapshot.position, snapshot.last_move, snapshot.accepts_move, allows(Aid.LEGAL), allows(Aid.FLIPS),
                tried if snapshot.accepts_move else (),
            )
        )  # fmt: skip

    def leave(self) -> None:
        self._coach.rest()
        self._tree.close_comment()

    def click(self, square: int) -> None:
        self._coach.play(square)
        self._tree.stepping &= not self._controller.snapshot().played_here or self._coach.analysis_is_on
        self._app.autosave.decline()

    def use_cursor(self) -> None:
        self._tree.stepping = False

    def _play_on(self) -> None:
        self._tree.stepping = False
        self._app.play_on()

    def _back_to_game(self) -> None:
        self._controller.show(self._controller.record().moves)

    def _toggle_analysis(self) -> None:
        self._coach.show_analysis(not self._coach.analysis_is_on)

    def keys(self) -> Keys:
        if self.field:
            return self._tree.keys()
        controller, snapshot = self._controller, self._controller.snapshot()
        keys = {
            **self._tree.keys(),
            **self._routes.shortcuts(),
            **dict.fromkeys(["u", "ctrl+z", "backspace"], self._app.undo),
            **dict.fromkeys(["y", "ctrl+y", "ctrl+shift+z"], controller.redo),
            "h": self._coach.ask_for_hint,
            "a": self._toggle_analysis,
            "escape": self._routes.menu,
            "p": partial(controller.pause, not snapshot.paused),
            "s": controller.move_now if snapshot.humans else controller.step,
        }
        if snapshot.status is Status.OVER and snapshot.on_main_line:
            keys["enter"] = controller.play_again
        elif snapshot.status is Status.BROWSING and self._tree.stepping:
            keys["enter"] = self._play_on
        return keys

    def draw(self, ui: Ui, layout: Layout) -> None:
        snapshot = self._controller.snapshot()
        game_panels.draw_sides(ui, layout.header, snapshot, self.picture().position)
        self._draw_status(ui, layout.footer, snapshot)
        stack = Stack(layout.sidebar)
        self._draw_top_bar(ui, stack.row(BAR_HEIGHT))
        self._draw_bottom_bar(ui, stack.last_row(BAR_HEIGHT), snapshot)
        if not self.field:  # the comment needs the room
            self._draw_cards(ui, stack, snapshot)
        self._tree.draw(ui, stack)

    def _draw_cards(self, ui: Ui, stack: Stack, snapshot: Snapshot) -> None:
        review = Button("review", "Review", self._routes.review, "chart", tip="The coach goes through the game (V)")
        if snapshot.status is Status.OVER and snapshot.on_main_line:
            again = Button(
                "play-again", "Play Again", self._controller.play_again, "", "primary", "The same players (Enter)"
            )
            game_panels.draw_result(ui, stack, snapshot, [review, again] if snapshot.moves else [again])
        elif snapshot.moves and (not snapshot.played_here or snapshot.is_finished):
            ui.button(stack.row(ROW), review)
        self._coach_panel.draw_analysis(ui, stack, snapshot)
        if note := self._note(snapshot):
            draw_note(ui, stack, note)

    def _note(self, snapshot: Snapshot) -> Note | None:
        """The one thing, if any, that the sidebar has to tell or offer."""
        app, messages = self._app, self._messages
        if note := self._tree.note() or self._coach_panel.note():
            return note
        if messages.warnings:
            return Note("warning", "Please note", messages.warnings[0], ink="warning", dismiss=messages.dismiss_warning)
        if offer := app.autosave.offer:
            resume = Button("resume", "Resume game", app.resume, "play", "primary")
            text = f"{describe(offer.record)}."
            return Note("offer", "Go on with your game?", text, [resume], dismiss=app.autosave.decline)
        if app.preferences.offer_lessons and snapshot.played_here and len(snapshot.moves) < _WELCOME_PLIES:
            start = Button("start-lessons", "Start the lessons", partial(self._routes.lesson, 0), "learn")
            text, decline = "Eight short lessons teach it on the board.", partial(app.prefer, offer_lessons=False)
            return Note("welcome", "New to Othello?", text, [start], dismiss=decline)
        return None

    def _draw_top_bar(self, ui: Ui, bar: Rect) -> None:
        routes = self._routes
        cell, bar = bar.cut_right(BAR_HEIGHT)
        ui.button(cell, Button("menu", "Menu", routes.menu, "menu", tip="Menu (Esc)"))
        cell, bar = bar.cut_right(BAR_HEIGHT)
        ui.button(cell, Button("help", "Help", routes.help, "help", tip="Rules and keys (F1)"))
        new_game = Button("new-game", "New Game", routes.new_game, tip="Choose players and board (N)")
        button_row(
            ui, bar, [new_game, Button("learn", "Learn", routes.learn, tip="Lessons, puzzles and your progress (K)")]
        )

    def _draw_bottom_bar(self, ui: Ui, bar: Rect, snapshot: Snapshot) -> None:
        app, coach = self._app, self._coach
        cell, bar = bar.cut_right(BAR_HEIGHT)
        style: Style = "chosen" if coach.analysis_is_on else "normal"
        tip = "Analysis: a value for every move, and you move both sides in variations (A)"
        ui.button(cell, Button("analysis", "Analysis", self._toggle_analysis, "chart", style, tip))
        cell, bar = bar.cut_right(BAR_HEIGHT)
        redo = self._controller.redo if snapshot.can_redo else None
        ui.button(cell, Button("redo", "Redo", redo, "redo", tip="Redo (Y)"))
        hint = Button(
            "hint", "Hint", coach.ask_for_hint if coach.can_hint else None, "bulb", tip="The best move, and why (H)"
        )
        button_row(
            ui,
            bar,
            [hint, Button("undo", "Undo", app.undo if app.can_undo else None, "undo", tip="Take a move back (U)")],
        )

    def _draw_status(self, ui: Ui, footer: Rect, snapshot: Snapshot) -> None:
        controller, status, buttons = self._controller, snapshot.status, []
        thinking, waited = status is Status.THINKING, self._game_time - self._turn_began
        if not snapshot.on_main_line:
            tip = "To the last move of the main line"
            buttons.append(Button("main-line", "Back to the game", self._back_to_game, tip=tip))
        if status is Status.BROWSING or (snapshot.is_study and status is not Status.OVER):
            tip = "Take this side against your usual opponent" if snapshot.is_study else "The rest of the game is kept"
            buttons.append(Button("play-on", "Play from here", self._play_on, tip=tip))
        elif status is not Status.OVER:
            if thinking and not snapshot.preparing and not snapshot.mover.command and waited > _PATIENCE_SECONDS:
                buttons.append(
                    Button("move-now", "Move now", controller.move_now, tip="Play the best move found so far")
                )
            if snapshot.paused:
                buttons.append(Button("unpause", "Resume", partial(controller.pause, False), "play", "primary", "P"))
            elif snapshot.time_left or not snapshot.humans:
                buttons.append(Button("pause", "Pause", controller.pause, "pause", tip="P"))
            if not snapshot.humans:
                buttons.append(Button("step", "Step", controller.step, "last", tip="One move, then pause (S)"))
        color = snapshot.result.winner if snapshot.result else snapshot.position.turn
        draw_status(ui, footer, game_panels.status_text(snapshot), color, buttons, busy=thinking)
