"""The parts of a screen that lie beside the board."""
