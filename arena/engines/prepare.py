"""Builds what an engine needs on first use.

Builders of one file take turns under a lock, and a file gets its name only when it is whole. The work is
done in a child process, which keeps the caller small.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.engines.locations import ONE_THREAD
from arena.errors import ArenaError
from arena.paths import PACKAGE, cache_root
from arena.text import printable

_checked: set[tuple[Path, int, int]] = set()


def prepare_file(path: Path, is_sound: Callable[[Path], bool], build: Callable[[Path], object]) -> Path:
    """If the file is missing or damaged, `build` is given the path of a draft to write."""
    if not _is_ready(path, is_sound):
        with _only_builder(path):
            if not _is_ready(path, is_sound):
                draft = path.with_suffix(".draft")
                try:
                    build(draft)
                    draft.replace(path)
                finally:
                    draft.unlink(missing_ok=True)
    return path


def run_child(module: list[str], given: bytes, title: str, steps: int) -> None:
    """Runs a module with its arguments. Each line that it prints is one step of the progress bar."""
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


def _is_ready(path: Path, is_sound: Callable[[Path], bool]) -> bool:
    """Reads the whole file, but only once in a process."""
    if not path.is_file():
        return False
    status = path.stat()
    stamp = (path, status.st_size, status.st_mtime_ns)
    if stamp not in _checked and is_sound(path):
        _checked.add(stamp)
    return stamp in _checked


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
