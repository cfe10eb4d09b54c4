"""Remakes all the art and sound: `uv run python tools/make_assets.py`."""

from tools.art.figures import make_figures
from tools.art.models import make_models
from tools.art.room import make_rooms
from tools.art.sounds import make_sounds
from tools.art.textures import make_textures

if __name__ == "__main__":
    make_models()
    make_textures()
    make_figures()
    make_rooms()
    make_sounds()
