"""Ordinary work on a command's own temporary files succeeds at every level of sandbox."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from arena.packaging.toolchain import environment, toolchains
from arena.process.command import Command, run_to_end, sandbox_works
from arena.process.keeper.linux import landlock_version
from arena.process.sandbox.level import Sandbox
from arena.process.sandbox.policy import Policy

LEVELS = {
    "bubblewrap": Sandbox(bubblewrap=shutil.which("bwrap")),
    "landlock": Sandbox(landlock=landlock_version(), supervised=True),
    "old landlock": Sandbox(landlock=min(1, landlock_version()), supervised=True),
    "off": Sandbox(),
}
# Each leaves $TMPDIR/copy with the mode and time of `tool`.
PYTHON = """
import os, shutil, sqlite3, subprocess, tempfile
home = os.environ["TMPDIR"]
assert subprocess.run(shutil.copy("tool", home)).returncode == 7
shutil.copytree(".", home + "/tree")
shutil.copytree(".", home, dirs_exist_ok=True)
shutil.copy2(home + "/tree/tool", home + "/copy")
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
    os.fchmod(file.fileno(), 0o400)
    assert os.fstat(file.fileno()).st_mode & 0o777 == 0o400
    os.chdir(folder)
    database = sqlite3.connect("notes.sqlite")
    database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (x); INSERT INTO t VALUES (1)")
    os.chmod("notes.sqlite", 0o600, follow_symlinks=False)
    os.chown("notes.sqlite", os.getuid(), os.getgid())
"""
SHELL = (
    'cp -a . "$TMPDIR/tree" && cp -p tool "$TMPDIR" && cd && chmod -R u+w tree && touch new && mv tool copy'
)
NODE = """
const fs = require("fs"), copy = require("os").tmpdir() + "/copy";
fs.cpSync("tool", copy, {preserveTimestamps: true});
fs.chmodSync(fs.mkdtempSync(copy), 0o700);
"""
JAVA = """
import java.nio.file.*;
class Copy {
    public static void main(String[] arguments) throws Exception {
        Path made = Files.createTempFile("made", "");
        if (!made.toFile().setExecutable(true)) System.exit(1);
        Files.copy(Path.of("tool"), made.resolveSibling("copy"), StandardCopyOption.COPY_ATTRIBUTES);
    }
}
"""
WORK = {
    "python": [sys.executable, "-S", "-c", PYTHON],
    "shell": ["sh", "-c", SHELL],
    "node": ["node", "-e", NODE],
    "java": ["java", "Copy.java"],
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Copy.java").write_text(JAVA)
    (tmp_path / "tool").write_text("#!/bin/sh\nexit 7\n")
    (tmp_path / "tool").chmod(0o751)
    os.utime(tmp_path / "tool", (1000, 1000))
    return tmp_path


def run(sandbox, folder, argv, then=":", writable=None):
    if sandbox is not LEVELS["off"] and not (sandbox.confined and sandbox_works(sandbox)):
        pytest.skip("that sandbox does not work on this machine")
    policy = Policy.of({folder, *toolchains([argv[0]], folder, [])}, [], writable)
    argv = ("/bin/sh", "-c", f'"$@" && {then}', "sh", *argv)
    return run_to_end(Command(argv, folder, environment(), policy, sandbox, 1 << 30), time_limit=120)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "language",
    ["python", "shell", *(pytest.param(name, marks=pytest.mark.slow) for name in ("node", "java"))],
)
def test_copies_keep_their_modes_and_times(folder, level, language):
    if not (shutil.which(WORK[language][0]) or os.environ.get("CI")):
        pytest.skip(f"needs {language}")
    outcome = run(LEVELS[level], folder, WORK[language], then='stat -c "%a %Y" "$TMPDIR/copy"')
    assert outcome.succeeded and outcome.output.endswith(b"751 1000\n"), outcome.output.decode()


def test_where_the_keeper_cannot_act_for_it_a_copy_still_succeeds_and_no_mode_changes(folder):
    alone = Sandbox(landlock=landlock_version())
    assert run(alone, folder, ["sh", "-c", f"chmod 600 tool && {SHELL}"]).succeeded
    assert (folder / "tool").stat().st_mode & 0o777 == 0o751


@pytest.mark.parametrize("level", ["bubblewrap", "landlock"])
def test_a_build_changes_its_own_files_and_no_others(folder, tmp_path_factory, level):
    own = tmp_path_factory.mktemp("build")
    script = f"! chmod 600 tool && {{ touch -c tool; cp -p tool {own}; }}"
    assert run(LEVELS[level], folder, ["sh", "-c", script], writable=own).succeeded
    for status in map(Path.stat, (folder / "tool", own / "tool")):
        assert (status.st_mode & 0o777, status.st_mtime) == (0o751, 1000)


def test_nonsense_for_arguments_does_not_trouble_the_keeper(folder):
    script = """
import ctypes
libc = ctypes.CDLL(None)
for value in map(ctypes.c_long, (1, -1, 1 << 62)):
    assert libc.chmod(value, 0) == libc.fchmod(-5, 0) == libc.fchmodat(12345, b"x", 0, 0) == -1
    assert libc.chmod(b"x" * 9000, 0) == libc.chmod(b"", 0) == libc.chmod(b"/proc/self/../1", 0) == -1
    assert libc.utimensat(-100, __import__("os").environb[b"TMPDIR"], value, 0) == -1
"""
    outcome = run(LEVELS["landlock"], folder, [sys.executable, "-S", "-c", script])
    assert outcome.succeeded, outcome.output.decode()


POOL = """
import multiprocessing, socket
from concurrent.futures import ProcessPoolExecutor
if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool, ProcessPoolExecutor(1) as executor:
        print(pool.map(abs, [-1, -2]), executor.submit(abs, -3).result())
    try:
        socket.socket(socket.AF_UNIX)
    except PermissionError:
        print("no socket")
"""


@pytest.mark.parametrize("python", [sys.executable, "python3.14"], ids=["this", "3.14"])
def test_a_pool_of_processes_works_though_sockets_are_refused(folder, python):
    if not shutil.which(python):
        pytest.skip(f"needs {python}")
    (folder / "pool.py").write_text(POOL)
    assert run(LEVELS["bubblewrap"], folder, [python, "pool.py"]).output == b"[1, 2] 3\nno socket\n"
