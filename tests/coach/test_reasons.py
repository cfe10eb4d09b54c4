"""Reasons in positions whose right answer is known, and the claims that they make."""

import json
import re
from functools import cache
from random import Random

import pytest
from hypothesis import given

from game.board_manager import Position
from game.coach.live.hints import give_hint
from game.coach.reasons.catalogue import idea_of
from game.coach.reasons.wording import Voice, hint_text, praise_text
from game.coach.review.judging import explained, grade_move
from game.engine.analysis import EVERY_MOVE
from game.engine.limit import Limit
from game.practice.lessons import lesson_on
from game.practice.puzzles import shipped_puzzles
from game.practice.solving import answer_to
from game.rules.variant import DUO, standard
from game.tile import BLACK, PASS, WHITE, Color, parse_square, square_name
from tests.coach.helpers import hint_in, to_move, verdict_on
from tests.helpers import engine_for, game_of, games, picture, run

# fmt: off
MISTAKES = [
    ("..XXXXXO .OOOOOOO ..OOXOXO ..XOOOXO ..XOOOXO .XXXOOOO .XXXXOOO X.X.XXXX", BLACK, "a1",
     "The corner a1 could wait"),
    (".OOOOOOO .XOO.XOO ..XXOOOO ..XXOOOO O.XXOOOO .X.XOOXX XXXXOX.. ..OOO.X.", BLACK, "g7",
     "the square that both sides want"),
    (".OOOOOOO .XOOOOOO X.XOOOOO OXOOOOOO OOOOOOOO OOOOOXOO OOOOOOOO OOOOOOOO", WHITE, "a2",
     "a1 forces Black to pass"),
    ("..XXXXXX .OOOOOXX .OOOOXXX OOXOOOXX .OOOXXOX OOOXOOOX ..OOO.OX .OOOO...", BLACK, "g8",
     "g8 opens an even region"),
    ("O..XOOOX .OXOXOOX OXOXOXXX OOXOXXXX OOOXOXXO OOXOXXOO ..OX.X.O OOOXX...", BLACK, "g7",
     "lets White take the corner h8 at once"),
    (".XX.O.O. OXOO.O.. XXOOOXXO .XXOOXOX .XOXOOXO XOXXOXOO O.XXXXOO .X..OXXO", WHITE, "b7",
     "ignores Black's threat to take the corner a1"),
    ("OXXXXXX. OXXOOXX. OXXXXXX. OOOXXXX. OOOXXXXX OOXXXX.X OXXXX..X ........", WHITE, "h3",
     "h1 forces Black to pass"),
    ("........ .....O.. ...XOO.. ...OX... ..OOX... ....X... ........ ........", BLACK, "g2",
     "g2 is an X-square"),
    ("..X..... ..X.OO.. ..XOOO.. ...XOO.. ..OOOO.. ....OO.. .....O.. ........", BLACK, "g1",
     "The C-square g1 invites an attack"),
    ("........ ...O.... ...OXO.. .OOOXO.. ..OXO... .OOOXO.. ..XXXXO. .X..XXX.", BLACK, "g6",
     "g6 flips the X-square g7"),
]
MISTAKES_IN_GAMES = [
    ("f5f6e6f4e3f2g6f7g5h4g4c4f8h6g3h3e1d3c3f3b4d6h5f1e2d1g7d2c7e7e8b3c2a5b5b6a3g2c5a4a6g8g1b2h8h1c6d8h2d7b1a1h7", "a7",
     "it flips only 2 now, but 7"),
    ("f5f6e6d6c7f4g5g6h6e7f8c6f3g4h5e8d8h3g3", "g7", "Black cuts the diagonal with f7"),
    ("f5d6c5f4e3c6d3f6e6d7e7c7c4f3g3b5b4f2a5e2b6d8f8d2g6b3g5g4f7", "h5", "e8 is quiet"),
    ("e6f6f5f4e3d7d3c4d6", "c7", "d2 leads to a wipe-out"),
    ("f5f6e6d6e7f4c4c5g6", "h7", "h7 is a lone C-square"),
    ("c4e3f6e6f5c5c3b3d3c2b4f3d2c1c6g5f4b6e2d6g4g6a3b5e7h3f7", "f2", "new moves to Black, such as f1"),
    ("f5d6c3d3c4f4c5b3c2e3d2c6b4a3g3g4f3c1b5a4a6b6d7e7c7d1e2f2h3e6f8d8f6a5a2b7e8g8b2g5f7", "h4",
     "h4 loses the fight for the edge h1–h8"),
]
# What search has shown to be no reason: the two moves do not differ in it.
NEVER = [
    ("f5f6e6f4g5d6d7e7c5c4f3g6g4h5c7e3c6f7e8d3g3b5f8b6h4h6a6c8d8g8b7g7b3c3f2b4", "d2", "corner a8"),
    ("f5d6c6f4e6c5b4b5a4g5c4b6e3d3c3a5f3a3g6d7d8c7f6f7e8c8e7f8g3h5g4b3b7", "h4", "cuts the diagonal"),
    ("f5d6c5f4e3c4e6c6f3f7e7f8b3b4d7e8c8g4d3g5f6d8h3g6h5b8c7c3b6b5a4a6d2h4h6a2a3a5b7c2c1e2", "d1", "takes control"),
    ("f5f6e6f4e3c5c4e7b5e2f2d2g4d3f3g5e1c3e8b4g3h4h3g6h5h6h7a6f7b6c1d6c7f1c2d7c8d1g1f8b3g2c6a3b2d8g8a1", "h1",
     "could wait"),  # White takes it
    ("d3c3e6f4g3c2f3f6f5d6c6e3", "c7", "leaves White the square|c4 to White"),  # g4 is stronger
    ("d3c3e6f4g3c2", "e3", "breaks through"),  # so does f3
    ("f5d6c4d3e6f4e3f3c6b4b3b5g4g5c3c2e2d2f2c5a6a5a3a4g3f6h6f7e7b6g6c7d1h4h3h5f8c1b1d8b7d7b8c8b2e8g7f1", "e1",
     "a1"),  # White plays it after g2 too
    ("f5d6c4d3", "e6", "c5"),  # a detail of one line
]
# fmt: on


