"""Keeps each finished review in the cache, so that many games can be stopped and resumed."""

import hashlib
import json
from functools import cached_property
from pathlib import Path

from arena.engines.locations import engine_folder
from arena.engines.prepare import CHECKSUM, built_once, is_sound
from arena.games.crossword import engine
from arena.games.crossword.engine.history import History
from arena.games.crossword.engine.prepare import LARGEST_LEAVES, load_kibitzer
from arena.games.crossword.engine.turn_facts import Facts, turn_facts
from arena.games.crossword.engine.turn_verdicts import Reviewer
from arena.games.words.lexicon import Lexicon
from arena.games.words.offensive import is_offensive
from arena.reading.files import read_limited


class KeptReviews:
    """For one word list. A review is named by all that it depends on, the engine's sources included."""

    def __init__(self, lexicon: Lexicon, leaves: Path | None, iterations: int, seed: int, jobs: int) -> None:
        self._lexicon, self._leaves, self._settings = lexicon, leaves, (iterations, seed, jobs)
        withheld = sorted(filter(is_offensive, lexicon.words))
        self._digest = hashlib.sha256(repr((lexicon.label, iterations, seed, withheld)).encode())
        for source in sorted(Path(engine.__file__).parent.rglob("*")):
            if source.suffix in (".py", ".json"):
                self._digest.update(source.read_bytes())
        if listed := leaves or lexicon.leaves:
            self._digest.update(read_limited(listed, LARGEST_LEAVES))

    def has(self, gcg: bytes) -> bool:
        return is_sound(self._path(gcg))

    def turns(self, gcg: bytes, history: History) -> list[Facts]:
        def review(draft: Path) -> None:
            verdicts = enumerate(self._reviewer.verdicts(history.moments), start=1)
            draft.write_text(json.dumps([turn_facts(*pair, history, self._lexicon) for pair in verdicts]))

        turns: list[Facts] = json.loads(built_once(self._path(gcg), review).read_bytes()[:-CHECKSUM])
        return turns

    @cached_property
    def _reviewer(self) -> Reviewer:
        return Reviewer(load_kibitzer(self._lexicon, self._leaves), *self._settings)

    def _path(self, gcg: bytes) -> Path:
        digest = self._digest.copy()
        digest.update(gcg)
        return engine_folder() / f"crossword-review-{digest.hexdigest()[:32]}.bin"
