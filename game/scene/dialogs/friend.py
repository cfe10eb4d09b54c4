"""The dialogs of a game with a friend far away: what to say and to agree on, and which relays carry it."""

import os
from functools import partial

from game.app.friend_play import FriendPlay
from game.app.friend_words import PHRASES, WHAT_RELAYS_SEE
from game.remote.courier import Reach
from game.remote.post_office import PostOffice
from game.remote.relay_list import PUBLIC_RELAYS, VARIABLE, parse_relays
from game.scene.navigation import Dialog, Routes
from game.scene.screens.friend_notes import copy_code_button, copy_moves_button
from game.scene.ui import Action, Button, Keys, Stack, TextField, Ui
from game.scene.ui.theme import ROW, SMALL
from game.storage.preferences import KeptPreferences
from game.support.errors import SettingsError

_REACHES = {
    Reach.READY: "connected",
    Reach.CONNECTING: "connecting…",
    Reach.REFUSING: "refuses moves",
    Reach.UNREACHABLE: "cannot be reached",
}
_FIELD_HEIGHT = 136


class FriendDialog(Dialog):
    width = 620

    def __init__(self, play: FriendPlay, routes: Routes) -> None:
        self.title = play.words.name
        self._play = play
        self._routes = routes

    def _say(self, phrase: str) -> None:
        self._play.say(phrase)
        self._routes["close"]()
        self._play.notices.say(f"You say: {PHRASES[phrase]}")

    def draw(self, ui: Ui, stack: Stack) -> None:
        play = self._play
        held = play.held
        if held.theirs:
            if said := PHRASES.get(held.theirs.phrase):
                ui.paragraph(stack, f"{play.words.name} last said: {said}")
            ui.caption(stack, "Say something")
            for cell, (phrase, text) in zip(stack.grid(len(PHRASES), 130, ROW, 5), PHRASES.items(), strict=True):
                ui.button(cell, Button(f"say:{phrase}", text, partial(self._say, phrase)))
        wants_help = bool(held.mine.wants_help)
        text = "Allow hints, if your friend does too"
        ui.switch(stack, "friend-help", text, wants_help, partial(play.allow_help, not wants_help))
        if score := play.score:
            ui.paragraph(stack, score)
        ui.caption(stack, f"Your code is {held.code}")
        ui.paragraph(stack, play.words.delivery.text, SMALL)
        relays = Button("relays", "Relays…", self._routes["relays"])
        ui.buttons(stack, [copy_code_button(play), copy_moves_button(play, self._routes), relays], ROW - 4)

    def buttons(self) -> list[Button]:
        leave = Button("leave", "Leave for good…", self._routes["leave-friend"], style="quiet")
        return [leave, Button("done", "Done", self._routes["close"], style="primary")]


class LeaveDialog(Dialog):
    width = 460

    def __init__(self, play: FriendPlay, leave_game: Action, close: Action) -> None:
        has_met = play.held.theirs is not None
        self.title = "Leave for good?" if has_met else "Withdraw the invitation?"
        self._text = play.words.before_leaving
        self._buttons = [
            Button("confirm", "Leave" if has_met else "Withdraw", leave_game),
            Button("stay", "Stay" if has_met else "Keep it", close, style="primary"),
        ]

    def draw(self, ui: Ui, stack: Stack) -> None:
        ui.paragraph(stack, self._text)

    def buttons(self) -> list[Button]:
        return self._buttons


class RelaysDialog(Dialog):
    title = "Relays"
    width = 620

    def __init__(self, office: PostOffice, preferences: KeptPreferences, done: Action) -> None:
        self._office = office
        self._preferences = preferences
        self._done = done
        self._list = TextField("\n".join(preferences.now.relays or PUBLIC_RELAYS), multiline=True)
        self._is_overruled = VARIABLE in os.environ
        self._problem = ""

    @property
    def field(self) -> TextField | None:
        return self._list

    def keys(self) -> Keys:
        return {"escape": self._done}

    def _save(self) -> None:
        try:
            relays = parse_relays(self._list.text)
        except SettingsError as error:
            self._problem = f"{error}."
            return
        if not relays:
            self._problem = "Give at least one relay."
            return
        self._office.choose_relays([] if tuple(relays) == PUBLIC_RELAYS else relays)
        self._done()

    def draw(self, ui: Ui, stack: Stack) -> None:
        if self._problem:
            ui.paragraph(stack, self._problem, color=ui.theme.warning)
        if self._is_overruled:
            ui.paragraph(stack, f"{VARIABLE} is set, and is used in place of this list.", color=ui.theme.warning)
        ui.caption(stack, "One on each line. You and your friend need one in common")
        self._list.draw(ui, stack.row(_FIELD_HEIGHT), "relay-list", "wss://…")
        reset = partial(self._list.buffer.replace_all, "\n".join(PUBLIC_RELAYS))
        ui.link(stack, "public-relays", "Fill in the public ones ›", reset)
        for address, reach in self._office.relays.items():
            ui.paragraph(stack, f"{address}: {_REACHES[reach]}", SMALL, gap=2)
        ui.paragraph(stack, WHAT_RELAYS_SEE, SMALL, ui.theme.quiet)

    def buttons(self) -> list[Button]:
        return [Button("back", "Back", self._done, "back"), Button("save", "Save", self._save, style="primary")]
