"""The disc, the frame and the tray."""

import numpy as np

from tools.art import ROOT

# A point of an outline: distance outward, height, and the normal's outward and upward parts.
Profile = list[tuple[float, float, float, float]]


def arc(out: float, up: float, radius: float, start: float, end: float, steps: int) -> Profile:
    """A rounded corner; angles are in degrees from straight up, turning outward."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return [(out + radius * np.sin(a), up + radius * np.cos(a), np.sin(a), np.cos(a)) for a in angles]


def write_strips(name: str, strips: list[list[list[tuple[float, ...]]]]) -> None:
    """Write grids of (x, y, z, nx, ny, nz, u, v) points as the triangles of an .obj file."""
    points: list[tuple[float, ...]] = []
    faces = []
    for grid in strips:
        first, width = len(points) + 1, len(grid[0])
        points += [point for row in grid for point in row]
        for row in range(len(grid) - 1):
            for a in range(first + row * width, first + (row + 1) * width - 1):
                for face in ((a, a + width, a + 1), (a + 1, a + width, a + width + 1)):
                    if len({points[at - 1][:3] for at in face}) == 3:
                        faces.append(face)
    lines = [
        f"{tag} " + " ".join(f"{round(value, 4) + 0.0:g}" for value in point[part])
        for tag, part in (("v", slice(0, 3)), ("vn", slice(3, 6)), ("vt", slice(6, 8)))
        for point in points
    ]
    lines += ["f " + " ".join(f"{at}/{at}/{at}" for at in face) for face in faces]
    (ROOT / "models" / name).write_text("\n".join(lines) + "\n")


def make_disc(name: str, segments: int, bevel_steps: int) -> None:
    """A slightly domed disc for a square of side 1. Its black half is y > 0."""
    radius, half_height, bevel, dome_degrees = 0.415, 0.09, 0.05, 10
    upper: Profile = [(0.0, half_height + 0.01, 0.0, 1.0)]
    upper += arc(radius - bevel, half_height - bevel, bevel, dome_degrees, 90, bevel_steps)
    profile = upper + [(out, -up, n_out, -n_up) for out, up, n_out, n_up in reversed(upper)]
    turns = np.linspace(0, 2 * np.pi, segments + 1)
    grid: list[list[tuple[float, ...]]] = [
        [
            (out * c, up, out * s, n_out * c, n_up, n_out * s, 0, 0)
            for c, s in zip(np.cos(turns), np.sin(turns), strict=True)
        ]
        for out, up, n_out, n_up in profile
    ]
    write_strips(name, [grid])


def write_rails(name: str, profile: Profile, stretch: float = 0.0) -> None:
    """Four mitred rails, with the grain running along each. `stretch` lengthens each half of the two along z."""
    across = np.cumsum([0.0, *np.hypot(*np.diff(np.array(profile)[:, :2], axis=0).T)])
    rails = []
    for rail, (x, z) in enumerate(((1, 0), (0, 1), (-1, 0), (0, -1))):
        grid = []
        for (out, up, n_out, n_up), v in zip(profile, across, strict=True):
            row: list[tuple[float, ...]] = []
            for end in (-1, 1):
                place = (out * (x - end * z), up, (out + stretch) * (z + end * x))
                grain = (end * (out + stretch * abs(x)) / 9 + rail * 0.37, v / 2.2 + rail * 0.29)
                row.append((*place, n_out * x, n_up, n_out * z, *grain))
            grid.append(row)
        rails.append(grid)
    write_strips(name, rails)


def make_models() -> None:
    make_disc("disc.obj", segments=56, bevel_steps=5)
    make_disc("disc_low.obj", segments=28, bevel_steps=2)
    frame: Profile = [(4.06, -0.02, -1.0, 0.0), *arc(4.14, 0.06, 0.08, -90, 0, 4), *arc(4.56, 0.0, 0.14, 0, 90, 6)]
    write_rails("frame.obj", frame + arc(4.64, -0.32, 0.06, 90, 170, 2))
    tray: Profile = [(0.0, -0.3, 0.0, 1.0), (0.38, -0.3, 0.0, 1.0), (0.38, -0.3, -1.0, 0.0)]
    tray += arc(0.43, -0.07, 0.05, -90, 0, 3) + arc(0.46, -0.1, 0.08, 0, 90, 4) + arc(0.5, -0.34, 0.04, 90, 170, 2)
    write_rails("tray.obj", tray, stretch=2.55)
