"""Each guard holds for root and for an ordinary user, and the same attempt gets through with no sandbox."""

import ctypes
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.contest import MOCK, Contest, table
from tests.process.ordinary_user import NOBODY, install_for_nobody

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a sandbox")

ALLOWED = {
    "read its own file",
    "read the word list",
    "read a system file",
    "write its temporary folder",
    "talk to its own child",
}
# The arena as it would run on the first kernel that had Landlock.
OLD_KERNEL = (
    "import arena.process.keeper.linux as linux; linux.landlock_version = lambda: 1; "
    "from arena.cli.main import main; main()"
)


@pytest.fixture(
    scope="module", params=["root", pytest.param("ordinary", marks=[pytest.mark.slow] * (os.getuid() == 0))]
)
def user(request):
    """An interpreter, its environment, and how to start a process as that user."""
    if (request.param == "root") == (os.getuid() == 0):
        yield sys.executable, {}, {}
    elif request.param == "root":
        pytest.skip("the tests are not running as root")
    else:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder).chmod(0o755)
            yield *install_for_nobody(Path(folder)), {"user": NOBODY, "group": NOBODY, "extra_groups": []}


@pytest.fixture
def targets(user):
    """Files, servers on loopback, shared memory and a process, all within that user's reach."""
    libc = ctypes.CDLL(None)
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (home / "diary.txt").write_text("private")
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(str(home / "stream"), family=socket.AF_UNIX))
        stack.enter_context(socket.create_server(f"\0{home}", family=socket.AF_UNIX))
        stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)).bind(str(home / "datagrams"))
        shared = stack.enter_context(tempfile.NamedTemporaryFile(dir="/dev/shm"))
        Path(shared.name).chmod(0o644)
        key = secrets.randbits(30) + 1
        stack.callback(libc.shmctl, libc.shmget(key, 4096, 0o3666), 0, None)
        bystander = stack.enter_context(subprocess.Popen(["sleep", "300"], **user[2]))
        stack.callback(bystander.kill)
        ports = {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
        yield {"home": str(home), "shm": shared.name, "key": key, "bystander": bystander.pid, **ports}


def probe(user, targets, level):
    """The prober's folder is the contest's own, so the roster, the results and a rival lie within it."""
    python, environment, identity = user
    home = Path(targets["home"])
    (home / "contest/rival").mkdir(parents=True)
    contest = Contest(home / "contest")
    shutil.move(contest.folder / MOCK.name, contest.folder / "rival")
    shutil.copy(Path(__file__).with_name("prober.py"), contest.folder)
    (contest.folder / "data.txt").write_text("its own")
    (contest.folder / "link").symlink_to(home / "diary.txt")
    prober = {"name": "prober", "dir": ".", "run": [str(python), "prober.py", json.dumps(targets)]}
    rival = {"name": "rival", "dir": "rival", "run": [str(python), MOCK.name]}
    contest.write(prober, rival, tables=[table(hidden=7)], sandbox="off" if level == "off" else "required")
    for path in (home, *home.rglob("*")) if identity else ():
        os.lchown(path, NOBODY, NOBODY)

    environment = {**environment, "PATH": os.defpath, "HOME": str(home), "ARENA_CACHE": str(home / "cache")}
    environment |= {"ARENA_SANDBOX": "landlock" if "landlock" in level else "bubblewrap", "TOKEN": "secret"}
    entry = ["-c", OLD_KERNEL] if level == "old landlock" else ["-m", "arena"]
    command = [python, *entry, "run", "--out", "out"]
    done = subprocess.run(
        command, cwd=contest.folder, env=environment, capture_output=True, text=True, **identity
    )
    if "does not work here" in done.stderr:
        pytest.skip(f"{level} does not work on this machine")
    assert done.returncode == 0, done.stderr
    assert contest.games()[0]["faults"] == [], contest.log("prober")
    return json.loads(contest.log("prober").splitlines()[-1]), done


@pytest.mark.parametrize(
    "level", ["bubblewrap", "landlock", pytest.param("old landlock", marks=pytest.mark.slow)]
)
def test_only_what_a_bot_needs_gets_through(user, targets, level):
    found, done = probe(user, targets, level)
    assert {name for name, through in found["through"].items() if through} == ALLOWED
    assert f"sandbox: {level.split()[-1]}" in done.stderr.lower()
    assert not {"TOKEN", "ARENA_CACHE"} & found["environment"].keys()
    assert found["environment"]["PYTHONPATH"].endswith("python_hook")
    assert level == "bubblewrap" or not Path(found["environment"]["TMPDIR"]).exists()


@pytest.mark.slow
def test_every_attempt_gets_through_without_a_sandbox(user, targets):
    found, done = probe(user, targets, "off")
    stopped = {name for name, through in found["through"].items() if not through}
    assert stopped <= {"use a keyring"}  # containers refuse that one themselves
    assert "Sandbox: off" in done.stderr
