import json
import math
from itertools import product
from threading import Event

import pytest
from hypothesis import assume, given, strategies

from game.engine.limit import Limit
from game.jobs.trace_job import TraceJob
from game.opponents.roster import SEARCHERS, Seat
from game.opponents.trace.recorder import plain_nodes
from game.opponents.trace.tree import Plan
from game.opponents.trace.wording import better_line, sentence, short_value_text
from game.player import WIN, Bound, Kind, Player
from game.rules.variant import DUO, standard
from game.support.errors import OthelloError
from game.tile import PASS
from tests.helpers import BLACK_MUST_PASS, WIPE_OUT, game_of, games, run

SMALL_GAMES = games([standard(4), standard(6), standard(8)])
DISC_BOT = "def evaluate(position, me):\n    black, white = position.count_pieces()\n    return me * (black - white)\n"


def trace_of(game, depth, who="flips", prunes=True, orders=True, **options):
    return TraceJob(Seat(who), game, Plan(depth, prunes, orders), **options).trace(Event(), print)


class Textbook:
    """Negamax on rows of text, with rules of its own. It shares no code with the game."""

    def __init__(self, prunes, worth):
        self.prunes, self.worth = prunes, worth
        self.nodes = self.leaves = 0

    def successors(self, board, own, other):
        for place in sorted(at for at in board if board[at] == "-"):
            flips = []
            for down, right in product((-1, 0, 1), repeat=2):
                ray = [(place[0] + down, place[1] + right)]
                while board.get(ray[-1]) == other:
                    ray.append((ray[-1][0] + down, ray[-1][1] + right))
                flips += ray[:-1] if board.get(ray[-1]) == own else []
            if flips:
                yield board | dict.fromkeys([place, *flips], own), len(flips)

    def search(self, board, own, other, depth, alpha=-math.inf, beta=math.inf, flipped=0):
        successors = list(self.successors(board, own, other))
        cells = list(board.values())
        lead = cells.count(own) - cells.count(other)
        if not successors and not any(self.successors(board, other, own)):
            self.leaves += 1
            return lead + ((lead > 0) - (lead < 0)) * (WIN + cells.count("-"))
        if depth == 0:
            self.leaves += 1
            return flipped if self.worth == "flips" else lead
        best = -math.inf
        for after, flips in successors or [(board, 0)]:
            self.nodes += 1
            best = max(best, -self.search(after, other, own, depth - 1, -beta, -max(alpha, best), -flipped - flips))
            if self.prunes and best >= beta:
                break
        return best


def by_the_book(position, depth, prunes, worth="flips"):
    board = {(y, x): cell for y, row in enumerate(position.rows()) for x, cell in enumerate(row)}
    book = Textbook(prunes, worth)
    value = book.search(board, *position.turn.pick("XO", "OX"), depth)
    return value, book.nodes, book.leaves


@given(SMALL_GAMES, strategies.integers(1, 3), strategies.booleans())
def test_values_nodes_and_leaves_are_those_of_an_independent_minimax(game, depth, prunes):
    assume(not game.position.is_over())
    trace = trace_of(game, depth, prunes=prunes, orders=False)
    assert (trace.root.value, trace.nodes, trace.leaves) == by_the_book(game.position, depth, prunes)
    assert trace.root.nodes_below == trace.nodes == sum(step.kind == "back_up" for step in trace.steps)
    assert trace_of(game, depth, prunes=prunes).root.value == trace.root.value
    if not prunes:
        assert (plain_nodes(game.position, depth, Event()), trace.cuts) == (trace.nodes, [])


@pytest.mark.parametrize("moves", ["f5d6c3d3", BLACK_MUST_PASS, WIPE_OUT[:-6]])
def test_explain_counts_a_bots_search_as_the_textbook_does(tmp_path, moves):
    (bot := tmp_path / "discs.py").write_text(DISC_BOT)
    position = game_of(moves).position
    board = position.cells() + position.turn.pick(" X", " O")
    for flags in ([], ["--no-pruning"]):
        found = json.loads(run("explain", board, "--ai", bot, "--depth", 4, "--no-ordering", "--json", *flags).stdout)
        assert (found["value"], found["nodes"], found["leaves"]) == by_the_book(position, 4, not flags, "discs")


