import signal
import subprocess
import sys

import pytest

IN_A_FINALISER = """
import signal, sys, time
from arena.interrupts import stop_on_signals

class Dropped:
    def __del__(self):
        {fault}

stop_on_signals()
try:
    Dropped()
    time.sleep({seconds})
except KeyboardInterrupt:
    print("interrupted")
"""


def after(fault, seconds):
    script = IN_A_FINALISER.format(fault=fault, seconds=seconds)
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_falls_in_a_finaliser_is_not_lost(number):
    done = after(f"signal.raise_signal({number:d})", 20)
    assert (done.stdout, done.stderr) == ("interrupted\n", "")


def test_other_errors_of_finalisers_are_still_shown():
    done = after("1 / 0", 0.1)
    assert done.stdout == "" and "ZeroDivisionError" in done.stderr


IN_A_COMMAND = """
import signal
from arena.cli import main

class Interrupting:
    def __set_name__(self, owner, name):
        signal.raise_signal(signal.SIGINT)

main.arena.main = lambda **options: {fault}
main.main()
"""


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("exec('signal.raise_signal(signal.SIGINT)')", 130),  # as while a dataclass is made
        ("type('Made', (), {'field': Interrupting()})", 130),
        ("1 / 0", 1),
    ],
)
def test_a_signal_that_falls_in_an_import_ends_a_command_like_any_other(tmp_path, fault, status):
    (tmp_path / "command.py").write_text(IN_A_COMMAND.format(fault=fault))
    done = subprocess.run([sys.executable, "-m", "command"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (status, status == 1)
