import json
import re
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from game.board_manager import Position
from game.coach.live.hints import give_hint
from game.coach.reasons import facts
from game.coach.reasons.facts import Fact
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.merits import Move
from game.coach.reasons.wording import say, sentences, terms_of
from game.coach.review.verdicts import explained, grade_move, review_limit
from game.engine.analysis import EVERY_MOVE
from game.engine.limit import Limit
from game.practice.lessons import lesson_on
from game.practice.solving import answer_facts
from game.rules.variant import DUO, standard
from game.tile import BLACK, PASS, WHITE, Color, parse_square, square_name
from tests.helpers import engine_for, game_of, games, picture, run


def verdict_on(position, name):
    engine, move = engine_for(standard()), parse_square(name)
    return explained(engine, grade_move(position, move, engine.analyse(position, review_limit(position), also=[move])))


# fmt: off
MISTAKES = [
    ("..XXXXXO .OOOOOOO ..OOXOXO ..XOOOXO ..XOOOXO .XXXOOOO .XXXXOOO X.X.XXXX", BLACK, "a1",
     "The corner a1 could wait"),
    (".OOOOOOO .XOO.XOO ..XXOOOO ..XXOOOO O.XXOOOO .X.XOOXX XXXXOX.. ..OOO.X.", BLACK, "g7",
     "e2, a square that both sides want"),
    (".OOOOOOO .XOOOOOO X.XOOOOO OXOOOOOO OOOOOOOO OOOOOXOO OOOOOOOO OOOOOOOO", WHITE, "a2",
     "a2 flips b2, the X-square"),
    ("..XXXXXX .OOOOOXX .OOOOXXX OOXOOOXX .OOOXXOX OOOXOOOX ..OOO.OX .OOOO...", BLACK, "g8",
     "an even region (f7, f8, g8 and h8)"),
    ("O..XOOOX .OXOXOOX OXOXOXXX OOXOXXXX OOOXOXXO OOXOXXOO ..OX.X.O OOOXX...", BLACK, "g7",
     "White can take that corner at once"),
    (".XX.O.O. OXOO.O.. XXOOOXXO .XXOOXOX .XOXOOXO XOXXOXOO O.XXXXOO .X..OXXO", WHITE, "b7",
     "ignores Black's threat to the corner a1"),
    ("OXXXXXX. OXXOOXX. OXXXXXX. OOOXXXX. OOOXXXXX OOXXXX.X OXXXX..X ........", WHITE, "h3",
     "h1 leaves Black without a move"),
    ("........ .....O.. ...XOO.. ...OX... ..OOX... ....X... ........ ........", BLACK, "g2",
     "g2 is the X-square"),
    ("..X..... ..X.OO.. ..XOOO.. ...XOO.. ..OOOO.. ....OO.. .....O.. ........", BLACK, "g1",
     "g1 is a C-square"),
    ("........ ...O.... ...OXO.. .OOOXO.. ..OXO... .OOOXO.. ..XXXXO. .X..XXX.", BLACK, "g6",
     "g6 flips g7, the X-square"),
]
MISTAKES_IN_GAMES = [
    ("f5f6e6f4e3f2g6f7g5h4g4c4f8h6g3h3e1d3c3f3b4d6h5f1e2d1g7d2c7e7e8b3c2a5b5b6a3g2c5a4a6g8g1b2h8h1c6d8h2d7b1a1h7", "a7",
     "White's a7 flips only 2 discs. With c1 first, a7 flips 7"),
    ("f5f6e6d6c7f4g5g6h6e7f8c6f3g4h5e8d8h3g3", "g7", "Black can get a disc onto that diagonal with f7"),
    ("f5d6c5f4e3c6d3f6e6d7e7c7c4f3g3b5b4f2a5e2b6d8f8d2g6b3g5g4f7", "h5", "h5 poisons White's own move at e8"),
    ("e6f6f5f4e3d7d3c4d6", "c7", "d2 leads to a wipe-out"),
    ("f5f6e6d6e7f4c4c5g6", "h7", "h7 is a C-square"),
    ("c4e3f6e6f5c5c3b3d3c2b4f3d2c1c6g5f4b6e2d6g4g6a3b5e7h3f7", "f2", "The disc on f2 gives Black access to f1"),
    ("f5d6c3d3c4f4c5b3c2e3d2c6b4a3g3g4f3c1b5a4a6b6d7e7c7d1e2f2h3e6f8d8f6a5a2b7e8g8b2g5f7", "h4",
     "Black cannot keep White out of the corner h1 without losing more discs"),
]
MERITS = [
    ("wedge", ".O.OOO.. ..OOOO.. ..OOOXX. .OOOXX.. ..OXXXX. .O..X... O....... ........", "c1", "a4"),
    ("free move", "........ ...OXX.O ..OOOXOO ..OOXOXO ..OOXOXO ...OXXX. ........ ........", "c1", "b4"),
    ("quiet move", "........ ...O.... ..OO.... ..XOX... ..XOO... .X...... ........ ........", "e3", "f5"),
    ("diagonal", "........ ........ ..XXX... ..XXXX.X ..OOOOOX ..OOOOOX ..OOOO.X .O..OO..", "g7", "d8"),
    ("unbalanced edge", "..OOOOO. ..OXOO.. .XXXOX.. OOXOXX.. .OOXXX.. OOXXXX.. ..OX.... ........", "b2", "g2"),
    ("corner sacrifice", "..OOOO.. O.XXXXXX OOOOXOXX OXOXOOOX OOOOXOOO ..OOOOOO .....O.. ........", "b2", "a6"),
    ("corner exchange", "..OOOOO. ..OOOO.X .XOOOOXX OXXOXXOX OOXXOOOX OOOXOOOX ..OOXOO. ..OOOOO.", "a7", "b1"),
    ("Stoner trap", ".OOOO... ..OOO... XXXOOOOX ..XOOXOO .XXOOOOO .XXOOOOX ..XOOO.. ..OOOO..", "g2", "g7"),
    ("swindle", "..XXXXOX OOOOXXXX OOOXOXXO OXOOXXXO OXOXOXOO OOXOXOOO OXOOOOO. ..XXXXX.", "b8", "h7"),
    ("access", ".OOO.... ..OOO... ..XOXXX. .XOXXX.. .O.OX... ........ ........ ........", "c5", "e1"),
    ("poisoned move", "...OOOO. ...XOO.. ..XOOX.. ..OOOXX. .OOOOOX. ...OO.X. ........ ........", "c2", "f6"),
]
# What search has shown to be no reason: the two moves do not differ in it.
NEVER = [
    ("f5f6e6f4g5d6d7e7c5c4f3g6g4h5c7e3c6f7e8d3g3b5f8b6h4h6a6c8d8g8b7g7b3c3f2b4", "d2", "corner a8"),
    ("f5d6c6f4e6c5b4b5a4g5c4b6e3d3c3a5f3a3g6d7d8c7f6f7e8c8e7f8g3h5g4b3b7", "h4", "cuts the diagonal"),
    ("f5d6c5f4e3c4e6c6f3f7e7f8b3b4d7e8c8g4d3g5f6d8h3g6h5b8c7c3b6b5a4a6d2h4h6a2a3a5b7c2c1e2", "d1", "takes control"),
]
# fmt: on


