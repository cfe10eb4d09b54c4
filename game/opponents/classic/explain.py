"""Prints a search's tree level by level, for a reader who wants to follow it."""

import math
from collections.abc import Iterator

from game.opponents.choice import Turn
from game.opponents.classic.searcher import Searcher
from game.player import WIN, Bound, Node, select_tile
from game.support.text import counted
from game.tile import square_name

Path = tuple[Node, ...]  # from a child of the root down to a node


def explain(searcher: Searcher, turn: Turn, depth: int, all_terms: bool = False) -> Iterator[str]:
    search = searcher.make_search(turn)
    root = Node(turn.position)
    search.table = None
    search.kept_levels = depth + 1  # a table would hide the subtrees that it answers
    best = select_tile(search, root, depth)
    player = root.player
    yield f"MAX is {player.label} and MIN is {player.opponent.label}. Values are for MAX."
    yield "'<=' and '>=' mark a node whose search was cut short, so that only a bound is known."

    pruned = 0
    parents: list[Path] = [()]
    for level in range(1, depth + 1):
        paths = [(*path, child) for path in parents for child in (path[-1] if path else root).known_children]
        parents = [path for path in paths if path[-1].value is not None]
        if not paths:
            break
        pruned += len(paths) - len(parents)
        yield ""
        kind = paths[0][-1].kind.name
        yield f"Level {level}: {kind} nodes, {len(parents)} searched, {len(paths) - len(parents)} pruned"
        for path in paths:
            node = path[-1]
            show_terms = all_terms and level == depth and node.value is not None and not node.position.is_over()
            parts = searcher.evaluate(node) if show_terms else {}
            terms = ", ".join(f"{name} {value:+.10g}" for name, value in parts.items())
            yield f"  {_moves(path):{4 * level}}  {_value(node):14}{terms}".rstrip()

    line = [best]
    expected = (root.value, Bound.EXACT)
    while followers := [child for child in line[-1].known_children if (child.value, child.bound) == expected]:
        line.append(followers[0])
    yield ""
    yield f"Best line: {_moves(tuple(line))} {_value(root)}"
    yield f"Searched {counted(search.nodes, 'node')}; branches pruned: {pruned}."
    if not line[-1].position.is_over():
        yield "The evaluation's terms at the end of that line:"
        for name, value in searcher.evaluate(line[-1]).items():
            yield f"  {name:22}{round(value, 1):+12.10g}"


def _moves(path: Path) -> str:
    return " ".join(square_name(node.move, node.position.size) for node in path)


def _value(node: Node) -> str:
    if node.value is None:
        return "pruned"
    if abs(node.value) >= WIN:
        margin = node.value - math.copysign(WIN, node.value)
        return f"{node.bound.value} {'win' if margin > 0 else 'loss'} by {abs(margin):g}"
    return f"{node.bound.value} {round(node.value, 1):+.10g}"
