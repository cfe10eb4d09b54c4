"""Codes, letters and what they change, with no network."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings, strategies

from game.gameplay.settings import Settings
from game.records.formats.json_text import NewerVersionError
from game.remote.codes import find_code, new_code, parse_code
from game.remote.correspondence import Correspondence
from game.remote.envelopes import MAX_BYTES, Envelopes
from game.remote.letters import Letter, Writer, parse_letter
from game.remote.receiving import receive, with_pasted_moves
from game.remote.relay_list import PUBLIC_RELAYS, parse_relays, relays_in_force
from game.remote.shared_game import SharedGame, Terms
from game.support.errors import IllegalMoveError, SettingsError, UnreadableError
from game.tile import BLACK, WHITE
from tests.helpers import BLACK_MUST_PASS, WIPE_OUT, game_of, random_game, squares

CODE = "ABCD-EFGH-JK23"


class Pair:
    """Anna, who has Black, and Ben. A letter travels as its text."""

    def __init__(self, moves="", **options):
        game = SharedGame.begin(Terms.of(Settings(**options), BLACK))
        host = Letter(1, Writer("a" * 16, "Anna", "dog", "gold"), game, wants_clock=True)
        guest = Letter(1, Writer("b" * 16, "Ben", "pig", "sky"), game)
        self.anna = Correspondence("1" * 16, CODE, "host", "first", game, host, guest)
        self.ben = Correspondence("2" * 16, CODE, "guest", "first", game, guest, host)
        self.play(moves)

    def play(self, moves):
        for square in squares(moves):
            name = "anna" if self.anna.is_my_move else "ben"
            setattr(self, name, getattr(self, name).move(square))
            self.exchange()

    def exchange(self):
        for _ in range(3):
            letters = [parse_letter(held.mine.text) for held in (self.anna, self.ben)]
            self.anna = receive(self.anna, "guest", letters[1])
            self.ben = receive(self.ben, "host", letters[0])

    @property
    def transcripts(self):
        return [held.game.record.transcript for held in (self.anna, self.ben)]

    def anna_gets(self, game=None, **changes):
        """From a Ben who writes what he likes."""
        letter = replace(self.ben.mine, serial=self.ben.mine.serial + 1, game=game or self.ben.game, **changes)
        return receive(self.anna, "guest", parse_letter(letter.text))


@pytest.mark.parametrize(
    "typed",
    ["abcdefghjk23", " abcd efgh jk23\n", "ＡＢＣＤ－ＥＦＧＨ－ＪＫ２３", "Code: abcdEFGHjk23", "abcd–efgh–jk23.",
     "Hi! My code is ABCD-EFGH-JK23, see you", "\u200babcd-efgh-jk23\ufeff"],
)  # fmt: skip
def test_a_code_is_read_as_people_type_and_send_it(typed):
    assert parse_code(typed) == CODE


@pytest.mark.parametrize(("typed", "cause"), [("", "has 0"), ("ABCD-EFGH-JK2", "has 11"), ("ABCD-EFGH-JK2O", "'O'")])
def test_what_cannot_be_a_code_is_refused_with_its_cause(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_code(typed)


def test_codes_differ_and_have_no_look_alikes():
    codes = {new_code() for _ in range(300)}
    assert len(codes) == 300 and all(parse_code(code.lower()) == code for code in codes)
    assert len(signs := set("".join(codes)) - {"-"}) == 32 and not signs & set("01IO")


def test_a_game_is_never_taken_for_a_code():
    assert not find_code("f5d6-c3d3-c4f4") and not find_code("f5d6-f6f4-e3f3-g4g3") and not find_code("F5-D6-C3")
    assert find_code("AB2D-EFGH-JK23")


def test_the_list_of_relays(monkeypatch):
    assert parse_relays('"wss://a.example/", ws://[::1]:7\r\nwss://a.example/;') == ["wss://a.example/", "ws://[::1]:7"]
    for wrong in ("a.example", "https://a.example", "ws://a:99999", "ws://"):
        with pytest.raises(SettingsError, match="not a relay's address"):
            parse_relays(wrong)
    monkeypatch.setenv("OTHELLO3D_RELAYS", "")
    assert relays_in_force(["ws://127.0.0.1:1"]) == []
    monkeypatch.delenv("OTHELLO3D_RELAYS")
    assert relays_in_force(["ws://127.0.0.1:1"]) == ["ws://127.0.0.1:1"]
    assert relays_in_force([]) == list(PUBLIC_RELAYS)


def test_an_envelope_hides_the_longest_game_and_only_its_code_opens_it():
    held = Pair(size=12).anna
    letter = replace(held.mine, game=replace(held.game, moves=random_game(held.game.record.variant, 1).moves))
    event = Envelopes(CODE).seal("host", letter.text, 10**9)
    assert len(letter.game.moves) > 130 and len(event.as_json()) < MAX_BYTES / 4
    assert "Anna" not in event.as_json() and "othello" not in event.as_json()
    assert Envelopes(CODE).open(event) == ("host", letter.text)
    assert Envelopes("ABCD-EFGH-JK24").open(event) is None
    forged = type(event).from_json(event.as_json().replace("1000000000", "1000000001"))
    assert Envelopes(CODE).open(forged) is None


JSON = strategies.recursive(
    strategies.none() | strategies.booleans() | strategies.integers() | strategies.floats() | strategies.text(),
    lambda inner: strategies.lists(inner, max_size=4) | strategies.dictionaries(strategies.text(), inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=400)
@given(strategies.randoms(use_true_random=False), JSON | strategies.integers(-2, 70))
def test_no_letter_of_any_shape_changes_a_move_that_was_played(random, value):
    pair = Pair("f5d6c3", clock=60)
    inside = fields = json.loads(pair.ben.move(*squares("d3")).mine.text)
    while True:
        key = random.choice(sorted(inside) if isinstance(inside, dict) else range(len(inside)))
        if not (inside[key] and isinstance(inside[key], dict | list)) or random.random() < 0.1:
            break
        inside = inside[key]
    inside[key] = value
    after = pair.anna
    with suppress(ValueError):
        after = receive(after, "guest", parse_letter(json.dumps(fields)))
    assert after.game.begins_with(pair.anna.game.moves) and BLACK not in after.game.record.movers_from(3)
    assert after.game.loser is not BLACK and after.theirs.writer.name == "Ben"
    assert parse_letter(after.write().mine.text).game == after.game


def test_an_illegal_game_and_a_newer_version_are_told_apart():
    pair = Pair("f5")
    with pytest.raises(IllegalMoveError):
        pair.anna_gets(replace(pair.ben.game, moves=tuple(squares("f5a1"))))
    with pytest.raises(NewerVersionError):
        parse_letter('{"format": "othello3d-letter", "version": 2, "anything": []}')


def test_an_old_or_repeated_letter_changes_nothing():
    pair = Pair("f5d6")
    old = pair.ben.mine
    pair.play("c3d3")
    assert receive(pair.anna, "guest", old) == receive(pair.anna, "guest", pair.ben.mine) == pair.anna
    assert pair.anna_gets(old.game).game == pair.anna.game


@pytest.mark.parametrize(
    "changes",
    [
        {"moves": game_of("f5d6c3d3c4").moves},  # a move for Anna
        {"moves": game_of("f5f6").moves},  # another move for himself
        {"moves": game_of("f5").moves, "take_backs": 1},  # which she has not granted
        {"moves": game_of("f5d6").moves, "take_backs": 1},  # which she has not asked for
        {"loser": BLACK},
        {"moves": (), "loser": WHITE},
        {"moves": (), "number": 1},
    ],
)
def test_what_the_friend_may_not_do_is_only_a_rival_version(changes):
    pair = Pair("f5d6c3")
    claimed = replace(pair.ben.game, **changes)
    after = pair.anna_gets(claimed)
    assert (after.game, after.rival, after.question) == (pair.anna.game, claimed, "version")


def test_the_friend_cannot_change_the_terms_a_name_or_the_other_clock():
    pair = Pair(clock=60)
    pair.ben = pair.ben.answer("clock", True)
    pair.exchange()
    pair.anna = pair.anna.move(*squares("f5"), 55)
    pair.exchange()
    assert pair.anna_gets(replace(pair.ben.game, terms=replace(pair.ben.game.terms, clock=1))) == pair.anna
    moved = replace(pair.ben.game.after(*squares("d6")), time_left=(1, 50))
    after = pair.anna_gets(moved, writer=replace(pair.ben.mine.writer, name="meet me at 5"), wants_clock=False)
    assert (after.game.time_left, after.theirs.writer.name, after.has_clock) == ((55, 50), "Ben", True)


def test_a_name_is_one_short_line():
    letter = Pair().ben.mine
    hostile = replace(letter, writer=replace(letter.writer, name="\x1b[2J\u202eBen\n\ud800" + "x" * 500))
    assert parse_letter(hostile.text).writer.name == "[2J Ben " + "x" * 12
    cut_at_a_space = replace(letter, writer=replace(letter.writer, name="x" * 19 + " y"))
    assert parse_letter(cut_at_a_space.text) == cut_at_a_space


def test_both_are_told_of_a_disagreement_and_either_can_end_it():
    pair = Pair("f5d6")
    backup = pair.ben
    pair.play("c3d3c4")
    pair.ben = replace(backup, mine=replace(backup.mine, serial=50))
    pair.exchange()
    assert (pair.anna.question, pair.ben.question, pair.transcripts) == ("version", "version", ["f5d6c3d3c4", "f5d6"])
    pair.ben = pair.ben.answer("version", True)
    pair.exchange()
    assert (pair.anna.question, pair.ben.question, pair.transcripts) == (None, None, 2 * ["f5d6c3d3c4"])


def test_a_move_is_taken_back_only_by_consent():
    pair = Pair("f5d6c3d3")
    for is_yes, transcript in ((False, "f5d6c3d3"), (True, "f5d6")):
        pair.anna = pair.anna.ask_to_take_back()
        pair.exchange()
        assert pair.transcripts == 2 * ["f5d6c3d3"]
        pair.ben = pair.ben.answer("take-back", is_yes)
        pair.exchange()
        assert pair.transcripts == 2 * [transcript] and not pair.anna.my_request and not pair.ben.question


def test_a_request_that_was_turned_down_cannot_be_used_later():
    pair = Pair("f5d6c3")
    pair.anna = pair.anna.ask_to_take_back()
    pair.exchange()
    pair.play("d3")
    assert pair.anna_gets(pair.ben.game.taken_back_to(2)).game == pair.anna.game


def test_letters_that_cross():
    pair = Pair("f5d6c3d3")
    pair.anna = pair.anna.ask_to_take_back()
    pair.exchange()
    pair.anna, pair.ben = pair.anna.move(*squares("c4")), pair.ben.answer("take-back", True)
    pair.exchange()
    assert pair.transcripts == 2 * ["f5d6"]
    pair.anna, pair.ben = pair.anna.move(*squares("c5")), pair.ben.lose("resignation")
    pair.exchange()
    assert pair.anna.game.record == pair.ben.game.record and pair.anna.game.loser is WHITE and not pair.ben.rival


def test_a_rematch_needs_both_and_swaps_the_colours_with_the_head_start():
    pair = Pair(WIPE_OUT)
    pair.ben = pair.ben.ask_for_rematch()
    pair.exchange()
    assert pair.ben.game.is_over and pair.anna.question == "rematch"
    pair.anna = pair.anna.answer("rematch", True)
    pair.exchange()
    assert (pair.anna.color, pair.ben.color, pair.transcripts) == (WHITE, BLACK, ["", ""])
    given_corner = Terms.of(Settings(handicap=1), BLACK)
    assert [SharedGame.begin(given_corner, number).record.start.color_at(0) for number in (0, 1)] == [BLACK, WHITE]


def test_only_the_friends_moves_can_be_pasted_and_a_pass_gives_them_two():
    pair = Pair(BLACK_MUST_PASS[:-2])
    game = pair.anna.game.after(*squares("f8"))
    game = game.after(game.record.position.find_selectable_tiles()[0])
    assert with_pasted_moves(pair.anna, game.moves).game == game
    with pytest.raises(IllegalMoveError, match="new ones of yours"):
        with_pasted_moves(Pair("f5").anna, game_of("f5d6c3").moves)


def act_at_random(held, random):
    moves = held.game.record.position.find_selectable_tiles() or [0]
    acts = [lambda: held.move(random.choice(moves), random.random())] * 12
    acts += [lambda: held.answer(held.question or "help", random.random() < 0.7)] * 5
    acts += [held.ask_to_take_back, held.ask_to_take_back, held.ask_for_rematch, lambda: held.say("hello")]
    acts += [lambda: held.lose("resignation")] * (random.random() < 0.2)
    with suppress(IllegalMoveError):
        return random.choice(acts)()
    return held


@settings(max_examples=150)
@given(strategies.integers())
def test_two_honest_sides_agree_in_the_end_whatever_becomes_of_their_letters(seed):
    """Or else both have the other's version, which happens only if a game ended while letters crossed."""
    random = Random(seed)
    pair = Pair(size=4, clock=60)
    written = {"anna": [pair.anna.mine], "ben": [pair.ben.mine]}
    for _ in range(150):
        name, other = random.sample(["anna", "ben"], 2)
        before = getattr(pair, name)
        if before.rival:
            break
        if random.random() < 0.5:
            after = act_at_random(before, random)
        else:
            after = receive(before, getattr(pair, other).side, random.choice(written[other][-3:]))
        if before.game.is_over and before.game.number == after.game.number:
            assert after.game.record == before.game.record
        written[name] += [after.mine] * (after.mine != before.mine)
        setattr(pair, name, after)
    pair.exchange()
    if pair.anna.rival or pair.ben.rival:
        assert pair.anna.game.is_over or pair.ben.game.is_over
        assert (pair.anna.rival.record, pair.ben.rival.record) == (pair.ben.game.record, pair.anna.game.record)
    else:
        assert pair.anna.game.record == pair.ben.game.record and pair.anna.game.stage == pair.ben.game.stage


@settings(max_examples=300)
@given(strategies.integers())
def test_one_seat_on_two_computers_never_writes_for_ever(seed):
    random = Random(seed)
    pair = Pair(size=4)
    copies = [pair.anna, pair.anna, pair.ben]
    for _ in range(random.randint(1, 60)):
        at, other = random.sample(range(3), 2)
        if random.random() < 0.1 and not copies[at].game.is_over:
            copies[at] = copies[at].lose("resignation")
        elif random.random() < 0.5:
            copies[at] = act_at_random(copies[at], random)
        else:
            copies[at] = receive(copies[at], copies[other].side, copies[other].mine)
    for _ in range(12):
        before = list(copies)
        for at, other in permutations(range(3), 2):
            copies[at] = receive(copies[at], copies[other].side, copies[other].mine)
    assert copies == before and copies[0].mine == copies[1].mine
