"""Builds the superleaves on first use."""

import json
from pathlib import Path

from arena.engines.prepare import built_once, run_child
from arena.errors import ArenaError
from arena.games.auction.engine.leaves import SLACKS, Leaves
from arena.games.auction.engine.reach import why_not
from arena.games.auction.engine.table_file import Stakes, leaves_path, map_leaves
from arena.games.words.lexicon import Lexicon
from arena.text import printable


def check_reach(lexicon: Lexicon) -> None:
    if reason := why_not(lexicon.rules):
        raise ArenaError(reason)


def prepare_leaves(lexicon: Lexicon) -> Path:
    """The file of the superleaves for this word list and its rules, built if it is missing or damaged."""
    check_reach(lexicon)
    tiles = lexicon.rules.tiles
    stakes = Stakes.of(tiles.counts, tiles.values, lexicon.rules.bonus)

    def build(draft: Path) -> None:
        title = f"Building superleaves for {printable(lexicon.name)} (once)"
        child = ["arena.games.auction.engine.solver.build", str(draft), json.dumps(stakes)]
        run_child(child, lexicon.text, title, SLACKS[-1] + 1)

    return built_once(leaves_path(lexicon.digest, stakes), build)


def load_leaves(lexicon: Lexicon) -> Leaves:
    return map_leaves(prepare_leaves(lexicon))
