import json
import re
import threading
from collections import Counter
from functools import partial
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, strategies

from game.board_manager import BoardManager, Position, perft
from game.engine.analysis import EVERY_MOVE, Line
from game.engine.book import book_key, shipped_book
from game.engine.core import count_lines
from game.engine.data_files import balanced_starts
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.lab.bench import sample_games, signature
from game.opponents.named_openings import opening_name
from game.opponents.roster import LEVELS, Seat
from game.player import WIN, Node, Player, Search, select_tile
from game.records.record import Record
from game.records.result import judge
from game.rules.geometry import geometry
from game.rules.variant import DUO, standard
from game.support.errors import IllegalMoveError, SettingsError
from game.tile import PASS, WHITE, parse_square, square_name
from tests.helpers import (
    BLACK_MUST_PASS,
    DUO_WIN_IN_ONE,
    VARIANTS,
    WIPE_OUT,
    engine_for,
    game_of,
    games,
    random_game,
    run,
    solved_margin,
)

SIGNATURE = 1_014_832  # changes with the search or the weights; `othello3d bench` prints it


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


@pytest.mark.slow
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


@pytest.mark.parametrize("moves", ["c2j8", "j11k9l8d2h8"])
@pytest.mark.parametrize("depth", [1, 6])
def test_in_duo_a_certain_early_loss_ranks_below_every_move_that_plays_on(moves, depth):
    position = game_of(moves, DUO).position
    lines = engine_for(DUO).analyse(position, Limit(depth=depth), width=EVERY_MOVE).lines
    assert sorted(line.move for line in lines) == position.find_selectable_tiles()
    flags = [line.loses_early for line in lines]
    assert flags == sorted(flags)
    assert {line.move for line in lines if loses_within_four(position, line.move)} == {
        line.move for line in lines if line.loses_early and len(line.moves) <= 4
    }
    for line in lines[flags.count(False) :]:
        end = BoardManager(position, line.moves).position
        assert judge(DUO, end).winner is position.turn.opponent
        assert line.value == position.turn * DUO.margin(*end.count_pieces())


@pytest.mark.parametrize("depth", [4, 8])
def test_in_duo_a_certain_early_win_ranks_above_a_larger_estimate(depth):
    analyse = partial(engine_for(DUO).analyse, game_of(DUO_WIN_IN_ONE, DUO).position, Limit(depth=depth))
    best, *others = analyse(width=EVERY_MOVE).lines
    assert analyse().lines == (best,) == (Line((parse_square("h11", 12),), 3, wins_early=True),)
    assert len(others) == 3 and max(line.value for line in others) > best.value


@pytest.mark.parametrize("level", ["5", "9", "10"])
def test_a_careful_level_takes_duos_early_win(level):
    game = game_of(DUO_WIN_IN_ONE, DUO)
    with Player(Seat(level, Limit(depth=2))) as player:
        assert {square_name(player.select_tile(game, seed).square, 12) for seed in range(6)} == {"h11"}


@pytest.mark.parametrize("moves", ["b3", "b3b4c5h10"])
def test_in_duo_the_best_play_never_gives_the_game_away(moves):
    position = game_of(moves, DUO).position
    for line in engine_for(DUO).analyse(position, Limit(depth=10), width=EVERY_MOVE).lines:
        steps = list(zip(BoardManager(position, line.moves).positions, line.moves, strict=False))
        assert line.loses_early or not any(loses_within_four(*step) for step in steps)


@pytest.mark.parametrize("variant", [standard(), DUO], ids=lambda variant: variant.title)
def test_mirror_images_agree_whatever_was_searched_before(variant):
    engine, start = engine_for(variant), Position.start(variant)
    played = start.find_selectable_tiles()[-1]
    engine.analyse(start.move(played), Limit(depth=12))
    lines = engine.analyse(start, Limit(0.05), width=EVERY_MOVE).lines
    assert sorted(line.move for line in lines) == start.find_selectable_tiles()
    ends = Counter((book_key(BoardManager(start, line.moves).position), line.value) for line in lines)
    assert set(ends.values()) == {4}
    assert [line.move for line in engine.analyse(start, Limit(depth=2), only=[played]).lines] == [played]
    assert engine.analyse(start, Limit(depth=2), also=[played]).line_for(played)


WIPE_OUT_IN_THREE = "e6f6f5f4e3d7d3c4d6"


