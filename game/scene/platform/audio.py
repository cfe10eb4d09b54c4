"""Quiet sounds for what happens on the board. With no audio device there is silence."""

from pathlib import Path
from typing import Any

from panda3d.core import Filename

from game.board_manager import Position

_FOLDER = Path(__file__).with_name("sounds")


class Audio:
    def __init__(self, app: Any) -> None:
        manager = app.sfxManagerList[0]
        files = _FOLDER.glob("*.wav") if manager.is_valid() else ()
        self._sounds = {file.stem: manager.get_sound(Filename.from_os_specific(str(file))) for file in files}
        self._due: list[tuple[float, str]] = []
        self._position: Position | None = None

    def play(self, name: str, when: float = 0.0) -> None:
        self._due.append((when, name))

    def follow(self, position: Position, now: float, delays: tuple[float, float]) -> None:
        """Sound a move, if one leads here. `delays` says when its disc lands, and when its flips end."""
        before = self._position
        self._position = position
        if before and before.size == position.size and before.empty.bit_count() == position.empty.bit_count() + 1:
            landed, turned = (now + delay for delay in delays)
            self.play("place", landed)
            self.play("flip", turned)
            if position.must_pass():
                self.play("pass", turned + 0.15)

    def cancel(self) -> None:
        """Forget the sounds that are yet to come."""
        self._due.clear()

    def update(self, now: float, volume: float) -> None:
        """`volume` is from 0 to 1, and is squared, as the ear hears it."""
        for when, name in self._due:
            if when <= now and volume > 0 and name in self._sounds:
                self._sounds[name].set_volume(min(volume, 1.0) ** 2)
                self._sounds[name].play()
        self._due = [sound for sound in self._due if sound[0] > now]
