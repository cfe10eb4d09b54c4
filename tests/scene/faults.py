"""Ways for a desktop or a driver to differ, which probe.py puts in as the window opens. A test names them."""

import ctypes
import sys
from unittest.mock import patch


def no_buffer():
    from game.scene.platform.renderer import Renderer

    Renderer._make_buffer = lambda self: None


def black_buffer():
    """As when a driver will not resolve it, and says nothing."""
    from game.scene.platform.renderer import Renderer

    show = Renderer._show_buffer

    def show_nothing(self):
        camera = show(self)
        self._screen.set_color_scale(0, 0, 0, 1)
        return camera

    Renderer._show_buffer = show_nothing


def errors_while_buffered():
    """Real ones, at every frame, from an OpenGL call that is wrong."""
    from game.scene.platform.renderer import Renderer

    step = Renderer.step
    gl = ctypes.WinDLL("opengl32") if sys.platform == "win32" else ctypes.CDLL("libGL.so.1")

    def step_with_an_error(self, draw, *part):
        if self._is_buffered:
            gl.glEnable(0xDEAD)
        step(self, draw, *part)

    Renderer.step = step_with_an_error


def bad_fine_shader():
    from game.scene.platform import assets

    shader = assets.shader

    def with_an_error(name, vertex="world", fine=False):
        made = shader(name, vertex, fine)
        broken = (made.get_text(made.ST_vertex), made.get_text(made.ST_fragment) + "\nnonsense")
        return made.make(made.SL_GLSL, *broken) if fine and name == "disc" else made

    assets.shader = with_an_error


def as_on_a_mac():
    """X11 reports keys in the order that Cocoa does, so only the game's idea of the system need change."""
    from importlib import reload

    from game.scene.platform import events

    with patch("sys.platform", "darwin"):
        reload(events)


def impatient_audio():
    from game.scene.platform import audio

    audio._IDLE_SECONDS = 1
