"""The typeface that comes with ursina, made at each size so that small text stays sharp."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import ursina
from panda3d.core import DynamicTextFont, Filename, NodePath, SamplerState, TextNode

_OVERSAMPLING = 2
_FILE = Path(ursina.__file__).with_name("fonts") / "OpenSans-Regular.ttf"


def _load(pixels: float) -> Any:
    font = DynamicTextFont(Filename.from_os_specific(str(_FILE)), 0)
    font.set_pixels_per_unit(pixels)
    font.set_page_size(512, 512)
    font.set_native_antialias(True)
    font.set_minfilter(SamplerState.FT_linear)
    font.set_magfilter(SamplerState.FT_linear)
    font.set_anisotropic_degree(1)
    return font


@lru_cache(maxsize=32)
def font(pixels: int) -> Any:
    return _load(min(pixels * _OVERSAMPLING, 160))


@cache
def engraving_font() -> Any:
    engraving = _load(48)
    engraving.set_minfilter(SamplerState.FT_linear_mipmap_linear)
    engraving.set_texture_margin(4)
    return engraving


def _text_node(text: str, typeface: Any) -> Any:
    node = TextNode("text")
    node.set_font(typeface)
    node.set_wtext(text)
    return node


def glyphs(text: str, typeface: Any, bold: bool) -> Any:
    """A line of text, one unit tall, that starts at the origin."""
    node = _text_node(text, typeface)
    if bold:  # there is no bold face, so a second copy thickens the strokes
        node.set_shadow(0.042, 0)
        node.set_shadow_color(1, 1, 1, 1)
    return NodePath(node.generate())


@lru_cache(maxsize=4096)
def pixel_width(text: str, pixels: int) -> float:
    # Panda3D leaves the width of an empty text unset.
    return float(_text_node(text, font(pixels)).get_width()) * pixels if text else 0.0
