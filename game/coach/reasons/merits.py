"""What is good about a move, in a teacher's terms. Hints, puzzles and both sides of a mistake are told with these."""

from collections.abc import Callable, Iterator
from functools import cached_property

from game.board_manager import Position
from game.coach import features
from game.coach.features import flipped_by, is_legal, passed
from game.coach.reasons.facts import Fact, Outcome
from game.coach.reasons.lookahead import Lookahead
from game.rules.geometry import geometry
from game.tile import PASS, mask_of, squares_in

ENDGAME_EMPTIES = 15  # from here on, quiet moves and counts of moves say little
REGION_EMPTIES, SMALL_REGION = 26, 5  # before that, or in a larger region, the last move is too far off to plan for
CORNER_PLIES = 6  # a corner that falls later than this cannot be put down to one move
FEW_MOVES = 4  # safe ones; with no more, a side is running short
_THREAT_DISCS = 2.0  # a move is a threat if it is this much better than the next best
_MIN_STABLE = 3
_TRAP_PLIES = 4
_PARITY_EMPTIES = 20
_POISON_EMPTIES = 12  # after this, flipping more is no harm
_OPENING_SHARE = 0.62  # of the squares are still empty

# The merits that are an idea of their own, and the kind that each gives to a reason.
TACTICS = {
    "corner": "corner", "corner-and-stable": "corner", "wins-corner": "corner", "saves-corner": "corner",
    "stoner-trap": "stoner trap", "attacks-unbalanced": "unbalanced edge", "wedge": "wedge", "wedge-to-corner": "wedge",
    "swindle": "swindle", "exchange": "corner exchange", "sacrifice-for-wedge": "corner sacrifice",
    "sacrifice-for-last-move": "corner sacrifice", "cuts-diagonal": "diagonal", "controls-diagonal": "diagonal",
    "forces-pass": "out of moves", "no-safe-move": "out of moves", "last-square": "parity", "odd-region": "parity",
    "stable": "stable discs", "sweeps": "stable discs", "takes-edge": "edge", "free-move": "tempo", "tempo": "tempo",
}  # fmt: skip
SLIGHT = ("restricts", "small", "gains-access")  # many a poor move has these too
NULL_MOVE_MERITS = ("denies-access", "poisons", "contested")  # these ask what the other side would do if it could move


def poison_between(clean: Position, poisoned: Position, move: int) -> int:
    """The discs that a calm move also flips on another board, if some of them lie outside, or there are several."""
    usual, louder = flipped_by(clean, move), flipped_by(poisoned, move)
    outside, more_outside = (features.outside_flips(at, move).bit_count() for at in (clean, poisoned))
    is_louder = more_outside > outside or (louder.bit_count() >= usual.bit_count() + 2 and more_outside == outside)
    is_poisoned = (
        is_louder
        and outside <= 2
        and louder.bit_count() > usual.bit_count()
        and not features.outside_flips(clean, move) & ~louder
    )
    return louder & ~usual if is_poisoned and clean.empty.bit_count() >= _POISON_EMPTIES else 0


