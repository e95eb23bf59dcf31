"""A confined command, as orders for its keeper."""

import os
import secrets
import select
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from arena.process.keeper.orders import Orders
from arena.process.keeper_link import Keeper
from arena.process.log import CappedBytes
from arena.process.sandbox import bubblewrap, seccomp
from arena.process.sandbox.level import Sandbox
from arena.process.sandbox.policy import Policy

MAX_TASKS, MAX_BUILD_TASKS = 256, 1024
MAX_FILE, MAX_BUILD_FILE = 64 << 20, 1 << 30
MAX_SCRATCH = 256 << 20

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
            orders.argv[:0] = [*bubblewrap.opening(sandbox.bubblewrap, home), *self._confinement]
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
    def _confinement(self) -> list[str]:
        return bubblewrap.confinement(self.policy, self.folder, filtered=bool(self._filter))

    @cached_property
    def _grants(self) -> list[str]:
        return [*map(str, self.policy.grants()), *_PROC] if self.sandbox.landlock else []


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
    with open(pipe, "rb", buffering=0) as reader, open(os.devnull, "rb") as nothing:
        try:
            keeper = Keeper(command.orders([]), [nothing.fileno(), write_end, write_end])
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
            keeper.release()
            keeper.wait(1)