@pytest.mark.parametrize(("rows", "turn", "move", "words"), MISTAKES, ids=[case[-1] for case in MISTAKES])
def test_the_reason_for_a_mistake(rows, turn, move, words):
    assert words in verdict_on(picture(rows, turn), move).explanation()


@pytest.mark.parametrize(("moves", "move", "words"), MISTAKES_IN_GAMES, ids=[case[1] for case in MISTAKES_IN_GAMES])
def test_the_reason_for_a_mistake_in_a_game(moves, move, words):
    assert words in verdict_on(game_of(moves).position, move).explanation()


@pytest.mark.parametrize(("term", "rows", "move", "other"), MERITS, ids=[case[0] for case in MERITS])
def test_an_idea_is_seen_in_the_move_that_has_it_and_not_in_another(term, rows, move, other):
    position = picture(rows)
    look = Lookahead(engine_for(standard()).prober(), 8, exact=position.empty.bit_count() <= 16)
    found = [term in terms_of(Move(look, position, parse_square(name)).merits()) for name in (move, other)]
    assert found == [True, False]


@pytest.mark.parametrize(("moves", "move", "words"), NEVER)
def test_what_happens_after_the_best_move_too_is_no_reason(moves, move, words):
    assert words not in verdict_on(game_of(moves).position, move).explanation()


def test_a_hint_names_a_wipe_out():
    engine, position = engine_for(standard()), game_of("e6f6f5f4e3d7d3c4d6").position
    hint = give_hint(engine, position, engine.analyse(position, Limit(depth=6), width=2))
    assert say(hint.facts, 8).startswith("d2 leads to a wipe-out")


def test_a_puzzles_answer_names_a_wipe_out():
    found = answer_facts(engine_for(standard()), game_of("e6f6f5f4e3d7d3c4d6").position, parse_square("d2"), None)
    assert say(found, 8).startswith("d2 leads to a wipe-out")


