"""What a review adds to a game's page: the graph, each side's figures, its habits and key moments."""

from collections.abc import Callable, Iterable

from game.coach.reasons.wording import Voice
from game.coach.review.book_exits import book_exit_text
from game.coach.review.graph import graph_height
from game.coach.review.habits import habits_of
from game.coach.review.report import GRADE_PLURALS, LEAD_MEANING, LOSS_MEANING, loss_text
from game.coach.review.story import key_moments
from game.coach.review.verdicts import FAULTS, Review, Verdict
from game.pages.html import text
from game.tile import Color

StepId = Callable[[Verdict], str]  # the id of a move in the page
_WIDTH, _HEIGHT = 560, 220  # of the graph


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


def _graph(review: Review, step_id: StepId) -> str:
    def place(verdict: Verdict) -> tuple[float, float]:
        height = graph_height(verdict.black_lead, verdict.position.size)
        return round(_WIDTH * verdict.number / len(review.verdicts), 1), round(_HEIGHT * (1 - height), 1)

    points = " ".join(f"{x},{y}" for x, y in map(place, review.verdicts))
    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" class="whites"/>',
        f'<polygon points="0,{_HEIGHT} 0,{_HEIGHT / 2} {points} {_WIDTH},{_HEIGHT}" class="blacks"/>',
        *_scale(review),
    ]
    for verdict in review.verdicts:
        if verdict.reason:
            x, y = place(verdict)
            radius = 3 + 2 * list(FAULTS).index(verdict.grade)
            dot = f'<circle cx="{x}" cy="{y}" r="{radius}" class="solid {FAULTS[verdict.grade]}"/>'
            tip = f"<title>{verdict.name}: {loss_text(verdict)}</title>"
            parts.append(f'<a href="#{step_id(verdict)}">{tip}{dot}</a>')
    box = f"-80 -8 {_WIDTH + 92} {_HEIGHT + 34}"
    return f'<svg class="graph" viewBox="{box}" aria-label="The lead after each move">{"".join(parts)}</svg>'


def _legend() -> str:
    dots = "".join(f'<span><b class="dot {ink}">●</b> {at.value.capitalize()}</span>' for at, ink in FAULTS.items())
    return f'<p class="legend quiet"><span>The more black, the better Black stands</span>{dots}</p>'


def _summary_table(review: Review) -> str:
    black, white = (review.summary(color) for color in Color)
    rows = [("Discs lost per move", f"{black.loss_a_move:.1f}", f"{white.loss_a_move:.1f}")]
    rows += [(name, str(black.grades[grade]), str(white.grades[grade])) for grade, name in GRADE_PLURALS.items()]
    players = {color: text(review.game.name_of(color)) for color in Color}
    names = "".join(f"<th>{color.label}<small>{name}</small>" for color, name in players.items())
    return f"<table><tr><td>{names}{''.join(f'<tr><th>{name}<td>{one}<td>{two}' for name, one, two in rows)}</table>"


def _links(verdicts: Iterable[Verdict], step_id: StepId) -> str:
    in_order = sorted(verdicts, key=lambda verdict: verdict.ply)
    return " ".join(f'<label for="{step_id(at)}" class="link {FAULTS[at.grade]}">{at.name}</label>' for at in in_order)


def review_figures(review: Review, plain: bool, step_id: StepId) -> str:
    parts = ["<h2>The coach's review</h2>", f'<div class="whole">{_graph(review, step_id)}{_legend()}</div>']
    parts.append(
        f'<p class="quiet">{LEAD_MEANING} {LOSS_MEANING} Whole numbers are exact, and others are estimates.</p>'
    )
    parts += [_summary_table(review), f"<p>{book_exit_text(review.game)} {review.turning_point}</p>"]
    if moments := [verdict for color in Color for verdict in key_moments(review, color, plain)]:
        parts.append(f"<p>Key moments: {_links(moments, step_id)}</p>")
    for habit in (habit for color in Color for habit in habits_of(review, color)):
        parts.append(f"<p>{text(habit.text(Voice(plain)))} {_links(habit.examples, step_id)}</p>")
    return "\n".join(parts)
