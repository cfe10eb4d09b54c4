"""The game itself: it shows the Controller's snapshot, and sends it the player's commands."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from game.app.application import Application
from game.app.live_coach import LiveCoach
from game.app.study_room import StudyRoom
from game.gameplay.aids import Aid
from game.gameplay.picture import Mark, Picture, Shape
from game.gameplay.snapshot import Snapshot, Status
from game.people.profiles import shown_name
from game.practice.lessons import lessons
from game.records.record import Record
from game.records.summary import describe
from game.scene.messages import Messages
from game.scene.navigation import Routes, Screen
from game.scene.panels.coach_panel import CoachPanel
from game.scene.panels.ending import Ending
from game.scene.panels.passing import PassNotice
from game.scene.panels.result_panel import ResultPanel
from game.scene.panels.sides import draw_sides, emblem_of
from game.scene.panels.status import status_text
from game.scene.panels.tree_panel import TreePanel
from game.scene.platform.audio import Audio
from game.scene.screens.study_sidebar import StudySidebar
from game.scene.ui.cards import BAR_HEIGHT, Note, button_row, draw_note, draw_status
from game.scene.ui.emblems import draw_emblem
from game.scene.ui.frame import Frame
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.text_field import TextField
from game.scene.ui.theme import ROW
from game.scene.ui.widgets import Button, Keys, Style, Ui
from game.support.errors import OthelloError
from game.tile import Color

_PATIENCE_SECONDS = 1.5  # of an AI's turn, before "Move now" is offered
_WELCOME_PLIES = 6  # by then a player has shown that the lessons can wait


class PlayScreen(Screen):
    def __init__(
        self,
        app: Application,
        coach: LiveCoach,
        room: StudyRoom,
        routes: Routes,
        messages: Messages,
        frame: Frame,
        audio: Audio,
    ) -> None:
        self._app, self._controller, self._coach = app, app.controller, coach
        self._routes, self._messages = routes, messages
        self._coach_panel = CoachPanel(coach)
        self._tree = TreePanel(app.controller, messages.say)
        self._room, self._study = room, StudySidebar(room, coach, self._tree, routes)
        self._frame, self._audio = frame, audio
        self._result, self._passing = ResultPanel(app), PassNotice(app)
        self._ending: Ending | None = None
        self._seen = app.controller.snapshot()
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
        if not deciding and not self.field and not self._passing.update(snapshot, elapsed):
            self._game_time += elapsed
            self._controller.update(self._game_time)
        if self._turn != (snapshot.serial, snapshot.ply):
            if self._turn[0] != snapshot.serial:
                self._tree.stepping = not snapshot.played_here and (bool(snapshot.moves) or snapshot.is_study)
            self._turn, self._turn_began = (snapshot.serial, snapshot.ply), self._game_time
        self._watch_for_the_end(self._controller.snapshot())
        return False

    def _watch_for_the_end(self, now: Snapshot) -> None:
        """Only an end that has just been played is celebrated, and not one that is opened or stepped to."""
        before, self._seen = self._seen, now
        if self._ending and (now.status is not Status.OVER or self._ending.place != (now.serial, now.edits)):
            self._drop_ending()
        is_new = now.serial == before.serial and now.edits != before.edits and before.status is not Status.OVER
        if is_new and now.status is Status.OVER and now.on_main_line and now.played_here:
            self._app.autosave.save()  # which records the result
            self._ending = Ending(now, self._frame, self._audio, not self._app.preferences.reduced_motion)
            if now.humans and self._app.people.profile.offer_lessons:
                self._app.change_profile(offer_lessons=False)

    def _drop_ending(self) -> None:
        if self._ending:
            self._audio.cancel()
        self._ending = None

    def game(self) -> Record:
        return self._controller.line()

    def picture(self) -> Picture:
        snapshot, allows = self._controller.snapshot(), self._app.allows
        if self._ending and self._ending.counted_from is not None:
            return Picture(snapshot.position, counted_from=self._ending.counted_from)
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
        self._drop_ending()

    def click(self, square: int) -> None:
        if self._ending:
            self._ending.skip()
            return
        self._coach.play(square)
        self._tree.stepping &= not self._controller.snapshot().played_here or self._coach.analysis_is_on
        self._app.autosave.decline()

    def use_cursor(self) -> None:
        self._tree.stepping = False

    def _play_on(self) -> None:
        self._tree.stepping = False
        if self._controller.snapshot().is_study:
            self._routes.study("play")
        else:
            self._app.play_on()

    def _back_to_game(self) -> None:
        self._controller.show(self._controller.record().moves)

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
            "a": self._coach.toggle_analysis,
            "escape": self._routes.menu,
            "p": partial(controller.pause, not snapshot.paused),
            "s": controller.move_now if snapshot.humans else controller.step,
        }
        if snapshot.status is Status.OVER and snapshot.on_main_line:
            keys["enter"] = self._app.play_again
            if self._ending and self._ending.is_counting:
                keys |= dict.fromkeys(["escape", "space"], self._ending.skip)
        elif snapshot.status is Status.BROWSING and self._tree.stepping:
            keys["enter"] = self._play_on
        return keys

    def draw(self, ui: Ui, layout: Layout) -> None:
        snapshot = self._controller.snapshot()
        counts = (self._ending and self._ending.counts) or self.picture().position.count_pieces()
        draw_sides(ui, layout.header, snapshot, counts, self._app.people.profiles, self._app.preferences.show_thinking)
        self._draw_status(ui, layout.footer, snapshot)
        stack = Stack(layout.sidebar)
        if self._room.is_open:
            self._study.draw(ui, stack, snapshot, partial(self._draw_advice, ui, snapshot=snapshot))
        else:
            self._draw_top_bar(ui, stack.row(BAR_HEIGHT))
            self._draw_bottom_bar(ui, stack.last_row(BAR_HEIGHT), snapshot)
            if not self.field:  # the comment needs the room
                self._draw_cards(ui, stack, snapshot)
            self._tree.draw(ui, stack)
        ui.canvas.new_layer()
        self._passing.draw(ui, layout.board, snapshot)
        if self._ending:
            self._ending.draw(ui, layout.board)
            if self._ending.shows_verdict:
                self._result.draw_banner(ui, layout.board, snapshot)

    def _draw_cards(self, ui: Ui, stack: Stack, snapshot: Snapshot) -> None:
        review = Button("review", "Review", self._routes.review, "chart", tip="The coach goes through the game (V)")
        if snapshot.status is Status.OVER and snapshot.on_main_line:
            self._result.draw(ui, stack, snapshot, self._ending, review)
        elif snapshot.moves and (not snapshot.played_here or snapshot.is_finished):
            study = Button("study", "Study", self._routes.study, tip="The study room: what others played here (X)")
            button_row(ui, stack.row(ROW), [review, study])
        self._draw_advice(ui, stack, snapshot)

    def _draw_advice(self, ui: Ui, stack: Stack, snapshot: Snapshot) -> None:
        self._coach_panel.draw_analysis(ui, stack, snapshot)
        if note := self._note(snapshot):
            draw_note(ui, stack, note)

    def _note(self, snapshot: Snapshot) -> Note | None:
        """The one thing, if any, that the sidebar has to tell or offer."""
        app, messages = self._app, self._messages
        if note := self._tree.note() or self._coach_panel.note():
            return note
        if note := self._passing.note(snapshot):
            return note
        if messages.warnings:
            return Note("warning", "Please note", messages.warnings[0], ink="warning", dismiss=messages.dismiss_warning)
        if (offer := app.autosave.offer) and not self._room.is_open:
            resume = Button("resume", "Resume game", app.resume, "play", "primary")
            text = f"{describe(self._with_shown_names(offer.record))}."
            return Note("offer", "Go on with your game?", text, [resume], dismiss=app.autosave.decline)
        if app.people.profile.offer_lessons and snapshot.played_here and len(snapshot.moves) < _WELCOME_PLIES:
            start = Button("start-lessons", "Start the lessons", partial(self._routes.lesson, lessons()[0]), "learn")
            text, decline = (
                "A few short lessons teach it on the board.",
                partial(app.change_profile, offer_lessons=False),
            )
            return Note("welcome", "New to Othello?", text, [start], dismiss=decline)
        return None

    def _with_shown_names(self, game: Record) -> Record:
        black, white = (shown_name(game, color, self._app.people.profiles.names) for color in Color)
        return replace(game, black=black, white=white)

    def _draw_top_bar(self, ui: Ui, bar: Rect) -> None:
        routes = self._routes
        cell, bar = bar.cut_right(BAR_HEIGHT)
        ui.button(cell, Button("menu", "Menu", routes.menu, "menu", tip="Menu (Esc)"))
        cell, bar = bar.cut_right(BAR_HEIGHT)
        people = self._app.people
        tip = (
            f"{people.profile.name} is playing. Change the player"
            if people.profile.name
            else "Your name, and other players"
        )
        ui.tile(cell, "people", routes.people, tip=tip)
        draw_emblem(ui, cell.centre_x, cell.centre_y, 14, emblem_of(people.profiles, people.current))
        new_game = Button("new-game", "New Game", routes.new_game, tip="Choose an opponent (N)")
        button_row(
            ui, bar, [new_game, Button("learn", "Learn", routes.learn, tip="Lessons, puzzles and your progress (K)")]
        )

    def _draw_bottom_bar(self, ui: Ui, bar: Rect, snapshot: Snapshot) -> None:
        app, coach = self._app, self._coach
        if coach.analysis_is_on or not snapshot.played_here or snapshot.is_finished:  # otherwise it is in the menu
            cell, bar = bar.cut_right(BAR_HEIGHT)
            style: Style = "chosen" if coach.analysis_is_on else "normal"
            tip = "Analysis: a value for every move, and you move both sides in variations (A)"
            ui.button(cell, Button("analysis", "Analysis", coach.toggle_analysis, "chart", style, tip))
        hint_cell, undo_cell = bar.columns(2)
        if snapshot.can_redo:
            cell, undo_cell = undo_cell.cut_right(BAR_HEIGHT - 6, gap=4)
            ui.button(cell, Button("redo", "Redo", self._controller.redo, "redo", tip="Redo (Y)"))
        hint = Button(
            "hint", "Hint", coach.ask_for_hint if coach.can_hint else None, "bulb", tip="The best move, and why (H)"
        )
        ui.button(hint_cell, hint)
        ui.button(
            undo_cell, Button("undo", "Undo", app.undo if app.can_undo else None, "undo", tip="Take a move back (U)")
        )

    def _draw_status(self, ui: Ui, footer: Rect, snapshot: Snapshot) -> None:
        controller, status, buttons = self._controller, snapshot.status, []
        thinking, waited = status is Status.THINKING, self._game_time - self._turn_began
        if not snapshot.on_main_line:
            tip = "To the last move of the main line"
            buttons.append(Button("main-line", "Back to the game", self._back_to_game, tip=tip))
        if status is Status.BROWSING or (snapshot.is_study and status is not Status.OVER):
            tip = "Choose an opponent, a colour and a clock" if snapshot.is_study else "The rest of the game is kept"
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
        if self._ending and self._ending.is_counting:
            draw_status(
                ui, footer, "Counting the discs", None, [Button("skip", "Skip", self._ending.skip, tip="Space")]
            )
        else:
            draw_status(ui, footer, status_text(snapshot), color, buttons, busy=thinking)
