"""A review as text and as JSON."""

from __future__ import annotations

from typing import Any

from game.coach.review.verdicts import FAULTS, Grade, Review, Verdict
from game.engine.analysis import value_text
from game.records.summary import summary
from game.support.text import printable
from game.tile import Color, square_name

GRADE_PLURALS = {
    Grade.BEST: "Best moves", Grade.INACCURACY: "Inaccuracies", Grade.MISTAKE: "Mistakes", Grade.BLUNDER: "Blunders",
}  # fmt: skip


def player_name(review: Review, color: Color) -> str:
    return printable(review.game.name_of(color)) or color.label


def title(review: Review) -> str:
    return " against ".join(player_name(review, color) for color in Color)


def loss_text(verdict: Verdict) -> str:
    return value_text(-verdict.loss, verdict.exact)


def verdict_text(verdict: Verdict) -> str:
    loss = loss_text(verdict) if verdict.grade in (Grade.GOOD, *FAULTS) else ""
    lead = value_text(verdict.black_lead, verdict.exact)
    return f"{verdict.name:>14} {lead:>6} {loss:>6}  {verdict.grade.value:10} {verdict.reason or ''}".rstrip()


def heading_lines(review: Review) -> list[str]:
    return [
        f"{title(review)}. {review.game.variant.title}. {summary(review.game)}.",
        "The lead is Black's, in discs. Whole numbers are exact, and the others are estimates.",
        f"{'Move':>14} {'Lead':>6} {'Loss':>6}",
    ]


def summary_lines(review: Review) -> list[str]:
    lines = [""]
    for color in Color:
        found = review.summary(color)
        grades = ", ".join(f"{GRADE_PLURALS[grade].lower()} {count}" for grade, count in found.grades.items())
        lines.append(f"{color.label} lost {found.loss_a_move:.1f} discs per move: {grades}.")
    return [*lines, review.turning_point]


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    size, graded = verdict.position.size, verdict.grade is not Grade.PRESET
    return {
        "number": verdict.number,
        "color": verdict.color.id,
        "move": square_name(verdict.played.move, size),
        "best": square_name(verdict.best.move, size) if graded else None,
        "loss": round(verdict.loss, 2),
        "exact": verdict.exact,
        "grade": verdict.grade.value,
        "reason": str(verdict.reason or ""),
        "reason_kind": verdict.reason.kind if verdict.reason else None,
        "black_lead": round(verdict.black_lead, 2),
        "best_line": [square_name(move, size) for move in verdict.best.moves if graded],
    }


def review_json(review: Review) -> dict[str, Any]:
    players = {}
    for color in Color:
        found = review.summary(color)
        grades = {grade.value: count for grade, count in found.grades.items()}
        players[color.id] = {
            "name": review.game.name_of(color), "loss_a_move": round(found.loss_a_move, 2), **grades,
        }  # fmt: skip
    deciding = review.deciding_move
    moves = [_verdict_json(verdict) for verdict in review.verdicts]
    return {**players, "deciding_move": deciding and deciding.number, "moves": moves}


def lead_text(black_lead: float, exact: bool) -> str:
    leader = "Black" if black_lead > 0 else "White"
    if exact:
        return f"{leader} wins by {abs(round(black_lead))}" if black_lead else "A draw with perfect play"
    return f"{leader} leads by about {abs(black_lead):.1f}" if abs(black_lead) >= 0.5 else "The game is level"
