"""The window: the 3D board, the camera, and the panels round them."""
