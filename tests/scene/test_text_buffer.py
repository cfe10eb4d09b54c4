from hypothesis import given, strategies

from game.scene.ui.text_buffer import TextBuffer

WAYS, FLAGS = strategies.sampled_from([-1, 1]), strategies.booleans()
EDITS = strategies.one_of(
    strategies.tuples(strategies.just("insert"), strategies.text(max_size=8)),
    strategies.tuples(strategies.just("erase"), WAYS, FLAGS),
    strategies.tuples(strategies.just("step"), WAYS, FLAGS, FLAGS),
    strategies.tuples(strategies.just("select_word_at"), strategies.integers(0, 20)),
)


@given(strategies.lists(EDITS, max_size=30), FLAGS)
def test_any_edits_stay_in_bounds_and_can_be_undone_and_redone(edits, multiline):
    buffer = TextBuffer("f5 then d6", 20, multiline)
    for name, *arguments in edits:
        getattr(buffer, name)(*arguments)
        assert 0 <= buffer.span[0] <= buffer.span[1] <= len(buffer.text) <= 20
        assert multiline or "\n" not in buffer.text
    edited = buffer.text
    for _ in edits:
        buffer.undo()
    assert buffer.text == "f5 then d6"
    for _ in edits:
        buffer.redo()
    assert buffer.text == edited


def test_an_accent_goes_with_its_letter_and_a_typed_word_is_undone_at_once():
    buffer = TextBuffer("Zoe\u0308", 20)
    buffer.erase(-1)
    for letter in "rro":
        buffer.insert(letter)
    assert buffer.text == "Zorro"
    buffer.undo()
    assert buffer.text == "Zo"
