"""What is written at the top of a game's score sheet."""

from dataclasses import replace
from typing import NamedTuple, Self

from game.records.formats.tags import tag_text
from game.records.record import Record
from game.records.result import Loss


class Details(NamedTuple):
    title: str = ""
    black: str = ""
    white: str = ""
    event: str = ""
    date: str = ""
    loss: Loss | None = None  # of a game that stopped before its end

    @classmethod
    def of(cls, game: Record) -> Self:
        return cls(game.title, game.black, game.white, game.event, game.date, game.loss)

    def put_on(self, game: Record) -> Record:
        """Of a game that was played here, only the title and the event can change."""
        game = replace(game, title=tag_text(self.title), event=tag_text(self.event))
        if game.seats:
            return game
        game = replace(game, black=tag_text(self.black), white=tag_text(self.white), date=tag_text(self.date))
        return game if self.loss == game.loss else replace(game, loss=self.loss, recorded_margin=None)
