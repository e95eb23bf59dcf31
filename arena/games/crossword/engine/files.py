"""The engine's files in the cache. Every process maps them into memory, so that all share one copy.

Each is its arrays, in this machine's byte order, and then a checksum. Their names change with the sources of
the compiled code.
"""

import ctypes
import hashlib
import mmap
from pathlib import Path
from typing import Any

from arena.engines import locations
from arena.engines.native import object_file
from arena.games.crossword.engine import core
from arena.games.crossword.engine.core.racks import LEAVES, RACKS
from arena.games.crossword.engine.core.tables import Fragment, Tables, Word

SHIPPED_MODEL = Path(__file__).parent / "model.json"

LeaveValues = ctypes.c_int32 * LEAVES
Masks = ctypes.c_int64 * 8  # the head of the tables' file, of which three are used


def prepare_code() -> Path:
    return object_file.prepare_code(core.__name__)


def tables_path(wordlist_digest: str) -> Path:
    return _named("words", wordlist_digest.encode())


def model_leaves_path(wordlist_digest: str) -> Path:
    return _named("leaves", wordlist_digest.encode() + SHIPPED_MODEL.read_bytes())


def listed_leaves_path(csv: bytes) -> Path:
    return _named("leaves", csv)


def _named(kind: str, content: bytes) -> Path:
    digest = hashlib.sha256(object_file.source_digest(core.__name__).encode() + content).hexdigest()
    return locations.engine_folder() / f"crossword-{kind}-{digest[:32]}.bin"


def table_arrays(masks: Any) -> dict[str, Any]:
    """The type of each array that follows the head."""
    words, hooks, fragments = (mask + 1 for mask in masks[:3])
    return {
        "fragments": Fragment * fragments,
        "hooks": ctypes.c_int64 * hooks,
        "words": Word * words,
        "completions": ctypes.c_int32 * hooks,
        "spelled": ctypes.c_uint8 * (3 * 2 * hooks // 8),
        "spells": ctypes.c_int32 * RACKS,
    }


def tables_in(memory: mmap.mmap) -> Tables:
    masks = Masks.from_buffer(memory)
    tables = Tables(word_mask=masks[0], hook_mask=masks[1], fragment_mask=masks[2])
    offset = ctypes.sizeof(masks)
    for name, array in table_arrays(masks).items():
        setattr(tables, name, array.from_buffer(memory, offset))
        offset += ctypes.sizeof(array)
    return tables


def mapped(path: Path) -> mmap.mmap:
    """ctypes wants memory that it could write to. Nothing does, so the pages stay shared."""
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)


def write_sealed(path: Path, data: Any) -> None:
    path.write_bytes(data)


is_sound = None
