"""The AIs of the five original programs. Those that search do so with `game.player.minimax`."""
