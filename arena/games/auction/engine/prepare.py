"""Builds the superleaves on first use."""

from pathlib import Path

from arena.engines.prepare import built_once, run_child
from arena.errors import ArenaError
from arena.games.auction.engine.leaves import SLACKS, Leaves
from arena.games.auction.engine.reach import why_not
from arena.games.auction.engine.table_file import leaves_path, map_leaves
from arena.games.words.lexicon import Lexicon
from arena.text import printable


def prepare_leaves(lexicon: Lexicon) -> Path:
    """The file of this word list's superleaves, built if it is missing or damaged."""
    if reason := why_not(lexicon.rules):
        raise ArenaError(reason)

    def build(draft: Path) -> None:
        title = f"Building superleaves for {printable(lexicon.name)} (once)"
        run_child(
            ["arena.games.auction.engine.solver.build", str(draft)], lexicon.text, title, SLACKS[-1] + 1
        )

    return built_once(leaves_path(lexicon.digest), build)


def load_leaves(lexicon: Lexicon) -> Leaves:
    return map_leaves(prepare_leaves(lexicon))
