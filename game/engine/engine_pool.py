"""Shares out separate searches among engines, each on a thread of its own."""

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

from game.engine.engine import Engine

Task = TypeVar("Task")
Found = TypeVar("Found")


def shared_out(
    engines: Sequence[Engine], work: Callable[[Engine, Task], Found], tasks: Iterable[Task]
) -> Generator[Found, None, None]:
    """The tasks begin in order, and the results come in order. Once it ends or is closed, no engine is in use."""
    idle = SimpleQueue[Engine]()
    for engine in engines:
        idle.put(engine)

    def with_an_engine(task: Task) -> Found:
        engine = idle.get()
        try:
            return work(engine, task)
        finally:
            idle.put(engine)

    with ThreadPoolExecutor(len(engines)) as threads:
        yield from threads.map(with_an_engine, tasks)
