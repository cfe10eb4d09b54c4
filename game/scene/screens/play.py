"""The game in play."""

from functools import partial

from game.app.matchmaker import Matchmaker
from game.app.play import ANOTHER_ENDING, WHY_A_PASS
from game.controller import Status
from game.gameplay.picture import Picture
from game.people.people import People
from game.people.profiles import with_shown_names
from game.records.summary import describe
from game.scene.navigation import Routes
from game.scene.panels.ending import Ending
from game.scene.panels.result_panel import ResultPanel
from game.scene.panels.sides import draw_sides, emblem_of, is_you, name_of
from game.scene.platform.audio import Audio
from game.scene.screens.game_screen import GameScreen
from game.scene.ui import Button, Frame, Keys, Layout, Rect, Stack, Ui
from game.scene.ui.cards import BAR_HEIGHT, Note, button_row, draw_banner, draw_status
from game.scene.ui.emblems import draw_emblem
from game.scene.ui.theme import ROW
from game.storage.preferences import KeptPreferences
from game.tile import PASS

_PATIENCE_SECONDS = 1.5  # of an AI's turn, before "Move now" is offered
_WELCOME_PLIES = 6  # by then a player has shown that the lessons can wait
_PASS_NOTE_PLIES = 4  # for which the reason for a pass outlasts its banner