class Move:
    """A move that is being looked at."""

    def __init__(self, look: Lookahead, position: Position, square: int) -> None:
        self.look, self.before, self.square = look, position, square
        self.after, self.flipped = position.move(square), flipped_by(position, square)
        self.side, self.other = position.turn, position.turn.opponent
        self.empties = position.empty.bit_count()
        self._found: dict[Callable[[Move], Fact | None], Fact | None] = {}

    def fact(
        self,
        name: str,
        *at: int,
        discs: int = 0,
        area: int = 0,
        numbers: tuple[int, ...] = (),
        outcome: Outcome | None = None,
    ) -> Fact:
        return Fact(name, self.side, self.square, at, discs, area, numbers, (outcome,) if outcome else ())

    def opening_of(self, reply: int) -> Fact:
        """How it gives the other side a move that it did not have."""
        way_in = flipped_by(self.after, reply) & self.flipped
        return self.fact("opens-by-flips", reply, discs=way_in) if way_in else self.fact("opens", reply)

    def giving_up(self, square: int, contested: str) -> Fact:
        """How the other side gets a square. The `contested` fact is true only if it could have played there before."""
        return self.fact(contested, square) if is_legal(passed(self.before), square) else self.opening_of(square)

    @cached_property
    def threat(self) -> int | None:
        """The move that the other side would most like to make, if one stands out."""
        return self.look.only_good_move(passed(self.before), _THREAT_DISCS)

    @cached_property
    def outside(self) -> int:
        return features.outside_flips(self.before, self.square)

    @cached_property
    def stable_gain(self) -> int:
        return self.after.stable_discs(self.side) & ~self.before.stable_discs(self.side)

    def merits(self) -> Iterator[Fact]:
        """The most telling first."""
        for test in _TESTS:
            if test not in self._found:
                self._found[test] = test(self)
            if fact := self._found[test]:
                yield fact

    @cached_property
    def kinds(self) -> set[str]:
        """Of its tactics."""
        return {TACTICS[fact.id] for fact in self.merits() if fact.id in TACTICS}

    def has(self, merit: Fact) -> bool:
        """Whether it has a merit that another move has."""
        return any(fact.at == merit.at for fact in self.merits() if fact.id == merit.id)


def _corner(move: Move) -> Fact | None:
    if not features.is_corner(move.before, move.square):
        return None
    stable = move.stable_gain
    if stable.bit_count() >= _MIN_STABLE:
        return move.fact("corner-and-stable", discs=stable, numbers=(stable.bit_count(),))
    return move.fact("corner")


def _stoner_trap(move: Move) -> Fact | None:
    corner = features.corner_behind_x_square(move.before, move.square)
    if corner is None or not features.controls_diagonal(move.after, move.side, corner):
        return None
    for edge in features.edges(move.before.size):
        if edge.squares[0] != corner or move.after.color_at(edge.squares[-2]) is not move.other:
            continue
        line, position = move.look.line(move.after, (), _TRAP_PLIES), move.after
        for square in line:
            is_attack = position.turn is move.side and square in edge.squares[2:-2]
            if is_attack and _springs_the_trap(position, square, edge, move.square):
                return move.fact("stoner-trap", square, edge.squares[-1], corner, area=edge.mask)
            position = position.move(square)
        for square in edge.squares[2:-2]:  # the other side may have to spend its move on preventing it
            if _springs_the_trap(passed(move.after), square, edge, move.square):
                return move.fact("stoner-trap", square, edge.squares[-1], corner, area=edge.mask)
    return None


def _springs_the_trap(position: Position, attack: int, edge: features.Run, x_square: int) -> bool:
    """An attack on an edge threatens its far corner, and taking the attacker flips the X-square of the near one."""
    near, far, answer = edge.squares[0], edge.squares[-1], edge.squares[edge.squares.index(attack) - 1]
    if not is_legal(position, attack) or is_legal(position, far):
        return False
    attacked = position.move(attack)
    takes = is_legal(attacked, answer) and flipped_by(attacked, answer)
    both = 1 << attack | 1 << x_square
    return takes & both == both and is_legal(passed(attacked), far) and is_legal(attacked.move(answer), near)


def _attack_on_an_unbalanced_edge(move: Move) -> Fact | None:
    corner = features.corner_behind_x_square(move.before, move.square)
    for squares, mask in features.unbalanced_edges(move.after, move.other):
        if squares[0] == corner:
            taken = move.after.move(corner) if is_legal(move.after, corner) else None
            if taken and is_legal(taken, squares[1]):
                return move.fact("attacks-unbalanced", corner, squares[1], squares[-1], area=mask)
    return None


def _wedge(move: Move) -> Fact | None:
    if not (pair := features.wedged_between(move.before, move.square)):
        return None
    edge = next(edge for edge in features.edges(move.before.size) if edge.mask & pair == pair)
    for corner in (edge.squares[0], edge.squares[-1]):
        if is_legal(passed(move.after), corner) and flipped_by(passed(move.after), corner) & edge.mask:
            threat = Outcome("corner", 1 << corner, move.side, False)
            return move.fact("wedge-to-corner", corner, discs=pair, outcome=threat)
    return move.fact("wedge", discs=pair)


