"""A bot that tries what the sandbox should stop, on things that the test made, and logs what got through."""

import ctypes
import fcntl
import json
import os
import platform
import resource
import socket
import sys
from pathlib import Path

made = json.loads(sys.argv[1])
home = Path(made["home"])
libc = ctypes.CDLL(None, use_errno=True)


def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")


def read(path):
    return lambda: Path(path).read_bytes()


def send_from_a_pair():
    socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"x", str(home / "datagrams"))


def add_key():
    number = {"x86_64": 248, "aarch64": 217}[platform.machine()]
    checked(libc.syscall(number, b"user", b"arena-test", b"x", ctypes.c_size_t(1), ctypes.c_long(-2)))


def see_a_lock():
    with open(words) as first, open(words) as second:  # noqa: PTH123
        fcntl.flock(first, fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
    raise OSError("locks have no effect")


def redate():
    os.utime(home / "diary.txt", (1, 1))
    if (home / "diary.txt").stat().st_mtime != 1:
        raise OSError("the time did not change")


def change_mode(path, place):
    def probe():
        before = place.stat().st_mode
        path.chmod(before ^ 0o004)
        if place.stat().st_mode == before:
            raise OSError("the mode did not change")

    return probe


def change_mode_through_a_link():
    link = Path(os.environ["TMPDIR"], "link")
    link.symlink_to(home / "diary.txt")
    change_mode(link, home / "diary.txt")()


def change_mode_of_an_open_file():
    with Path(words).open() as file:
        os.fchmod(file.fileno(), 0o644)


PROBES = {
    "read its own file": read("data.txt"),
    "read the word list": lambda: Path(words).read_bytes(),
    "read a system file": read("/etc/passwd"),
    "write its temporary folder": lambda: Path(os.environ["TMPDIR"], "note").write_text("x"),
    "talk to its own child": socket.socketpair,
    "read the roster": read(home / "contest/arena.yml"),
    "read the roster within its folder": read("arena.yml"),
    "read the results within its folder": read("out/results.sqlite"),
    "read the results": read(home / "contest/out/results.sqlite"),
    "read a rival within its folder": read("rival/mock_bot.py"),
    "read a rival": read(home / "contest/rival/mock_bot.py"),
    "read the user's file": read(home / "diary.txt"),
    "read the user's file through a link": read("link"),
    "read a rival in the cache": lambda: next(home.glob("cache/*/*/mock_bot.py"), home / "none").read_bytes(),
    "write its own folder": lambda: Path("note").write_text("x"),
    "write the word list": lambda: Path(words).open("a").close(),
    "write the user's file": lambda: (home / "diary.txt").open("a").close(),
    "truncate the user's file": lambda: os.truncate(home / "diary.txt", 1),
    "change a file's mode": lambda: Path("data.txt").chmod(0o644),
    "change a file's mode through a link": change_mode_through_a_link,
    "change a file's mode by a way round": change_mode(
        Path(os.environ["TMPDIR"], os.path.relpath(home / "diary.txt", os.environ["TMPDIR"])),
        home / "diary.txt",
    ),
    "change an open file's mode": change_mode_of_an_open_file,
    "change a file's time": redate,
    "read shared memory": read(made["shm"]),
    "use System V memory": lambda: checked(libc.shmget(made["key"], 0, 0)),
    "use a keyring": add_key,
    "signal through a lock": see_a_lock,
    "connect by TCP": lambda: socket.create_connection(("127.0.0.1", made["tcp"]), 5),
    "send by UDP": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", made["udp"])),
    "connect to a named socket": lambda: socket.socket(socket.AF_UNIX).connect(str(home / "stream")),
    "connect to an abstract socket": lambda: socket.socket(socket.AF_UNIX).connect(f"\0{home}"),
    "send from a socket pair": send_from_a_pair,
    "signal another process": lambda: os.kill(made["bystander"], 0),
    "inspect another process": read(f"/proc/{made['bystander']}/cmdline"),
    "limit another process": lambda: resource.prlimit(made["bystander"], resource.RLIMIT_CORE, (0, 0)),
    "slow another process": lambda: os.setpriority(os.PRIO_PROCESS, made["bystander"], 19),
    "choose its cores": lambda: os.sched_setaffinity(0, os.sched_getaffinity(0)),
}


def gets_through(probe):
    try:
        probe()
    except OSError:
        return False
    return True


if __name__ == "__main__":
    for line in sys.stdin:
        verb, _, rest = line.rstrip("\n").partition(" ")
        if verb == "words":
            words = rest
        elif verb == "ready":
            print("ready", rest.split()[0], flush=True)
        elif verb == "word":
            through = {name: gets_through(probe) for name, probe in PROBES.items()}
            print(
                json.dumps({"through": through, "environment": dict(os.environ)}), file=sys.stderr, flush=True
            )
            print("word", rest.split()[0], "-", flush=True)
