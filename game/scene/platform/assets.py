"""Loads models, textures and shaders. ursina's own loaders would write caches into the install."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from panda3d import core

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


@cache
def _read_model(name: str) -> Any:
    """Read an .obj file whose corners each use one number for position, texture and normal."""
    rows: dict[str, list[list[float]]] = {"v": [], "vn": [], "vt": [], "f": []}
    for line in asset_path("models", name).read_text(encoding="ascii").splitlines():
        tag, *fields = line.split()
        rows[tag].append([float(field.partition("/")[0]) for field in fields])
    vertices = np.hstack([rows["v"], rows["vn"], rows["vt"]])
    return make_mesh(vertices, np.array(rows["f"]) - 1, MODEL_COLUMNS)


@cache
def _flat_square() -> Any:
    corners = [(x, 0, z, 0, 1, 0, x, z) for z in (-0.5, 0.5) for x in (-0.5, 0.5)]
    return make_mesh(corners, [0, 1, 2, 1, 3, 2], MODEL_COLUMNS)


def model(name: str) -> Any:
    """A new node that shares the model's vertices."""
    return core.NodePath(_read_model(name).node().make_copy())


def flat_square() -> Any:
    """A level square of side 1 round the origin."""
    return core.NodePath(_flat_square().node().make_copy())


@cache
def texture(name: str, fine: bool) -> Any:
    """`fine` filtering keeps detail at a slant, but is slow without a graphics card."""
    image = core.PNMImage()
    image.read(core.StringStream(asset_path("textures", name).read_bytes()), name)
    loaded = core.Texture(name)
    loaded.load(image)
    loaded.set_magfilter(core.SamplerState.FT_linear)
    loaded.set_minfilter(core.SamplerState.FT_linear_mipmap_linear if fine else core.SamplerState.FT_linear)
    return loaded


@cache
def shader(name: str, vertex: str = "world", fine: bool = False) -> Any:
    """`fine` defines FINE, for the parts that only high graphics has."""
    sources = [(_SHADERS / file).read_text(encoding="ascii") for file in (f"{vertex}.vert", f"{name}.frag")]
    sources = [source.replace("\n", "\n#define FINE\n", 1) if fine else source for source in sources]
    return core.Shader.make(core.Shader.SL_GLSL, *sources)
