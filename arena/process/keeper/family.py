"""Finds a process's descendants through /proc, and ends them."""

import os
import signal
import time
from contextlib import suppress


def read_proc(path: str) -> bytes:
    """Empty if the task has gone, or the system has no such file."""
    try:
        handle = os.open(f"/proc/{path}", os.O_RDONLY)
    except OSError:
        return b""
    try:
        return os.read(handle, 65536)
    except OSError:
        return b""
    finally:
        os.close(handle)


def threads_by_process(root: int) -> dict[int, list[str]]:
    """The thread ids of `root` and of each of its descendants."""
    found: dict[int, list[str]] = {}
    pending = [root]
    for pid in pending:
        with suppress(OSError):
            found[pid] = os.listdir(f"/proc/{pid}/task")
            for thread in found[pid]:
                pending += map(int, read_proc(f"{pid}/task/{thread}/children").split())
    return found


def descendants() -> dict[int, list[str]]:
    found = threads_by_process(os.getpid())
    found.pop(os.getpid(), None)
    return found


def tasks_on_machine() -> int:
    fields = read_proc("loadavg").split()
    return int(fields[3].partition(b"/")[2]) if len(fields) > 3 else 1 << 20


def kill_all(group: int) -> None:
    """Kill the group at one stroke, then all who left it. Orphans come to this process, so none is missed."""
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            found = descendants()
            for pid in found:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            if found:
                os.waitpid(-1, 0)
            else:
                time.sleep(0.001)
