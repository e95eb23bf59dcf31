"""Where the engines' tables and machine code are kept. Light enough for a bot's start-up."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

from arena.paths import cache_root

# NumPy's linear algebra would start a thread for each core, and no bot uses it.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def engine_folder() -> Path:
    return cache_root() / "engine"


def code_folder(sources: Path) -> Path:
    """For the machine code of the modules in `sources`, which may call those of an `engine` folder above."""
    return engine_folder() / f"code-{_code_digest(sources)}"


@cache
def _code_digest(sources: Path) -> str:
    """Of all that the machine code depends on, with the machine's name standing for its processor."""
    from importlib.metadata import version

    digest = hashlib.sha256(
        f"{os.uname().nodename} {sys.version} {version('numba')} {version('numpy')}".encode()
    )
    above = [sources.parent] if sources.parent.name == "engine" else []
    own = (source for folder in (*above, sources) for source in folder.glob("*.py"))
    for source in sorted([*Path(__file__).parent.rglob("*.py"), *own]):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
