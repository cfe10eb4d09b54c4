"""Reviews a file of 8x8 games, and counts the faults that lose nothing and the words in the reasons.

uv run python -m tools.coach_figures games.txt
"""

import re
import sys
from collections import Counter
from functools import cache
from multiprocessing import Pool
from statistics import mean
from threading import Event

from game import Engine, Limit, Record, read_games
from game.coach.reasons.wording import Voice
from game.coach.review.verdicts import Verdict
from game.coach.review.whole_game import judge_game
from game.engine.loading import PLAYING_MEGABYTES

_SOLVED_EMPTIES = 26
_SOLVING_SECONDS = 20
_PHRASE_WORDS = 4


@cache
def _engine() -> Engine:
    return Engine(table_megabytes=PLAYING_MEGABYTES)


def faults_of(game: Record) -> list[Verdict]:
    return [verdict for verdict in judge_game(_engine(), game, Event(), threads=1) if verdict.reason]


def solved(fault: Verdict) -> str:
    """By a whole solve of both moves, which shares no code with the review's own check."""
    if fault.exact:
        return "exact in the review"
    if fault.position.empty.bit_count() > _SOLVED_EMPTIES:
        return "too early to solve"
    moves = [fault.played.move, fault.best.move]
    analysis = _engine().analyse(fault.position, Limit(seconds=_SOLVING_SECONDS), only=moves, width=2)
    if not analysis.exact:
        return "not solved in time"
    values = {line.move: line.value for line in analysis.lines}
    return "solved: worse" if values[fault.played.move] < values[fault.best.move] else "solved: no worse"


def phrases_in(text: str) -> set[str]:
    """Black and White count as one word, and a square's name ends a phrase."""
    words = re.findall(r"[\w']+", re.sub("Black|White", "Side", text).lower())
    runs = (words[at : at + _PHRASE_WORDS] for at in range(len(words) - _PHRASE_WORDS + 1))
    return {" ".join(run) for run in runs if not any(re.fullmatch(r"[a-h][1-8]", word) for word in run)}


def print_figures(faults: list[Verdict], outcomes: list[str]) -> None:
    texts = [fault.explanation(Voice()) for fault in faults]
    ((phrase, times),) = Counter(phrase for text in texts for phrase in phrases_in(text)).most_common(1)
    print(f"{len(texts)} reasons, of {mean(len(text.split()) for text in texts):.1f} words on average")
    print(f"The commonest phrase is in {times / len(texts):.1%}: {phrase}")
    counts = Counter((outcome, fault.grade.value) for fault, outcome in zip(faults, outcomes, strict=True))
    for (outcome, grade), count in sorted(counts.items()):
        print(f"{outcome:20} {grade:11} {count}")


if __name__ == "__main__":
    with Pool() as pool:
        found = [fault for faults in pool.map(faults_of, read_games(sys.argv[1]), 1) for fault in faults]
        print_figures(found, pool.map(solved, found, 1))
