"""What both front ends say about a game with a friend far away."""

from typing import Literal, NamedTuple

from game.gameplay.clocks import clock_text
from game.remote.correspondence import Correspondence, Question
from game.remote.courier import Reach
from game.remote.letters import Letter
from game.remote.lookup import NEWER_RELEASE
from game.remote.shared_game import SharedGame, Terms
from game.support.text import counted
from game.tile import BLACK, square_name

WHAT_RELAYS_SEE = (
    "Moves travel through relays: computers on the internet that other people run. "
    "They can see your internet address, your friend's, and when you play. They cannot read your names or your moves."
)
NO_HELP = "Hints and analysis are off until you both allow them"
PHRASES = {
    "hello": "Hello!", "luck": "Good luck!", "nice": "Nice move!", "oops": "Oops!", "think": "Let me think.",
    "later": "I'll be back later.", "game": "Good game!", "thanks": "Thank you!",
}  # fmt: skip
_UNNAMED = "Your friend"

Tone = Literal["good", "busy", "trouble"]


class Delivery(NamedTuple):
    label: str  # two or three words
    text: str
    tone: Tone


class Asked(NamedTuple):
    question: Question
    title: str
    text: str
    yes: str
    no: str  # empty if it stays open until the answer is yes


def name_in(letter: Letter | None) -> str:
    """It begins a sentence or stands alone, so that the stand-in for a name fits too."""
    return (letter and letter.writer.name) or _UNNAMED


def _clock_text(terms: Terms) -> str:
    if terms.increment:
        return f"Each side has {clock_text(terms.clock)}, and gets {terms.increment:g} s more with each move."
    return f"Each side has {clock_text(terms.clock)}."


def invitation_lines(host: Letter) -> list[str]:
    game = host.game
    color = game.color_of("guest")
    corners = counted(abs(game.terms.handicap), "corner")
    lines = [f"{name_in(host)} invites you to a game.", f"{game.record.variant.title}. You play {color.label}."]
    if game.terms.handicap * game.terms.host < 0:
        lines.append(f"You get {corners} as a head start.")
    elif game.terms.handicap:
        lines.append(f"{name_in(host)} gets {corners} as a head start.")
    if game.terms.clock:
        lines.append(f"{name_in(host)} would like a clock, which you can turn down.")
    return lines


def news_in(before: Correspondence, after: Correspondence) -> list[str]:
    """What a letter has told, apart from moves, phrases and questions."""
    if not (theirs := after.theirs):
        return []
    name = name_in(theirs)
    earlier = before.theirs
    was_taken_back = after.game.stage == (before.game.number, before.game.take_backs + 1)
    has_answered_clock = after.game.terms.clock and (earlier.wants_clock if earlier else None) is None
    has_refused_rematch = after.wish_for_rematch(theirs) is False and before.wish_for_rematch(earlier) is None
    has_refused_help = after.mine.wants_help and theirs.wants_help is False
    had_refused_help = earlier and earlier.wants_help is False
    news = {
        f"{name} has joined.": not earlier,
        f"{name} has come back.": earlier and earlier.has_left and not theirs.has_left,
        f"{name} lets you take your move back.": before.consents and was_taken_back,
        f"{name} wants your move to stand.": (
            before.my_request and not after.consents and not was_taken_back and not after.game.is_over
        ),
        f"{name} agrees to the clock.": has_answered_clock and after.has_clock,
        f"{name} would rather play without a clock.": has_answered_clock and theirs.wants_clock is False,
        f"{name} allows hints too, so you can both have them.": after.allows_help and not before.allows_help,
        f"{name} would rather play without hints.": has_refused_help and not had_refused_help,
        f"{name} does not want another game just now.": has_refused_rematch,
    }
    return [sentence for sentence, is_news in news.items() if is_news]


