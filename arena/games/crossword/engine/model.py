"""What self-play has taught, as a small JSON file. `core.learning` says what the features are."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from arena.games.crossword.engine.core.learning import FEATURES, STAGES
from arena.games.crossword.engine.files import SHIPPED_MODEL


@dataclass(frozen=True, slots=True)
class Model:
    wordlist: str  # the digest of the list that it was trained on
    seed: int
    games: list[int]  # played in each round so far
    weights: list[float]  # in points, by feature
    # By the tiles in the bag: the mean and standard deviation of the mover's gain in spread until the end.
    tempo: list[float]
    swing: list[float]

    @classmethod
    def untrained(cls, wordlist: str, seed: int) -> "Model":
        return cls(wordlist, seed, [], [0] * FEATURES, [0] * STAGES, [1] * STAGES)

    def text(self) -> str:
        fields = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in asdict(self).items())
        return "{\n" + ",\n".join(fields) + "\n}\n"


def read_model(path: Path) -> Model:
    """Raises ValueError or TypeError for any other file."""
    model = Model(**json.loads(path.read_bytes()))
    if len(model.weights) != FEATURES or not all(abs(weight) < 1000 for weight in model.weights):
        raise ValueError("its weights are not those of this model")
    return model


@cache
def shipped_model() -> Model:
    return read_model(SHIPPED_MODEL)
