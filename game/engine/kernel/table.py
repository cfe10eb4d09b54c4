"""The hash tables. Threads share the large one without locks.

A slot is two numbers: the entry, and the key XOR the entry. If two threads tear a slot, it matches no key.
An entry packs a lower and an upper bound, the best move, the age, and the draft: the depth and confidence.
"""

from game.engine.kernel.intrinsics import Pointer, State, inlined, numbers_at
from game.engine.layout import BUCKET_BYTES, BUSY_SLOTS, INFINITE, NO_MOVE, SLOT_BYTES, SMALL_TABLE_SLOTS

# Where each field of an entry begins; the lower bound begins at bit 0. Bounds are stored with INFINITE added.
_UPPER_AT, _MOVE_AT, _AGE_AT, _DRAFT_AT = 16, 32, 40, 48
_BOUND_MASK, _BYTE_MASK = 0xFFFF, 0xFF
_CONFIDENCE_BITS, _CONFIDENCE_MASK = 2, 3  # the low end of a draft
NO_ENTRY = 2 * INFINITE << _UPPER_AT | NO_MOVE << _MOVE_AT  # no bounds, no move and the least draft
_BUCKET_NUMBERS = BUCKET_BYTES // 8


@inlined
def draft_of(depth: int, confidence: int) -> int:
    return depth << _CONFIDENCE_BITS | confidence


@inlined
def lower_bound(entry: int) -> int:
    return (entry & _BOUND_MASK) - INFINITE


@inlined
def upper_bound(entry: int) -> int:
    return (entry >> _UPPER_AT & _BOUND_MASK) - INFINITE


@inlined
def move_of(entry: int) -> int:
    return entry >> _MOVE_AT & _BYTE_MASK


@inlined
def _age(entry: int) -> int:
    return entry >> _AGE_AT & _BYTE_MASK


@inlined
def _draft(entry: int) -> int:
    return entry >> _DRAFT_AT


@inlined
def is_as_good(entry: int, draft: int) -> bool:
    """Whether the entry was searched at least as deeply and as surely. So an estimate never passes for a proof."""
    as_deep = _draft(entry) >> _CONFIDENCE_BITS >= draft >> _CONFIDENCE_BITS
    return as_deep and _draft(entry) & _CONFIDENCE_MASK >= draft & _CONFIDENCE_MASK


@inlined
def bucket_address(s: State, key: int) -> int:
    return s.table + (key & s.table_mask) * BUCKET_BYTES


@inlined
def small_address(s: State, key: int) -> int:
    return s.small_table + (key & SMALL_TABLE_SLOTS - 1) * SLOT_BYTES


@inlined
def look_up(s: State, key: int) -> int:
    bucket, found = numbers_at(bucket_address(s, key)), NO_ENTRY
    for slot in range(0, _BUCKET_NUMBERS, 2):
        entry = bucket[slot]
        if bucket[slot + 1] ^ entry == key ^ s.salt:
            found = entry
    return found


@inlined
def store(s: State, key: int, draft: int, alpha: int, beta: int, value: int, move: int) -> None:
    """Record a value that was searched in the window from alpha to beta."""
    bucket, check = numbers_at(bucket_address(s, key)), key ^ s.salt
    lower = value if value > alpha else -INFINITE
    upper = value if value < beta else INFINITE
    victim, least_worth = 0, 1 << 16
    for slot in range(0, _BUCKET_NUMBERS, 2):
        old = bucket[slot]
        if bucket[slot + 1] ^ old == check:
            if _draft(old) > draft:
                return
            if _draft(old) == draft and lower <= upper_bound(old) and lower_bound(old) <= upper:
                lower, upper = max(lower, lower_bound(old)), min(upper, upper_bound(old))
            if value <= alpha:  # all moves failed, so this search says little about which is best
                move = move_of(old)
            victim = slot
            break
        worth = _draft(old) if _age(old) == s.age else -1
        if worth < least_worth:
            victim, least_worth = slot, worth
    entry = (
        (lower + INFINITE) | (upper + INFINITE) << _UPPER_AT | move << _MOVE_AT | s.age << _AGE_AT | draft << _DRAFT_AT
    )
    bucket[victim], bucket[victim + 1] = entry, check ^ entry


@inlined
def _busy_slot(s: State, key: int) -> Pointer:
    """Where a thread leaves a position's key while it searches it."""
    return numbers_at(s.busy + (key & BUSY_SLOTS - 1) * 8)


@inlined
def is_busy(s: State, key: int) -> bool:
    return _busy_slot(s, key)[0] == key


@inlined
def set_busy(s: State, key: int, busy: bool) -> None:
    _busy_slot(s, key)[0] = key if busy else 0
