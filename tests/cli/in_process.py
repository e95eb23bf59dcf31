"""The command line without a new process, for tests that run it many times."""

import signal
import sys
from subprocess import CompletedProcess

import pytest

from arena.cli.main import main


def command_line(folder, monkeypatch, capsys):
    """Behaves as the `arena` fixture does."""
    monkeypatch.chdir(folder)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["arena", *map(str, arguments)])
        monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
        handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            with pytest.raises(SystemExit) as ended:
                main()
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)
        done = CompletedProcess(arguments, ended.value.code, *capsys.readouterr())
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run
