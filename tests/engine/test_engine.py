import json
import re
import threading
from random import Random

import pytest
from hypothesis import given, strategies

from game.board_manager import BoardManager, Position, perft
from game.engine.analysis import EVERY_MOVE
from game.engine.book import book_key, shipped_book
from game.engine.core import count_lines
from game.engine.data_files import balanced_starts
from game.engine.early_ends import sound_moves
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.lab.bench import sample_games, signature
from game.opponents.search import WIN, Search
from game.opponents.tree import Node
from game.player import LEVELS, Player, Seat
from game.records.record import Record
from game.rules.geometry import geometry
from game.rules.variant import DUO, standard
from game.support.errors import IllegalMoveError, SettingsError
from game.tile import PASS, WHITE, square_name
from tests.helpers import (
    BLACK_MUST_PASS,
    VARIANTS,
    WIPE_OUT,
    engine_for,
    game_of,
    games,
    random_game,
    run,
    solved_margin,
)

SIGNATURE = 1_912_597  # changes with the search or the weights; `othello3d bench` prints it


@given(games())
def test_the_compiled_rules_agree_with_the_plain_ones(game):
    assert count_lines(game.variant, game.position, 3) == perft(game.position, 3)


def test_perft_11():
    assert run("perft", 11).stdout == "212258800\n"


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.title)
def test_endgames_agree_with_the_readable_search(variant):
    passes = 0
    for seed in range(25):
        position = random_game(variant, seed, empties=3 + seed % 5).position
        if position.is_over():
            continue
        analysis = engine_for(variant).analyse(position, width=EVERY_MOVE)
        assert analysis.exact
        assert sorted(line.move for line in analysis.lines) == position.find_selectable_tiles()
        for line in analysis.lines:
            assert line.value == -solved_margin(variant, position.move(line.move))
            end = BoardManager(position, line.moves).position
            assert end.is_over() and position.turn * variant.margin(*end.count_pieces()) == line.value
            passes += PASS in line.moves
    assert passes


@pytest.mark.parametrize("variant", [standard(6), standard(), DUO], ids=lambda variant: variant.title)
def test_a_deep_proof_is_the_same_cold_warm_and_on_two_threads(variant):
    for seed in range(4):
        position = random_game(variant, seed, empties=15).position
        if position.is_over():  # a random game of Duo can end in four moves
            continue
        cold = engine_for(variant).analyse(position).best
        warm = [engine_for(variant).analyse(position, Limit(seconds=200)).best.value for _ in range(2)]
        assert warm == [cold.value] * 2 == [engine_for(variant, threads=2).analyse(position).best.value] * 2
        later = BoardManager(position, cold.moves[:8]).position
        assert solved_margin(variant, later) == cold.value


def test_4x4_is_a_win_for_white_by_10():
    assert engine_for(standard(4)).analyse(Position.start(standard(4))).best.value == -10


def test_ffo_1_to_44(corpus, tmp_path):
    files = ("fforum-1-19.obf", "fforum-20-39.obf", "fforum-40-59.obf")
    lines = [line for name in files for line in (corpus / "obf" / name).read_text().splitlines() if line.strip()][:44]
    (path := tmp_path / "ffo.obf").write_text("\n".join(lines))
    answers = map(json.loads, run("solve", path, "--json", "--threads", 2).stdout.splitlines())
    for line, answer in zip(lines, answers, strict=True):
        scores = {move.lower(): int(score) for move, score in re.findall(r"(\w\d):([-+]\d+)", line)}
        assert answer["score"] == scores[answer["move"]] == max(scores.values())


def test_the_node_count_signature():
    engine = engine_for(standard())
    assert signature(engine, sample_games(engine)) == SIGNATURE


def test_a_depth_gives_the_same_estimate_whatever_came_before():
    engine, position = engine_for(standard()), random_game(standard(), 1, empties=40).position
    first = engine.analyse(position, Limit(depth=9), width=3)
    engine.analyse(position, Limit(depth=12))
    again = engine.analyse(position, Limit(depth=9), width=3)
    assert (first.lines, first.nodes, first.depth, first.exact) == (again.lines, again.nodes, 9, False)


