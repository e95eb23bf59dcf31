"""The page's calls on the engine."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from arena.errors import ArenaError
from arena.games.crossword.analysis import advice
from arena.games.crossword.analysis.edits import typed_move
from arena.games.crossword.analysis.jobs import Job
from arena.games.crossword.analysis.line import Line, read_move
from arena.games.crossword.analysis.scenes import Json, phony
from arena.games.crossword.analysis.tree import Game
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.moves import IllegalMove, Move
from arena.games.crossword.tiles import without
from arena.games.words.lexicon import Lexicon

_STUDIES: dict[str, Callable[..., Iterator[Any]]] = {
    "simulate": advice.simulate,
    "infer": advice.infer,
    "solve": advice.solve,
    "review": advice.review,
}
_MOST_JOBS = 4  # a further one stops the oldest, whose page has probably gone


class Adviser:
    def __init__(self, game_of: Callable[[Json], tuple[Game, Lexicon]]) -> None:
        self._game_of, self._lock = game_of, threading.Lock()
        self._idle: dict[int, list[Kibitzer]] = {}
        self._jobs: dict[int, Job] = {}
        self._started = 0
        self.actions = {
            name: getattr(self, f"_{name}") for name in ("moves", "start", "news", "stop", "attempt")
        }

    @contextmanager
    def kibitzer(self, lexicon: Lexicon) -> Iterator[Kibitzer]:
        """One that no other thread is using. The shelf keeps each list for good, so its id is safe."""
        with self._lock:
            idle = self._idle.get(id(lexicon))
            kibitzer = idle.pop() if idle else None
        kibitzer = kibitzer or load_kibitzer(lexicon)
        try:
            yield kibitzer
        finally:
            self._idle.setdefault(id(lexicon), []).append(kibitzer)

    def ready_moves(self, fields: Json, lexicon: Lexicon) -> list[Json] | None:
        """For a scene to carry, which saves the page a call. None if the engine has still to be loaded."""
        return self._moves(fields) if id(lexicon) in self._idle else None

    def _position(self, fields: Json) -> tuple[Position, list[Move], Lexicon]:
        """With the person's own moves, and the one that was played."""
        game, lexicon = self._game_of(fields)
        line = Line(game, lexicon.rules, game.end)
        turn = line.numbers.index(game.at)
        if line.is_over and game.at == game.end:
            raise ArenaError("The game is over.")
        position, own = line.position(turn), []
        for text in [
            *(game.nodes[each].move for each in game.nodes[game.at].children),
            *fields.get("own", ()),
        ]:
            with suppress(IllegalMove, ArenaError):  # the rack may have changed since
                move = read_move(position, str(text))
                if not isinstance(move, int) and not without(move.tiles, position.rack):
                    own.append(move)
        return position, own, lexicon

    def _moves(self, fields: Json) -> list[Json]:
        position, own, lexicon = self._position(fields)
        if not position.rack:
            return []
        with self.kibitzer(lexicon) as kibitzer:
            return advice.listing(kibitzer, position, own)

    def _attempt(self, fields: Json) -> Json:
        position, _, lexicon = self._position(fields)
        if isinstance(move := typed_move(position, str(fields.get("typed", ""))), int):
            raise ArenaError("Name the tiles to exchange.")
        if problem := phony(position.board, move, lexicon):
            raise ArenaError(f"{problem}.")
        with self.kibitzer(lexicon) as kibitzer:
            return advice.attempt(kibitzer, position, move, lexicon)

    def _start(self, fields: Json) -> int:
        game, lexicon = self._game_of(fields)
        arguments: tuple[object, ...]
        study = _STUDIES[kind := str(fields.get("kind"))]
        if kind != "review":
            arguments = self._position(fields)[:2]
        elif game.practice:
            raise ArenaError("A review would show your rival's tiles. Finish or stop the practice first.")
        else:
            arguments = Line(game, lexicon.rules, game.end).history, lexicon

        def work(stopped: threading.Event) -> Iterator[Any]:
            with self.kibitzer(lexicon) as kibitzer:
                yield from study(kibitzer, *arguments, stopped)

        with self._lock:
            if len(self._jobs) == _MOST_JOBS:
                self._jobs.pop(min(self._jobs)).stopped.set()
            self._started += 1
            self._jobs[self._started] = Job(work)
            return self._started

    def _news(self, fields: Json) -> Json:
        if not (job := self._jobs.get(int(fields.get("job", 0)))):
            return {"done": True}
        news = job.news(fields.get("version"))
        if news["done"]:
            self._stop(fields)
        return news

    def _stop(self, fields: Json) -> None:
        with self._lock:
            if job := self._jobs.pop(int(fields.get("job", 0)), None):
                job.stopped.set()
