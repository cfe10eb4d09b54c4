"""Variations, comments and clocks, through every format."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings, strategies

from game.board_manager import Position
from game.records.formats import FORMATS, format_game, parse_game
from game.records.record import Record
from game.records.result import Loss
from game.records.tree import MAX_NODES
from game.rules.variant import DUO, standard
from game.support.errors import UnreadableError, UnwritableError
from game.support.text import printable_lines
from game.tile import BLACK, PASS
from tests.helpers import VARIANTS, game_of, lines_of, run, squares

TREE_FORMATS = ["json", "sgf", "pgn"]
PIECES = [
    "}",
    "{",
    "]",
    "\\",
    "(",
    ")",
    "\n",
    ";",
    '[Event "x"]',
    "[%clk 0:00:01]",
    "(;GM[2]",
    "f5d6c3",
    "*",
    "%",
    "é日本 ",
]
TEXTS = strategies.text(max_size=12) | strategies.lists(strategies.sampled_from(PIECES), max_size=6).map("".join)


def shape(game):
    return [(node.moves, node.comment) for node in game.tree().walk()], game.moves


def random_tree(variant, seed, size, comments=()):
    random, root = Random(seed), (game := Record(variant, Position.start(variant))).tree()
    nodes = [root]
    for _ in range(size):
        node = random.choice([nodes[-1], nodes[-1], random.choice(nodes)])
        if moves := node.position.find_selectable_tiles():
            nodes.append(node := node.add(random.choice(moves)))
            if node.position.must_pass():
                nodes.append(node.add(PASS))
    for comment in comments:
        random.choice(nodes).comment = printable_lines(comment)
    return game.with_tree(root)


@given(
    strategies.sampled_from(VARIANTS[:-1]), strategies.integers(0, 10**6), strategies.integers(0, 90),
    strategies.lists(TEXTS, max_size=6), TEXTS, strategies.sampled_from(TREE_FORMATS),
)  # fmt: skip
@settings(max_examples=400)
def test_any_tree_with_any_names_and_comments_reads_back_the_same(variant, seed, size, comments, name, format_name):
    game = replace(random_tree(variant, seed, size, comments), black=name)
    again = parse_game(format_game(game, format_name))
    assert (shape(again), again.warnings) == (shape(game), ())
    assert again.black.strip("? ") == printable_lines(name.replace("\n", " ").replace("\r", " ")).strip("? ")


@given(
    strategies.integers(0, 10**6), strategies.lists(TEXTS, max_size=3), TEXTS, strategies.sampled_from(list(FORMATS))
)
def test_every_format_keeps_the_position_and_warns_of_what_it_leaves_out(seed, comments, name, format_name):
    game, warnings = replace(random_tree(standard(), seed, 30, comments), white=name, event=name), []
    again = parse_game(format_game(game, format_name, warnings.append))
    assert again.position == game.position
    assert bool(warnings) == (game.is_annotated and format_name not in TREE_FORMATS)


@pytest.mark.parametrize("name", TREE_FORMATS)
def test_each_moves_clocks_and_play_beyond_a_resignation_are_kept(name):
    root = (game := game_of("f5d6", clock=60.0)).tree()
    _, first, second = root.main_line()
    first.time_left, second.time_left = (58.5, 60.0), (58.5, 41.25)
    second.add(*squares("c3")).time_left = (3.0, 41.25)
    second.loss = Loss(BLACK, "resignation")
    again = parse_game(format_game(game := game.with_tree(root), name))
    assert (again.nodes, again.transcript, again.loss, again.clock) == (game.nodes, "f5d6", second.loss, 60)


@pytest.mark.parametrize(
    "text",
    [
        "1. f5 {note} d6 2. c3 (2. c5 f4) d3",
        "My game\n1. f5 {note} d6\n2. c3 (2. c5\nf4) d3\n",
        '[Event "x"]\n1. f5 ; note\nd6 2. c3! $1 (2. c5 f4) d3 *',
        "(;GM[2];C[note]B[fe];W[df](;B[cc];W[dc])(;B[ce];W[fd]))",
    ],
)
def test_a_comment_and_a_variation_are_kept_or_their_loss_is_named(tmp_path, text):
    game = parse_game(text)
    assert (game.transcript, game.tree().children[0].comment, "f5d6c5f4" in lines_of(game)) == (
        "f5d6c3d3",
        "note",
        True,
    )
    (path := tmp_path / "game").write_text(text)
    assert shape(parse_game(run("convert", path, "--to", "sgf").stdout)) == shape(game)
    done = run("convert", path, "--to", "transcript")
    assert (done.stdout, done.returncode, "only the main line" in done.stderr) == ("f5d6c3d3\n", 0, True)


def test_a_bad_move_in_a_variation_costs_only_the_rest_of_that_variation():
    game = parse_game('[Event "x"]\n1. f5 d6 (1... f6 2. a1 b1) (1... f4) 2. c3 *')
    assert lines_of(game) == {"", "f5", "f5d6", "f5d6c3", "f5f6", "f5f4"}
    assert "move 3, 'a1'" in game.warnings[0]


def test_only_a_file_that_version_1_would_half_read_gets_version_2():
    def version(*games):
        return json.loads(FORMATS["json"].file_of(*games))["version"]

    timed = parse_game("(;GM[2]TM[60];B[f5]BL[50])")
    assert timed.has_move_clocks and version(game_of("f5"), timed) == 1
    assert [version(game_of("f5"), parse_game(text)) for text in ("f5 {x}", "f5 (d3)")] == [2, 2]


@pytest.mark.parametrize("name", TREE_FORMATS)
def test_the_deepest_and_the_largest_trees_need_no_recursion(name):
    root = node = (game := game_of("", standard(12))).tree()
    while moves := node.position.find_selectable_tiles() or [PASS] * node.position.must_pass():
        node = [node.add(move) for move in moves[:2]][-1]  # each is a variation of the one before
    assert len(node.moves) > 100
    deep, large = game.with_tree(root), random_tree(standard(), 1, MAX_NODES // 2)
    for tree in (deep, large):
        assert parse_game(format_game(tree, name)).nodes == tree.nodes


def test_a_tree_over_the_limit_is_refused_both_ways(monkeypatch):
    game = random_tree(standard(), 1, 40)
    texts = [format_game(game, name) for name in TREE_FORMATS]
    for module in ("tree", "tree_builder"):
        monkeypatch.setattr(f"game.records.{module}.MAX_NODES", 10)
    for name, text in zip(TREE_FORMATS, texts, strict=True):
        with pytest.raises(UnreadableError, match="no more than 10 moves"):
            parse_game(text)
        with pytest.raises(UnwritableError, match="no more than 10 moves"):
            format_game(game, name)


@pytest.mark.parametrize("name", ["json", "sgf", "pgn", "ggf", "transcript", "otto"])
def test_a_variant_of_ones_own_is_refused(name):
    for variant in (replace(standard(), black_bonus=3, empties_to_winner=False), replace(DUO, black_bonus=5)):
        with pytest.raises(UnwritableError):
            format_game(game_of("f5" if variant.size == 8 else "c2", variant), name)


def test_pgns_marks_on_moves_become_comments():
    line = parse_game('[Event "x"]\n1. f5 d6! 2. c3?! {risky} d3 $2 *').tree().main_line()
    assert [node.comment for node in line[1:]] == ["", "Good move (!)", "Dubious move (?!)\nrisky", "Poor move (?)"]
