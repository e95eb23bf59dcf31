"""Where the superleaves are kept. Light enough for a bot's start-up."""

import hashlib
from pathlib import Path

from arena.engines import locations
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.table_file import map_leaves

# Raise it with any change to the table's layout or values. A test pins a small table to remind you.
TABLE_VERSION = 1


def leaves_path(wordlist_digest: str) -> Path:
    return locations.engine_folder() / f"leaves-{TABLE_VERSION}-{wordlist_digest[:32]}.bin"


def prepared_leaves(words_path: str) -> Leaves:
    """For a bot, which is told the word list's file and must not build anything."""
    return map_leaves(leaves_path(hashlib.sha256(Path(words_path).read_bytes()).hexdigest()))
