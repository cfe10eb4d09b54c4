import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings, strategies
from pettingzoo.test import api_test, seed_test

import game
from game import DUO, PASS, Boards, IllegalMoveError, Position, standard
from tests.helpers import BLACK_MUST_PASS, VARIANTS, WIPE_OUT, game_of, games


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.key)
@settings(max_examples=2)
@given(seed=strategies.integers(0, 10**6))
def test_a_batch_keeps_step_with_the_rules_to_the_end_of_every_game(variant, seed):
    random, boards, area = np.random.default_rng(seed), Boards(12, variant), variant.size**2
    positions = [Position.start(variant)] * len(boards)
    while True:
        assert list(map(boards.__getitem__, range(len(boards)))) == positions
        assert boards.over.tolist() == [at.is_over() for at in positions]
        assert boards.turn.tolist() == [at.turn for at in positions]
        assert np.array_equal(boards.to_array(), [at.to_array() for at in positions])
        legal = [np.flatnonzero(row).tolist() for row in boards.legal()]
        assert legal == [at.find_selectable_tiles() or [area] for at in positions]
        if boards.over.all():
            break
        boards.step(moves := boards.random_moves(random))
        pairs = zip(positions, moves.tolist(), strict=True)
        positions = [at if at.is_over() else at.move(PASS if move == area else move) for at, move in pairs]
    assert boards.margins().tolist() == [variant.margin(*at.count_pieces()) for at in positions]


@given(games())
def test_random_moves_from_any_position_are_all_the_legal_ones_and_equally_likely(played):
    boards = Boards(6000, played.variant)
    boards.reset(position=played.position)
    moves, counts = np.unique(boards.random_moves(np.random.default_rng(1)), return_counts=True)
    assert moves.tolist() == (played.position.find_selectable_tiles() or [played.variant.size**2])
    assert np.abs(counts - counts.mean()).max() <= 5 * counts.mean() ** 0.5


def test_an_illegal_step_is_named_and_moves_no_board():
    boards = Boards(3)
    boards.reset([1], game_of(BLACK_MUST_PASS).position)
    boards.reset(np.array([False, False, True]), game_of(WIPE_OUT).position)
    boards.reset([])
    before = list(boards)
    refusals = {(37, 0, 0): "Board 1: a1", (64, -1, 0): "Board 0: Black has a move", (99, 64, 0): "Board 0: Square 99"}
    for moves, message in {**refusals, (37, 64): "3 whole numbers", (37.0, 64, 0): "3 whole numbers"}.items():
        with pytest.raises(IllegalMoveError, match=message):
            boards.step(moves)
    assert list(boards) == before
    boards.step([37, PASS, 5])
    assert (list(boards), boards.margins()[2]) == ([before[0].move(37), before[1].move(PASS), before[2]], 64)


@pytest.mark.filterwarnings("ignore:Observation")  # it frowns on any observation that is a dict, as a masked one is
@pytest.mark.parametrize("variant", [None, standard(4), DUO])
def test_pettingzoos_own_tests_pass(variant):
    api_test(game.env(variant), num_cycles=200)
    seed_test(lambda: game.env(variant))


def play(env, moves):
    env.reset()
    for move in moves:
        env.step(64 if move == PASS else move)
    return env.last()


def test_the_environment_passes_rewards_and_refuses():
    env = game.env(render_mode="ansi")
    observation, *_ = play(env, game_of(BLACK_MUST_PASS).moves)
    assert np.flatnonzero(observation["action_mask"]).tolist() == [64]
    assert not env.observe("player_1")["action_mask"].any()
    observation, reward, is_over, *_ = play(env, game_of(WIPE_OUT).moves)
    assert (reward, is_over, env.rewards) == (-1, True, {"player_0": 1, "player_1": -1})
    assert observation["observation"].sum(axis=(0, 1)).tolist() == [0, 13]
    assert env.render() == str(game_of(WIPE_OUT).position)
    assert play(env, [0])[1:3] == (-1, True)


@pytest.mark.parametrize("make", [game.env, lambda variant: Boards(1, variant)])
def test_a_size_is_not_a_variant(make):
    with pytest.raises(game.SettingsError, match=r"standard\(size\)"):
        make(6)


def test_without_the_extra_only_the_environment_is_missing():
    script = "import sys; sys.modules['pettingzoo'] = None\nfrom game import *\nBoards(1)\n"
    script += "try: env()\nexcept OthelloError as error: print(error)"
    assert "pip install pettingzoo" in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_position_draws_its_discs_and_moves_and_keeps_its_repr():
    position = game_of("f5", standard(8)).position
    picture = ElementTree.fromstring(position._repr_svg_())
    circles = {(at.get("cx"), at.get("cy")): at.get("fill") for at in picture.findall("{*}circle")}
    assert (len(circles), circles["5.5", "4.5"], circles["3.5", "3.5"]) == (5 + 3, "#18191d", "#f7f2e6")
    assert f"{position}".splitlines()[5::4] == [" 5 . . . X X X . .", "Black is X, and White is O. White to move."]
    assert repr(position).startswith("Position(size=8")
