"""A letter as a Nostr event: signed with its side's key, and encrypted. Both keys come from the code."""

import hashlib
from contextlib import suppress

from nostr_sdk import Event, EventBuilder, Keys, Kind, NostrSdkError, SecretKey, Tag, Timestamp

from game.remote.shared_game import SIDES, Side, other_side

KIND = 30078  # an application's own data (NIP-78). A relay keeps only an author's latest
MAX_BYTES = 16_384  # of a relay's message. The longest game needs an eighth of it
_LABEL = "game"
_KEPT_SECONDS = 90 * 86_400
_SALT = b"othello3d letters"


class Envelopes:
    """Making one takes a moment on purpose, so that guessing codes is slow."""

    def __init__(self, code: str) -> None:
        secret = hashlib.scrypt(code.encode(), salt=_SALT, n=2**15, r=8, p=1, maxmem=2**26, dklen=64)
        halves = (secret[:32], secret[32:])
        self._keys = {side: Keys(SecretKey.from_bytes(half)) for side, half in zip(SIDES, halves, strict=True)}
        self.authors = {keys.public_key().to_hex(): side for side, keys in self._keys.items()}

    def seal(self, side: Side, text: str, stamp: int) -> Event:
        """`stamp` is the time, which has to rise from one letter to the next."""
        content = self._keys[side].nip44_encrypt(self._keys[other_side(side)].public_key(), text)
        tags = [Tag.identifier(_LABEL), Tag.expiration(Timestamp.from_secs(stamp + _KEPT_SECONDS))]
        builder = EventBuilder(Kind(KIND), content).tags(tags).custom_created_at(Timestamp.from_secs(stamp))
        return builder.finalize(self._keys[side])

    def open(self, event: Event) -> tuple[Side, str] | None:
        """Who wrote it, and its text, which is empty if it cannot be decrypted. None if neither side has signed it."""
        side = self.authors.get(event.author().to_hex())
        if not side or not event.verify():
            return None
        with suppress(NostrSdkError):
            return side, self._keys[side].nip44_decrypt(self._keys[other_side(side)].public_key(), event.content())
        return side, ""
