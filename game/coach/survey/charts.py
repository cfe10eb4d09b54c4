"""A survey's charts in words and figures, for the window, the page and the terminal alike."""

from collections import Counter
from typing import NamedTuple

from game.coach.survey.survey import Example, Group, Phase, Survey
from game.opponents.named_openings import opening_name
from game.records.orientation import in_usual_orientation
from game.records.record import Record
from game.records.summary import score_text
from game.support.text import counted, printable
from game.tile import square_name

PHASE_TITLES: dict[Phase, str] = {"opening": "Opening", "midgame": "Midgame", "endgame": "Endgame"}
KIND_TITLES = {
    "early end": "Missing or allowing an early end",
    "corner": "Giving or missing a corner",
    "x-square": "X-squares",
    "c-square": "C-squares",
    "diagonal": "Diagonals",
    "corner could wait": "Taking a corner too soon",
    "corner sacrifice": "Missing a corner sacrifice",
    "corner exchange": "Corner exchanges",
    "edge": "Edges",
    "wedge": "Wedges",
    "unbalanced edge": "Unbalanced edges",
    "stoner trap": "Stoner traps",
    "stable discs": "Stable discs",
    "parity": "Parity",
    "swindle": "Swindles",
    "move order": "The order of moves",
    "wall": "Walls and loud moves",
    "poison": "Poisoned moves",
    "tempo": "Tempo",
    "access": "Access to a square",
    "out of moves": "Running out of moves",
    "room": "Giving the other side room",
    "mobility": "Mobility",
    "key square": "Leaving a key square",
    "new move": "Opening a strong reply",
    "threat": "Ignoring a threat",
    "chance": "Losing a good move",
    "line": "No simple reason",
}


class Bar(NamedTuple):
    title: str
    detail: str
    parts: dict[Phase, float]  # its length, by the phase in which the discs went
    group: Group

    @property
    def value(self) -> float:
        return sum(self.parts.values())


class Chart(NamedTuple):
    id: str
    title: str
    meaning: str
    bars: list[Bar]

    @property
    def longest(self) -> float:
        return max((bar.value for bar in self.bars), default=0) or 1


def _bar(title: str, detail: str, group: Group, games: int) -> Bar:
    return Bar(title, detail, {phase: loss / max(1, games) for phase, loss in group.losses.items()}, group)


def results_text(points: Counter[float | None]) -> str:
    return f"{points[1.0]:,} won, {points[0.5]:,} drawn, {points[0.0]:,} lost"


def headline(survey: Survey) -> str:
    whole = survey.whole
    lost = f"Discs lost: {whole.loss_a_move:.2f} per move, and {whole.loss / max(1, len(survey)):.1f} per game."
    years = sorted(survey.years)
    span = f" of {'–'.join(map(str, dict.fromkeys([years[0], years[-1]])))}" if years else ""
    return f"{counted(len(survey), 'game')}{span}: {results_text(survey.points)}. {lost}"


def phase_chart(survey: Survey) -> Chart:
    bars = [
        _bar(title, f"{group.loss_a_move:.2f} per move, {counted(len(group.examples), 'mistake')}", group, len(survey))
        for title, group in zip(PHASE_TITLES.values(), survey.by_phase, strict=True)
    ]
    return Chart("phase", "By phase", "Discs lost per game. On 8×8 each phase has 20 moves.", bars)


def kind_chart(survey: Survey) -> Chart:
    bars = [
        _bar(KIND_TITLES[group.name], counted(len(group.examples), "mistake"), group, len(survey))
        for group in survey.by_kind
    ]
    return Chart("kind", "By kind of mistake", "Discs lost per game, in moves that lose 2 discs or more.", bars)


def opening_chart(survey: Survey) -> Chart:
    bars = []
    for group in survey.by_opening:
        assert group.color is not None
        title = f"{group.name or 'No named opening'}, with {group.color.label}"
        results = results_text(Counter(example.game.points for example in group.examples))
        bars.append(_bar(title, f"{counted(len(group.examples), 'game')}: {results}", group, len(group.examples)))
    return Chart("opening", "By opening", "Discs lost per game, in the games with that opening.", bars)


def way_to(example: Example) -> Record:
    """The moves before a mistake, from f5."""
    assert example.fault is not None
    game = example.game.game
    return in_usual_orientation(game.line(game.moves[: example.fault.ply]))


def _repeat_bar(survey: Survey, group: Group) -> Bar:
    first = min(group.examples, key=lambda example: example.game.number)
    fault = first.fault
    assert fault is not None
    name = opening_name(first.game.game.positions[: fault.ply + 1])
    title = f"Move {fault.number}, with {fault.color.label}" + (f": {name}" if name else "")
    return _bar(title, f"Wrong in {len(group.examples):,} of {survey.times_met(group):,} games", group, games=1)


def repeat_chart(survey: Survey) -> Chart:
    meaning = "Discs lost in all, in positions that went wrong more than once."
    return Chart("repeat", "Again and again", meaning, [_repeat_bar(survey, group) for group in survey.repeats])


def charts_of(survey: Survey) -> list[Chart]:
    return [chart(survey) for chart in (phase_chart, kind_chart, opening_chart, repeat_chart)]


def game_text(example: Example) -> str:
    """From the player's side."""
    reviewed = example.game
    game = reviewed.game
    opponent = reviewed.color.opponent
    outcome = {1.0: "won", 0.5: "drawn", 0.0: "lost", None: "unfinished"}[reviewed.points]
    score = score_text(game, reviewed.color)
    meeting = f"{reviewed.color.label} against {game.name_of(opponent) or opponent.label}, {outcome} {score}"
    return printable(" · ".join(filter(None, [meeting.strip(), game.event, game.date])))


def move_text(example: Example) -> str:
    if not (fault := example.fault):
        return "No mistake"
    played, best = (square_name(line.move, fault.position.size) for line in (fault.played, fault.best))
    return f"Move {fault.number}: {played}, where {best} is better"
