"""Runs the real `othello3d` command, and answers a test's questions about it between frames."""

import json
import os
import queue
import socket
import sys
import threading
from contextlib import suppress

from game.cli import main
from game.gameplay.picture import Mark
from game.scene import launch

connection = socket.create_connection(("127.0.0.1", int(os.environ["PROBE_PORT"])))
connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
questions = queue.SimpleQueue()
build_window = launch.build_window


def listen():
    with suppress(OSError):
        for line in connection.makefile("rb"):
            questions.put(json.loads(line))
    os._exit(1)


def build_probed_window(*arguments, **options):
    window = build_window(*arguments, **options)
    import ursina

    from game.scene import window as loop

    loop._TICK_SECONDS = loop._RESTING_TICK_SECONDS = 0.003  # quick answers keep the tests short

    def tile_pixels(square):
        tile = window.board.tiles[square]
        x, y = window.rig.project(tile.get_pos(tile.get_top()))
        return [round(x * window.ui.canvas.scale), round(y * window.ui.canvas.scale)]

    def marks():
        return [Mark(tile.square, *mark) for tile in window.board.tiles for mark in tile.shown_marks]

    def spot_pixels(name, share=0.5):
        spot = window.ui.find(name)
        scale = window.ui.canvas.scale
        return spot and [round((spot.rect.x + spot.rect.width * share) * scale), round(spot.rect.centre_y * scale)]

    names = {
        "window": window, "app": window.app, "navigator": window.navigator, "board": window.board, "ui": window.ui,
        "marks": marks, "controller": window.app.controller, "tile_pixels": tile_pixels, "spot_pixels": spot_pixels,
        "ursina": ursina, "sys": sys, "os": os,
    }  # fmt: skip
    threading.Thread(target=listen, daemon=True).start()
    due = []

    def answer():
        # A question waits for two ticks, so that input sent before it has been handled and drawn.
        due[:] = [(ticks - 1, question) for ticks, question in due]
        while due and due[0][0] <= 0:
            try:
                value = eval(due.pop(0)[1], names | {"snapshot": window.app.controller.snapshot()})
            except Exception as error:
                value = {"probe error": repr(error)}
            connection.sendall(json.dumps(value, default=str).encode() + b"\n")
        while not questions.empty():
            due.append((1, questions.get()))

    window.ticked.connect(answer)
    return window


if __name__ == "__main__":
    launch.build_window = build_probed_window
    main()
