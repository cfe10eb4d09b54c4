"""The main loop. It draws a frame only when something has changed, so a game at rest costs little."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from game.scene import overlays
from game.scene.board.board_view import BoardView
from game.scene.board.camera_rig import CameraRig
from game.scene.controls import Controls
from game.scene.dialogs.error import ErrorDialog
from game.scene.platform import desktop
from game.scene.platform.audio import Audio
from game.scene.platform.events import EventReader
from game.scene.platform.renderer import Renderer
from game.scene.stage import Stage
from game.scene.ui.canvas import Canvas
from game.scene.ui.layout import lay_out
from game.scene.ui.theme import CLASSIC, HIGH_CONTRAST
from game.scene.ui.widgets import Ui
from game.support.error_log import where_logged, write_error_log
from game.support.errors import IllegalMoveError, OthelloError

_TICK_SECONDS = 1 / 60
_RESTING_TICK_SECONDS = 1 / 25  # once nothing has changed for a second
_REPAINT_SECONDS = 4.0  # the window is not told when it has been uncovered


class GameWindow:
    def __init__(self, app: Any, stage: Stage) -> None:
        self.stage = stage
        self.window = app.win
        self.rig = CameraRig()
        self.board = BoardView(self._click)
        self.ui = Ui(Canvas(app.win))
        self.observers: list[Callable[[], object]] = []  # called after every tick
        self.frames = 0
        self._renderer = Renderer(app, self.rig.lens)
        self._audio = Audio(app)
        self._events = EventReader(app.win)
        self._controls = Controls(stage, self.ui, self.board, self.rig)
        self._style: object = None
        self._seen: object = None
        self._stale = True
        self._repaint_at = self._changed_at = 0.0
        desktop.allow_input_method(self.window, False)
        stage.now = time.perf_counter()
        self._refresh()

    def run(self) -> None:
        while self.stage.running and not self.window.is_closed():
            try:
                self.tick()
            except Exception as error:
                if isinstance(self.stage.dialog, ErrorDialog):
                    raise  # the window cannot even say so
                self._report(error)
            self.wait()

    def _report(self, error: Exception) -> None:
        """Save the game, log an unexpected error, and go back to the board to say so."""
        stage, log = self.stage, write_error_log(error)
        print(f"Othello 3D met an unexpected error.\n{where_logged(error, log)}", file=sys.stderr, flush=True)
        saved = stage.autosave.update(closing=True)
        stage.go_home()
        stage.open(ErrorDialog(stage, saved, log))

    def wait(self) -> None:
        """Sleep until the next tick is due."""
        tick = _TICK_SECONDS if self.stage.now < self._changed_at + 1 else _RESTING_TICK_SECONDS
        time.sleep(max(0.0, self.stage.now + tick - time.perf_counter()))

    def tick(self) -> None:
        stage = self.stage
        before, stage.now = stage.now, time.perf_counter()
        # Input comes before the game moves on, since it was aimed at the frame that is on the screen.
        for event in self._events.read():
            try:
                self._controls.handle(event)
            except OthelloError as error:
                stage.say(str(error))
            self._refresh(rebuild=True)
        self._controls.point(self._events.pointer)
        self._refresh(stage.now - before)
        for observer in self.observers:
            observer()
        if self._stale:
            self._changed_at = stage.now
        draw = self._stale or stage.now > self._repaint_at
        if draw:
            self._stale, self._repaint_at = False, stage.now + _REPAINT_SECONDS
            self.frames += 1
        self._renderer.step(draw)

    def _click(self, square: int) -> None:
        try:
            self.stage.screen.click(square)
        except IllegalMoveError as error:
            self.stage.say(str(error))
            self.board.refuse(square, self.stage.now)
            self._audio.play("refuse")
        else:
            self.stage.toast = ""

    def _refresh(self, elapsed: float = 0.0, rebuild: bool = False) -> None:
        """Bring the board and the panels up to date with the stage."""
        stage, ui, now = self.stage, self.ui, self.stage.now
        preferences = stage.preferences
        self._restyle()
        states = (stage.screen.update(elapsed), stage.dialog.update() if stage.dialog else None)
        if now > stage.toast_ends:
            stage.toast = ""
        layout = lay_out(self.window.get_x_size(), self.window.get_y_size(), desktop.scaling_of(self.window))
        picture = stage.screen.picture()
        animate = not preferences.reduced_motion
        self._stale |= self.rig.update(layout.window, layout.board, now, animate)
        self._stale |= self.board.show(picture, now, animate)
        self.board.model.label(picture.position.size, self.rig.view.yaw)
        self._audio.muted = preferences.muted
        self._audio.update(picture.position, now, animate)

        focus = (ui.hovered, self._controls.tip, self.window.get_properties().get_foreground())
        seen = (
            states,
            picture,
            layout,
            focus,
            stage.toast,
            len(stage.warnings),
            stage.screen,
            stage.dialog,
            self.rig.view,
            replace(preferences),
        )
        if rebuild or seen != self._seen:
            self._seen = seen
            ui.hotspots.clear()
            was_typing, ui.typing = ui.typing, False
            ui.canvas.begin(layout.window, layout.scale)
            overlays.draw_tags(ui, picture.tags, self.board, self.rig)
            stage.screen.draw(ui, layout)
            if stage.dialog:
                overlays.draw_dialog(ui, layout.window, stage.dialog)
            ui.canvas.new_layer()
            if stage.toast:
                overlays.draw_toast(ui, layout.window if stage.dialog else layout.board, stage.toast)
            if (spot := ui.find(self._controls.tip)) and spot.tip:
                overlays.draw_tip(ui, layout.window, spot)
            self._stale |= ui.canvas.finish()
            if ui.typing != was_typing:
                desktop.allow_input_method(self.window, ui.typing)

    def _restyle(self) -> None:
        theme = HIGH_CONTRAST if self.stage.preferences.high_contrast else CLASSIC
        fine = self.stage.fine_graphics
        if self._style != (theme, fine):
            self._style, self.ui.theme, self._stale = (theme, fine), theme, True
            self.board.restyle(theme, fine)
            self._renderer.restyle(theme.backdrop, multisample=fine)
