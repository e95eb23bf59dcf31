"""Where the superleaves and the machine code are kept. Light enough for a bot's start-up."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.table_file import map_leaves
from arena.paths import cache_root

# Raise it with any change to the table's layout or values. A test pins a small table to remind you.
TABLE_VERSION = 1

# NumPy's linear algebra would start a thread for each core, and nothing here uses it.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def leaves_path(wordlist_digest: str) -> Path:
    return cache_root() / "engine" / f"leaves-{TABLE_VERSION}-{wordlist_digest[:32]}.bin"


def prepared_leaves(words_path: str) -> Leaves:
    """For a bot, which is told the word list's file and must not build anything."""
    return map_leaves(leaves_path(hashlib.sha256(Path(words_path).read_bytes()).hexdigest()))


def code_folder() -> Path:
    return cache_root() / "engine" / f"code-{_code_digest()}"


@cache
def _code_digest() -> str:
    """Of all that the machine code depends on, with the machine's name standing for its processor."""
    from importlib.metadata import version

    digest = hashlib.sha256(
        f"{os.uname().nodename} {sys.version} {version('numba')} {version('numpy')}".encode()
    )
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
