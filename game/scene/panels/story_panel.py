"""The review's two overviews: one player's story, and the figures of both."""

from collections.abc import Callable
from functools import partial

from game.coach.reasons.wording import Voice
from game.coach.review.habits import Habit
from game.coach.review.report import GRADE_PLURALS, LOSS_MEANING
from game.coach.review.story import Story
from game.coach.review.verdicts import FAULTS, Review, Verdict
from game.scene.ui import Action, Button, Hotspot, Stack, Ui
from game.scene.ui.cards import draw_entry
from game.scene.ui.theme import PAD, ROW, SMALL
from game.tile import Color

_PLAIN_TOPICS = {
    "corner": "A corner",
    "corner exchange": "Swapping corners",
    "corner that can wait": "A corner can wait",
    "X-square": "Next to a corner",
    "C-square": "Next to a corner",
    "edge": "On the edge",
    "wedge": "On the edge",
    "frontier": "Discs out in the open",
    "quiet move": "Discs out in the open",
    "access": "A strong reply",
    "poisoned move": "A strong reply",
    "mobility": "Having moves to play",
    "tempo": "A move that can wait",
    "odd and even regions": "The last move",
    "pass": "Having to pass",
}


def topic_of(verdict: Verdict, plain: bool) -> str:
    if verdict.misses_a_win:
        return "A missed win"
    term = next(iter(verdict.terms), "")
    if plain:
        return _PLAIN_TOPICS.get(term, "A missed chance")
    return term[:1].upper() + term[1:] or "A missed chance"


def draw_story(
    ui: Ui, stack: Stack, story: Story, plain: bool, shown: Verdict | None, go_to: Callable[[int], object]
) -> None:
    for verdict in story.stops:
        habit = story.habit_of(verdict)
        text = habit.sort.title if habit else topic_of(verdict, plain) if verdict.reason else "A good move"
        height = ui.paragraph_height(text, stack.rest.width - 2 * PAD - 74, SMALL + 1)
        rect = stack.row(max(ROW, height + 10), 5)
        is_shown = shown is not None and story.stop_for(shown) == verdict
        ui.tile(rect, f"moment:{verdict.number}", partial(go_to, verdict.ply + 1), is_shown)
        head, rest = rect.inset(PAD, 0).cut_left(70, gap=4)
        when = f"{len(habit.examples)} times" if habit else f"Move {verdict.number}"
        ui.label(head, when, SMALL, getattr(ui.theme, FAULTS.get(verdict.grade, "good")), bold=True)
        ui.paragraph(Stack(rest.centred(rest.width, height)), text, SMALL + 1)


def draw_habit(
    ui: Ui, stack: Stack, habit: Habit, voice: Voice, shown: Verdict, go_to: Callable[[int], object]
) -> None:
    """With a way to each of its examples."""
    ui.caption(stack, "A habit")
    ui.paragraph(stack, habit.text(voice), SMALL + 1)
    examples = {verdict.ply + 1: str(verdict.number) for verdict in habit.examples}
    ui.choices(stack, "example", examples, shown.ply + 1, go_to)


def draw_summary(ui: Ui, stack: Stack, review: Review, remark: str, show_deciding: Action | None) -> None:
    theme = ui.theme
    summaries = [review.summary(color) for color in Color]
    cells, heading = stack.row(24, gap=3).cut_right(80, gap=2)
    ui.label(heading, "Summary", color=theme.accent, bold=True)
    for color, cell in zip(Color, cells.columns(2), strict=True):
        ui.disc(cell.centre_x, cell.centre_y, 9, color)
    rows = [("Discs lost per move", theme.text, [f"{summary.loss_a_move:.1f}" for summary in summaries])]
    for grade, name in GRADE_PLURALS.items():
        rows.append((name, getattr(theme, FAULTS.get(grade, "good")), [str(s.grades[grade]) for s in summaries]))
    ui.hotspot(Hotspot("loss-meaning", stack.rest._replace(height=23), tip=LOSS_MEANING, focusable=False))
    for name, ink, values in rows:
        cells, heading = stack.row(23, gap=0).cut_right(80, gap=2)
        ui.label(heading, name, SMALL + 1, ink)
        for value, cell in zip(values, cells.columns(2), strict=True):
            ui.label(cell, value, SMALL + 1, align="centre", bold=True)
    stack.row(0)
    if show_deciding:
        draw_entry(ui, stack, Button("deciding-move", remark, show_deciding))
    else:
        ui.paragraph(stack, remark, SMALL + 1)
