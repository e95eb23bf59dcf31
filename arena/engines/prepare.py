"""Builds what an engine needs on first use.

Builders of one file take turns under a lock, and a file gets its name only when it is whole. It ends with
a checksum, so damage is noticed. The work is done in a child process, which keeps the caller small.
"""

import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.engines.locations import ONE_THREAD
from arena.errors import ArenaError
from arena.paths import PACKAGE, cache_root, hold
from arena.text import printable

CHECKSUM = 4  # bytes
_SEALED = 0x2144DF1C  # the CRC-32 of any bytes that end with their own

_checked: set[tuple[Path, int, int]] = set()


def built_once(path: Path, build: Callable[[Path], object]) -> Path:
    """If the file is missing or damaged, `build` is given the path of a draft to write."""
    hold(path)
    if not is_sound(path):
        with _only_builder(path):
            if not is_sound(path):
                draft = path.with_suffix(".draft")
                try:
                    build(draft)
                    with draft.open("ab") as file:
                        file.write(_checksum(draft).to_bytes(CHECKSUM, "little"))
                    draft.replace(path)
                finally:
                    draft.unlink(missing_ok=True)
    return path


def run_child(module: list[str], given: bytes, title: str, steps: int) -> None:
    """Runs a module with its arguments. Each line that it prints is one step of the progress bar."""
    import subprocess
    import tempfile

    from tqdm import tqdm

    search_path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    # Numba takes settings from its variables and from a file in the current folder. None may reach the cache.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= ONE_THREAD | {"PYTHONPATH": search_path, "ARENA_CACHE": str(cache_root())}
    if not sys.stderr.isatty():
        print(title, file=sys.stderr)
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as errors:
        stdin.write(given)
        stdin.seek(0)
        command = [sys.executable, "-P", "-m", *module]
        with subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, stderr=errors, env=environment, cwd=cache_root()
        ) as child:
            try:
                layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
                for _ in tqdm(child.stdout, title, steps, leave=False, disable=None, bar_format=layout):
                    pass
            except BaseException:
                child.kill()
                raise
        if child.returncode:
            errors.seek(0)
            reason = errors.read().strip().rpartition(b"\n")[2] or f"exit status {child.returncode}"
            raise ArenaError(f"{title} failed: {printable(reason)}")


def is_sound(path: Path) -> bool:
    """Reads the whole file, but only once in a process."""
    if not path.is_file():
        return False
    status = path.stat()
    stamp = (path, status.st_size, status.st_mtime_ns)
    if stamp not in _checked and _checksum(path) == _SEALED:
        _checked.add(stamp)
    return stamp in _checked


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            total = zlib.crc32(chunk, total)
    return total


@contextmanager
def _only_builder(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another process that is preparing the engine", file=sys.stderr)
        lock.acquire()
    except OSError as error:
        raise ArenaError(
            f"cannot write the engine's files to {path.parent}: {error.strerror}. "
            "Set ARENA_CACHE to a folder that you can write to."
        ) from error
    try:
        yield
    finally:
        lock.release()
