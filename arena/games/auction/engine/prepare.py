"""Builds the superleaves and compiles the simulation, on first use."""

from pathlib import Path

from arena.engines.prepare import prepare_file, prepare_folder, run_child
from arena.games.auction.engine.leaves import SLACKS, Leaves
from arena.games.auction.engine.table_file import is_sound, map_leaves
from arena.games.auction.engine.table_paths import code_folder, leaves_path
from arena.games.words.lexicon import Lexicon
from arena.text import printable

_WARM_UP_STEPS = 4


def prepare_leaves(lexicon: Lexicon) -> Path:
    """The file of this word list's superleaves, built if it is missing or damaged."""

    def build(draft: Path) -> None:
        title = f"Building superleaves for {printable(lexicon.name)} (once)"
        run_child(["arena.games.auction.engine.build", str(draft)], lexicon.text, title, SLACKS[-1] + 1)

    return prepare_file(leaves_path(lexicon.digest), is_sound, build)


def load_leaves(lexicon: Lexicon) -> Leaves:
    return map_leaves(prepare_leaves(lexicon))


def prepare_code(leaves: Path) -> Path:
    """The folder of the simulation's machine code, compiled if it is missing or damaged."""

    def build() -> None:
        title = "Compiling the simulation (once)"
        run_child(["arena.games.auction.engine.warm_up", str(leaves)], b"", title, _WARM_UP_STEPS)

    return prepare_folder(code_folder(), build)
