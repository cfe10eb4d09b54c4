"""Turning and mirroring a game."""

from dataclasses import replace
from functools import partial

from game.board_manager import Position
from game.records.record import Record
from game.rules.geometry import geometry, transformed_move
from game.tile import PASS, parse_square

FIRST_MOVE = parse_square("f5")


def turned(game: Record, symmetry: tuple[int, ...]) -> Record:
    """With its variations and comments."""
    image = partial(transformed_move, symmetry=symmetry)
    nodes = tuple(node._replace(move=image(node.move)) for node in game.nodes)
    playing_at = game.playing_at and tuple(map(image, game.playing_at))
    moves = tuple(map(image, game.moves))
    return replace(game, start=game.start.transformed(symmetry), moves=moves, nodes=nodes, playing_at=playing_at)


def in_usual_orientation(game: Record) -> Record:
    """So that it begins with f5, or on another board with the move that lies furthest to the right."""
    first = next((move for move in game.moves if move != PASS), None)
    if first is None:
        return game
    return turned(game, max(game.start.own_symmetries(), key=lambda way: (way[first] % game.start.size, way[first])))


def turned_to_reach(game: Record, position: Position) -> tuple[Record, int]:
    """A game that reaches a position in some orientation, as one that reaches it as it is; and the ply."""
    ways = [*game.start.own_symmetries(), *geometry(position.size).symmetries]
    for ply, reached in enumerate(game.positions):
        if (reached.turn, reached.count_pieces()) == (position.turn, position.count_pieces()):
            for way in ways:
                if reached.transformed(way) == position:
                    return turned(game, way), ply
    return game, 0
