"""The review. It opens on one player's story; the graph and a grade for every move are one click away."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.app.live_coach import LiveCoach
from game.coach.review.book_exits import book_exit_text
from game.coach.review.report import LEAD_MEANING, LOSS_MEANING, lead_text, loss_text, plain_lead_text
from game.coach.review.reviewer import Reviewer
from game.coach.review.story import Story, plain_outline, story_of
from game.coach.review.verdicts import FAULTS, Grade, Verdict
from game.gameplay.picture import Picture
from game.people.profiles import people_of
from game.practice.puzzles import Puzzle
from game.records.record import Record
from game.scene.board.line_playback import LinePlayback
from game.scene.navigation import Navigator, Routes, Screen
from game.scene.panels.charts import draw_lead_graph
from game.scene.panels.move_list import MoveList, stepping_keys
from game.scene.panels.sides import sides_of
from game.scene.panels.story_panel import draw_story, draw_summary
from game.scene.screens.lesson_links import lesson_links
from game.scene.ui.cards import BAR_HEIGHT, Note, button_row, draw_counts, draw_note, draw_status
from game.scene.ui.frame import Frame
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import PAD
from game.scene.ui.widgets import Action, Button, Keys, Ui
from game.support.errors import IllegalMoveError
from game.support.text import counted
from game.tile import BLACK, last_placed, square_name

_CARD_HEIGHT = 318  # whatever it says, so that its buttons and the lists below stand still
_ROOMY_LIST = 230
_STATUS_WIDTH = 640
_LINE_PLIES = 6  # an estimate's line is not worth watching further
_KEY = "A cross marks the move that was played, a star a better one, and red the danger."
_PAGES = {"story": "Story", "all": "All moves"}
_PLAIN_TITLES = {Grade.INACCURACY: "A small slip", Grade.MISTAKE: "A mistake", Grade.BLUNDER: "A big mistake"}
_REMARKS = {
    Grade.PRESET: "This move was part of a given opening, and is not graded.",
    Grade.FORCED: "This was the only legal move.",
    Grade.BEST: "This was the best move.",
    Grade.GOOD: "This was about as good as the best move.",
}


class ReviewScreen(Screen):
    def __init__(
        self, reviewer: Reviewer, app: Application, coach: LiveCoach, navigator: Navigator, routes: Routes, frame: Frame
    ) -> None:
        self.reviewer, self._app, self._coach = reviewer, app, coach
        self._navigator, self._routes, self._frame = navigator, routes, frame
        self._game = game = reviewer.review.game
        self._nodes, self._people = game.tree().main_line(), people_of(game)
        self._ply = min(app.controller.snapshot().ply, len(game.moves))
        loser = game.result.winner.opponent if game.result and game.result.winner else BLACK
        own = [color for color, person in self._people.items() if person == app.people.current]
        self._color = next(iter(own or self._people), loser)
        self._page, self._overview = "story", True  # the overview shows until the player steps to a move
        self._line: tuple[str, LinePlayback] | None = None
        self._move_list = MoveList(self._go_to, lambda moves: self._go_to(len(moves)))

    @property
    def _person(self) -> str:
        return self._people.get(self._color) or self._app.people.current

    @property
    def _plain(self) -> bool:
        """Whoever opens somebody else's game is taken to know the words."""
        people = self._app.people
        return people.reads_plainly(self._person) if self._people else people.profile.wording == "plain"

    @property
    def _is_own(self) -> bool:
        """Whether the story is that of the one person who played."""
        return list(self._people) == [self._color]

    @property
    def _story(self) -> Story | None:
        review, people = self.reviewer.review, self._app.people
        is_done = people.progress(self._person).is_done
        return story_of(review, self._color, self._plain, is_done) if review.complete else None

    @property
    def _verdict(self) -> Verdict | None:
        verdict = None if self._overview else self.reviewer.review.verdict_at(self._ply - 1)
        return verdict and verdict.worded(self._plain)

    def update(self, elapsed: float, covered: bool) -> bool:
        return self.reviewer.poll()

    def leave(self) -> None:
        self.reviewer.cancel()
        self._line = None

    def game(self) -> Record:
        return self._game.line(self._game.moves[: self._ply])

    def picture(self) -> Picture:
        if self._line:
            return self._line[1].picture()
        last_move = last_placed(self._game.moves[: self._ply])
        return Picture(self._game.positions[self._ply], last_move, marks=self._verdict.marks if self._verdict else ())

    def click(self, square: int) -> None:
        raise IllegalMoveError("This is the review. Try again and Explore let you play moves.")

    def _go_to(self, ply: int) -> None:
        self._ply, self._line, self._overview = ply, None, False

    def _show_overview(self, page: str) -> None:
        self._page, self._overview, self._line = page, True, None

    def _to_stop(self, step: int) -> Action | None:
        """The story's moments in its order, or else every mistake. From the overview it leads to the first."""
        if self._page == "story":
            plies = [verdict.ply + 1 for verdict in self._story.stops] if self._story else []
            if self._overview or self._ply in plies:
                index = step + (-1 if self._overview else plies.index(self._ply))
                return partial(self._go_to, plies[index]) if 0 <= index < len(plies) else None
        else:
            plies = [verdict.ply + 1 for verdict in self.reviewer.review.verdicts if verdict.reason]
        ply = 0 if self._overview and step > 0 and self._ply == len(self._game.moves) else self._ply
        return next((partial(self._go_to, at) for at in sorted(plies)[::step] if (at - ply) * step > 0), None)

    def _watch(self, name: str, verdict: Verdict) -> None:
        line = verdict.best if name == "better" else verdict.played
        moves = line.moves if verdict.position.empty.bit_count() <= 2 * _LINE_PLIES else line.moves[:_LINE_PLIES]
        is_showing = self._line and self._line[0] == name
        self._line = None if is_showing else (name, LinePlayback(verdict.position, moves, self._frame))

    def _explore(self) -> None:
        """After a mistake, the position to study is the one before it."""
        self._app.controller.go_to(self._ply - 1 if self._verdict and self._verdict.reason else self._ply)
        self._coach.show_analysis(True)
        self._navigator.go_home()

    def _switch_wording(self) -> None:
        self._app.change_profile(self._person, wording="full" if self._plain else "plain")

    def keys(self) -> Keys:
        steps = stepping_keys(self._ply, len(self._game.moves), self._go_to, arrows=True)
        return {**steps, "arrow_up": self._to_stop(-1), "arrow_down": self._to_stop(1), "a": self._explore}

    def draw(self, ui: Ui, layout: Layout) -> None:
        review, story, stack = self.reviewer.review, self._story, Stack(layout.sidebar)
        draw_counts(ui, layout.header, self.picture().position, sides_of(self._game, self._app.people.profiles))
        self._draw_status(ui, layout.footer)
        back, pages = stack.row(BAR_HEIGHT).cut_left(88)
        ui.button(back, Button("back", "Back", self._navigator.go_back, "back", tip="To the game (Esc)"))
        ui.choices(pages, "page", _PAGES, self._page, self._show_overview)
        save = partial(self._routes.save_review, review, self._plain) if review.complete else None
        explore = Button("explore", "Explore", self._explore, "chart", tip="Try moves here, with analysis (A)")
        button_row(
            ui,
            stack.last_row(BAR_HEIGHT),
            [explore, Button("save-page", "Save page…", save, tip="A web page to share")],
        )
        if verdict := self._verdict:
            draw_note(ui, stack, self._move_note(verdict), _CARD_HEIGHT)
        elif self._page == "story":
            draw_note(ui, stack, self._story_note(story), _CARD_HEIGHT)
        else:
            deciding = review.deciding_move
            show = partial(self._go_to, deciding.ply + 1) if deciding else None
            draw_summary(ui, stack.row(_CARD_HEIGHT), review, self._progress or review.turning_point, show)
        if self._page == "all":
            self._draw_all_moves(ui, stack)
        elif story:
            lesson = partial(self._routes.lesson, story.lesson) if story.lesson else None
            draw_story(ui, stack, story, self._plain, verdict, self._go_to, lesson)

    def _draw_all_moves(self, ui: Ui, stack: Stack) -> None:
        review, graph = self.reviewer.review, stack.row(76 if stack.rest.height < 300 else 104)
        ui.panel(graph)
        draw_lead_graph(ui, graph.inset(PAD, 10), review, self._ply, self._go_to)
        is_roomy = stack.rest.height > _ROOMY_LIST  # otherwise the graph has to serve as the slider
        remarks = {v.ply: (loss_text(v), FAULTS[v.grade]) for v in review.verdicts if v.reason}
        self._move_list.draw(
            ui, stack.rest, "Moves, and discs lost" if is_roomy else "", self._nodes, self._ply, remarks
        )

    @property
    def _progress(self) -> str:
        """Empty once the review is complete."""
        review = self.reviewer.review
        waiting = f"{self.reviewer.preparing or f'Reviewed {len(review.verdicts)} of {self._game.discs_placed} moves'}…"
        return "" if review.complete else self.reviewer.problem or waiting

    def _story_note(self, story: Story | None) -> Note:
        title = f"Your game, with {self._color.label}" if self._is_own else f"{self._color.label}'s game"
        if not story:
            return Note("story", title, self._progress)
        moments = len(story.moments)
        text = (
            f"The coach has picked {counted(moments, 'moment')} to learn from"
            if moments
            else "The coach found no mistake"
        )
        text += ", and one good move." if story.good_move and moments else "."
        if self._plain:
            outline = plain_outline(self.reviewer.review, self._color) if self._is_own else ""
            text = f"{outline} {text}\n{_KEY if moments else ''}".strip()
        else:
            text += f" {self.reviewer.review.turning_point} {self._opening_text()}\n\n{LEAD_MEANING} {LOSS_MEANING}"
        other = self._color.opponent
        links = [
            Button("other-side", f"See {other.label}'s game", partial(setattr, self, "_color", other)),
            Button(
                "wording", "Show numbers and Othello terms" if self._plain else "Use plain words", self._switch_wording
            ),
        ]
        return Note("story", title, text, [Button("begin", "Show me", self._to_stop(1), style="primary")], links=links)

    def _opening_text(self) -> str:
        game, repertoires = self._game, self._app.people.progress(self._person).repertoires
        text = book_exit_text(game)
        if self._color in self._people and (left := repertoires[self._color].departure(game)):
            who = "You" if left.color is self._color else left.color.label
            text += f" {who} left your repertoire with {square_name(game.moves[left.ply])} at move {left.ply + 1}."
        return text

    def _move_note(self, verdict: Verdict) -> Note:
        plain, is_ready, showing = self._plain, self.reviewer.done, self._line and self._line[0]
        text, links = (
            verdict.explanation(plain, on_a_board=True, is_you=self._is_own and verdict.color is self._color),
            lesson_links(verdict.terms, self._routes) if is_ready else [],
        )
        close = partial(self._show_overview, self._page)
        if not verdict.reason:
            title = "A good move" if verdict.praise else f"Move {verdict.number}"
            return Note(
                "reason",
                title,
                text or _REMARKS[verdict.grade],
                ink="good" if verdict.praise else "text",
                dismiss=close,
                links=links,
            )
        cost = f": {loss_text(verdict).lstrip('-')} discs lost" if verdict.loss else ""
        title = _PLAIN_TITLES[verdict.grade] if plain else verdict.grade.value.capitalize() + cost
        retry = (
            partial(self._routes.puzzles, "Try again", [Puzzle.of(self._game.variant, verdict)], plain)
            if is_ready
            else None
        )
        buttons = [
            Button(
                f"watch-{name}",
                label,
                partial(self._watch, name, verdict),
                style="chosen" if showing == name else "normal",
                tip=tip,
            )
            for name, label, tip in (
                ("played", "Why?", "Watch what can follow the move"),
                ("better", "Better", "Watch the better move"),
            )
        ]
        buttons.append(Button("try-again", "Try again", retry, style="primary", tip="Find the better move yourself"))
        return Note("reason", title, text, buttons, FAULTS[verdict.grade], close, links)

    def _draw_status(self, ui: Ui, footer: Rect) -> None:
        verdict, text = self._verdict, "Review" if self.reviewer.done else "Reviewing"
        if self._line:
            name, playback = self._line
            text = f"{'With the better move' if name == 'better' else 'What can follow'}: {playback.text()}"
        elif verdict:
            size, lead = self._game.variant.size, verdict.black_lead
            text = f"{verdict.name} · {plain_lead_text(lead, size) if self._plain else lead_text(lead, verdict.exact)}"
        earlier = Button("previous-mistake", "Previous", self._to_stop(-1), tip="Up")
        later = Button("next-mistake", "Next", self._to_stop(1), tip="Down")
        draw_status(ui, footer, text, None, [earlier, later], busy=not self.reviewer.done, width=_STATUS_WIDTH)