class PlayScreen(GameScreen):
    def __init__(
        self,
        matchmaker: Matchmaker,
        people: People,
        preferences: KeptPreferences,
        routes: Routes,
        frame: Frame,
        audio: Audio,
    ) -> None:
        self._play = play = matchmaker.play
        super().__init__(play, play.coach, routes)
        self._controller = play.controller
        self._matchmaker = matchmaker
        self._people = people
        self._preferences = preferences
        self._audio = audio
        self._result = ResultPanel(play, people, matchmaker)
        self._ending: Ending | None = None
        play.ended.connect(partial(self._celebrate, frame))

    def _celebrate(self, frame: Frame) -> None:
        self._ending = Ending(self._controller, frame, self._audio, not self._preferences.now.reduced_motion)

    def update(self) -> None:
        super().update()
        if self._play.is_looking_back:
            self._drop_ending()

    def leave(self) -> None:
        super().leave()
        self._drop_ending()

    def _drop_ending(self) -> None:
        if self._ending:
            self._audio.cancel()
        self._ending = None

    def picture(self) -> Picture:
        if self._ending and self._ending.counted_from is not None:
            return Picture(self._play.position, counted_from=self._ending.counted_from)
        return super().picture()

    def click(self, square: int) -> None:
        if self._ending:
            self._ending.skip()
        else:
            super().click(square)
            self.use_cursor()

    def own_keys(self) -> Keys:
        controller = self._controller
        if self._play.is_looking_back:
            return {"enter": self._play.back_to_game}
        if self._play.is_over:
            skip = self._ending.skip if self._ending and self._ending.is_counting else None
            return {"enter": self._matchmaker.play_again, **({"escape": skip, "space": skip} if skip else {})}
        hurry = controller.move_now if controller.humans else controller.step
        return {"p": partial(controller.pause, not controller.paused), "s": hurry}

    def draw(self, ui: Ui, layout: Layout) -> None:
        play = self._play
        counts = (self._ending and self._ending.counts) or self.picture().position.count_pieces()
        draw_sides(ui, layout.header, play, counts, self._people.profiles, self._preferences.now.show_thinking)
        self._draw_status(ui, layout.footer)
        stack = Stack(layout.sidebar)
        self._draw_top_bar(ui, stack.row(BAR_HEIGHT))
        self._draw_bottom_bar(ui, stack.last_row(BAR_HEIGHT))
        if not self.field:  # the comment needs the room
            if play.is_over and play.is_looking_back:
                ui.button(stack.row(ROW), self.review_button())
            elif play.is_over:
                self._result.draw(ui, stack, self._ending, self.review_button())
            self.draw_advice(ui, stack)
        self.tree.draw(ui, stack)
        ui.canvas.new_layer()
        if self._controller.status is Status.PASSING and not play.is_looking_back:
            self._draw_pass(ui, layout.board)
        if self._ending:
            self._ending.draw(ui, layout.board)
            if self._ending.shows_verdict:
                self._result.draw_banner(ui, layout.board)

    def _draw_pass(self, ui: Ui, board: Rect) -> None:
        play = self._play
        turn = play.position.turn
        title = "You must pass" if is_you(play, turn) else f"{name_of(play, turn)} must pass"
        is_first = play.explained_pass == self._controller.board.ply
        draw_banner(ui, board, title, WHY_A_PASS if is_first else f"{turn.label} has no move.", ui.theme.info)

    def own_note(self) -> Note | None:
        play = self._play
        ply = self._controller.board.ply
        if play.is_over:
            return None
        if play.explained_pass is not None and 0 < ply - play.explained_pass <= _PASS_NOTE_PLIES:
            forget = partial(setattr, play, "explained_pass", None)
            return Note("pass", "Why a pass?", WHY_A_PASS, ink="info", dismiss=forget)
        if play.is_another_ending:
            return Note("another-ending", "Just for practice", ANOTHER_ENDING, ink="info")
        if (offer := self._matchmaker.offer) and not (play.has_begun and self._controller.humans):
            resume = Button("resume", "Resume game", self._matchmaker.resume, "play", "primary")
            text = f"{describe(with_shown_names(offer.record, self._people.profiles.names))}."
            return Note("offer", "Go on with your earlier game?", text, [resume], dismiss=self._matchmaker.decline)
        if self._people.profile.offer_lessons and self._controller.humans and ply < _WELCOME_PLIES:
            start = Button("start-lessons", "Start the lessons", self.routes["first-lesson"], "learn")
            text = "A few short lessons teach it on the board."
            return Note("welcome", "New to Othello?", text, [start], dismiss=self._people.stop_offering_lessons)
        return None

    def _draw_top_bar(self, ui: Ui, bar: Rect) -> None:
        routes = self.routes
        cell, bar = bar.cut_right(BAR_HEIGHT)
        ui.button(cell, Button("menu", "Menu", routes["menu"], "menu", tip="Menu (Esc)"))
        cell, bar = bar.cut_right(BAR_HEIGHT)
        name = self._people.profile.name
        tip = f"{name} is playing. Change the player" if name else "Your name, and other players"
        ui.tile(cell, "people", routes["people"], tip=tip)
        draw_emblem(ui, cell.centre_x, cell.centre_y, 14, emblem_of(self._people.profiles, self._people.current))
        new_game = Button("new-game", "New Game", routes["new-game"], tip="Choose who plays (N)")
        learn = Button("learn", "Learn", routes["learn"], tip="Lessons, puzzles and your progress (K)")
        button_row(ui, bar, [new_game, learn])

    def _draw_bottom_bar(self, ui: Ui, bar: Rect) -> None:
        play = self._play
        if self.coach.analysis_is_on or play.is_over:  # otherwise it is in the menu
            cell, bar = bar.cut_right(BAR_HEIGHT)
            ui.button(cell, self.analysis_button())
        hint_cell, undo_cell = bar.columns(2)
        cell, undo_cell = undo_cell.cut_right(BAR_HEIGHT - 6, gap=4)
        ui.button(cell, Button("redo", "Redo", play.redo if play.can_redo else None, "redo", tip="Redo (Y)"))
        hint = None if self.coach.hint_refusal else self.coach.ask_for_hint
        ui.button(hint_cell, Button("hint", "Hint", hint, "bulb", tip="The best move, and why (H)"))
        undo = play.undo if play.can_undo else None
        ui.button(undo_cell, Button("undo", "Undo", undo, "undo", tip="Take a move back (U)"))

    def _draw_status(self, ui: Ui, footer: Rect) -> None:
        play = self._play
        if self._ending and self._ending.is_counting:
            skip = Button("skip", "Skip", self._ending.skip, tip="Space")
            draw_status(ui, footer, "Counting the discs", None, [skip])
        elif play.is_looking_back:
            tip = "Try other moves, in the study room (X)"
            study = Button("study", "Study from here", self.routes["study"], tip=tip)
            back = Button("main-line", "Back to the game", play.back_to_game, style="primary", tip="Enter")
            draw_status(ui, footer, self.place_text(), play.position.turn, [study, back])
        elif result := self._controller.result:
            draw_status(ui, footer, "Game over", result.winner)
        else:
            buttons = self._turn_buttons()
            draw_status(ui, footer, self._turn_text(), play.position.turn, buttons, play.is_computer_to_move)

    def _turn_text(self) -> str:
        play = self._play
        turn = play.position.turn
        name = name_of(play, turn)
        match self._controller.status:
            case Status.PAUSED:
                return f"Paused · {turn.label} to move"
            case Status.PASSING:
                return "You have no move, and pass" if is_you(play, turn) else f"{name} has no move, and passes"
            case Status.THINKING:
                return self._controller.preparing or f"{name} is thinking"
        text = "Your move" if is_you(play, turn) else f"{name} to move"
        if play.node.moves[-1:] == (PASS,):
            return f"{name_of(play, turn.opponent)} passed. {text} again"
        return f"{text} · The clock starts after it" if play.time_left and self._controller.clocks_wait else text

    def _turn_buttons(self) -> list[Button]:
        controller = self._controller
        buttons = []
        can_hurry = self._play.is_computer_to_move and not (controller.preparing or controller.mover.command)
        if can_hurry and self._play.turn_seconds > _PATIENCE_SECONDS:
            buttons.append(Button("move-now", "Move now", controller.move_now, tip="Play the best move found so far"))
        if controller.paused:
            buttons.append(Button("unpause", "Resume", partial(controller.pause, False), "play", "primary", "P"))
        elif (controller.time_left and not controller.clocks_wait) or not controller.humans:
            buttons.append(Button("pause", "Pause", controller.pause, "pause", tip="P"))
        if not controller.humans:
            buttons.append(Button("step", "Step", controller.step, "last", tip="One move, then pause (S)"))
        return buttons