def told(position, move):
    return verdict_on(position, move).explanation(Voice())


@pytest.mark.parametrize(("rows", "turn", "move", "words"), MISTAKES, ids=[case[-1] for case in MISTAKES])
def test_the_reason_for_a_mistake(rows, turn, move, words):
    assert words in told(picture(rows, turn), move)


@pytest.mark.parametrize(("moves", "move", "words"), MISTAKES_IN_GAMES, ids=[case[1] for case in MISTAKES_IN_GAMES])
def test_the_reason_for_a_mistake_in_a_game(moves, move, words):
    assert words in told(to_move(game_of(moves)), move)


@pytest.mark.parametrize(("moves", "move", "words"), NEVER, ids=[case[-1] for case in NEVER])
def test_what_happens_after_the_best_move_too_is_no_reason(moves, move, words):
    text = told(to_move(game_of(moves)), move)
    assert text and not re.search(words, text)


def test_a_hint_and_a_puzzles_answer_name_a_wipe_out():
    position = game_of("e6f6f5f4e3d7d3c4d6").position
    answer = answer_to(engine_for(standard()), position, parse_square("d2"), None)
    assert hint_text(hint_in(position), Voice()).startswith("d2 leads to a wipe-out")
    assert praise_text(answer.merit, Voice()).startswith("d2 leads to a wipe-out")


@pytest.mark.parametrize("theme", ["wedge", "corner exchange", "diagonal", "edge", "swindle", "Stoner trap", "tempo"])
def test_a_puzzles_answer_is_told_in_the_terms_of_its_theme(theme):
    puzzles = [at for at in shipped_puzzles() if at.themes[0] == theme and at.position.empty.bit_count() != 20][:4]
    answers = [answer_to(engine_for(standard()), at.position, at.line[0], None, at.themes) for at in puzzles]
    on_the_theme = [answer for answer in answers if idea_of(answer.merit).term in lesson_on(theme).terms]
    assert 2 * len(on_the_theme) >= len(puzzles) > 0


@given(games([standard(4), standard(6), standard(), standard(10), DUO]))
def test_every_move_on_any_board_can_be_explained(game):
    position, size, engine = game.position, game.variant.size, engine_for(game.variant)
    if not position.selectable:
        return
    analysis = engine.analyse(position, Limit(depth=6), width=EVERY_MOVE)
    hint = give_hint(engine, position, analysis)
    assert all(square_name(analysis.best.move, size) in hint_text(hint, Voice(plain)) for plain in (False, True))
    verdict = explained(engine, grade_move(position, analysis.lines[-1].move, analysis))
    if verdict.reason:
        assert all(square_name(at.move, size) in verdict.explanation(Voice()) for at in (verdict.played, verdict.best))
        assert "starred move" in verdict.explanation(Voice(plain=True, is_you=True, pointer="star"))
        for claim in verdict.reason.claims:
            if claim.certain and not verdict.exact:
                assert claim.what in ("corner", "move") and position.move(claim.after).selectable & claim.squares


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
        if re.search(r"at once\.|throws away|for good\.", judged["reason"]) and "safe for good" not in judged["reason"]:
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


@pytest.mark.slow
def test_the_claims_of_a_review_are_true():
    assert check_claims(0) > 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_the_claims_of_more_reviews_are_true(seed):
    assert check_claims(seed) > 5