def test_every_fact_has_its_sentences_and_every_term_its_lesson():
    source = "".join(path.read_text("utf-8") for path in Path(facts.__file__).parent.parent.rglob("*.py"))
    named = set(re.findall(r'"([a-z]+(?:-[a-z]+)*)"', source))
    assert set(re.findall(r'\.fact\(\s*"([a-z-]+)"', source)) <= sentences().keys() <= named | {"c-square-risk"}
    for name, sentence in sentences().items():
        fact = Fact(name, BLACK, 0, (1, 2, 3), 0b110000, 0b111, (2, 3))
        assert say([fact], 8).endswith(".")
        assert len(re.findall(r"\b[a-h][1-8]\b", say([fact], 8, plain=True))) <= 2
        for you in (BLACK, WHITE):
            text = say([fact], 8, plain=True, side=you, is_you=True)
            assert not re.search(r"\b[Yy]ou(?:'s| (?:soon )?(?:is|has|[a-z]+[^s ]s)\b)|(?:^|\. )you", text), text
            assert you.label not in text.removeprefix("Black's a1")
        assert not sentence.term or sentence.term in lesson_on(sentence.term).terms


@given(games([standard(4), standard(6), standard(), standard(10), DUO]))
def test_every_move_on_any_board_can_be_explained(game):
    position, size, engine = game.position, game.variant.size, engine_for(game.variant)
    if position.is_over():
        return
    analysis = engine.analyse(position, Limit(depth=6), width=EVERY_MOVE)
    assert square_name(analysis.best.move, size) in say(give_hint(engine, position, analysis).facts, size)
    verdict = explained(engine, grade_move(position, analysis.lines[-1].move, analysis))
    if verdict.reason:
        assert all(square_name(line.move, size) in verdict.explanation() for line in (verdict.played, verdict.best))
        assert "starred move" in verdict.explanation(True, on_a_board=True, is_you=True)
        for (what, squares, _, certain), after in verdict.reason.claims(verdict.played.move, verdict.best.move):
            if certain and not verdict.exact:
                assert what in ("corner", "move") and position.move(after).selectable & squares


# The claims of `review --json`, proved by a search that shares nothing with the coach's own.


@cache
def perfect_moves(position):
    if position.must_pass():
        return [PASS]
    lines = engine_for(standard()).analyse(position, width=EVERY_MOVE).lines
    return [line.move for line in lines if line.value == lines[0].value]


def can_force(position, side, what, squares):
    @cache
    def forces(at):
        if what in ("corner", "last move") and all(map(at.color_at, squares)):
            return at.turn is not side  # whoever has just moved has filled them
        if at.is_over():
            margin = side * standard().margin(*at.count_pieces())
            return {
                "discs": all(at.color_at(square) is side for square in squares),
                "win": margin > 0,
                "draw": margin == 0,
            }.get(what, False)
        return (any if at.turn is side else all)(forces(at.move(move)) for move in perfect_moves(at))

    return forces(position)


def careless_game(seed):
    random, moves, position = Random(seed), [], Position.start(standard())
    while not position.is_over():
        lines = engine_for(standard()).analyse(position, Limit(depth=2), width=3).lines
        moves.append(random.choice(lines).move)
        position = position.move(moves[-1])
    return "".join(square_name(move) for move in moves if move != PASS)


def check_claims(seed):
    """How many were proved."""
    game, proved = game_of(careless_game(seed)), 0
    positions = [position for position, move in zip(game.positions, game.moves, strict=False) if move != PASS]
    for position, judged in zip(
        positions, json.loads(run("review", game.transcript, "--json").stdout)["moves"], strict=True
    ):
        if (
            re.search(r"cannot keep|at once\.$|forced (win|draw)", judged["reason"])
            and "take back at once" not in judged["reason"]
        ):
            assert any(claim["certain"] for claim in judged["claims"]), judged
        for claim in judged["claims"]:
            assert claim["after"] in (judged["move"], judged["best"])
            after, side = position.move(parse_square(claim["after"])), Color.with_id(claim["side"])
            squares = tuple(map(parse_square, claim["squares"]))
            if not claim["certain"]:
                continue
            at_once = (
                claim["what"] in ("corner", "move")
                and after.turn is side
                and squares[0] in after.find_selectable_tiles()
            )
            assert at_once or (judged["exact"] and can_force(after, side, claim["what"], squares)), judged
            if claim["what"] in ("corner", "last move") and side is not position.turn and judged["exact"]:
                best = position.move(parse_square(judged["best"]))
                region = (*squares, parse_square(judged["move"])) if claim["what"] == "last move" else squares
                is_open = not all(map(best.color_at, region))
                assert not (is_open and all(can_force(best, side, claim["what"], at) for at in (squares, region))), (
                    judged
                )
            proved += 1
    return proved


def test_the_claims_of_a_review_are_true():
    assert check_claims(0) > 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_the_claims_of_more_reviews_are_true(seed):
    assert check_claims(seed) > 5
