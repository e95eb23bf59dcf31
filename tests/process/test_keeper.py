"""What a command inherits, also from a keeper that has served others."""

import json
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena.packaging.toolchain import environment, toolchains
from arena.process.command import Command, run_to_end, sandbox_works
from arena.process.ending import Ending
from arena.process.keeper.linux import landlock_version
from arena.process.keeper.reports import Cause
from arena.process.sandbox.level import Sandbox
from arena.process.sandbox.policy import Policy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

LOOK = """
import json, os, resource
print(json.dumps({
    "data": resource.getrlimit(resource.RLIMIT_DATA),
    "files": resource.getrlimit(resource.RLIMIT_NOFILE),
    "batch": os.sched_getscheduler(0) == os.SCHED_BATCH,
    "oom": open("/proc/self/oom_score_adj").read(),
    "open": [n for n in range(64) if os.path.exists(f"/proc/self/fd/{n}")],
    "left": os.path.exists(os.environ["TMPDIR"] + "/note"),
}))
open(os.environ["TMPDIR"] + "/note", "w")
"""


@pytest.fixture(
    params=[Sandbox(bubblewrap=shutil.which("bwrap")), Sandbox(landlock=landlock_version()), Sandbox()],
    ids=["bubblewrap", "landlock", "off"],
)
def run(request):
    if not sandbox_works(request.param):
        pytest.skip("that sandbox does not work on this machine")
    policy = Policy.of(toolchains([sys.executable], Path("/usr"), []), [])

    def run(*argv, memory=1 << 30, seconds=60):
        return run_to_end(Command(argv, Path("/usr"), environment(), policy, request.param, memory), seconds)

    return run


def test_each_command_gets_its_own_limits_and_nothing_of_the_last(run):
    files = min(1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    for memory in (1 << 28, 1 << 28, 1 << 30):
        assert json.loads(run(sys.executable, "-S", "-c", LOOK, memory=memory).output) == {
            "data": [2 * memory + (1 << 30)] * 2,
            "files": [files] * 2,
            "batch": True,
            "oom": "1000\n",
            "open": [0, 1, 2],
            "left": False,
        }


def test_endings_are_typed_and_keep_their_words(run):
    endings = [run("sh", "-c", script).ending for script in ("exit 3", "kill -PIPE $$")]
    endings.append(run("sleep", "60", seconds=0.1).ending)
    assert endings == [Ending(Cause.EXITED, 3), Ending(Cause.KILLED, 13), Ending(Cause.OUT_OF_TIME, 0.1)]
    assert [*map(str, endings)] == ["exited with status 3", "was killed by SIGPIPE", "took over 0.1 s"]


@pytest.mark.parametrize("argument", ["x" * 200_000, "\0"], ids=["too long", "null"])
def test_an_argument_that_no_program_can_take_is_the_commands_own_failure(run, argument):
    outcome = run("sh", argument)
    assert outcome.ending == Ending(Cause.EXITED, 127) and outcome.output.startswith(b"cannot run")


def test_a_process_cannot_confuse_its_keeper_by_its_name(run):
    script = r"import ctypes, time; ctypes.CDLL(None).prctl(15, b'x\rRssAnon:'); time.sleep(0.4)"
    assert run(sys.executable, "-S", "-c", script).succeeded


FORKS = """
import os, pathlib
from arena.process.command import Command, run_to_end
from arena.process.sandbox.level import Sandbox
from arena.process.sandbox.policy import Policy

def keeper(pause, memory):
    argv = "/bin/sh", "-c", f"sleep {pause}; echo $PPID $(cut -d' ' -f4 /proc/$PPID/stat)"
    command = Command(argv, pathlib.Path("/usr"), {}, Policy.of([], []), Sandbox(), memory)
    os.write(1, run_to_end(command, 20).output)

keeper(0, 1 << 30)
for memory in (1 << 30, 1 << 30, 1 << 28):
    if not os.fork():
        keeper(0.5, memory)
        os._exit(0)
for _ in range(3):
    os.wait()
keeper(0, 1 << 30)
"""


def test_forks_of_the_arena_share_no_keeper_and_no_fork_server():
    """The site's workers are forks of a process that has tried the sandbox."""
    said = subprocess.run([sys.executable, "-c", FORKS], capture_output=True, text=True, timeout=60)
    first, *forks, last = [line.split() for line in said.stdout.splitlines()]
    assert len({pid for pair in (first, *forks) for pid in pair}) == 8, said
    assert last[1] == first[1]
