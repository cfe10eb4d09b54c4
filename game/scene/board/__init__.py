"""The 3D board, its discs and the camera."""
