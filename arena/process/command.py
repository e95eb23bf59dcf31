"""A confined command: the orders for its keeper, and whose doing its ending was."""

import os
import secrets
import select
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from arena.errors import MachineError
from arena.process.ending import Ending
from arena.process.inventory import Inventory
from arena.process.keeper.family import tasks_on_machine
from arena.process.keeper.orders import SCRATCH_PREFIX, Orders
from arena.process.keeper.reports import Cause, News
from arena.process.keeper_link import Keeper
from arena.process.log import CappedBytes
from arena.process.sandbox import bubblewrap, seccomp
from arena.process.sandbox.level import Sandbox
from arena.process.sandbox.policy import PYTHON_HOOK, SYSTEM, Policy

MAX_TASKS, MAX_BUILD_TASKS = 256, 1024
MAX_FILE, MAX_BUILD_FILE = 64 << 20, 1 << 30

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
    inventory: Inventory | None = None
    has_started: bool = False  # so nothing about it can keep it from starting again

    def with_inventory(self, equipment_file: Path) -> Self:
        if not self.sandbox.confined:
            return replace(self, inventory=Inventory((str(equipment_file), str(self.folder))))
        paths = sorted({equipment_file, *self.policy.readable} - {*SYSTEM})
        program = self.argv[0]
        own = "/" in program and not os.path.isabs(program)
        tool = None if own else shutil.which(program, path=self.environment.get("PATH"))
        return replace(self, inventory=Inventory.take(paths, self.folder, tool))

    def orders(self, cores: Sequence[int]) -> Orders:
        policy, sandbox, building = self.policy, self.sandbox, self.policy.writable is not None
        orders = Orders()
        orders.scratch = home = f"{tempfile.gettempdir()}/{SCRATCH_PREFIX}{secrets.token_hex(12)}"
        orders.argv = list(self.argv)
        if sandbox.bubblewrap:
            orders.argv[:0] = [*bubblewrap.opening(sandbox.bubblewrap, home), *self._confinement]
            home = bubblewrap.SCRATCH
        orders.folder = str(self.folder)
        # The JVM takes its temporary folder and the size of its heap from neither TMPDIR nor a limit.
        java = f"-Xmx{self.memory * 3 // 5 >> 20}m -XX:-UsePerfData '-Djava.io.tmpdir={home}'"
        orders.environment = {"HOME": home, "TMPDIR": home, "JAVA_TOOL_OPTIONS": java, **self.environment}
        if sandbox.confined:
            paths = (self.environment.get("PYTHONPATH"), str(PYTHON_HOOK))
            orders.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        orders.cores = list(cores)
        orders.memory = self.memory
        orders.tasks = MAX_BUILD_TASKS if building else MAX_TASKS
        # Rounded, so that it seldom changes and a keeper can serve again.
        orders.users_tasks = tasks_on_machine() // MAX_TASKS * MAX_TASKS + 16 * orders.tasks
        orders.file_size = MAX_BUILD_FILE if building else MAX_FILE
        orders.scratch_capped = not building
        orders.seccomp = self._filter
        orders.supervised = sandbox.supervised
        orders.landlock = sandbox.landlock
        orders.readable = self._grants
        orders.own_folders = [orders.scratch, *([str(policy.writable)] if building else [])]
        orders.writable = [*orders.own_folders, *_DEVICES]
        orders.network = policy.network
        orders.bubblewrap = bool(sandbox.bubblewrap)
        return orders

    @cached_property
    def _filter(self) -> bytes:
        return seccomp.program(
            building=self.policy.writable is not None,
            network=self.policy.network,
            landlock=self.sandbox.landlock,
            supervised=self.sandbox.supervised,
        )

    @cached_property
    def _confinement(self) -> list[str]:
        return bubblewrap.confinement(self.policy, self.folder, filtered=bool(self._filter))

    @cached_property
    def _grants(self) -> list[str]:
        return [*map(str, self.policy.grants()), *_PROC] if self.sandbox.landlock else []


class Outcome(NamedTuple):
    ending: Ending
    output: bytes  # stdout and stderr together: the start and the end

    @property
    def succeeded(self) -> bool:
        return self.ending.clean


def run_to_end(command: Command, time_limit: float) -> Outcome:
    """Raises MachineError for a failure that is not the command's own."""
    outcome, news = _run(command, time_limit)
    if not outcome.succeeded:
        rule_out_the_machine(command, outcome.ending, news, outcome.output)
    return outcome


def sandbox_works(sandbox: Sandbox) -> bool:
    script = 'chmod 700 "$TMPDIR"' if sandbox.supervised else ":"
    bare = Command(("/bin/sh", "-c", script), Path("/usr"), {}, Policy.of([], []), sandbox, memory=1 << 30)
    return _run(bare, time_limit=30)[0].succeeded


def rule_out_the_machine(
    command: Command, ending: Ending | None, news: Mapping[News, int], said: bytes
) -> None:
    """After a failure: raise MachineError unless the command is to blame. It can cause none of these."""
    (command.inventory or Inventory((str(command.policy.writable or command.folder),))).check(thoroughly=True)
    if News.DISK_FULL in news:
        places = {tempfile.gettempdir(), command.policy.writable} - {None}
        raise MachineError(f"the disk is full: there is no room in {' or '.join(sorted(map(str, places)))}")
    lost = ending and ending.cause is Cause.KEEPER_LOST
    if lost and (command.sandbox.confined or News.FORKED not in news):
        raise MachineError("the arena's process that keeps a bot was killed. Is memory short?")
    if News.NOT_STARTED in news and (command.has_started or not _cannot_start(command)):
        reason = said.decode(errors="replace").strip().rpartition("\n")[2] or ending
        raise MachineError(f"cannot start a process: {reason}")


@contextmanager
def starting_a_process() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MachineError(f"cannot start a process: {error.strerror}") from error


def _cannot_start(command: Command) -> bool:
    """Whether it fails again where a bare command starts, as it does if it names no program."""
    return sandbox_works(command.sandbox) and News.NOT_STARTED in _run(command, time_limit=2)[1]


def _run(command: Command, time_limit: float) -> tuple[Outcome, Mapping[News, int]]:
    output = CappedBytes(4096)
    deadline = time.monotonic() + time_limit
    with starting_a_process(), open(os.devnull, "rb") as nothing:
        pipe, write_end = os.pipe()
        try:
            keeper = Keeper(command.orders([]), [nothing.fileno(), write_end, write_end])
        except BaseException:
            os.close(pipe)
            raise
        finally:
            os.close(write_end)
    try:
        events = select.poll()
        events.register(pipe, select.POLLIN)
        # The keeper holds the pipe too, so its end means that everything has ended.
        while (left := deadline - time.monotonic()) > 0 and events.poll(left * 1000):
            if not (data := os.read(pipe, 65536)):
                keeper.rule_out_shortage()
                return Outcome(keeper.ending() or Ending(Cause.KEEPER_LOST), output.take()), keeper.news
            output.add(data)
        return Outcome(keeper.ending() or Ending(Cause.OUT_OF_TIME, time_limit), output.take()), keeper.news
    finally:
        os.close(pipe)
        keeper.release()
        keeper.wait(1)