@pytest.mark.parametrize("who", SEARCHERS)
def test_the_trace_finds_the_worth_of_the_move_that_is_played_and_ordering_saves_nodes(who):
    positions = [game_of("f5d6c3d3c4f4f6f3e6e7f7c5b6b5e3g6c6b2b3g5"[:length]) for length in (28, 34, 40)]
    for game in positions:
        played = Player(Seat(who, Limit(depth=3, book=False))).select_tile(game, seed=1).square
        root = trace_of(game, 3, who, prunes=False).root
        assert next(child.value for child in root.children if child.move == played) == root.value
    ordered, unordered = (sum(trace_of(game, 4, who, orders=on).nodes for game in positions) for on in (True, False))
    assert ordered < unordered


@given(games([standard(4), standard(6), DUO]), strategies.integers(1, 4), strategies.sampled_from(SEARCHERS))
def test_what_each_step_claims_is_true(game, depth, who):
    assume(not game.position.is_over())
    trace = trace_of(game, min(depth, 2) if game.variant == DUO else depth, who)
    for number, step in enumerate(trace.steps):
        text = sentence(trace, number)
        assert text.endswith(".") and "∞" not in text
        if step.kind == "leaf" and step.branch.terms:
            assert sum(step.branch.terms.values()) == step.value
        if step.kind == "cut":
            rival = better_line(trace, number)
            sign = step.branch.kind.value
            assert step.alpha >= step.beta and step.branch.cut_children and step.child.value == step.value
            assert rival.bound is Bound.EXACT and sign * step.value >= sign * rival.value
            assert rival.parent in step.branch.path and rival.parent.kind is not step.branch.kind
            assert f"with {' '.join(trace.names_of(rival))} (" in text
    assert trace.steps[-1].child is trace.best_line.path[1] and trace.best_line.value == trace.root.value


def test_a_cut_is_told_in_one_sentence_with_alpha_and_beta():
    lines = run("explain", "f5", "--trace", "--no-ordering").stdout.splitlines()
    assert (
        "|   [f6: MIN, alpha 0, beta 0] Cut: d3 holds MAX to at most 0 here (beta), but higher up MAX can already "
        "get 0 with d6 (alpha), so MAX has no use for this line, and the search skips 3 moves."
    ) in lines
    assert lines[-1] == "14 nodes, against 17 for plain minimax (82%)."
    steps = json.loads(run("explain", "f5", "--trace", "--no-ordering", "--json").stdout)["steps"]
    assert [(step["line"], step["alpha"], step["beta"]) for step in steps if step["step"] == "cut"] == [(["f6"], 0, 0)]
    assert (steps[0]["alpha"], steps[0]["node"]) == (None, Kind.MAX.name)


def test_a_pass_at_the_root_is_searched_and_a_huge_tree_is_refused():
    assert trace_of(game_of(BLACK_MUST_PASS), 2).steps[-1].child.move == PASS
    assert trace_of(game_of(""), 2, prunes=False, most_nodes=16).nodes == 16
    with pytest.raises(OthelloError, match="over 15 nodes"):
        trace_of(game_of(""), 2, prunes=False, most_nodes=15)


def test_values_are_shortened_for_the_tree():
    values = (0, -3, 0.12345, 9999, 511742, -999_900, WIN + 4, -math.inf)
    assert [*map(short_value_text, values)] == ["0", "−3", "+0.123", "+9999", "+512k", "−1M", "win +4", "−∞"]
    assert short_value_text(-WIN - 28, Bound.AT_MOST) == "≤ loss −28"


def test_a_finished_game_is_told_with_its_margin():
    trace = trace_of(game_of(WIPE_OUT[:-2]), 1)
    told = [sentence(trace, number) for number in range(len(trace.steps))]
    assert "MAX tries c5, which ends the game. For MAX it is a win by 64." in told
    assert told[-1].startswith("MAX chooses c5, which is worth a win by 64.")
