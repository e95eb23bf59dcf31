"""A confined command, and how to start it under a keeper."""

import marshal
import os
import secrets
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from arena.bots.keeper.orders import Orders
from arena.bots.log import CappedBytes
from arena.bots.sandbox import bubblewrap, seccomp
from arena.bots.sandbox.level import Sandbox
from arena.bots.sandbox.policy import Policy
from arena.errors import ArenaError
from arena.paths import PACKAGE

MAX_TASKS, MAX_BUILD_TASKS = 256, 1024
MAX_FILE, MAX_BUILD_FILE = 64 << 20, 1 << 30
MAX_SCRATCH = 256 << 20

_KEEPER = "import sys; sys.path.append(sys.argv[2]); from arena.bots.keeper.main import main; main()"
_DEVICES = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"]
_PROC = ["/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/sys/vm/overcommit_memory"]


@dataclass(frozen=True)
class Command:
    argv: tuple[str, ...]
    folder: Path
    environment: Mapping[str, str]
    policy: Policy
    sandbox: Sandbox
    memory: int

    def orders(self, cores: Sequence[int]) -> Orders:
        policy, sandbox, building = self.policy, self.sandbox, self.policy.writable is not None
        orders = Orders()
        orders.scratch = home = f"{tempfile.gettempdir()}/arena-{secrets.token_hex(12)}"
        orders.argv = list(self.argv)
        if sandbox.bubblewrap:
            wrapper = bubblewrap.command(
                sandbox.bubblewrap, policy, self.folder, home, filtered=bool(self._filter)
            )
            orders.argv[:0] = wrapper
            home = bubblewrap.SCRATCH
        orders.folder = str(self.folder)
        # The JVM takes its temporary folder and the size of its heap from neither TMPDIR nor a limit.
        java = f"-XX:MaxRAM={self.memory} -XX:MaxRAMPercentage=60 -XX:-UsePerfData '-Djava.io.tmpdir={home}'"
        orders.environment = {"HOME": home, "TMPDIR": home, "JAVA_TOOL_OPTIONS": java, **self.environment}
        orders.cores = list(cores)
        orders.memory = self.memory
        orders.tasks = MAX_BUILD_TASKS if building else MAX_TASKS
        orders.file_size = MAX_BUILD_FILE if building else MAX_FILE
        orders.scratch_size = 0 if building else MAX_SCRATCH
        orders.seccomp = self._filter
        orders.landlock = sandbox.landlock
        orders.readable = self._grants
        orders.writable = [orders.scratch, *_DEVICES, *([str(policy.writable)] if building else [])]
        orders.network = policy.network
        orders.bubblewrap = bool(sandbox.bubblewrap)
        return orders

    @cached_property
    def _filter(self) -> bytes:
        building = self.policy.writable is not None
        return seccomp.program(building=building, network=self.policy.network, landlock=self.sandbox.landlock)

    @cached_property
    def _grants(self) -> list[str]:
        return [*map(str, self.policy.grants()), *_PROC] if self.sandbox.landlock else []


class Keeper:
    """The arena's end of one keeper. Closing it ends the command and all that it started."""

    def __init__(
        self, command: Command, stdin: int, stdout: int, stderr: int, cores: Sequence[int] = ()
    ) -> None:
        self.socket, theirs = socket.socketpair()
        with theirs:
            argv = [sys.executable, "-I", "-S", "-c", _KEEPER, str(theirs.fileno()), str(PACKAGE.parent)]
            # In a session of its own it misses the terminal's Ctrl-C, and gets an equal share of the cores.
            self.process = subprocess.Popen(
                argv,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        with suppress(ConnectionError):
            self.socket.sendall(marshal.dumps(vars(command.orders(cores))))
        self.socket.setblocking(False)
        self._reports = b""
        self.gone = False

    def group(self) -> int | None:
        """The command's process group, while it runs."""
        lines = self._read_reports()
        return int(lines[0]) if len(lines) == 1 and not self.gone else None

    def ending(self) -> str | None:
        """How the command ended, once it has."""
        lines = self._read_reports()
        if len(lines) > 1:
            return lines[1]
        if self.gone and not lines:
            raise ArenaError(
                "cannot start a process for a bot: is the temporary folder full, or memory short?"
            )
        return "was killed by SIGKILL" if self.gone else None

    def close(self) -> None:
        self.socket.close()

    def wait(self, seconds: float) -> None:
        """After `close`: until the last process and the temporary folder are gone."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)

    def _read_reports(self) -> list[str]:
        try:
            while data := self.socket.recv(4096):
                self._reports += data
            self.gone = True
        except BlockingIOError:
            pass
        except OSError:
            self.gone = True
        return self._reports.decode().split("\n")[:-1]


class Outcome(NamedTuple):
    ending: str
    output: bytes  # stdout and stderr together: the start and the end

    @property
    def succeeded(self) -> bool:
        return self.ending == "exited with status 0"


def run_to_end(command: Command, time_limit: float) -> Outcome:
    output = CappedBytes(4096)
    deadline = time.monotonic() + time_limit
    pipe, write_end = os.pipe()
    with open(pipe, "rb", buffering=0) as reader:
        try:
            keeper = Keeper(command, subprocess.DEVNULL, write_end, write_end)
        finally:
            os.close(write_end)
        try:
            events = select.poll()
            events.register(pipe, select.POLLIN)
            # The keeper holds the pipe too, so its end means that everything has ended.
            while (left := deadline - time.monotonic()) > 0 and events.poll(left * 1000):
                if not (data := reader.read(65536)):
                    return Outcome(keeper.ending() or "ended", output.take())
                output.add(data)
            return Outcome(f"took over {time_limit:g} s", output.take())
        finally:
            keeper.close()
            keeper.wait(1)