@pytest.mark.parametrize("depth", [3, 4, 9])
def test_a_forced_wipe_out_is_seen_by_the_side_that_has_it_and_by_the_side_that_would_allow_it(depth):
    engine, game = engine_for(standard()), game_of(WIPE_OUT_IN_THREE)
    best = engine.analyse(game.position, Limit(depth=depth)).best
    assert (square_name(best.move), best.value) == ("d2", 64)
    assert BoardManager(game.position, best.moves).position.count_pieces()[0] == 0
    allowing = engine.analyse(game.positions[-2], Limit(depth=depth + 1), also=game.moves[-1:])
    assert allowing.line_for(game.moves[-1]).value == -64 < allowing.best.value


def test_a_wipe_out_beyond_the_depth_is_not_seen():
    assert engine_for(standard()).analyse(game_of(WIPE_OUT_IN_THREE).position, Limit(depth=2)).best.value < 20


def test_an_early_loss_is_listed_only_if_it_is_asked_for():
    position, e4 = game_of("c2j8", DUO).position, parse_square("e4", 12)
    analyse = partial(engine_for(DUO).analyse, position, Limit(depth=4))
    assert analyse().line_for(e4) is None
    assert [line.loses_early for line in analyse(also=[e4]).lines] == [False, True]
    assert analyse(also=[e4]).line_for(e4).value == -1


def loses_within_four(position, move):
    after = position.move(move)
    if after.is_over():
        return judge(DUO, after).winner is after.turn
    return select_tile(Search(DUO, evaluation=lambda node: {}), Node(after), 3).value >= WIN


def play_out(variant, seats, seed):
    game = Record(variant, Position.start(variant))
    while not game.position.is_over():
        game = game.after(seats[len(game.moves) % 2].select_tile(game, f"{seed}:{len(game.moves)}").square)
    return game


@pytest.mark.parametrize("variant", VARIANTS[1:], ids=lambda variant: variant.title)
@pytest.mark.slow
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


@pytest.mark.parametrize(("level", "empties"), [("5", 4), ("7", 8), ("9", 3), ("9", 8)])
def test_a_level_gives_nothing_away_from_where_it_solves(level, empties):
    with Player(Seat(level)) as player:
        for seed in range(25):
            if not (game := random_game(standard(), seed, empties)).position.is_over():
                solved = engine_for(standard()).analyse(game.position, width=empties)
                assert solved.line_for(player.select_tile(game, seed).square).value == solved.best.value


@pytest.mark.parametrize("level", "3456789")
def test_the_middle_levels_play_a_variety_of_named_openings(level):
    names = []
    with Player(Seat(level)) as player:
        for seed in range(30):
            game = Record(standard(), Position.start(standard()))
            while (choice := player.select_tile(game, f"{seed}:{game.transcript}")).note == "book":
                game = game.after(choice.square)
            names.append(opening_name(game.positions))
    assert all(names) and len(set(names)) >= 5
    assert names.count("Parallel") <= 3  # it is known to be poor


def test_without_the_book_no_level_follows_a_named_opening():
    with Player(Seat("5", Limit(book=False))) as player:
        assert player.select_tile(game_of("f5"), seed=1).note != "book"


def test_level_10_searches_for_itself_near_the_end_of_the_book():
    book = shipped_book(standard())
    with Player(Seat("10", Limit(depth=1))) as player:
        game = game_of("f5")
        while (choice := player.select_tile(game, 1)).note == "book":
            game = game.after(choice.square)
    assert book.lines(game.position) and book.entry(game.position).depth < 20 <= book.entry(game.positions[-2]).depth


@pytest.mark.slow
def test_values_do_not_swing_between_odd_and_even_depths():
    engine, swings = engine_for(standard()), []
    for opening in balanced_starts(standard())[:40]:
        position = BoardManager(Position.start(standard()), opening).position
        while position.empty.bit_count() > 20 and not position.is_over():
            found = []
            position = position.move(engine.analyse(position, Limit(depth=6), on_progress=found.append).best.move)
            values = {analysis.depth: analysis.best.value for analysis in found}
            swings.append((position.empty.bit_count() % 2, values[5] - (values[4] + values[6]) / 2))
    for parity in (0, 1):
        assert abs(fmean(swing for odd, swing in swings if odd == parity)) < 0.5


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
