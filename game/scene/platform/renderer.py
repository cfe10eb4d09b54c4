"""Draws the 3D scene: straight to the window, or through a multisampled buffer on the high setting."""

from typing import Any

from panda3d import core
from ursina import camera, scene

_SAMPLES = 4
Part = tuple[float, float, float, float]  # of the window: left, right, bottom and top, each from 0 to 1
WHOLE: Part = (0.0, 1.0, 0.0, 1.0)


class Renderer:
    def __init__(self, app: Any, lens: Any, panels: Any) -> None:
        self._app = app
        self._camera = camera.attach_new_node(core.Camera("view", lens))
        self._region = app.win.make_display_region()
        self._buffer: Any = None
        self._roots = (scene, panels)
        self._clearing = app.win.make_display_region()
        self._clearing.set_sort(-1)
        self._clearing.set_clear_color_active(True)
        app.win.set_clear_color_active(False)
        # These leave a frame in the back buffer after showing it, and are slow enough for that to matter.
        self._keeps_frames = app.win.get_gsg().get_driver_renderer().startswith(("llvmpipe", "softpipe"))
        scene.clear_fog()
        scene.set_antialias(core.AntialiasAttrib.M_multisample)

    def restyle(self, backdrop: tuple[float, float, float, float], multisample: bool) -> None:
        if self._buffer:
            self._app.graphicsEngine.remove_window(self._buffer)
        self._buffer = self._make_buffer() if multisample else None
        self._region.set_camera(self._show_buffer() if self._buffer else self._camera)
        (self._buffer or self._clearing).set_clear_color(backdrop)
        if self._buffer:
            self._buffer.set_clear_color_active(True)

    def step(self, draw: bool, changed: Part = WHOLE) -> None:
        """Let the window handle its events, and draw a frame only if asked to: at least the part that has `changed`."""
        if draw:
            part = changed if self._keeps_frames and not self._buffer else WHOLE
            self._clearing.set_dimensions(*part)
            for root in self._roots:
                root.set_attrib(core.ScissorAttrib.make(core.LVecBase4(*part)))
        self._app.win.set_active(draw)
        if self._buffer:
            self._buffer.set_active(draw)
        if draw:
            self._app.step()
        else:
            self._app.graphicsEngine.render_frame()  # the step's other tasks only tidy up after drawing

    def _make_buffer(self) -> Any:
        """None if the driver cannot multisample; the shaders still smooth most edges."""
        window = self._app.win
        wanted = core.FrameBufferProperties()
        wanted.set_rgba_bits(8, 8, 8, 0)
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
