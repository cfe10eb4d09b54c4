"""A relay for a club to run. It takes only letters of this game's kind, and keeps them on disk."""

import asyncio
from collections.abc import Callable
from pathlib import Path

import nostr_sdk as nostr

from game.remote.envelopes import KIND, MAX_BYTES
from game.support.errors import OthelloError
from game.support.text import printable

_LETTERS_A_MINUTE = 600  # from one connection
_SUBSCRIPTIONS = 20


class _OnlyLetters(nostr.WritePolicy):
    async def admit_event(self, event: nostr.Event, socket_addr: str) -> nostr.WritePolicyResult:
        if event.kind().as_u16() == KIND and len(event.as_json()) <= MAX_BYTES:
            return nostr.WritePolicyResult.ACCEPT()
        return nostr.WritePolicyResult.REJECT("this relay is only for games of Othello")


async def run_relay(address: str, port: int, folder: Path, tell: Callable[[str], object]) -> None:
    """Until it is cancelled. `tell` gets its address once it listens. Raises OthelloError."""
    nostr.uniffi_set_event_loop(asyncio.get_running_loop())
    limit = nostr.RateLimit(max_reqs=_SUBSCRIPTIONS, notes_per_minute=_LETTERS_A_MINUTE)
    try:
        builder = nostr.LocalRelayBuilder().addr(address).port(port).rate_limit(limit).write_policy(_OnlyLetters())
        relay = builder.database(await nostr.NostrLmdb.open(str(folder))).build()
        await relay.run()
    except nostr.NostrSdkError as error:
        raise OthelloError(f"The relay cannot start: {printable(str(error)).strip(chr(39))}") from None
    try:
        tell(str(await relay.url()))
        await asyncio.Event().wait()
    finally:
        relay.shutdown()
