"""A finished game: who won, what that earned, and what to do next."""

from functools import partial
from typing import NamedTuple

from game.app.matchmaker import Matchmaker
from game.app.play import Play
from game.opponents.roster import ROSTER, Seat, next_level
from game.people.people import People
from game.people.standing import MAX_STARS, NEXT_STAR, Encounter, Standing
from game.records.result import Result
from game.scene.panels.ending import Ending
from game.scene.panels.ladder import score_text
from game.scene.panels.sides import is_you, name_of
from game.scene.ui import Button, Rect, Stack, Ui
from game.scene.ui.cards import button_row, draw_banner
from game.scene.ui.emblems import draw_stars
from game.scene.ui.theme import GAP, PAD, ROW, SMALL, TITLE
from game.tile import BLACK, WHITE, Color

_MARKS = {"help": "Won with help.", "handicap": "Won with a head start."}


class _Remark(NamedTuple):
    text: str = ""
    stars: int | None = None


def _headline(play: Play, result: Result) -> str:
    if not result.winner:
        return result.headline
    name = name_of(play, result.winner)
    if not play.controller.humans:
        return f"{name} wins with {result.winner.label}"
    if result.winner not in play.controller.humans:
        return f"{name} wins"
    is_unnamed = play.name(result.winner) == Seat().label
    return "You win!" if is_unnamed and is_you(play, result.winner) else f"{name} wins!"


def _explanation(play: Play, result: Result) -> str:
    ended_early = play.position.empty and play.position.is_over()
    return ("Neither side can move. " if ended_early else "") + result.explanation


def _against_computer(standing: Standing, encounter: Encounter, margin: int) -> _Remark:
    stars = standing.stars(encounter.opponent)
    rating = ""
    if encounter.is_rated:
        before, after = map(round, standing.ratings[-2:])
        is_first = not standing.ratings[2:]
        rating = f"Your first rating is {after}." if is_first else f"Your rating is {after} ({after - before:+})."
    if encounter.points == 1:
        return _Remark(f"{rating or _MARKS.get(encounter.advantage, '')} {NEXT_STAR[stars]}".strip(), stars)
    comfort = "That was close." if margin <= encounter.game.variant.size else "The review shows where it turned."
    return _Remark(f"{comfort} {rating}".strip(), stars)


