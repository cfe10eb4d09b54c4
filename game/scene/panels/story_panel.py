"""The review's two overviews: one player's story, and the figures of both."""

from collections.abc import Callable
from functools import partial

from game.coach.review.report import GRADE_PLURALS, LEAD_MEANING, LOSS_MEANING
from game.coach.review.story import Story
from game.coach.review.verdicts import FAULTS, Review, Verdict
from game.gameplay.picture import Ink
from game.scene.ui import Action, Hotspot, Rect, Stack, Ui
from game.scene.ui.theme import PAD, SMALL
from game.tile import Color

_ROW_HEIGHT = 44
_PLAIN_TOPICS = {
    "corner": "A corner", "X-square": "Next to a corner", "C-square": "Next to a corner", "edge": "On the edge",
    "wedge": "On the edge", "frontier": "Flipping too much", "corner that can wait": "A corner can wait",
}  # fmt: skip


def _topic(verdict: Verdict, plain: bool) -> str:
    if verdict.misses_a_win:
        return "A missed win"
    term = next(iter(verdict.worded(plain).terms), "")
    if plain:
        return _PLAIN_TOPICS.get(term, "A missed chance")
    return term[:1].upper() + term[1:] or "A missed chance"


def draw_story(
    ui: Ui, stack: Stack, story: Story, plain: bool, shown: Verdict | None, go_to: Callable[[int], object]
) -> None:
    for verdict in story.stops:
        rect = stack.row(_ROW_HEIGHT, 5)
        is_shown = shown is not None and verdict.ply == shown.ply
        ui.tile(rect, f"moment:{verdict.number}", partial(go_to, verdict.ply + 1), is_shown)
        text = _topic(verdict, plain) if verdict.reason else "A good move"
        _label_row(ui, rect, f"Move {verdict.number}", text, FAULTS.get(verdict.grade, "good"))


def draw_next_lesson(ui: Ui, stack: Stack, title: str, begin: Action) -> None:
    rect = stack.row(_ROW_HEIGHT, 5)
    ui.tile(rect, "next-lesson", begin)
    _label_row(ui, rect, "Next lesson", title, "accent")


def _label_row(ui: Ui, rect: Rect, label: str, text: str, ink: Ink) -> None:
    head, rest = rect.inset(PAD, 0).cut_left(92, gap=4)
    ui.label(head, label, SMALL, getattr(ui.theme, ink), bold=True)
    ui.label(rest, text, SMALL + 1)


def draw_summary(ui: Ui, rect: Rect, review: Review, remark: str, show_deciding: Action | None) -> None:
    theme = ui.theme
    ui.panel(rect)
    stack = Stack(rect.inset(PAD, 11))
    summaries = [review.summary(color) for color in Color]
    cells, heading = stack.row(24, gap=3).cut_right(112)
    ui.label(heading, "Summary", color=theme.accent, bold=True)
    for color, cell in zip(Color, cells.columns(2), strict=True):
        ui.disc(cell.centre_x, cell.centre_y, 9, color)
    rows = [("Discs lost per move", theme.text, [f"{summary.loss_a_move:.1f}" for summary in summaries])]
    for grade, name in GRADE_PLURALS.items():
        rows.append((name, getattr(theme, FAULTS.get(grade, "good")), [str(s.grades[grade]) for s in summaries]))
    for name, ink, values in rows:
        cells, heading = stack.row(23, gap=0).cut_right(112)
        ui.label(heading, name, SMALL + 1, ink)
        for value, cell in zip(values, cells.columns(2), strict=True):
            ui.label(cell, value, SMALL + 1, align="centre", bold=True)
    foot = stack.last_row(54)
    stack.row(0)
    ui.paragraph(stack, f"{LEAD_MEANING} {LOSS_MEANING}", SMALL - 1, theme.quiet)
    if show_deciding:
        hovered = ui.hotspot(Hotspot("deciding-move", foot, show_deciding, tip="Show it"))
        ui.canvas.box(foot, theme.edge if hovered else theme.control, 9)
    inside = foot.inset(10, 0)
    text_rect = inside.centred(inside.width, ui.paragraph_height(remark, inside.width, SMALL + 1))
    ui.paragraph(Stack(text_rect), remark, SMALL + 1, theme.text if show_deciding else theme.quiet, "centre")
