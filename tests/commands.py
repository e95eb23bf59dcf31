"""Runs `arena` in a real process of its own.

Most of a short command's time goes on imports, so that process is forked from one that has done them.
"""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ARENA = [sys.executable, "-m", "arena"]

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        *("arena.cli.main", "arena.run.tournament", "arena.submit.submitter", "arena.config.named_bots"),
        *("arena.report.standings", "arena.report.html.page", "arena.report.checklist"),
        *("choix", "scipy.special", "scipy.sparse.csgraph", "chardet"),
    ]
)


def run_arena(*arguments, cwd, timeout=300, input="", env=None, **options):
    """As `subprocess.run` would. Any of its other options gets a Python that starts afresh."""
    arguments = list(map(str, arguments))
    if options:
        options |= {} if "stdin" in options else {"input": input}
        command = [*ARENA, *arguments]
        return subprocess.run(
            command, cwd=cwd, env=env, timeout=timeout, capture_output=True, text=True, **options
        )
    with tempfile.TemporaryDirectory(prefix="arena-command-") as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(input)
        process = _FORKS.Process(
            target=_become_arena, args=(arguments, cwd, dict(env or os.environ), streams)
        )
        process.start()
        try:
            process.join(timeout)
            assert process.exitcode is not None, f"arena {arguments} took over {timeout} s"
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, process.exitcode, *(s.read_text() for s in streams[1:]))


def _become_arena(arguments, cwd, environment, streams):
    from arena.cli.main import main

    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update({name: str(value) for name, value in environment.items()})
    tempfile.tempdir = None
    for number, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), streams, strict=True)):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND), number)
        os.set_inheritable(number, True)
        setattr(sys, name, os.fdopen(number, "w" if number else "r", 1 if number == 2 else -1, closefd=False))
    sys.argv = ["arena", *arguments]
    try:
        main()
    finally:
        atexit._run_exitfuncs()
