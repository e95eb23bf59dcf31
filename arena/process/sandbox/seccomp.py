"""A filter of system calls, as a classic BPF program. It closes what mounts and Landlock leave open.

It is assembled here because libseccomp comes from the system, where only root can add it, and a system's
copy can be older than the kernel and not know the newest calls by name.
"""

import errno
import platform
import struct
from collections.abc import Iterator
from typing import NamedTuple

from arena.process.keeper import attributes
from arena.process.keeper.orders import OWN_PID
from arena.process.sandbox.syscalls import MACHINES, number_of

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16  # offsets in struct seccomp_data
_X32_CALLS = 0x40000000
_ALLOW, _KILL, _ERRNO, _ASK_KEEPER = 0x7FFF0000, 0x80000000, 0x00050000, 0x7FC00000
_REFUSE = _ERRNO | errno.EPERM
_ABSENT = _ERRNO | errno.ENOSYS
_UNSUPPORTED = _ERRNO | errno.EOPNOTSUPP
_PRETEND = _ERRNO  # returns 0 and does nothing

_SHARED_BETWEEN_PROCESSES = """shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl
    mq_open mq_unlink add_key request_key keyctl fanotify_init"""
_INSPECTION = "ptrace process_vm_readv process_vm_writev perf_event_open bpf syslog userfaultfd"
_SCHEDULING = "setpriority sched_setaffinity sched_setscheduler sched_setparam sched_setattr ioprio_set"
_EXTENDED_ATTRIBUTES = """setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr
    removexattrat file_setattr"""

_INTERNET_FAMILIES = (2, 10, 16)  # IPv4, IPv6, and the netlink that name lookups use
_CONNECTED_TYPES = (1, 5)  # a datagram socket, even one of a pair, can send to any named socket
_SET_LOCK = (6, 7, 37, 38, 1024, 1026)  # record locks, leases and directory notices
_SET_OWNER, _SET_OWNER_IOCTLS = (8, 15), (0x8901, 0x8902)  # choose who gets SIGIO
_SET_FILE_FLAGS = (0x40086602, 0x401C5820)
_ACCESS_AND_TRUNCATE, _TRUNCATE_WITHOUT_WRITING = 0o1003, (0o1000, 0o1003)


class Rule(NamedTuple):
    """The verdict on the calls: always, `when` an argument has one of some values, or `unless` it has."""

    calls: str
    verdict: int
    argument: int = 0
    when: tuple[int, ...] = ()
    unless: tuple[int, ...] = ()
    mask: int = 0xFFFFFFFF


def available() -> bool:
    return platform.machine() in MACHINES and struct.calcsize("P") == 8


def program(*, building: bool, network: bool, landlock: int, supervised: bool) -> bytes:
    """`landlock` is its ABI version, or 0 under bubblewrap."""
    if not available():
        return b""
    code = [
        (_LOAD, 0, 0, _ARCHITECTURE),
        (_IF_EQUAL, 1, 0, MACHINES[platform.machine()]),
        (_RETURN, 0, 0, _KILL),
        (_LOAD, 0, 0, _NUMBER),
        (_IF_AT_LEAST, 0, 1, _X32_CALLS),
        (_RETURN, 0, 0, _KILL),
    ]
    for rule in _rules(building, network, landlock, supervised):
        body = _body(rule)
        for call in rule.calls.split():
            if (number := number_of(call)) is not None:
                code += [(_IF_EQUAL, 0, len(body), number), *body]
    code.append((_RETURN, 0, 0, _ALLOW))
    return b"".join(struct.pack("HBBI", *instruction) for instruction in code)


def _rules(building: bool, network: bool, landlock: int, supervised: bool) -> Iterator[Rule]:
    yield Rule("socket", _REFUSE, unless=_INTERNET_FAMILIES if network else ())
    yield Rule("socketpair", _REFUSE, argument=1, unless=_CONNECTED_TYPES, mask=0xF)
    yield Rule(f"{_SHARED_BETWEEN_PROCESSES} {_INSPECTION} {_SCHEDULING} mount fsopen unshare", _REFUSE)
    yield Rule("io_uring_setup", _ABSENT)  # its requests would bypass this filter
    yield Rule("prlimit64", _REFUSE, unless=(0,))
    if not building:
        # One process group can be paused or killed at one stroke.
        yield Rule("setsid setpgid inotify_init inotify_init1", _REFUSE)
        yield Rule("memfd_create memfd_secret", _ABSENT)  # memory that the watchdog would not see
        # A lock on a file that two bots may read would carry messages.
        yield Rule("flock", _PRETEND)
        yield Rule("fcntl", _PRETEND, argument=1, when=_SET_LOCK)
    if landlock and (supervised or not building):
        # Landlock would allow these on any file of the user's. Copying a file must not fail on them.
        yield Rule(attributes.CALLS, _ASK_KEEPER if supervised else _PRETEND)
        yield Rule("chown fchown lchown fchownat utime utimes futimesat", _PRETEND)
        yield Rule(_EXTENDED_ATTRIBUTES, _UNSUPPORTED)
        yield Rule("ioctl", _REFUSE, argument=1, when=_SET_FILE_FLAGS)
    if 0 < landlock < 3:
        yield Rule("truncate", _REFUSE)
        yield Rule("open", _REFUSE, argument=1, when=_TRUNCATE_WITHOUT_WRITING, mask=_ACCESS_AND_TRUNCATE)
        yield Rule("openat", _REFUSE, argument=2, when=_TRUNCATE_WITHOUT_WRITING, mask=_ACCESS_AND_TRUNCATE)
        yield Rule("openat2", _ABSENT)
    if 0 < landlock < 6:
        yield Rule("kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", _REFUSE, unless=(0, OWN_PID))
        yield Rule("pidfd_send_signal", _REFUSE)
        yield Rule("fcntl", _REFUSE, argument=1, when=_SET_OWNER)
        yield Rule("ioctl", _REFUSE, argument=1, when=_SET_OWNER_IOCTLS)


def _body(rule: Rule) -> list[tuple[int, int, int, int]]:
    """Returns the verdict, or falls through with the call's number loaded again."""
    verdict = (_RETURN, 0, 0, rule.verdict)
    values = rule.when or rule.unless
    if not values:
        return [verdict]
    body = [(_LOAD, 0, 0, _ARGUMENTS + 8 * rule.argument), (_AND, 0, 0, rule.mask)]
    for place, value in enumerate(values, start=1):
        to_verdict = len(values) - place
        if rule.when:
            body.append((_IF_EQUAL, to_verdict, 0 if to_verdict else 1, value))
        else:
            body.append((_IF_EQUAL, to_verdict + 1, 0, value))
    return [*body, verdict, (_LOAD, 0, 0, _NUMBER)]
