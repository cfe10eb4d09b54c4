"""Loads models, textures and shaders. ursina's own loaders would write caches into the install."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d import core
from PIL import Image

from game.scene.platform.host import asset_path

_SHADERS = Path(__file__).with_name("shaders")
MODEL_COLUMNS = (("vertex", 3), ("normal", 3), ("texcoord", 2))
_CONTENTS = {"vertex": core.Geom.C_point, "normal": core.Geom.C_normal, "texcoord": core.Geom.C_texcoord}


@cache
def _vertex_format(columns: tuple[tuple[str, int], ...]) -> Any:
    layout = core.GeomVertexArrayFormat()
    for name, width in columns:
        contents = _CONTENTS.get(name, core.Geom.C_other)
        layout.add_column(name, width, core.Geom.NT_float32, contents, column_alignment=4)
    return core.GeomVertexFormat.register_format(layout)


def make_mesh(vertices: ArrayLike, triangles: ArrayLike, columns: Sequence[tuple[str, int]]) -> Any:
    """A NodePath from rows of floats, laid out as the named columns, and vertex numbers in threes."""
    data = core.GeomVertexData("mesh", _vertex_format(tuple(columns)), core.Geom.UH_static)
    data.modify_array(0).modify_handle().copy_data_from(np.asarray(vertices, np.float32).tobytes())
    primitive = core.GeomTriangles(core.Geom.UH_static)
    primitive.set_index_type(core.Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(np.asarray(triangles, np.uint32).tobytes())
    geom = core.Geom(data)
    geom.add_primitive(primitive)
    node = core.GeomNode("mesh")
    node.add_geom(geom)
    return core.NodePath(node)


def read_model(name: str) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The vertices and triangles of an .obj file that numbers positions, textures and normals alike."""
    rows: dict[str, list[list[float]]] = {"v": [], "vn": [], "vt": [], "f": []}
    for line in asset_path("models", name).read_text(encoding="ascii").splitlines():
        tag, *fields = line.split()
        rows[tag].append([float(field.partition("/")[0]) for field in fields])
    return np.hstack([rows["v"], rows["vn"], rows["vt"]]), np.array(rows["f"]) - 1


@cache
def _model(name: str) -> Any:
    return make_mesh(*read_model(name), MODEL_COLUMNS)


@cache
def _flat_square() -> Any:
    corners = [(x, 0, z, 0, 1, 0, x, z) for z in (-0.5, 0.5) for x in (-0.5, 0.5)]
    return make_mesh(corners, [0, 1, 2, 1, 3, 2], MODEL_COLUMNS)


def model(name: str) -> Any:
    """A new node that shares the model's vertices."""
    return core.NodePath(_model(name).node().make_copy())


def flat_square() -> Any:
    """A level square of side 1 round the origin."""
    return core.NodePath(_flat_square().node().make_copy())


@cache
def texture(name: str, fine: bool) -> Any:
    """`fine` filtering keeps detail at a slant, but is slow without a graphics card."""
    with Image.open(asset_path("textures", name)) as image:
        return _texture_of(image, fine)


@lru_cache(maxsize=32)
def figure(name: str, is_small: bool) -> Any:
    """With premultiplied alpha. Most are small, and at a third of the size take a ninth of the memory."""
    with Image.open(asset_path("textures", "figures") / f"{name}.webp") as image:
        made = _texture_of(image.convert("RGBa").reduce(3 if is_small else 1), fine=True)
    made.set_wrap_u(core.SamplerState.WM_clamp)
    made.set_wrap_v(core.SamplerState.WM_clamp)
    return made


def _texture_of(image: Image.Image, fine: bool) -> Any:
    layout, packing = {"RGB": (core.Texture.F_rgb, "BGR"), "RGBa": (core.Texture.F_rgba, "BGRa")}[image.mode]
    loaded = core.Texture()
    loaded.setup_2d_texture(*image.size, core.Texture.T_unsigned_byte, layout)
    loaded.set_ram_image(image.tobytes("raw", packing, 0, -1))  # from the bottom row up
    loaded.set_magfilter(core.SamplerState.FT_linear)
    loaded.set_minfilter(core.SamplerState.FT_linear_mipmap_linear if fine else core.SamplerState.FT_linear)
    return loaded


@cache
def shader(name: str, vertex: str = "world", fine: bool = False) -> Any:
    """`fine` defines FINE, for the parts that only high graphics has."""
    sources = [(_SHADERS / file).read_text(encoding="ascii") for file in (f"{vertex}.vert", f"{name}.frag")]
    sources = [source.replace("\n", "\n#define FINE\n", 1) if fine else source for source in sources]
    return core.Shader.make(core.Shader.SL_GLSL, *sources)
