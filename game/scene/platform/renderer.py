"""Draws the 3D scene, as finely as the driver proves able to."""

from enum import IntEnum
from typing import Any

import numpy as np
from panda3d import core
from ursina import camera, scene

from game.scene.platform.driver_log import driver_log

_SAMPLES = 4
_LEAST_CONTRAST = 2.0  # of 255, as a standard deviation
Part = tuple[float, float, float, float]  # of the window: left, right, bottom and top, each from 0 to 1
WHOLE: Part = (0.0, 1.0, 0.0, 1.0)


class Quality(IntEnum):
    PLAIN = 0
    FINE = 1  # the finer shaders, models and filtering
    SMOOTH = 2  # those, through a multisampled buffer


class Renderer:
    def __init__(self, app: Any, lens: Any, panels: Any) -> None:
        self.quality = Quality.PLAIN
        self.best = Quality.SMOOTH  # that the driver has not refused
        self._app = app
        self._camera = camera.attach_new_node(core.Camera("view", lens))
        self._region = app.win.make_display_region()
        self._buffer: Any = None
        self._buffer_camera: Any = None  # it sees only the buffer's picture
        self._panels = panels
        self._tried: set[Quality] = set()
        self._clearing = app.win.make_display_region()
        self._clearing.set_sort(-1)
        self._clearing.set_clear_color_active(True)
        app.win.set_clear_color_active(False)
        # These leave a frame in the back buffer after showing it, and are slow enough for that to matter.
        self._keeps_frames = app.win.get_gsg().get_driver_renderer().startswith(("llvmpipe", "softpipe"))
        scene.clear_fog()
        scene.set_antialias(core.AntialiasAttrib.M_multisample)

    @property
    def _is_buffered(self) -> bool:
        return self.quality is Quality.SMOOTH and self._buffer is not None

    def restyle(self, quality: Quality) -> None:
        """The buffer is made only once, since drivers are slow to give its memory back."""
        self.quality = quality
        if quality is Quality.SMOOTH and not self._buffer and (buffer := self._make_buffer()):
            self._buffer = buffer
            self._buffer_camera = self._show_buffer()
        self._region.set_camera(self._buffer_camera if self._is_buffered else self._camera)

    def check(self) -> bool:
        """Whether the driver draws at this quality. If not, `best` is lowered, and the log says why."""
        if self._app.win.get_properties().get_minimized():  # nothing is drawn then
            return True
        is_first = self.quality not in self._tried
        self._tried.add(self.quality)
        fault = self._try_a_frame() if is_first else ""
        if not (fault := driver_log().take_refusal() or fault):
            return True
        if is_first or self.quality is not Quality.PLAIN:  # there is nothing left to fall back to
            driver_log().write(self._app.win.get_gsg(), f"{self.quality.name.title()} drawing failed: {fault}")
        is_the_buffer = self.quality is Quality.SMOOTH and "shader" not in fault  # a shader's is told only once
        self.best = Quality.FINE if is_the_buffer else Quality.PLAIN
        return False

    def _try_a_frame(self) -> str:
        """What is wrong with a frame of the board alone. It is read before it is shown, which any desktop allows."""
        if self.quality is Quality.SMOOTH and not self._buffer:
            return "the driver has no multisampled buffer"
        window = self._app.win
        picture = core.Texture("trial")
        window.add_render_texture(picture, core.GraphicsOutput.RTM_copy_ram)
        self._panels.hide()
        self.step(draw=True)
        self._panels.show()
        window.clear_render_textures()
        if not picture.has_ram_image():  # then the driver's errors are all there is to go by
            return ""
        pixels = np.frombuffer(picture.get_ram_image_as("G"), np.uint8)
        return "the board came out blank" if pixels[::97].std() < _LEAST_CONTRAST else ""

    def step(self, draw: bool, changed: Part = WHOLE) -> None:
        """Let the window handle its events, and draw a frame only if asked to: at least the part that has `changed`."""
        if draw:
            part = changed if self._keeps_frames and not self._is_buffered else WHOLE
            self._clearing.set_dimensions(*part)
            for root in (scene, self._panels):
                root.set_attrib(core.ScissorAttrib.make(core.LVecBase4(*part)))
        self._app.win.set_active(draw)
        if self._buffer:
            self._buffer.set_active(draw and self._is_buffered)
        if draw:
            self._app.step()
        else:
            self._app.graphicsEngine.render_frame()  # the step's other tasks only tidy up after drawing

    def _make_buffer(self) -> Any:
        """None if the driver cannot multisample; the shaders still smooth most edges."""
        window = self._app.win
        wanted = core.FrameBufferProperties()
        # Panda3D's multisampled buffer always has alpha, and Apple's driver resolves it only into one that has too.
        wanted.set_rgba_bits(8, 8, 8, 8)
        wanted.set_depth_bits(24)
        wanted.set_multisamples(_SAMPLES)
        flags = core.GraphicsPipe.BF_refuse_window | core.GraphicsPipe.BF_size_track_host
        size = core.WindowProperties.size(window.get_x_size(), window.get_y_size())
        return self._app.graphicsEngine.make_output(
            window.get_pipe(), "smooth", -10, wanted, size, flags, window.get_gsg(), window
        )

    def _show_buffer(self) -> Any:
        """Draw the scene into the buffer, and return a camera that sees only the buffer's picture."""
        picture = core.Texture("scene")
        self._buffer.add_render_texture(picture, core.GraphicsOutput.RTM_bind_or_copy)
        self._buffer.set_clear_color_active(True)
        self._buffer.make_display_region().set_camera(self._camera)
        card = core.CardMaker("scene")
        card.set_frame_fullscreen_quad()
        screen = core.NodePath(card.generate())
        screen.set_texture(picture)
        screen.set_depth_test(False)
        screen.set_two_sided(True)
        lens = core.OrthographicLens()
        lens.set_film_size(2, 2)
        lens.set_near_far(-1, 1)
        self._screen = screen  # keeps the card alive
        return screen.attach_new_node(core.Camera("screen", lens))