class FriendWords(NamedTuple):
    held: Correspondence
    reach: Reach
    is_outdated: bool  # the friend writes with a newer release

    @property
    def name(self) -> str:
        return name_in(self.held.theirs)

    @property
    def delivery(self) -> Delivery:
        """Sent means that a relay has it. Whether the friend has seen it, nobody is told."""
        held = self.held
        if held.is_sent:
            return self._sent
        if self.reach >= Reach.CONNECTING:
            return Delivery("Sending…", "It is on its way to the relays.", "busy")
        if not held.is_move_sent and held.is_my_move:  # the reply has come by message
            label, what = "Offline", "You can go on by message."
        elif not held.is_move_sent:
            label, what = "Move not sent", "Your move is saved, but it has not been sent."
        elif not held.theirs:
            label, what = "Code not ready", "The code does not work yet."
        else:
            label = "Not sent"
            what = "Your question has not been sent." if self._has_asked else "Your last message has not been sent."
        why = "The relays refuse it; a wrong date on this computer can cause that."
        why = why if self.reach is Reach.REFUSING else "No relay can be reached."
        return Delivery(label, f"{what} {why} The game keeps trying while it is open.", "trouble")

    @property
    def _has_asked(self) -> bool:
        held = self.held
        return bool(held.my_request or (held.game.is_over and held.wish_for_rematch(held.mine)))

    @property
    def _sent(self) -> Delivery:
        held = self.held
        if self.is_outdated:
            return Delivery("Upgrade needed", NEWER_RELEASE, "trouble")
        moved_last = held.game.last_choice(held.color) is not None and not held.is_my_move
        if self.reach is Reach.UNREACHABLE:
            text = "All that you did was sent. No relay can be reached now, so nothing can come from your friend."
            return Delivery("Sent; now offline" if moved_last else "Offline", text, "trouble")
        if not held.theirs:
            return Delivery("Code is ready", "The code is ready for your friend.", "good")
        if held.game.is_over:
            return Delivery("All sent", "All that you did has been sent.", "good")
        if moved_last:
            return Delivery("Move sent", "Your move has been sent.", "good")
        if self.reach is Reach.CONNECTING:
            return Delivery("Connecting…", "The game is looking for news from your friend.", "busy")
        return Delivery("Connected", "All that you did has been sent.", "good")

    @property
    def state(self) -> str:
        """For a list of games."""
        held = self.held
        if not held.is_move_sent:
            return "Your move has not been sent"
        if not held.theirs:
            return "Nobody has joined yet"
        if held.game.is_over:
            return "Asks for a rematch" if held.question == "rematch" else "Finished"
        if held.theirs.has_left:
            return "Has left"
        return "Your move" if held.is_my_move else "Has a question" if held.question else "Their move"

    @property
    def reminder(self) -> str:
        held = self.held
        if held.theirs and held.theirs.has_left and not held.game.is_over:
            return f"{self.name} has left your game."
        if held.game.is_over and held.question != "rematch":
            return f"{self.name} and you have finished a game."
        if held.is_my_move and held.question in (None, "clock", "help"):
            return f"{self.name} is waiting: it is your move."
        return f"{self.name} has a question for you."

    @property
    def waiting(self) -> str:
        """For what, apart from a move."""
        held = self.held
        if held.theirs and held.theirs.has_left:
            return f"{self.name} has left this game."
        if self._has_asked and not held.is_sent:
            return "" if self.reach >= Reach.CONNECTING else "Your question has not been sent yet."
        if held.my_request:
            return f"{self.name} has been asked to let you take your move back."
        if held.game.is_over and held.wish_for_rematch(held.mine):
            has_refused = held.wish_for_rematch(held.theirs) is False
            refusal = f"{self.name} does not want another game just now."
            return refusal if has_refused else f"{self.name} has been asked for a rematch."
        return ""

    @property
    def before_leaving(self) -> str:
        if not self.held.theirs:
            return "This withdraws the invitation, so that nobody can join with its code."
        return "This ends your games under this code. If you only want to stop for today, stay, and close the window."

    @property
    def after_leaving(self) -> str:
        if self.reach < Reach.CONNECTING:
            return "You have left. That is sent to your friend only when a relay can be reached."
        if not self.held.theirs:
            return "You have withdrawn the invitation."
        return f"{self.name} will see that you have left. The game stays in Your games."

    @property
    def clock_in_doubt(self) -> str:
        return f"{self.name} may be out of time, or may have closed the game. Only their computer can tell."

    @property
    def disagreement(self) -> str:
        return f"{self.name} has this game with other moves than you have. Both versions are kept in Your games."

    @property
    def asked(self) -> Asked | None:
        held = self.held
        name = self.name
        match held.question:
            case "return":
                return Asked("return", "You have left", "You left this game. You can come back to it.", "Come back", "")
            case "version":
                text = f"{self.disagreement} To play on, one of you has to take the other's."
                return Asked("version", "Your games differ", text, "Take theirs", "")
            case "clock":
                text = f"{name} would like a clock. {_clock_text(held.game.terms)}"
                return Asked("clock", "Play with a clock?", text, "Use the clock", "No clock")
            case "take-back" if request := held.their_request:
                text = f"{name} asks to take back {_move_name(held.game, request.back_to)}."
                if held.color in held.game.record.movers_from(request.back_to):
                    text += " Your reply would be taken back too."
                return Asked("take-back", "Take it back?", text, "Yes", "No")
            case "rematch":
                side = "You would play White." if held.color is BLACK else "You would play Black."
                return Asked("rematch", "Play again?", f"{name} asks for a rematch. {side}", "Play", "Not now")
            case "help":
                text = f"{name} would like to allow hints and analysis, for you both."
                return Asked("help", "Allow hints?", text, "Allow", "No hints")
        return None


def _move_name(game: SharedGame, ply: int) -> str:
    return square_name(game.moves[ply], game.record.variant.size)
