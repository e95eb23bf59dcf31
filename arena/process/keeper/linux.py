"""The system calls that confine a process. See landlock(7), seccomp(2), prctl(2) and capabilities(7)."""

import ctypes
import os
import signal
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from arena.process.sandbox.syscalls import number_of

_libc = ctypes.CDLL(None, use_errno=True)

_SET_PDEATHSIG, _CAPBSET_DROP, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 1, 24, 36, 38
_SET_FILTER, _NEW_LISTENER = 1, 8
_CAPABILITY_VERSION_3 = 0x20080522

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}  # how many each ABI version has; 16 from version 5
_TCP_BIND_AND_CONNECT = 3  # from version 4
_SCOPE_SOCKETS_AND_SIGNALS = 3  # from version 6


def call(function: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def _prctl(option: int, value: int) -> None:
    call("prctl", option, value, 0, 0, 0)


def adopt_orphans() -> None:
    if sys.platform == "linux":
        _prctl(_SET_CHILD_SUBREAPER, 1)


def die_with_parent() -> None:
    if sys.platform == "linux":
        _prctl(_SET_PDEATHSIG, signal.SIGKILL)


@contextmanager
def standing_back(cores: list[int]) -> Iterator[None]:
    """A child that is started meanwhile keeps to the `cores`, if any are given.

    It does not interrupt the referee on waking, and is the first to go if memory runs out.
    """
    with ExitStack() as undo:
        if cores:
            undo.callback(os.sched_setaffinity, 0, os.sched_getaffinity(0))
            os.sched_setaffinity(0, cores)
        if sys.platform == "linux":
            with suppress(OSError):
                before = os.sched_getscheduler(0), os.sched_getparam(0)
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
                undo.callback(_if_allowed, os.sched_setscheduler, 0, *before)
            with suppress(OSError):
                score = os.open("/proc/self/oom_score_adj", os.O_RDWR)
                undo.callback(os.close, score)
                undo.callback(_if_allowed, os.write, score, os.read(score, 16))
                os.write(score, b"1000")
        yield


def _if_allowed(function: Callable[..., object], *arguments: object) -> None:
    with suppress(OSError):
        function(*arguments)


def drop_privileges() -> None:
    _prctl(_SET_NO_NEW_PRIVS, 1)
    with suppress(OSError):  # ends at the first capability that does not exist, or at once for ordinary users
        for capability in range(64):
            _prctl(_CAPBSET_DROP, capability)
    call("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))


def landlock_version() -> int:
    """0 where there is no Landlock."""
    with suppress(OSError):
        if sys.platform == "linux":
            return call("syscall", _CREATE_RULESET, 0, 0, 1)
    return 0


def landlock(version: int, readable: list[str], writable: list[str], *, network: bool) -> None:
    every_right = (1 << _RIGHTS_KNOWN.get(version, 16)) - 1
    tcp = _TCP_BIND_AND_CONNECT if version >= 4 and not network else 0
    handled = struct.pack("QQQ", every_right, tcp, _SCOPE_SOCKETS_AND_SIGNALS if version >= 6 else 0)
    ruleset = call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for paths, rights in ((readable, _EXECUTE | _READ_FILE | _READ_DIR), (writable, every_right)):
        for path in paths:
            try:
                handle = os.open(path, os.O_PATH)
            except OSError:
                continue
            granted = rights if os.path.isdir(path) else rights & _FILE_RIGHTS
            call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", granted, handle), 0)
            os.close(handle)
    call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def seccomp(program: bytes, *, listen: bool) -> int:
    """With `listen`, returns the descriptor for the calls that the filter hands over."""
    instructions = ctypes.create_string_buffer(program)
    described = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    return call("syscall", number_of("seccomp") or -1, _SET_FILTER, _NEW_LISTENER if listen else 0, described)
