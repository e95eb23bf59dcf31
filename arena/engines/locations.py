"""Where the engines' tables and machine code are kept. Light enough for a bot's start-up."""

from pathlib import Path

from arena.paths import cache_root

# NumPy's linear algebra would start a thread for each core, and no bot uses it.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def engine_folder() -> Path:
    return cache_root() / "engine"
