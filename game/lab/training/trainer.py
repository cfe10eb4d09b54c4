"""Rounds of self-play and fitting. All that is finished lies in a folder, so a run can stop and go on."""

import json
import re
import threading
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine.core import Core
from game.engine.weights import Weights
from game.lab.training.calibration import calibrate
from game.lab.training.fitting import Fitter, first_weights
from game.lab.training.loading import training_loops
from game.lab.training.samples import Samples, play_games
from game.rules.variant import Variant
from game.support.errors import SettingsError
from game.support.folders import write_atomically
from game.support.text import quoted

GAMES_A_PIECE = 500
_HELD_OUT_EVERY = 40  # pieces
_EPOCHS = 2
_CALIBRATING_NODES = 150  # for each of a round's games and each ply of their depth


class Round(NamedTuple):
    games: int
    depth: int
    exact_from: int  # empty squares
    fitted: int = 3  # the fit sees the games of this many rounds, up to this one


class RoundResult(NamedTuple):
    number: int
    positions: int
    error_before: float  # on the round's held-out games, in discs
    error_after: float


def parse_recipe(text: str) -> list[Round]:
    """Rounds are written `GAMES/DEPTH/EXACT`, with `Nx` in front to repeat one, and perhaps `/FITTED` after."""
    rounds = []
    for word in re.split(r"[\s,]+", text.strip()):
        match = re.fullmatch(r"(?:([0-9]{1,3})x)?([0-9]{1,8})/([0-9]{1,2})/([0-9]{1,2})(?:/([1-9][0-9]?))?", word)
        if not match or int(match[2]) < 1 or not 1 <= int(match[3]) <= 20 or not 3 <= int(match[4]) <= 24:
            raise SettingsError(f"{quoted(word)} is not a round. Write games/depth/exact, as in 3x20000/4/10")
        rounds += [Round(*(int(part) for part in match.groups()[1:] if part))] * int(match[1] or 1)
    return rounds


def _set_aside_if_outdated(path: Path) -> None:
    """Version 1.0 learned weights of another kind. Its games still serve, so its rounds are only fitted again."""
    with suppress(OSError, zipfile.BadZipFile):
        with zipfile.ZipFile(path) as file:
            outdated = "changes.npy" in file.namelist()
        if outdated:
            path.replace(path.with_stem("weights-1.0"))


class Trainer:
    def __init__(self, variant: Variant, folder: Path, seed: int, threads: int) -> None:
        self._variant, self._folder, self._seed, self._threads = variant, folder, seed, threads

    def weights_path(self, number: int) -> Path:
        return self._folder / f"round-{number:02}" / "weights.npz"

    def run(self, rounds: list[Round], advance: Callable[[float], object]) -> Iterator[RoundResult]:
        """Do the rounds that are not done yet. `advance` gets the number of games played so far."""
        fitter = Fitter(self._variant)
        played = 0
        weights = first_weights(self._variant.size, np.random.default_rng(self._seed))
        for number, plan in enumerate(rounds, 1):
            self._claim(number, plan)
            _set_aside_if_outdated(self.weights_path(number))
            if not self.weights_path(number).exists():
                if number > 1:
                    weights = Weights.read(self.weights_path(number - 1), self._variant.size)
                for games in self._play(number, plan, weights):
                    advance(played + games)
                yield self._fit(number, plan, fitter, weights)
            played += plan.games

    def _claim(self, number: int, plan: Round) -> None:
        """Games that were played to another plan must not be mixed in."""
        path = self.weights_path(number).with_name("plan.json")
        text = json.dumps({"board": self._variant.key, "seed": self._seed, **plan._asdict()}).encode()
        if not path.exists():
            write_atomically(path, text)
        elif path.read_bytes() != text:
            raise SettingsError(f"Round {number} in {self._folder} has another board, seed or recipe. Use a new folder")

    def _play(self, number: int, plan: Round, weights: Weights) -> Iterator[int]:
        local = threading.local()
        pieces = max(2, -(-plan.games // GAMES_A_PIECE))
        games = -(-plan.games // pieces)

        def play_piece(piece: int) -> None:
            path = self.weights_path(number).with_name(f"games-{piece:05}.npz")
            if not path.exists():
                if not hasattr(local, "core"):
                    local.core = Core(self._variant, weights, table_megabytes=2)
                seed = [self._seed, number, piece]
                play_games(local.core, self._variant, games, plan.depth, plan.exact_from, seed).write(path)

        training_loops(Core(self._variant, weights, table_megabytes=1).kind)
        pool = ThreadPoolExecutor(self._threads)
        try:
            for done, _ in enumerate(pool.map(play_piece, range(pieces)), 1):
                yield min(done * games, plan.games)
        finally:
            pool.shutdown(cancel_futures=True)

    def _pieces(self, number: int, held_out: bool) -> list[Path]:
        paths = sorted(self.weights_path(number).parent.glob("games-*.npz"))
        return [path for index, path in enumerate(paths) if (index % _HELD_OUT_EVERY == 0) == held_out]

    def _fit(self, number: int, plan: Round, fitter: Fitter, weights: Weights) -> RoundResult:
        recent = range(max(1, number - plan.fitted + 1), number + 1)
        samples = Samples.read([path for earlier in recent for path in self._pieces(earlier, held_out=False)])
        held_out = Samples.read(self._pieces(number, held_out=True))
        random = np.random.default_rng([self._seed, number])
        fitted = fitter.fit(weights, samples, _EPOCHS, random)
        errors = fitter.error(weights, held_out), fitter.error(fitted, held_out)
        fitted = calibrate(self._variant, fitted, held_out, _CALIBRATING_NODES * plan.depth * plan.games, random)
        write_atomically(self.weights_path(number), fitted.to_bytes())
        return RoundResult(number, len(samples.labels), *errors)