class ResultPanel:
    def __init__(self, play: Play, people: People, matchmaker: Matchmaker) -> None:
        self._play = play
        self._people = people
        self._matchmaker = matchmaker

    def _remark(self, result: Result) -> _Remark:
        people = self._people
        if self._play.is_another_ending:
            return _Remark("This ending does not count.")
        seated = [seat.person for seat in self._play.controller.setup.seats if seat.person in people.profiles.ids]
        if not seated or not (standing := people.standing(seated[0])):
            return _Remark()
        played = self._play.kept.record
        encounter = standing.encounters[-1] if standing.encounters else None
        if not encounter or (encounter.game.id, encounter.game.moves) != (played.id, played.moves):
            return _Remark()
        if encounter.opponent in ROSTER:
            return _against_computer(standing, encounter, abs(result.margin))
        if len(seated) < 2:
            return _Remark()
        return _Remark(f"So far, {score_text(standing.tally(seated[1]), *map(people.profiles.title, seated))}.")

    def draw_banner(self, ui: Ui, board: Rect) -> None:
        play = self._play
        result = play.controller.result
        assert result is not None
        is_a_win = result.winner in play.controller.humans
        stars = self._remark(result).stars if is_a_win else None
        fewer, more = sorted((result.black, result.white))
        score = f"{more} to {fewer}" if play.position.is_over() else result.explanation
        ink = ui.theme.accent if is_a_win else ui.theme.text
        foot = draw_banner(ui, board, _headline(play, result), score, ink, 48 if stars else 0)
        if stars:
            draw_stars(ui, foot.cut_bottom(40)[0], stars, MAX_STARS)

    def draw(self, ui: Ui, stack: Stack, ending: Ending | None, review: Button) -> None:
        play = self._play
        result = play.controller.result
        assert result is not None
        theme = ui.theme
        is_counting = bool(ending and ending.is_counting)
        width = stack.rest.width - 2 * PAD
        buttons = self._buttons(result, review, is_counting)
        explanation = " ".join(ui.wrap(_explanation(play, result), width, SMALL, 3))
        notes = ui.paragraph_height(explanation, width, SMALL) + GAP if explanation else 0
        # The room is kept free from the start, so that no button moves.
        for_stars = 34 + ui.paragraph_height(f"{_MARKS['handicap']} {NEXT_STAR[1]}", width, SMALL)
        has_stars = any(is_you(play, color) and play.controller.seat(color.opponent).who in ROSTER for color in Color)
        remark = self._remark(result)
        remarks = for_stars if has_stars else ui.paragraph_height(remark.text, width, SMALL) + GAP if remark.text else 0
        rect = stack.row(2 * PAD + 96 + notes + remarks + len(buttons) * (ROW + GAP) - GAP)
        ui.panel(rect, edge=theme.accent)
        inside = Stack(rect.inset(PAD))
        for row in reversed(buttons):
            button_row(ui, inside.last_row(ROW), row)
        headline = "Counting…" if is_counting else _headline(play, result)
        size = max(SMALL, min(TITLE, int(TITLE * (width - 8) / ui.canvas.text_width(headline, TITLE))))
        ink = theme.quiet if is_counting else theme.accent
        ui.label(inside.row(34, gap=2), headline, size, ink, "centre", bold=True)
        counts = (ending.counts or (0, 0)) if ending and is_counting else (result.black, result.white)
        _draw_score(ui, inside, counts, result.black + result.white)
        if not is_counting:
            if explanation:
                ui.paragraph(inside, explanation, SMALL, theme.quiet, "centre")
            if remark.stars is not None:
                draw_stars(ui, inside.row(22, gap=4), remark.stars, MAX_STARS)
            for line in ui.wrap(remark.text, width, SMALL, 3):
                ui.label(inside.row(19, gap=0), line, SMALL, align="centre")

    def _buttons(self, result: Result, review: Button, is_counting: bool) -> list[list[Button]]:
        play = self._play
        again = self._matchmaker.play_again
        opponents = [seat.who for seat in play.controller.setup.seats if not seat.is_human]
        following = next_level(opponents[0]) if len(opponents) == 1 else None
        moves_up = bool(following) and is_you(play, result.winner) and not is_counting
        same = Button("play-again", "Play Again", again, tip="The same colours (Enter)")
        swapped = Button("swap", "Swap colours", partial(again, swap=True), tip="Play again, with colours swapped")
        rematch = [same if moves_up else same._replace(style="primary"), swapped]
        onward = [review]
        if following and (is_counting or result.winner is None or is_you(play, result.winner)):
            text = f"Next: {ROSTER[following].name}"
            meet = partial(again, opponent=following)
            tip = f"The next opponent, level {following}"
            onward.append(Button("next-opponent", text, meet, "", "primary" if moves_up else "normal", tip))
        return [rematch, onward]


def _draw_score(ui: Ui, stack: Stack, counts: tuple[int, int], total: int) -> None:
    numbers = stack.row(32, gap=4)
    bar = stack.row(12, gap=12)
    ui.canvas.box(bar, ui.theme.disabled, 6)
    for color, discs in zip((BLACK, WHITE), counts, strict=True):
        cut = Rect.cut_left if color is BLACK else Rect.cut_right
        spot, rest = cut(numbers, 26)
        ui.disc(spot.centre_x, spot.centre_y, 13, color)
        ui.label(rest, str(discs), TITLE, align="left" if color is BLACK else "right")
        ui.canvas.box(cut(bar.inset(2), (bar.width - 4) * discs / max(total, 1))[0], ui.theme.disc(color), 4)
