from hypothesis import given, strategies

from game.engine.limit import Limit
from game.opponents.roster import Seat
from game.player import WIN, Node, Player, Search, select_tile
from game.rules.variant import DUO, standard
from game.tile import PASS
from tests.helpers import BLACK_MUST_PASS, game_of, games, names


def plain_minimax(variant, position, depth, player, flipped=0):
    """Every line to the full depth, with no pruning and no tree."""
    if position.is_over():
        margin = player * variant.margin(*position.count_pieces())
        return margin + WIN * ((margin > 0) - (margin < 0))
    if depth == 0:
        return flipped
    sign = 1 if position.turn is player else -1
    values = [
        plain_minimax(
            variant, position.move(move), depth - 1, player, flipped + sign * len(position.find_swappable_pieces(move))
        )
        for move in position.find_selectable_tiles() or [PASS]
    ]
    return max(values) if position.turn is player else min(values)


@given(games([standard(4), standard(6), standard(8)]), strategies.integers(1, 4))
def test_alpha_beta_finds_the_minimax_value_and_a_move_that_earns_it(game, depth):
    position = game.position
    if position.is_over():
        return
    best = select_tile(Search(game.variant), Node(position), depth)
    assert best.value == plain_minimax(game.variant, position, depth, position.turn)
    flipped = len(position.find_swappable_pieces(best.move))
    assert best.value == plain_minimax(game.variant, best.position, depth - 1, position.turn, flipped)


def test_passes_are_searched():
    position = game_of(BLACK_MUST_PASS[:-2]).position
    root = Node(position)
    best = select_tile(Search(standard(), kept_levels=4), root)
    assert any(reply.move == PASS for child in root.known_children for reply in child.known_children)
    assert best.value == plain_minimax(standard(), position, 4, position.turn)


def test_flips_looks_four_ahead_and_breaks_ties_by_the_seed():
    player, start = Player(Seat("flips")), game_of("")
    choices = [player.select_tile(start, seed) for seed in range(30)]
    assert {choice.depth for choice in choices} == {4}
    assert names(choice.square for choice in choices) == {"d3", "c4", "f5", "e6"}
    assert [player.select_tile(start, seed).square for seed in range(30)] == [choice.square for choice in choices]


def test_white_sees_that_duos_bonus_would_beat_it():
    game, player = game_of("c2 j8", DUO), Player(Seat("flips", Limit(depth=2)))
    assert "e4" not in names((player.select_tile(game, seed).square for seed in range(20)), 12)
