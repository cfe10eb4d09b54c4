import pytest
from hypothesis import given

from game.board_manager import BoardManager, Position, perft
from game.records.result import judge
from game.rules.geometry import DIRECTIONS, geometry
from game.rules.variant import DUO, standard
from game.support.errors import IllegalMoveError, SettingsError, UnreadableError
from game.tile import BLACK, PASS, WHITE, parse_square
from tests.helpers import BLACK_MUST_PASS, WHITE_MUST_PASS, WIPE_OUT, game_of, games, names, picture, run, squares


def flips_by_walking(board, turn, row, column):
    size, turned = len(board), set()
    for down, right in DIRECTIONS if board[row][column] == 0 else ():
        line, r, c = [], row + down, column + right
        while 0 <= r < size and 0 <= c < size and board[r][c] == -turn:
            line.append(r * size + c)
            r, c = r + down, c + right
        if 0 <= r < size and 0 <= c < size and board[r][c] == turn:
            turned.update(line)
    return turned


@given(games())
def test_bitboards_agree_with_a_walk_over_the_array(game):
    position = game.position
    board, size = position.to_array().tolist(), position.size
    expected = {at: flips_by_walking(board, position.turn, *divmod(at, size)) for at in range(size * size)}
    assert position.find_selectable_tiles() == [at for at in expected if expected[at]]
    assert {at: set(position.find_swappable_pieces(at)) for at in expected} == expected


@given(games())
def test_the_rules_are_the_same_in_every_orientation(game):
    for symmetry in geometry(game.variant.size).symmetries:
        moves = game.position.transformed(symmetry).find_selectable_tiles()
        assert moves == sorted(symmetry[move] for move in game.position.find_selectable_tiles())


@given(games())
def test_own_symmetries_are_those_that_leave_a_position_as_it_is(game):
    for position in (*game.positions[:3], game.position):
        symmetries = geometry(position.size).symmetries
        assert position.own_symmetries() == [way for way in symmetries if position.transformed(way) == position]


def test_perft():
    start = Position.start(standard())
    assert [perft(start, depth) for depth in range(1, 9)] == [4, 12, 56, 244, 1396, 8200, 55092, 390216]
    assert [perft(Position.start(DUO), depth) for depth in range(1, 6)] == [8, 56, 400, 2696, 20408]


def test_the_perft_command_prints_the_count_alone():
    assert run("perft", 5).stdout == "1396\n"
    assert run("perft", 3, "--variant", "duo").stdout == "400\n"


def test_one_move_flips_in_all_eight_directions():
    position = picture("X.X.X. .OOO.. XO.OX. .OOO.. X.X.X. ......")
    assert position.move(parse_square("c3", 6)).count_pieces() == (17, 0)


def test_start_positions():
    assert names(Position.start(standard()).find_selectable_tiles()) == {"d3", "c4", "f5", "e6"}
    assert Position.start(standard(10)).color_at(parse_square("e5", 10)) is WHITE
    assert names(Position.start(DUO).find_selectable_tiles(), 12) == {"c2", "b3", "e4", "d5", "i8", "h9", "k10", "j11"}


def test_a_pass_does_not_end_the_game():
    position = game_of(BLACK_MUST_PASS).position
    assert (position.count_pieces(), position.must_pass(), position.is_over()) == ((17, 3), True, False)
    assert names(position.move(PASS).find_selectable_tiles()) == {"c3", "g3", "b4"}
    position = game_of(WHITE_MUST_PASS).position
    assert (position.count_pieces(), position.turn) == ((27, 20), WHITE)
    assert len(position.move(PASS).find_selectable_tiles()) == 12


def test_a_wipe_out_ends_the_game():
    result = game_of(WIPE_OUT).result
    assert str(result).startswith("Result: Black 13, White 0. Black wins.")
    assert result.margin == 64


def test_a_double_pass_ends_the_game_and_can_be_a_draw():
    result = judge(standard(4), picture("X... .... .... ...O"))
    assert (result.winner, result.margin, result.headline) == (None, 0, "Draw")


def test_duo_gives_black_a_bonus_and_settles_ties_by_the_clock():
    result = game_of("c2 j8 e4 h10", DUO).result
    assert (result.black, result.white, result.winner, result.margin) == (6, 6, BLACK, 1)
    level = Position(12, 1, 0b11 << 100, BLACK)
    winners = [judge(DUO, level, clocks).winner for clocks in ((9, 10), (10, 9), (10, 10), None)]
    assert winners == [WHITE, BLACK, BLACK, BLACK]


@pytest.mark.parametrize(
    ("square", "reason"), [(27, "d4 is already taken"), (0, "a1 would not flip"), (PASS, "cannot pass"), (64, "not on")]
)
def test_an_illegal_move_says_why(square, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Position.start(standard()).move(square)


def test_squares_as_people_type_them():
    assert {parse_square(text) for text in ("f5", " F5 ", "Ｆ５", "f 5")} == {37}
    assert parse_square("l12", 12) == 143
    for text in ("z9", "a0", "a9", "", "f55x"):
        with pytest.raises(UnreadableError):
            parse_square(text)
    with pytest.raises(SettingsError):
        standard(7)


def test_a_move_from_an_earlier_position_replaces_the_rest_of_the_line():
    board = BoardManager(Position.start(standard()), squares("f5d6c3"))
    board.go_to(1)
    assert (board.count_pieces(), len(board.moves)) == ((4, 1), 3)
    board.move(parse_square("f6"))
    assert list(board.moves) == squares("f5f6")
