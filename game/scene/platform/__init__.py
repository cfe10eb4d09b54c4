"""The edge of the window: ursina, Panda3D and the desktop."""
