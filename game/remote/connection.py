"""The courier's thread: a connection to each relay, which is made again whenever it fails."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import cache, partial

import nostr_sdk as nostr

from game.records.formats.json_text import NewerVersionError
from game.remote.courier import Box, Courier, Found, Reach, RelayState
from game.remote.envelopes import KIND, MAX_BYTES, Envelopes
from game.remote.letters import Letter, parse_letter

_PATIENCE_SECONDS = 8  # for a relay to connect, or to answer
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.5, 15  # between tries, since public relays block chatty programs
_STEADY_SECONDS = 10  # a connection that has lasted so long starts its pauses afresh
_CHECK_SECONDS = 0.5  # how soon a lost connection is noticed
_BREATH_SECONDS = 0.002  # after each message, so that a flood cannot slow the window
_RENEWAL_SECONDS = 7 * 86_400  # a letter this old is left again, long before it expires
_LATEST_STAMP = 2**40


def serve(courier: Courier) -> None:
    """Until the courier is closed. The loop is left open, since the library may still call into it."""
    asyncio.new_event_loop().run_until_complete(_serve(courier))


async def _serve(courier: Courier) -> None:
    loop = asyncio.get_running_loop()
    envelopes = cache(Envelopes)
    connections = [_Connection(courier, relay, envelopes) for relay in courier.relays]
    closing = asyncio.Event()

    def wake() -> None:
        for connection in connections:
            connection.news.set()
        if courier.is_closing:
            closing.set()

    courier.wake = partial(loop.call_soon_threadsafe, wake)
    wake()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(connection.keep()) for connection in connections]
        await closing.wait()
        for task in tasks:
            task.cancel()


class _Connection:
    """It reads before it writes, so that it never covers a newer letter from the same seat."""

    def __init__(self, courier: Courier, state: RelayState, envelopes: Callable[[str], Envelopes]) -> None:
        self.news = asyncio.Event()
        self._courier = courier
        self._state = state
        self._envelopes = envelopes
        self._pause = _FIRST_PAUSE_SECONDS
        self._stamps: dict[Box, int] = {}  # the latest that this relay has had
        self._held: dict[Box, Letter] = {}  # as far as it has told since it was last connected
        self._subscription = ""
        self._has_told_all = asyncio.Event()
        self._stored: list[Found] = []  # until then. A friend's letter may make sense only with this side's

    async def keep(self) -> None:
        while not self._courier.is_closing:  # a cancel is lost if the connection fails at the same moment
            client = nostr.Client()
            try:
                await self._converse(client)
            except* (nostr.NostrSdkError, OSError):
                self._state.reach = Reach.UNREACHABLE
            finally:
                self._state.read_codes = frozenset()
                await client.shutdown()
            await self._back_off()

    async def _wait_for_news(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.news.wait()

    async def _back_off(self) -> None:
        """A new letter is tried at once."""
        await self._wait_for_news(0 if self._courier.is_closing else self._pause)
        self.news.clear()
        self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)

    async def _converse(self, client: nostr.Client) -> None:
        """It ends only by raising."""
        address = nostr.RelayUrl.parse(self._state.address)
        limits = nostr.RelayLimits().message_max_size(MAX_BYTES)
        await client.add_relay(address, opts=nostr.RelayOptions().reconnect(False).limits(limits))
        relay = await client.relay(address)
        assert relay is not None
        messages = client.notifications()
        await relay.try_connect(timedelta(seconds=_PATIENCE_SECONDS))
        self._held.clear()
        self._stored.clear()
        steady_at = time.perf_counter() + _STEADY_SECONDS
        async with asyncio.TaskGroup() as group:
            group.create_task(self._listen(messages))
            while relay.status() == nostr.RelayStatus.CONNECTED and not self._courier.is_closing:
                self.news.clear()
                if not await self._run_errands(relay):
                    await self._back_off()
                    continue
                if time.perf_counter() > steady_at:
                    self._pause = _FIRST_PAUSE_SECONDS
                await self._wait_for_news(_CHECK_SECONDS)
            raise ConnectionError

    async def _run_errands(self, relay: nostr.Relay) -> bool:
        """Whether the relay has all the letters."""
        errands = self._courier.errands
        if errands.codes and errands.codes != self._state.read_codes:  # asking for no author would ask for all
            await self._subscribe(relay, errands.codes)
        taken = [await self._leave(relay, box, letter) for box, letter in errands.letters.items()]
        self._state.reach = Reach.READY if all(taken) else Reach.REFUSING
        return all(taken)

    async def _subscribe(self, relay: nostr.Relay, codes: frozenset[str]) -> None:
        authors = [nostr.PublicKey.parse(author) for code in codes for author in self._envelopes(code).authors]
        await relay.unsubscribe_all()
        self._has_told_all.clear()
        self._subscription = str(time.perf_counter_ns())
        await relay.subscribe(nostr.Filter().kind(nostr.Kind(KIND)).authors(authors), self._subscription)
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await self._has_told_all.wait()
        self._state.read_codes = codes

    async def _leave(self, relay: nostr.Relay, box: Box, letter: Letter) -> bool:
        """Whether the relay now has it, or a later one. Raises OSError if there is no answer."""
        held = self._held.get(box)
        last_stamp = self._stamps.get(box, 0)
        is_stale = held == letter and time.time() - last_stamp > _RENEWAL_SECONDS
        if held and held.rank >= letter.rank and not is_stale:
            return True
        stamp = max(int(time.time()), last_stamp + 1)  # of two events in one second, a relay keeps either
        event = self._envelopes(box.code).seal(box.side, letter.text, stamp)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await relay.send_event(event, ok_timeout=timedelta(seconds=2 * _PATIENCE_SECONDS))
        except nostr.NostrSdkError:
            if relay.status() != nostr.RelayStatus.CONNECTED:
                raise
            return False  # its reason is a stranger's text, and so is never shown
        self._note(box, letter, stamp)
        return True

    async def _listen(self, messages: nostr.ClientNotificationStream) -> None:
        while notification := await messages.next():
            if isinstance(notification, nostr.ClientNotification.MESSAGE):
                self._hear(notification.message.as_enum())
            await asyncio.sleep(_BREATH_SECONDS)
        raise ConnectionError

    def _hear(self, message: nostr.RelayMessageEnum) -> None:
        kinds = nostr.RelayMessageEnum
        if isinstance(message, kinds.EVENT_MSG):
            self._read(message.event)
        elif isinstance(message, kinds.END_OF_STORED_EVENTS) and message.subscription_id == self._subscription:
            self._has_told_all.set()
            self._courier.found.extend(self._stored)
            self._stored.clear()
        elif isinstance(message, kinds.CLOSED) and message.subscription_id == self._subscription:
            raise ConnectionRefusedError

    def _read(self, event: nostr.Event) -> None:
        for code in self._courier.errands.codes:
            if opened := self._envelopes(code).open(event):
                box = Box(code, opened[0])
                self._note(box, self._letter_in(box, opened[1]), event.created_at().as_secs())

    def _letter_in(self, box: Box, text: str) -> Letter | None:
        try:
            return parse_letter(text)
        except NewerVersionError:
            self._courier.found.append(Found(box, None))
        except ValueError:
            pass
        return None

    def _note(self, box: Box, letter: Letter | None, stamp: int) -> None:
        self._stamps[box] = min(max(stamp, self._stamps.get(box, 0)), _LATEST_STAMP)
        if not letter:
            return
        (self._courier.found if self._has_told_all.is_set() else self._stored).append(Found(box, letter))
        if box not in self._held or letter.rank > self._held[box].rank:
            self._held[box] = letter
