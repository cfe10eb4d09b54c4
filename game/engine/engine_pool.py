"""Shares out separate searches among engines, each on a thread of its own."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

from game.engine.engine import Engine

Task = TypeVar("Task")
Found = TypeVar("Found")


def shared_out(
    engines: Sequence[Engine], work: Callable[[Engine, Task], Found], tasks: Sequence[Task], slow: Sequence[int] = ()
) -> Generator[Found, None, None]:
    """The results come in order. Once it ends or is closed, no engine is in use.

    The tasks begin in order too, but for those at the places that are `slow`. These go first, so that no engine is left
    to finish one alone.
    """
    idle = SimpleQueue[Engine]()
    for engine in engines:
        idle.put(engine)

    def with_an_engine(task: Task) -> Found:
        engine = idle.get()
        try:
            return work(engine, task)
        finally:
            idle.put(engine)

    threads = ThreadPoolExecutor(len(engines))
    try:
        places = dict.fromkeys([*slow, *range(len(tasks))])
        results = {place: threads.submit(with_an_engine, tasks[place]) for place in places}
        yield from (results[place].result() for place in range(len(tasks)))
    finally:
        threads.shutdown(cancel_futures=True)
