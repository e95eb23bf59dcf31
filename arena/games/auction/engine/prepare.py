"""Builds what the engine needs on first use.

Builders of one file take turns under a lock, and a file gets its name only when it is whole. The work is
done in a child process, which keeps the caller small.
"""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.errors import ArenaError
from arena.games.auction.engine.cache import ONE_THREAD, code_folder, leaves_path
from arena.games.auction.engine.leaves import SLACKS, Leaves
from arena.games.auction.engine.table_file import is_sound, map_leaves
from arena.paths import PACKAGE
from arena.text import printable
from arena.words.lexicon import Lexicon

_WARM_UP_STEPS = 4

_checked: set[tuple[Path, int, int]] = set()


def prepare_leaves(lexicon: Lexicon) -> Path:
    """The file of this word list's superleaves, built if it is missing or damaged."""
    path = leaves_path(lexicon.digest)
    if not _is_ready(path):
        with _only_builder(path):
            if not _is_ready(path):
                draft = path.with_suffix(".draft")
                try:
                    title = f"Building superleaves for {printable(lexicon.name)} (once)"
                    _run_child(
                        ["arena.games.auction.engine.build", str(draft)], lexicon.text, title, SLACKS[-1] + 1
                    )
                    draft.replace(path)
                finally:
                    draft.unlink(missing_ok=True)
    return path


def load_leaves(lexicon: Lexicon) -> Leaves:
    return map_leaves(prepare_leaves(lexicon))


def prepare_code(leaves: Path) -> Path:
    """The folder of the simulation's machine code, compiled if it is missing or damaged."""
    folder = code_folder()
    if not _is_sealed(folder):
        with _only_builder(folder):
            if not _is_sealed(folder):
                shutil.rmtree(folder, ignore_errors=True)
                title = "Compiling the simulation (once)"
                _run_child(["arena.games.auction.engine.warm_up", str(leaves)], b"", title, _WARM_UP_STEPS)
                (folder / "seal").write_bytes(_seal(folder))
    return folder


def _seal(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(folder.glob("*.nb?")))).digest()


def _is_sealed(folder: Path) -> bool:
    try:
        return (folder / "seal").read_bytes() == _seal(folder)
    except OSError:
        return False


def _is_ready(path: Path) -> bool:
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
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = path.with_suffix(".lock").open("w")
    except OSError as error:
        raise ArenaError(
            f"cannot write the engine's files to {path.parent}: {error.strerror}. "
            "Set ARENA_CACHE to a folder that you can write to."
        ) from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("Waiting for another process that is preparing the engine", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _run_child(module: list[str], given: bytes, title: str, steps: int) -> None:
    """Each line that the child prints is one step of the progress bar."""
    from tqdm import tqdm

    search_path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    environment = os.environ | ONE_THREAD | {"PYTHONPATH": search_path}
    if not sys.stderr.isatty():
        print(title, file=sys.stderr)
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as errors:
        stdin.write(given)
        stdin.seek(0)
        command = [sys.executable, "-P", "-m", *module]
        with subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, stderr=errors, env=environment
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
