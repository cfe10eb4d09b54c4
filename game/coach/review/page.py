"""A review as one HTML page, with no script and nothing to fetch."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from game.board_manager import Position
from game.coach.reasons.wording import Voice
from game.coach.review.book_exits import book_exit_text
from game.coach.review.graph import graph_height
from game.coach.review.habits import Habit, habits_of
from game.coach.review.report import GRADE_PLURALS, LEAD_MEANING, LOSS_MEANING, loss_text, title
from game.coach.review.story import key_moments
from game.coach.review.verdicts import FAULTS, Grade, Review, Verdict
from game.engine.analysis import value_text
from game.gameplay.picture import Mark, Shape
from game.records.summary import summary
from game.support.text import printable
from game.tile import COLUMN_LETTERS, Color, Tile

_WIDTH, _HEIGHT = 860, 260  # of the graph
_STAR = "M0-.36.1-.12.36-.11.16.06.22.31 0 .17-.22.31-.16.06-.36-.11-.1-.12z"
_SHAPES = {
    Shape.TILE: '<rect x="-.47" y="-.47" width=".94" height=".94" class="tile {ink}"/>',
    Shape.HALO: '<circle r=".44" class="outline {ink}"/>',
    Shape.CROSS: '<path d="M-.2-.2.2.2M-.2.2.2-.2" class="outline {ink}"/>',
    Shape.STAR: f'<path d="{_STAR}" class="solid {{ink}}"/>',
}


def _at(square: int, size: int, shape: str) -> str:
    row, column = Tile.at(square, size)
    return f'<g transform="translate({column + 0.5} {row + 0.5})">{shape}</g>'


def _svg(kind: str, box: str, label: str, parts: Sequence[str]) -> str:
    return f'<svg class="{kind}" viewBox="{box}" aria-label="{label}">{"".join(parts)}</svg>'


def _diagram(position: Position, marks: Sequence[Mark], label: str) -> str:
    size = position.size
    grid = "".join(f"M{at} 0V{size}M0 {at}H{size}" for at in range(size + 1))
    parts = [f'<rect width="{size}" height="{size}" class="felt"/><path d="{grid}" class="grid"/>']
    for at in range(size):
        parts.append(f'<text x="{at + 0.5}" y="-.2">{COLUMN_LETTERS[at]}</text>')
        parts.append(f'<text x="-.35" y="{at + 0.63}">{at + 1}</text>')
    drawn = [(mark.shape, _at(mark.square, size, _SHAPES[mark.shape].format(ink=mark.ink))) for mark in marks]
    parts += [text for shape, text in drawn if shape is Shape.TILE]
    for square in range(size * size):
        if color := position.color_at(square):
            parts.append(_at(square, size, f'<circle r=".41" class="{color.id}"/>'))
    parts += [text for shape, text in drawn if shape is not Shape.TILE]
    return _svg("board", f"-.7 -.7 {size + 0.8} {size + 0.8}", label, parts)


def _scale(review: Review) -> list[str]:
    """Lines for the lead, which are closer together where it is large, and the move numbers along the foot."""
    size = review.game.variant.size
    moves = len(review.verdicts)
    parts = []
    for lead in (0, *(sign * round(share * size**2 / 64) for share in (5, 10, 20, 40) for sign in (1, -1))):
        y = round(_HEIGHT * (1 - graph_height(lead, size)), 1)
        label = f"{'Black' if lead > 0 else 'White'} +{abs(lead)}" if lead else "Level"
        parts.append(f'<path d="M0 {y}H{_WIDTH}" class="{"rule" if lead else "level"}"/>')
        parts.append(f'<text x="-8" y="{y + 4}" text-anchor="end">{label}</text>')
    for number in range(10, moves + 1, 10):
        x = round(_WIDTH * number / moves)
        parts.append(f'<text x="{x}" y="{_HEIGHT + 18}" text-anchor="middle">{number}</text>')
    return [*parts, f'<text x="-8" y="{_HEIGHT + 18}" text-anchor="end">Move</text>']


def _graph(review: Review) -> str:
    def place(verdict: Verdict) -> tuple[float, float]:
        height = graph_height(verdict.black_lead, verdict.position.size)
        return round(_WIDTH * verdict.number / len(review.verdicts), 1), round(_HEIGHT * (1 - height), 1)

    points = " ".join(f"{x},{y}" for x, y in map(place, review.verdicts))
    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" class="white"/>',
        f'<polygon points="0,{_HEIGHT} 0,{_HEIGHT / 2} {points} {_WIDTH},{_HEIGHT}" class="black"/>',
        *_scale(review),
    ]
    for verdict in review.verdicts:
        if verdict.reason:
            x, y = place(verdict)
            radius = 4 + list(FAULTS).index(verdict.grade)
            dot = f'<circle cx="{x}" cy="{y}" r="{radius}" class="solid {FAULTS[verdict.grade]}"/>'
            tip = f"<title>{verdict.name}: {loss_text(verdict)}</title>"
            parts.append(f'<a href="#move-{verdict.number}">{tip}{dot}</a>')
    return _svg("graph", f"-80 -8 {_WIDTH + 92} {_HEIGHT + 34}", "The lead after each move", parts)


def _legend() -> str:
    dots = "".join(f'<span><b class="{ink}">●</b> {grade.value.capitalize()}</span>' for grade, ink in FAULTS.items())
    return f'<p class="legend quiet"><span>The more black, the better Black stands</span>{dots}</p>'


def _summary_table(review: Review) -> str:
    black, white = (review.summary(color) for color in Color)
    rows = [("Discs lost per move", f"{black.loss_a_move:.1f}", f"{white.loss_a_move:.1f}")]
    rows += [(name, str(black.grades[grade]), str(white.grades[grade])) for grade, name in GRADE_PLURALS.items()]
    players = {color: escape(printable(review.game.name_of(color))) for color in Color}
    names = "".join(f"<th>{color.label}<small>{name}</small>" for color, name in players.items())
    return f"<table><tr><td>{names}{''.join(f'<tr><th>{name}<td>{one}<td>{two}' for name, one, two in rows)}</table>"


def _card(verdict: Verdict, plain: bool) -> str:
    board = _diagram(verdict.position.move(verdict.played.move), verdict.marks, f"The board after {verdict.name}")
    grade = f'<span class="{FAULTS[verdict.grade]}">{verdict.grade.value} {loss_text(verdict)}</span>'
    heading = f"<h3>{verdict.name} {grade}</h3>"
    text = escape(verdict.explanation(Voice(plain, pointer="star")))
    return f'<article id="move-{verdict.number}">{heading}{board}<p>{text}</article>'


def _habit_item(habit: Habit, plain: bool) -> str:
    links = (f'<a href="#move-{at.number}" class="{FAULTS[at.grade]}">{at.name}</a>' for at in habit.examples)
    return f"<p>{escape(habit.text(Voice(plain)))}<br>{' · '.join(links)}</p>"


def _list_item(verdict: Verdict) -> str:
    loss = loss_text(verdict) if verdict.grade in (Grade.GOOD, *FAULTS) else verdict.grade.value
    text = f"{verdict.name} <span>{loss}</span>"
    if verdict.reason:
        text = f'<a href="#move-{verdict.number}" class="{FAULTS[verdict.grade]}">{text}</a>'
    return f'<li title="Black\'s lead: {value_text(verdict.black_lead, verdict.exact)}">{text}'


def review_page(review: Review, plain: bool = False) -> str:
    game = review.game
    heading = escape(title(review))
    parts = (game.event, game.date, game.variant.title, summary(game))
    facts = " · ".join(escape(printable(part)) for part in parts if part)
    moments = [verdict for color in Color for verdict in key_moments(review, color, plain)]
    faults = [verdict for verdict in review.verdicts if verdict.reason]
    cards = "".join(_card(verdict, plain) for verdict in faults if verdict in moments)
    others = "".join(_card(verdict, plain) for verdict in faults if verdict not in moments)
    legend = "A cross marks the move, and a star the better one." if cards else "None: every move was good."
    others = others and f'<h2>The other mistakes</h2><p></p><section class="cards">{others}</section>'
    habits = "".join(_habit_item(habit, plain) for color in Color for habit in habits_of(review, color))
    habits = habits and f"<h2>Habits</h2>{habits}"
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}: Othello review</title>
<style>{Path(__file__).with_name("page.css").read_text(encoding="utf-8")}</style>
<h1>{heading}</h1><p class="quiet">{facts}</p>
{_graph(review)}
{_legend()}
<p class="quiet">{LEAD_MEANING} {LOSS_MEANING} Each dot leads to its move.</p>
<section class="summary">{_diagram(game.position, (), "The last position")}
<div>{_summary_table(review)}<p>{book_exit_text(game)} {review.turning_point}</div></section>
{habits}<h2>Key moments</h2>
<p class="quiet">{legend}</p>
<section class="cards">{cards}</section>{others}
<h2>Every move</h2><p class="quiet">Discs lost. Whole numbers are exact, and the others are estimates.</p>
<ul>{"".join(map(_list_item, review.verdicts))}</ul>
<p class="quiet">Reviewed by Othello 3D.</p></html>
"""
