"""Builds the superleaves on first use."""

from pathlib import Path

from arena.engines.prepare import prepare_file, run_child
from arena.games.auction.engine.leaves import SLACKS, Leaves
from arena.games.auction.engine.table_file import is_sound, map_leaves
from arena.games.auction.engine.table_paths import leaves_path
from arena.games.words.lexicon import Lexicon
from arena.text import printable


def prepare_leaves(lexicon: Lexicon) -> Path:
    """The file of this word list's superleaves, built if it is missing or damaged."""

    def build(draft: Path) -> None:
        title = f"Building superleaves for {printable(lexicon.name)} (once)"
        run_child(
            ["arena.games.auction.engine.solver.build", str(draft)], lexicon.text, title, SLACKS[-1] + 1
        )

    return prepare_file(leaves_path(lexicon.digest), is_sound, build)


def load_leaves(lexicon: Lexicon) -> Leaves:
    return map_leaves(prepare_leaves(lexicon))
