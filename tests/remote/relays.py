"""Real relays on loopback, each behind a gate that can stop, delay, repeat and reorder what it passes on."""

import asyncio
import socket
from contextlib import contextmanager, suppress
from functools import cache
from random import Random
from threading import Thread

import nostr_sdk as nostr

from game.remote.envelopes import Envelopes


@cache
def _loop():
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _run(coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, _loop()).result(60)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def _frame(reader):
    """One of a server's WebSocket frames, whole."""
    head = await reader.readexactly(2)
    length_bytes = await reader.readexactly({126: 2, 127: 8}.get(head[1], 0))
    return head + length_bytes + await reader.readexactly(int.from_bytes(length_bytes) if length_bytes else head[1])


class Relay:
    def __init__(self, seed=0):
        self.connections = 0
        self.events = []  # every frame with an event that it has passed on
        self.delay = 0.0  # the most, for each frame. Events overtake each other meanwhile
        self.repeats = False  # earlier events follow each one
        self.is_silent = False  # it takes connections, and never answers
        self._random = Random(seed)
        self._relay = None
        self._writers = set()
        self._gate = _run(asyncio.start_server(self._admit, "127.0.0.1", 0))
        self.address = f"ws://127.0.0.1:{self._gate.sockets[0].getsockname()[1]}"
        self.start()

    def start(self, refuses=False):
        """With nothing in it. One that `refuses` asks for a proof of work."""
        self.stop()
        _run(self._start(refuses))
        self.is_working = not refuses

    async def _start(self, refuses):
        self._port = free_port()
        limit = nostr.RateLimit(max_reqs=100, notes_per_minute=10**6)
        builder = nostr.LocalRelayBuilder().addr("127.0.0.1").port(self._port).rate_limit(limit)
        relay = (builder.min_pow(60) if refuses else builder).build()
        await relay.run()
        self._relay = relay

    def stop(self):
        _run(self._stop())
        self.is_working = False

    async def _stop(self):
        if self._relay:
            self._relay.shutdown()
        self._relay = None
        for writer in self._writers:
            writer.close()

    def close(self):
        self.stop()
        _loop().call_soon_threadsafe(self._gate.close)

    def leave(self, *events):
        """As anyone at all could."""

        async def send():
            client = nostr.Client()
            await client.add_relay(await self._relay.url())
            await client.try_connect()
            for event in events:
                assert (await client.send_event(event)).success
            await client.shutdown()

        _run(send())

    def write(self, code, side, text, stamp):
        """As anyone with the code could."""
        self.leave(Envelopes(code).seal(side, text, stamp))

    def inject(self, change):
        """Send every client the latest event again, with its text changed."""
        frame = self.events[-1]
        text = change(frame[frame.index(b'["EVENT"') :])
        head = b"\x7e" + len(text).to_bytes(2) if len(text) < 2**16 else b"\x7f" + len(text).to_bytes(8)
        for writer in self._writers:
            _loop().call_soon_threadsafe(writer.write, b"\x81" + head + text)

    async def _admit(self, reader, writer):
        self.connections += 1
        self._writers.add(writer)
        with suppress(OSError, asyncio.IncompleteReadError):
            if self.is_silent:
                await reader.read()
            elif self._relay:
                answers, requests = await asyncio.open_connection("127.0.0.1", self._port)
                await asyncio.gather(self._pass_in(reader, requests), self._pass_out(answers, writer))
        self._writers.discard(writer)
        writer.close()

    async def _pass_in(self, reader, requests):
        with suppress(OSError):
            while data := await reader.read(2**16):
                requests.write(data)
        requests.close()

    async def _pass_out(self, answers, writer):
        def write(frame):
            if not writer.is_closing():
                writer.write(frame)

        write(await answers.readuntil(b"\r\n\r\n"))
        passed = []
        while frame := await _frame(answers):
            frames = [frame]
            if b'["EVENT"' in frame[:20]:
                self.events.append(frame)
                passed.append(frame)
                frames += self._random.choices(passed, k=2) if self.repeats else []
            for each in frames:
                _loop().call_later(self._random.uniform(0, self.delay), write, each) if self.delay else write(each)


@contextmanager
def running_relays(count, monkeypatch):
    relays = [Relay(seed) for seed in range(count)]
    monkeypatch.setenv("OTHELLO3D_RELAYS", ",".join(relay.address for relay in relays))
    try:
        yield relays
    finally:
        for relay in relays:
            relay.close()