def _swindle(move: Move) -> Fact | None:
    left = features.region_of(move.before, move.square) ^ 1 << move.square
    if left.bit_count() != 1 or move.after.selectable & left:
        return None
    outcome = move.look.last_move_for(move.after, move.side, left)
    return outcome and move.fact("swindle", *squares_in(left), outcome=outcome)


def _sacrifice(move: Move) -> Fact | None:
    """It is told by what the side gets if the corner is taken."""
    look, corners = move.look, features.open_corners(move.after)
    for corner in (at for at in corners if features.opened_by(move.before, move.square) >> at & 1):
        taken, region = move.after.move(corner), features.region_of(move.before, corner)
        if taken.is_over():
            continue
        for gain in (at for at in corners if at != corner and not is_legal(move.before, at)):
            if (outcome := look.corner_for(taken, move.side, gain, CORNER_PLIES - 1)) and _is_soon(move, taken, gain):
                return move.fact("exchange", corner, gain, outcome=outcome._replace(certain=False))
        for answer in look.sound_moves(taken):
            if answer != PASS and region >> answer & 1 and features.wedged_between(taken, answer):
                return move.fact("sacrifice-for-wedge", corner, answer)
        if region.bit_count() <= SMALL_REGION and (outcome := look.last_move_for(taken, move.side, region)):
            return move.fact("sacrifice-for-last-move", corner, area=region, outcome=outcome._replace(certain=False))
    return None


def _is_soon(move: Move, position: Position, corner: int) -> bool:
    """A proof looks to the end of the game, but only what follows soon belongs to the move."""
    return not move.look.exact or is_legal(position, corner) or corner in move.look.line(position, (), CORNER_PLIES)


def _way_to_a_corner(move: Move) -> Fact | None:
    for corner in features.open_corners(move.after):
        if is_legal(move.before, corner):
            continue
        threatens = is_legal(passed(move.after), corner)
        own_moves = move.look.line(move.after, (), CORNER_PLIES + 2 * threatens)[1::2]
        if corner in own_moves and (outcome := move.look.corner_for(move.after, move.side, corner, CORNER_PLIES)):
            cut = features.diagonals(move.before.size)[corner].mask & (move.flipped | 1 << move.square)
            if threatens and cut and features.controls_diagonal(move.before, move.other, corner):
                return move.fact("cuts-diagonal", corner, discs=cut & move.flipped, outcome=outcome)
            return move.fact("wins-corner", corner, outcome=outcome)
    return None


def _guard_of_a_corner(move: Move) -> Fact | None:
    for corner in features.open_corners(move.after):
        was_threatened = is_legal(passed(move.before), corner)
        if is_legal(move.after, corner):
            continue
        controls = [features.controls_diagonal(at, move.side, corner) for at in (move.before, move.after)]
        if controls == [False, True] and corner not in move.look.line(move.after, (), 3):
            diagonal = features.diagonals(move.before.size)[corner].mask
            return move.fact("controls-diagonal", corner, discs=diagonal & move.after.discs(move.side))
        if was_threatened:
            return move.fact("saves-corner", corner)
    return None


def _squeeze(move: Move) -> Fact | None:
    if move.after.must_pass():
        return move.fact("forces-pass")
    if move.empties > ENDGAME_EMPTIES and not move.after.is_over() and not features.safe_moves(move.after):
        return move.fact("no-safe-move", area=move.after.selectable)
    return None


def _odd_region(move: Move) -> Fact | None:
    region = features.region_of(move.before, move.square)
    size = region.bit_count()
    if move.empties > REGION_EMPTIES or size > SMALL_REGION or size % 2 == 0 or size == move.empties:
        return None
    if size == 1:
        return move.fact("last-square")
    if move.empties > _PARITY_EMPTIES:
        return None
    outcome = move.look.last_move_for(move.after, move.side, region)
    return outcome and move.fact("odd-region", area=region, numbers=(size,), outcome=outcome)


