"""Quiet sounds for what happens on the board. With no audio device there is silence."""

from pathlib import Path
from typing import Any

from panda3d.core import AudioManager, Filename

from game.board_manager import Position
from game.scene.platform.host import silence

_FOLDER = Path(__file__).with_name("sounds")
_IDLE_SECONDS = 10


class Audio:
    """The device is open only round a sound. An open one keeps Windows awake, and stays with unplugged headphones."""

    def __init__(self) -> None:
        self._manager: Any = None
        self._sounds: dict[str, Any] = {}
        self._last_played = 0.0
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
        if volume > 0 and self._due:
            self._open()  # while the disc is still falling
            self._last_played = now
        elif volume <= 0 or now > self._last_played + _IDLE_SECONDS:
            self.close()
        for when, name in self._due:
            if when <= now and name in self._sounds:
                self._sounds[name].set_volume(min(volume, 1.0) ** 2)
                self._sounds[name].play()
        self._due = [sound for sound in self._due if sound[0] > now]
        if self._manager:
            self._manager.update()

    def _open(self) -> None:
        if self._manager:
            return
        with silence():
            self._manager = manager = AudioManager.create_AudioManager()
        files = _FOLDER.glob("*.wav") if manager.is_valid() else ()
        self._sounds = {file.stem: manager.get_sound(Filename.from_os_specific(str(file))) for file in files}

    def close(self) -> None:
        if self._manager:
            self._manager.shutdown()
        self._manager = None
        self._sounds = {}
