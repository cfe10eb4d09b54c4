from random import Random

import pytest
from hypothesis import given, settings, strategies

from game import PASS, UnreadableError, format_game, read_games, square_name, standard
from game.records.batch_replay import replay_together
from game.records.replay import Replay
from game.records.source import MAX_GAME_CHARS
from tests.helpers import VARIANTS, WIPE_OUT, game_of, random_game


def as_a_file_might_have_it(game, random):
    size = game.variant.size
    names = [square_name(move, size) for move in game.moves if move != PASS or random.random() < 0.5]
    if random.random() < 0.4:
        slip = random.choice(["pass", "z9", square_name(random.randrange(size * size), size)])
        names.insert(random.choice([len(names), random.randrange(len(names) + 1)]), slip)
    return names


@settings(max_examples=10)
@given(strategies.sampled_from(VARIANTS), strategies.integers(0, 10**6))
def test_replaying_together_agrees_with_one_by_one(variant, seed):
    random = Random(seed)
    games = [random_game(variant, seed + number, empties=random.choice([0, 0, 0, 5])) for number in range(20)]
    lines = [[], *(as_a_file_might_have_it(random.choice(games), random) for _ in range(200))]
    for names, together in zip(lines, replay_together(variant, lines), strict=True):
        alone = Replay(variant).play_all(names)
        if together:
            assert (together.moves, together.position, None) == (alone.moves, alone.position, alone.error)
        else:
            assert alone.error or (names[-1] == "pass" and alone.position.is_over())


def test_in_a_large_file_each_game_keeps_its_own_error_and_warning(tmp_path):
    texts = [format_game(game_of(WIPE_OUT, black=f"Player {number}"), "pgn") for number in range(300)]
    texts[100] = texts[100].replace("2. e3", "2. a1")
    texts[200] += "Better was f5 and then d6\n"
    texts[250] = texts[250].replace("2. e3", "{a line\n1. f5 d6\n2. c3\n} 2. e3")
    (path := tmp_path / "many.pgn").write_text("".join(texts))
    errors = []
    games = list(read_games(path, errors.append))
    assert [str(error)[:29] for error in errors] == ["game 101: move 3, 'a1', is il"]
    assert [game.black for game in games if game.warnings] == ["Player 200"]
    assert [node.comment for game in games for node in game.nodes if node.comment] == ["a line\n1. f5 d6\n2. c3"]
    assert {(game.variant, game.transcript) for game in games} == {(standard(), WIPE_OUT)}


def test_the_games_before_a_line_that_is_too_long_are_read(tmp_path):
    (path := tmp_path / "many.pgn").write_text(format_game(game_of(WIPE_OUT), "pgn") * 4 + "x" * (MAX_GAME_CHARS + 1))
    games = []
    with pytest.raises(UnreadableError, match="longer than the limit"):
        games.extend(read_games(path))
    assert len(games) >= 3
