"""A survey as text and as JSON."""

from collections import Counter
from typing import Any

from game.coach.survey.charts import charts_of, headline, way_to
from game.coach.survey.survey import Group, Survey
from game.records.orientation import in_usual_orientation
from game.support.text import listed, printable
from game.tile import square_name

_MOST_BARS = 12
_BAR_CHARACTERS = 20


def survey_lines(survey: Survey) -> list[str]:
    lines = [f"{printable(survey.player)}. {headline(survey)}"]
    for chart in charts_of(survey):
        lines += ["", f"{chart.title}. {chart.meaning}", *([] if chart.bars else ["  None."])]
        width = max((len(bar.title) for bar in chart.bars[:_MOST_BARS]), default=0)
        for bar in chart.bars[:_MOST_BARS]:
            strip = "#" * round(_BAR_CHARACTERS * bar.value / chart.longest)
            lines.append(f"  {bar.title:{width}} {bar.value:5.1f} {strip:{_BAR_CHARACTERS}} {bar.detail}")
            if chart.id == "repeat":
                lines.append(f"    {_repeat_text(_repeat_json(bar.group))}")
        if chart.bars[_MOST_BARS:]:
            lines.append(f"  And {len(chart.bars) - _MOST_BARS:,} more, which --json lists.")
    return lines


def _repeat_text(repeat: dict[str, Any]) -> str:
    games = listed(list(map(str, repeat["game_numbers"])))
    return f"After {repeat['moves'] or 'the start'}, {repeat['best']} is better than {repeat['move']}. Games {games}."


def _game_numbers(group: Group) -> list[int]:
    return sorted(game.number for game in group.games)


def _results_json(points: Counter[float | None]) -> dict[str, int]:
    return {"won": points[1.0], "drawn": points[0.5], "lost": points[0.0]}


def _loss_json(group: Group) -> dict[str, Any]:
    return {"moves": group.moves, "loss": round(group.loss, 2), "loss_a_move": round(group.loss_a_move, 2)}


def _faults_json(group: Group) -> dict[str, Any]:
    return {"mistakes": len(group.examples), "loss": round(group.loss, 2), "game_numbers": _game_numbers(group)}


def _opening_json(group: Group) -> dict[str, Any]:
    return {
        "opening": group.name or None,
        "color": group.color and group.color.id,
        "games": len(group.examples),
        **_results_json(Counter(game.points for game in group.games)),
        **_loss_json(group),
        "game_numbers": _game_numbers(group),
    }


def _repeat_json(group: Group) -> dict[str, Any]:
    """Its moves are those of its first game, written from f5."""
    example = min(group.examples, key=lambda at: at.game.number)
    fault = example.fault
    assert fault is not None
    game = example.game.game
    way = game.moves[: fault.ply]
    played, best = (in_usual_orientation(game.line((*way, line.move))).moves[-1] for line in (fault.played, fault.best))
    names = {"move": square_name(played, game.variant.size), "best": square_name(best, game.variant.size)}
    return {"moves": way_to(example).transcript, **names, **_faults_json(group)}


def survey_json(survey: Survey) -> dict[str, Any]:
    return {
        "player": survey.player,
        "games": len(survey),
        **_results_json(survey.points),
        **_loss_json(survey.whole),
        "by_phase": {group.name: _loss_json(group) | _faults_json(group) for group in survey.by_phase},
        "by_reason": {group.name: _faults_json(group) for group in survey.by_kind},
        "by_opening": list(map(_opening_json, survey.by_opening)),
        "repeats": [_repeat_json(group) | {"met": survey.times_met(group)} for group in survey.repeats],
    }
