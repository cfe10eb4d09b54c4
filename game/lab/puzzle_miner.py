"""Finds puzzles with a theme in games between the levels, proves them, and rates them."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

from game.board_manager import Position
from game.coach import features
from game.coach.reasons.catalogue import IDEAS, fault_of
from game.coach.reasons.explain import merit_of
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.reason import Reason
from game.coach.review.judging import review_limit
from game.engine.analysis import EVERY_MOVE, Analysis, Line
from game.engine.data_files import balanced_starts
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.opponents.levels import SKILLS, odds
from game.opponents.roster import LEVELS
from game.practice.puzzles import Puzzle, puzzle_line
from game.practice.solving import Answer, answer_to
from game.records.record import Record
from game.tile import PASS

PROOF_DEPTH = 18
MIN_GAP = 6.0  # in discs, between the answer and the next best move, unless the position is solved
_NEXT_GAP = 3.0  # for a later move of the line
_OPEN_VALUES = (-8, 30)  # the answer must be worth finding, and the game not yet won
_EMPTIES = range(5, 47)
_ENDGAME_EMPTIES = 12  # from here a puzzle is played to the last move
_GLANCING_PLIES = -8  # of the coach's look ahead, for a first guess at a theme
_GUESSING_PLIES = -4  # and for a second, once the position looks promising
_MAX_PLIES = 7
_MIN_MOVES = 3
_THEME_SHARE = 1 / 12  # the most that one theme may have of the puzzles
_GAME_GAP = 8  # plies between two puzzles of one game
_SPREADS = (0.7, 1.5, 2.5)  # of the players' carelessness, in discs
_LURE_THEMES = ("corner that can wait", "C-square", "X-square", "poisoned move", "unbalanced edge")
MINED_THEMES = (
    "access", "corner", "corner exchange", "corner sacrifice", "diagonal", "edge", "mobility", "odd and even regions",
    "poisoned move", "quiet move", "stable disc", "Stoner trap", "swindle", "tempo", "unbalanced edge", "wedge",
)  # fmt: skip
_SAME_THEME = {"free move": "tempo", "frontier": "quiet move"}


def mine_puzzles(
    engine: Engine, count: int, random: Random, advance: Callable[[float], object], theme: str = ""
) -> Iterator[str]:
    """As lines of `puzzles.txt`: of one theme, or else of all, with none of them too common."""
    found = Counter[str]()
    seen = set[Position]()
    most = count if theme else max(1, round(count * _THEME_SHARE))
    while True:
        last = 99
        for position, glance in _game(engine, random):
            empties = position.empty.bit_count()
            if position in seen or empties not in _EMPTIES or empties > last - _GAME_GAP:
                continue
            fits = not theme or _may_have(engine, position, glance, theme)
            if not fits or not _is_promising(engine, position, glance):
                continue
            likely = theme or _likely_theme(engine, position, glance)
            puzzle = describe(engine, position, theme) if likely and found[likely] < most else None
            if not puzzle or found[puzzle.themes[0]] >= most or not _is_played_out(puzzle):
                continue
            if (theme or puzzle.themes[0]) in set(puzzle.themes) - {"endgame"}:
                found[puzzle.themes[0]] += 1
                last = empties
                seen.add(position)
                yield puzzle_line(puzzle)
                advance(len(seen))
                if len(seen) == count:
                    return


def _may_have(engine: Engine, position: Position, glance: Analysis, theme: str) -> bool:
    """By the merit of the moves that look best."""
    look = Lookahead(engine.prober(), position.size, exact=False, more_plies=_GLANCING_PLIES)
    merits = (merit_of(look, position, line, [theme]) for line in glance.lines[:2] if line.move != PASS)
    return any(_theme_of(merit) == theme for merit in merits)


def _is_played_out(puzzle: Puzzle) -> bool:
    """A win that is said to be forced has to be shown for more than a move."""
    return not puzzle.exact or len(puzzle.line) > 2


def _game(engine: Engine, random: Random) -> Iterator[tuple[Position, Analysis]]:
    variant = engine.variant
    spread = random.choice(_SPREADS)
    position = Record(variant, Position.start(variant), random.choice(balanced_starts(variant))).position
    while not position.is_over():
        glance = engine.analyse(position, Limit(depth=5), width=EVERY_MOVE)
        yield position, glance
        position = position.move(random.choices(glance.lines, odds([at.value for at in glance.lines], spread))[0].move)


def _stands_out(analysis: Analysis, gap: float) -> bool:
    best, second = (line.value for line in analysis.lines[:2])
    return best > 0 >= second if analysis.exact else best - second >= gap and _OPEN_VALUES[0] <= best <= _OPEN_VALUES[1]


def _is_promising(engine: Engine, position: Position, glance: Analysis) -> bool:
    empties = position.empty.bit_count()
    if len(glance.lines) < _MIN_MOVES or not -16 < glance.best.value < 36:
        return False
    analysis = engine.analyse(position, Limit(depth=None if empties <= 14 else 10), width=2)
    best, second = (line.value for line in analysis.lines)
    is_open = review_limit(position).depth is not None or (best > -2 and second < 2)
    return _stands_out(analysis, MIN_GAP - 1) and is_open


def _lure(position: Position, glance: Analysis, answer: int) -> int:
    """A corner, or else what a casual player likes best."""
    wrong = [line for line in glance.lines if line.move != answer]
    return max(wrong, key=lambda line: (features.is_corner(position, line.move), SKILLS[4].appeal(position, line))).move


def _theme_of(reason: Reason) -> str:
    """Of a lure's fault, or of an answer's first merit."""
    term = IDEAS[fault_of(reason).idea].term
    return _SAME_THEME.get(term, term)


def _themes(answer: Answer) -> list[str]:
    """Of the answer's merit, and of the lure's fault. A corner that can wait is the point wherever it occurs."""
    lure = _theme_of(answer.lure) if answer.lure else ""
    themes = dict.fromkeys(filter(None, [_theme_of(answer.merit), lure if lure in _LURE_THEMES else ""]))
    return sorted(themes, key=lambda theme: theme != "corner that can wait")


def _likely_theme(engine: Engine, position: Position, glance: Analysis) -> str:
    """A cheap guess, which spares proving puzzles of a theme that is full."""
    best = engine.analyse(position, Limit(depth=10)).best
    lure = _lure(position, glance, best.move)
    if features.is_corner(position, lure) and not features.is_corner(position, best.move):
        return "corner that can wait"
    look = Lookahead(engine.prober(), position.size, exact=False, more_plies=_GUESSING_PLIES)
    theme = _theme_of(merit_of(look, position, best))
    return theme or ("C-square" if features.corner_beside_c_square(position, lure) is not None else "")


def describe(engine: Engine, position: Position, theme: str = "") -> Puzzle | None:
    """None unless one move stands out: the only win in a solved position, or else at two depths of search."""
    analysis = engine.analyse(position, review_limit(position), width=2)
    if not _stands_out(analysis, MIN_GAP):
        return None
    if not analysis.exact:
        deeper = engine.analyse(position, Limit(depth=min(PROOF_DEPTH, position.empty.bit_count() - 1)), width=2)
        if deeper.best.move != analysis.best.move or not _stands_out(deeper, MIN_GAP):
            return None
    answer = analysis.best.move
    lure = _lure(position, engine.analyse(position, Limit(depth=2), width=EVERY_MOVE), answer)
    reasons = answer_to(engine, position, answer, lure, (theme,) if theme else ())
    themes = _themes(reasons) + (["endgame"] if analysis.exact else [])
    if not themes:
        return None
    line = _line_to_the_point(engine, position, analysis.best, set(reasons.merit.cause.evidence.squares.values()))
    rating = _rating(engine, position, line)
    return Puzzle(engine.variant, position, line, analysis.exact, None, lure, tuple(themes), rating)


def _line_to_the_point(engine: Engine, position: Position, best: Line, aims: set[int]) -> tuple[int, ...]:
    """It goes on while the player has one clear move, and as far as the `aims` that the answer plays for."""
    if position.empty.bit_count() <= _ENDGAME_EMPTIES:
        return best.moves
    line = [best.move]
    point = 1
    at = position.move(best.move)
    is_forcing = True
    while len(line) < _MAX_PLIES and not at.is_over():
        defence = engine.analyse(at, review_limit(at)).best.move
        if not (at := at.move(defence)).selectable:
            break
        analysis = engine.analyse(at, review_limit(at), width=2)
        line = [*line, defence, analysis.best.move]
        at = at.move(analysis.best.move)
        values = [found.value for found in analysis.lines]
        is_forcing &= not values[1:] or (values[1] <= 0 if analysis.exact else values[0] - values[1] >= _NEXT_GAP)
        is_prize = line[-1] in aims and (features.is_corner(position, line[-1]) or len(line) <= _MAX_PLIES - 2)
        point = len(line) if (is_forcing and len(line) < _MAX_PLIES) or is_prize else point
        if not is_forcing and not aims - set(line):
            break
    return tuple(line[:point])


def _rating(engine: Engine, position: Position, line: tuple[int, ...]) -> int:
    """The rating at which the puzzle would be solved as often as levels 2 to 9 find its moves."""
    chances = dict.fromkeys(range(2, 10), 1.0)
    for ply, move in enumerate(line):
        if ply % 2 == 0 and move != PASS:
            right = _right_moves(engine, position, move)
            for level in chances:
                skill = SKILLS[level]
                empties = position.empty.bit_count()
                limit = Limit(depth=None if empties <= skill.exact_from else skill.depth)
                seen = engine.analyse(position, limit, width=EVERY_MOVE)
                weights = odds([skill.appeal(position, at) for at in seen.lines], skill.spread)
                right_weight = sum(weight for at, weight in zip(seen.lines, weights, strict=True) if at.move in right)
                chances[level] *= right_weight / sum(weights)
        position = position.move(move)

    def surplus(rating: int) -> float:
        expected = {level: 1 / (1 + 10 ** ((rating - LEVELS[str(level)].rating) / 400)) for level in chances}
        return abs(sum(chance - expected[level] for level, chance in chances.items()))

    return min(range(400, 2810, 10), key=surplus)


def _right_moves(engine: Engine, position: Position, move: int) -> set[int]:
    seen = engine.analyse(position, Limit(depth=None if position.empty.bit_count() <= 14 else 8), width=EVERY_MOVE)
    return {move} | {at.move for at in seen.lines if (at.value > 0 if seen.exact else at.value > seen.best.value - 1)}