def test_a_search_without_a_limit_ends_when_it_is_stopped():
    stop, position = threading.Event(), Position.start(standard())
    analysis = engine_for(standard()).analyse(
        position, stop=stop, on_progress=lambda found: found.depth > 9 and stop.set()
    )
    assert analysis.depth >= 10 and not analysis.exact and analysis.best.move in position.find_selectable_tiles()


def test_a_pass_and_a_finished_game():
    engine = engine_for(standard())
    assert engine.analyse(game_of(BLACK_MUST_PASS).position, Limit(depth=4)).best.move == PASS
    with pytest.raises(IllegalMoveError):
        engine.analyse(game_of(WIPE_OUT).position)
    assert json.loads(run("solve", WIPE_OUT, "--json").stdout)["score"] == -64


def test_solve_takes_a_board_that_begins_with_an_empty_square():
    assert json.loads(run("solve", "-----OX--XO----- X", "--json").stdout)["score"] == -10


@pytest.mark.parametrize("book", [True, False])
@pytest.mark.parametrize("level", LEVELS)
def test_no_level_walks_into_duos_early_end(level, book):
    game = game_of("c2j8", DUO)
    assert game.position.turn is WHITE
    with Player(Seat(level, Limit(depth=2, book=book))) as player:
        assert "e4" not in {square_name(player.select_tile(game, seed).square, 12) for seed in range(12)}


def test_duos_forced_early_losses_are_seen_four_plies_ahead():
    position = game_of("j11k9l8d2h8", DUO).position
    lost = {move for move in position.find_selectable_tiles() if loses_within_four(position, move)}
    assert lost and set(sound_moves(DUO, position)) == set(position.find_selectable_tiles()) - lost


def loses_within_four(position, move):
    after = position.move(move)
    if after.is_over():
        return solved_margin(DUO, after) > 0
    return Search(DUO, evaluation=lambda node: {}).best_move(Node(after), 3).value >= WIN


def play_out(variant, seats, seed):
    game = Record(variant, Position.start(variant))
    while not game.position.is_over():
        game = game.after(seats[len(game.moves) % 2].select_tile(game, f"{seed}:{len(game.moves)}").square)
    return game


@pytest.mark.parametrize("variant", VARIANTS[1:], ids=lambda variant: variant.title)
def test_a_middle_level_beats_the_weakest_in_games_that_all_differ(variant):
    with Player(Seat("6")) as strong, Player(Seat("1")) as weak:
        played = [
            play_out(variant, (weak, strong) if variant.first is not WHITE else (strong, weak), n) for n in range(4)
        ]
    assert [game.result.winner for game in played] == [WHITE] * 4
    assert len({game.moves for game in played}) == 4


@pytest.mark.parametrize("variant", VARIANTS[1:], ids=lambda variant: variant.title)
def test_the_book_varies_and_knows_a_position_in_any_orientation(variant):
    with Player(Seat("10", Limit(depth=1))) as player:
        ends = set()
        for seed in range(12):
            game = Record(variant, Position.start(variant))
            while (choice := player.select_tile(game, f"{seed}:{game.transcript}")).note == "book":
                game = game.after(choice.square)
            assert len(game.moves) >= 4
            ends.add(book_key(game.position))
    assert len(ends) > 1
    known = game.positions[3]
    values = [line.value for line in shipped_book(variant).lines(known)]
    for symmetry in geometry(variant.size).symmetries:
        assert [line.value for line in shipped_book(variant).lines(known.transformed(symmetry))] == values


@given(strategies.sampled_from(VARIANTS[1:]), strategies.integers(0, 10**6))
def test_balanced_starts_are_legal_and_about_level(variant, seed):
    position = BoardManager(Position.start(variant), Random(seed).choice(balanced_starts(variant))).position
    assert abs(engine_for(variant).analyse(position, Limit(depth=6)).best.value) < 8


def test_a_limit_is_obeyed_or_refused():
    engine, position = Engine(table_megabytes=4), random_game(standard(), 1, empties=16).position
    value = engine.analyse(position).best.value
    assert engine.analyse(position, Limit(threads=2)).best.value == value
    assert len(engine._core.states) == 2
    for limit in (Limit(depth=0), Limit(threads=0), Limit(seconds=float("nan"))):
        with pytest.raises(SettingsError):
            engine.analyse(position, limit)
