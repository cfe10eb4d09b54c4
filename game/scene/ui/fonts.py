"""Lines of text, made at each size so that small text stays sharp.

The typeface is the one that comes with ursina. Panda3D has no fallback, so a line is cut into runs, and each run
that the typeface lacks is set in one of the system's fonts.
"""

import time
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import ursina
from panda3d.core import DynamicTextFont, Filename, NodePath, SamplerState, TextNode

from game.scene.platform import system_fonts
from game.scene.platform.system_fonts import FontFile

_OVERSAMPLING = 2
_OWN = FontFile(Path(ursina.__file__).with_name("fonts") / "OpenSans-Regular.ttf")
_IN_NO_FONT = 0xFFFF
_SEARCH_SECONDS = 0.5  # for one script; a system may have thousands of fonts, and none that has it
_BLOCK_BITS = 8  # characters that differ only in these bits are taken to be of one script

_faces: dict[FontFile, Any] = {}  # those in use; each holds its whole file in memory
_searched_in_vain: set[int] = set()  # blocks of characters


def _open(file: FontFile) -> Any:
    return DynamicTextFont(Filename.from_os_specific(str(file.path)), file.face)


def _face(file: FontFile) -> Any:
    if file not in _faces:
        _faces[file] = _open(file)
    return _faces[file]


def _has(face: Any, character: str) -> bool:
    """Every character that a face lacks gets one and the same glyph."""
    return bool(face.is_valid()) and face.get_glyph(ord(character)).this != face.get_glyph(_IN_NO_FONT).this


@lru_cache(maxsize=8192)
def font_for(character: str) -> FontFile | None:
    """None if the system has no font with it."""
    if known := next((file for file in (_OWN, *_faces) if _has(_face(file), character)), None):
        return known
    if (block := ord(character) >> _BLOCK_BITS) in _searched_in_vain:
        return None
    deadline = time.perf_counter() + _SEARCH_SECONDS
    for tried, file in enumerate(system_fonts.candidates(character)):
        if file not in _faces and _has(face := _open(file), character):
            _faces[file] = face
            return file
        if tried > system_fonts.FAVOURITES and time.perf_counter() > deadline:
            break
    _searched_in_vain.add(block)
    return None


def _in_drawing_order(text: str) -> str:
    """Arabic letters joined, and right-to-left scripts turned round. Panda3D sets each glyph after the last."""
    if not any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return text
    import arabic_reshaper
    from bidi import get_display

    return str(get_display(arabic_reshaper.reshape(text), base_dir="L"))


@lru_cache(maxsize=1024)
def _runs(text: str) -> list[tuple[FontFile, str]]:
    if text.isascii():
        return [(_OWN, text)]
    text = _in_drawing_order(unicodedata.normalize("NFC", text))  # macOS names files with their accents apart
    fonts = {character: font_for(character) or _OWN for character in text}
    # One font for a whole name looks better than two, where Japanese and Chinese ones share most of its characters.
    foreign = [character for character, file in fonts.items() if file != _OWN]
    for file in dict.fromkeys(fonts[character] for character in foreign):
        if all(_has(_face(file), character) for character in foreign):
            fonts |= dict.fromkeys(foreign, file)
            break
    return [(file, "".join(run)) for file, run in groupby(text, fonts.get) if file]


def _sized(file: FontFile, pixels: float) -> Any:
    font = _face(file).make_copy()  # copies share the file's memory
    font.set_pixels_per_unit(pixels)
    font.set_page_size(512, 512)
    font.set_native_antialias(True)
    font.set_minfilter(SamplerState.FT_linear)
    font.set_magfilter(SamplerState.FT_linear)
    font.set_anisotropic_degree(1)
    return font


@lru_cache(maxsize=64)
def _font(file: FontFile, pixels: int) -> Any:
    return _sized(file, min(pixels * _OVERSAMPLING, 160))


@cache
def _engraving_font() -> Any:
    engraving = _sized(_OWN, 48)
    engraving.set_minfilter(SamplerState.FT_linear_mipmap_linear)
    engraving.set_texture_margin(4)
    return engraving


def _text_node(text: str, font: Any, bold: bool = False) -> Any:
    node = TextNode("text")
    node.set_font(font)
    node.set_preserve_trailing_whitespace(True)
    node.set_wtext(text)
    if bold:  # there is no bold face, so a second copy thickens the strokes
        node.set_shadow(0.042, 0)
        node.set_shadow_color(1, 1, 1, 1)
    return node


@lru_cache(maxsize=512)
def glyphs(text: str, pixels: int, bold: bool) -> Any:
    """A line of text, one unit tall, that starts at the origin. Copy it, since it is kept for the next to ask."""
    line = NodePath("line")
    x = 0.0
    for file, run in _runs(text):
        node = _text_node(run, _font(file, pixels), bold)
        line.attach_new_node(node.generate()).set_x(x)
        x += node.get_width()
    return line


def engraved_glyphs(text: str) -> Any:
    """As `glyphs`, for the board's coordinates, which are seen at a slant."""
    return NodePath(_text_node(text, _engraving_font(), bold=True).generate())


@lru_cache(maxsize=4096)
def pixel_width(text: str, pixels: int) -> float:
    # Panda3D leaves the width of an empty text unset.
    return sum(float(_text_node(run, _font(file, pixels)).get_width()) for file, run in _runs(text) if run) * pixels
