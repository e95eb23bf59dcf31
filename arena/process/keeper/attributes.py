"""Changes modes and times for a command, in its own folders alone. Landlock has no rule for either.

The filter hands those system calls to the keeper: see seccomp_unotify(2). The command's memory is read once,
and the file that was checked is the file that is changed, so nothing can be swapped in between.
"""

import errno
import fcntl
import os
import struct
from contextlib import ExitStack, suppress

from arena.process.keeper import linux
from arena.process.keeper.orders import Orders
from arena.process.sandbox.syscalls import number_of

CALLS = "chmod fchmod fchmodat fchmodat2 utimensat"

_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_REQUEST, _RESPONSE = struct.Struct("QIIiIQ6Q"), struct.Struct("QqiI")
_WORKING_FOLDER, _NO_FOLLOW, _EMPTY_PATH = -100, 0x100, 0x1000
_MAX_PATH, _TWO_TIMES = 4096, 32


def answer(listener: int, orders: Orders) -> None:
    request = bytearray(_REQUEST.size)
    with suppress(OSError):  # the caller has been interrupted or killed
        fcntl.ioctl(listener, _RECEIVE, request)
        cookie, thread, _, number, _, _, *arguments = _REQUEST.unpack(request)
        failure = 0
        try:
            _carry_out(thread, number, arguments, orders)
        except OSError as error:
            failure = error.errno or errno.EPERM
        except OverflowError:
            failure = errno.EFAULT
        fcntl.ioctl(listener, _SEND, _RESPONSE.pack(cookie, 0, -failure, 0))


def _carry_out(thread: int, number: int, arguments: list[int], orders: Orders) -> None:
    call = next(call for call in CALLS.split() if number_of(call) == number)
    first, second, third, fourth = arguments[:4]
    # Each in the form of the most general: a descriptor, a path from it, the new value and flags.
    start, address, value, flags = {
        "chmod": (_WORKING_FOLDER, first, second, 0),
        "fchmod": (first, 0, second, 0),
        "fchmodat": (first, second, third, 0),
    }.get(call, (first, second, third, fourth))
    with ExitStack() as opened:
        memory = os.open(f"/proc/{thread}/mem", os.O_RDONLY)
        opened.callback(os.close, memory)
        name = os.pread(memory, _MAX_PATH, address).partition(b"\0")[0] if address else b""
        if address and not (name or flags & _EMPTY_PATH):
            raise OSError(errno.ENOENT, "an empty path")
        no_follow = os.O_NOFOLLOW if name and flags & _NO_FOLLOW else 0
        file = os.open(_as_seen_by(thread, start, name), os.O_PATH | no_follow)
        opened.callback(os.close, file)
        handle = f"/proc/self/fd/{file}"
        place = os.readlink(handle)
        scratch, *others = map(os.path.realpath, orders.own_folders)
        own = any(f"{place}/".startswith(f"{folder}/") for folder in (scratch, *others))
        if call == "utimensat":
            if own:  # for another file it does nothing, and succeeds
                times = os.pread(memory, _TWO_TIMES, value).ljust(_TWO_TIMES, b"\xff") if value else 0
                linux.call("utimensat", _WORKING_FOLDER, handle.encode(), times, 0)
        elif own:
            # Other users must gain nothing by it.
            os.chmod(handle, value & (0o700 if place == scratch else 0o1777))
        else:
            raise OSError(errno.EPERM, "not its own")


def _as_seen_by(thread: int, start: int, name: bytes) -> bytes:
    task = b"/proc/%d" % thread
    if name.startswith(b"/proc/self/"):  # how the C library names a descriptor
        return task + name.removeprefix(b"/proc/self")
    if name.startswith(b"/"):
        return name
    descriptor = start & 0xFFFFFFFF
    folder = task + (b"/cwd" if descriptor == _WORKING_FOLDER & 0xFFFFFFFF else b"/fd/%d" % descriptor)
    return b"%s/%s" % (folder, name) if name else folder