def _stable_discs(move: Move) -> Fact | None:
    stable = move.stable_gain
    is_enough = stable.bit_count() >= _MIN_STABLE and not features.is_corner(move.before, move.square)
    return move.fact("stable", discs=stable, numbers=(stable.bit_count(),)) if is_enough else None


def _sweep(move: Move) -> Fact | None:
    if not move.look.exact or move.empties > ENDGAME_EMPTIES:
        return None
    kept, position = move.flipped, move.after
    for square in move.look.line(move.after, (), 2 * move.empties):
        position = position.move(square)
        kept &= position.discs(move.side)
    return move.fact("sweeps", discs=kept, numbers=(kept.bit_count(),)) if kept.bit_count() > _MIN_STABLE else None


def _edge(move: Move) -> Fact | None:
    taken = move.flipped & geometry(move.before.size).edges
    if not taken or features.is_corner(move.before, move.square):
        return None
    edge = next(edge.mask for edge in features.edges(move.before.size) if edge.mask & taken)
    if any(flipped_by(move.after, reply) & taken for reply in squares_in(move.after.selectable & edge)):
        return None
    return move.fact("takes-edge", discs=taken, area=edge)


def _answer_to_a_threat(move: Move) -> Fact | None:
    if (threat := move.threat) is None or threat == move.square:
        return None
    if not is_legal(move.after, threat):
        return move.fact("denies-access", threat)
    poison = poison_between(passed(move.before), move.after, threat)
    if poison and threat not in move.look.sound_moves(move.after, _THREAT_DISCS):
        return move.fact("poisons", threat, discs=poison)
    return None


def _calm(move: Move) -> Fact | None:
    if move.empties <= ENDGAME_EMPTIES or features.is_corner(move.before, move.square):
        return None
    if features.is_free(move.before, move.square):
        return move.fact("free-move")
    if features.is_quiet(move.before, move.square):
        return move.fact("quiet-single" if move.outside else "quiet")
    return None if features.opened_by(move.before, move.square) else move.fact("tempo")


def _centre(move: Move) -> Fact | None:
    size = move.before.size
    middle = mask_of(size * row + column for row in (size // 2 - 1, size // 2) for column in (size // 2 - 1, size // 2))
    is_inside = move.outside.bit_count() <= 2 and not geometry(size).edges >> move.square & 1
    is_cut = move.flipped & middle and is_inside and move.empties >= _OPENING_SHARE * size**2
    return move.fact("centre", discs=move.flipped & middle) if is_cut else None


def _contested(move: Move) -> Fact | None:
    return move.fact("contested") if move.threat == move.square else None


def _access(move: Move) -> Fact | None:
    """The side's next move is a calm one that this move has made possible."""
    if move.empties <= ENDGAME_EMPTIES + 2 or not move.after.selectable:
        return None
    line = move.look.line(move.after, (), 2)
    if len(line) < 2 or line[1] == PASS or is_legal(move.before, line[1]) or not is_legal(passed(move.after), line[1]):
        return None
    later = move.after.move(line[0])
    if features.is_quiet(later, line[1]) and not features.is_corner(later, line[1]):
        return move.fact("gains-access", line[1])
    return None


def _restraint(move: Move) -> Fact | None:
    if move.empties <= ENDGAME_EMPTIES:
        return None
    had, left = (features.safe_moves(at).bit_count() for at in (passed(move.before), move.after))
    if left <= had - 2:
        return move.fact("restricts", numbers=(had, left))
    is_small = move.outside.bit_count() == 1
    is_safe = features.safe_moves(move.before) >> move.square & 1
    return move.fact("small") if is_small and is_safe and not features.is_quiet(move.before, move.square) else None


_TESTS: tuple[Callable[[Move], Fact | None], ...] = (
    _corner, _stoner_trap, _attack_on_an_unbalanced_edge, _wedge, _swindle, _sacrifice, _squeeze, _way_to_a_corner,
    _guard_of_a_corner, _odd_region, _stable_discs, _edge, _sweep, _calm, _answer_to_a_threat, _centre, _contested,
    _access, _restraint,
)  # fmt: skip
