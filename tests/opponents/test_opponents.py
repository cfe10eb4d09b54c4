import re
from random import Random

import pytest
from hypothesis import given, strategies

from game.engine.limit import Limit
from game.opponents.choice import Turn
from game.opponents.classic.adaptive import Adaptive, find_breadth_first
from game.opponents.classic.frontier import Frontier
from game.opponents.classic.otto import Otto
from game.opponents.classic.position_table import PositionTable
from game.opponents.named_openings import book_moves, opening_name, read_lines
from game.opponents.roster import Seat
from game.player import Bound, Node, Player, Search, select_tile
from game.records.record import Record
from game.rules.geometry import geometry
from game.rules.variant import DUO, standard
from game.tile import BLACK, PASS, Color, squares_in
from tests.helpers import VARIANTS, game_of, games, names, picture, random_game, run, solved_margin

ORIGINALS = ["random", "flips", "adaptive", "otto", "frontier"]


@pytest.mark.parametrize("who", ORIGINALS)
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.title)
def test_each_plays_legally_on_every_board_with_almost_no_time(who, variant):
    player = Player(Seat(who, Limit(seconds=0.002, depth=30)))
    for empties in (variant.size**2 - 6, variant.size**2 // 2, 5, 2):
        game = random_game(variant, empties, empties)
        if game.position.selectable:
            assert player.select_tile(game).square in game.position.find_selectable_tiles()


@given(games([standard(4), standard(6), standard(8)]), strategies.integers(0, 99))
def test_a_disc_called_stable_is_never_flipped(game, seed):
    position, random = game.position, Random(seed)
    stable = {color: position.stable_discs(color) for color in Color}
    while not position.is_over():
        position = position.move(random.choice(position.find_selectable_tiles() or [PASS]))
        assert all(stable[color] & ~position.discs(color) == 0 for color in Color)


def test_stability_spreads_from_a_corner_but_not_down_a_lone_file():
    position = picture("XXX... XX.... .X.... .X.... ...... .....O")
    assert names(squares_in(position.stable_discs(BLACK)), 6) == {"a1", "b1", "c1", "a2", "b2"}


@given(games([standard(6)]), strategies.sampled_from([(1, 1), (3, 2), (512, 64)]))
def test_the_table_never_changes_a_value_even_when_everything_collides(game, shape):
    if game.position.is_over():
        return
    table, evaluate = PositionTable(*shape), Adaptive().evaluate
    for position in (game.position, game.position.with_turn(game.position.turn.opponent)):
        for depth in (4, 2, 3, 4):
            expected = select_tile(Search(game.variant, evaluate), Node(position), depth).value
            assert select_tile(Search(game.variant, evaluate, table=table), Node(position), depth).value == expected


def test_the_table_minds_depth_side_and_bound():
    table, node = PositionTable(), Node(game_of("f5").position)
    table.store(node, 3, 7, Bound.AT_LEAST)
    assert table.look_up(node, 3, 0, 5) == (7, Bound.AT_LEAST)
    assert table.look_up(node, 3, 0, 9) is None
    assert table.look_up(node, 4, 0, 5) is None
    assert table.look_up(Node(node.position.with_turn(BLACK)), 3, 0, 5) is None


def test_adaptive_keeps_its_tree_and_fits_its_depth_to_the_moves():
    adaptive, game = Adaptive(), game_of("f5d6")
    turn = Turn(game, Limit(seconds=600))
    choice = adaptive.choose(turn)
    assert choice.depth == 5
    old_root = adaptive.root
    reply = old_root.known_children[0].known_children[0]
    assert find_breadth_first(old_root, reply.position, limit=1) is reply
    assert find_breadth_first(old_root, old_root.known_children[1].known_children[0].position, limit=1) is None
    adaptive.choose(Turn(game.after(choice.square).after(reply.move), Limit(seconds=600)))
    assert adaptive.root is reply
    assert adaptive.usual_depth(Turn(game_of("f5d6c3d3c4f4f6f3e6e7"))) == 3


def test_named_openings_match_in_every_orientation():
    assert len(read_lines()) > 50
    tiger = game_of("f5d6c3d3c4")
    for symmetry in geometry(8).symmetries:
        assert opening_name([position.transformed(symmetry) for position in tiger.positions]) == "Tiger"
    assert opening_name(game_of("c4e3f6e6f5").positions) == "Tiger"
    assert Otto().choose(Turn(game_of("d3"))).note == "book"
    assert names(book_moves(game_of("d3").position)) == {"c3", "e3", "c5"}


def test_opening_names_agree_with_the_published_lists(corpus):
    published = {}
    for file in ("zebra_openings.txt", "otto_openings.dat"):
        for moves, name in re.findall(r"^([A-H]\w+) +(.+)", (corpus / "openings" / file).read_text("latin-1"), re.M):
            published.setdefault(opening_name(game_of(moves).positions), []).append(name.lower())
    assert [name for name in read_lines() if not any(name.lower() in text for text in published.get(name, []))] == []


@given(strategies.integers(0, 10**6), strategies.sampled_from(VARIANTS))
def test_otto_plays_the_endgame_perfectly(seed, variant):
    game = random_game(variant, seed, 6)
    if game.position.selectable:
        choice = Otto().choose(Turn(game, Limit(seconds=600)))
        assert choice.note == "solved"
        assert -solved_margin(variant, game.position.move(choice.square)) == solved_margin(variant, game.position)


def test_otto_has_seven_terms_that_change_sign_with_the_side():
    position = random_game(standard(), 4, 12).position
    terms = Otto().evaluate(Node(position))
    assert len(terms) == 7
    child = Node(position).expand()[0]
    assert Otto().evaluate(child) == {name: -value for name, value in Otto().evaluate(Node(child.position)).items()}


def test_frontier_sets_its_depth_by_the_clock():
    start = game_of("", DUO).start
    turns = [Turn(Record(DUO, start, clock=300, time_left=(1, seconds))) for seconds in (151, 61, 59)]
    assert [Frontier().usual_depth(turn) for turn in turns] == [5, 4, 3]
    terms = Frontier().evaluate(Node(picture("XXX... XXX... XXX... ...... ...... ......")))
    assert terms == {"corners": 3, "edges": 8, "exposed discs": -3, "enclosed discs": 1}


def test_explain_shows_levels_pruning_and_terms():
    text = run("explain", "f5d6", "--ai", "otto", "--depth", 3).stdout
    for part in ("Level 1: MIN nodes, 5 searched", "Level 3", "pruned\n", "<=", "Best line:", "potential mobility"):
        assert part in text
    assert "Only flips" in run("explain", "--ai", "random").stderr
