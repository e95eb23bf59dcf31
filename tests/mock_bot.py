"""A bot that bids 1, names no word and passes its turn, unless a flag makes it misbehave.

Every excess is bounded.
"""

import argparse
import contextlib
import os
import signal
import sys
import threading
import time

LONG = 60  # seconds: for ever, as far as a test goes

parser = argparse.ArgumentParser()
parser.add_argument("--do", default="behave", help="the name of a function below")
parser.add_argument("--at", type=int, help="only at this move of each process; 0 is its first `ready`")
parser.add_argument("--hidden", help="only in games with this many concealed letters")
parser.add_argument("--seconds", type=float, default=0.0)
parser.add_argument("--count", type=int, default=1)
parser.add_argument("--megabytes", type=int, default=0)
parser.add_argument("--bid", default="1")
parser.add_argument("--word", default="-")
parser.add_argument("--echo", action="store_true", help="copy every line received to stderr")
parser.add_argument("--tag", help="makes its processes easy to find")
flags = parser.parse_args()


def say(data):
    data = memoryview(data if isinstance(data, bytes) else data.encode())
    while data:
        data = data[os.write(1, data) :]


def spin(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def in_child(work, *, detach=False):
    if pid := os.fork():
        return pid
    if detach:
        with contextlib.suppress(OSError):
            os.setsid()
        if os.fork():
            os._exit(0)
    work()
    os._exit(0)


def behave(reply):
    say(reply)


def hang(reply):
    time.sleep(LONG)


def ignore_sigterm(reply):
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    hang(reply)


def stop_itself(reply):
    while True:
        os.kill(os.getpid(), signal.SIGSTOP)


def leave(reply):
    print("my last words", file=sys.stderr, flush=True)
    os._exit(3)


def get_killed(reply):
    os.kill(os.getpid(), signal.SIGKILL)


def close_stdout(reply):
    os.close(1)
    hang(reply)


def stop_reading(reply):
    say(reply)
    hang(reply)


def sleep(reply):
    time.sleep(flags.seconds)
    say(reply)


def compute(reply):
    spin(flags.seconds)
    say(reply)


def compute_in_a_thread(reply):
    thread = threading.Thread(target=compute, args=[reply])
    thread.start()
    thread.join()


def compute_in_children(reply):
    for pid in [in_child(lambda: spin(flags.seconds / flags.count)) for _ in range(flags.count)]:
        os.waitpid(pid, 0)
    say(reply)


def sleep_behind_spinners(reply):
    spinners = [in_child(lambda: spin(2)) for _ in range(flags.count)]
    sleep(reply)
    for pid in spinners:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def ponder(reply):
    say(reply)
    for _ in range(flags.count):
        in_child(lambda: spin(20))


def tick(reply):
    """A thread logs each time that it was kept from running."""

    def watch():
        while True:
            before = time.monotonic()
            time.sleep(0.005)
            if (gap := time.monotonic() - before) > 0.1:
                os.write(2, f"paused {gap}\n".encode())

    os.write(2, b"ticking\n")
    threading.Thread(target=watch, daemon=True).start()
    say(reply)


def spin_through_pauses(reply):
    import ctypes
    import struct

    signal.signal(signal.SIGCONT, lambda *_: None)
    libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
    event = struct.pack("Pii48x", 0, signal.SIGCONT, 0)
    # A timer that repeats is lost for good if a pause discards its waiting signal, so each rings once.
    for nanoseconds in range(50_000_000, 30_000_000_000, 50_000_000):
        libc.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(timer))
        libc.timer_settime(timer, 0, struct.pack("4l", 0, 0, *divmod(nanoseconds, 10**9)), None)
    threading.Thread(target=spin, args=[10], daemon=True).start()
    say(reply)


def kill_its_keeper(reply):
    os.kill(os.getppid(), signal.SIGKILL)
    hang(reply)


def feign_a_failed_start(reply):
    for number in range(3, 20):
        with contextlib.suppress(OSError):
            os.write(number, b"failed")
    print("bwrap: Can't mount: No space left on device", file=sys.stderr, flush=True)
    os._exit(flags.count)


def read_its_own_file(reply):
    time.sleep(flags.seconds)
    os.stat(__file__)  # noqa: PTH116
    say(reply)


def answer_twice(reply):
    say(reply + " ".join(reply.split()[:2]) + " 77\n")


def answer_the_future(reply):
    say(f"{reply}bid {int(reply.split()[1]) + 1} 77\n")


def answer_untidily(reply):
    verb, id, answer = reply.split()
    for byte in f"hello\n\ufeff  {verb} \t {id}  {answer.lower()} and more \r\n".encode():
        say(bytes([byte]))


def flood_stderr(reply):
    sys.stderr.write("first\n" + "noise\n" * (flags.count // 6) + "last\n")
    sys.stderr.flush()
    say(reply)


def flood_stdout(reply):
    say("bid 0 9\n" * (flags.count // 8) + reply)


def flood_one_line(reply):
    for _ in range(flags.count >> 20):
        say(b"x" * (1 << 20))
    say("\n" + reply)


def chatter(reply):
    for _ in range(LONG * 1000):
        say("thinking\n")
        time.sleep(0.001)


def write_garbage(reply):
    say(b"\xff\xfe\x1b[2J\x00\n" + " ".join(reply.split()[:2]).encode() + b" \xff\x1b[31m\n")


def leave_children(reply):
    in_child(lambda: hang(reply))
    in_child(lambda: hang(reply), detach=True)
    say(reply)


def die_behind_a_child(reply):
    in_child(lambda: hang(reply), detach=True)
    os._exit(3)


def hoard_memory(reply):
    for _ in range(flags.count):
        in_child(lambda: (hoard := b"x" * (flags.megabytes << 20), time.sleep(3), hoard))
    time.sleep(3)
    say(reply)


def multiply(reply):
    threading.stack_size(1 << 16)
    for _ in range(400):
        threading.Thread(target=time.sleep, args=[3], daemon=True).start()
    time.sleep(3)
    say(reply)


def fill_scratch(reply):
    for number in range(flags.count):
        with open(f"{os.environ['TMPDIR']}/{number}", "wb") as file:  # noqa: PTH123
            file.write(b"x" * (flags.megabytes << 20))
    time.sleep(3)
    say(reply)


move = -1
hidden = None
for line in sys.stdin:
    verb, *fields = line.split()
    if flags.echo:
        print(line, end="", file=sys.stderr, flush=True)
    if verb == "game":
        hidden = fields[2] if len(fields) > 2 else None
    if verb == "ready" and move >= 0:
        say(f"ready {fields[0]}\n")
    elif verb in ("ready", "bid", "word", "move"):
        move += 1
        answer = {"ready": "", "bid": flags.bid, "word": flags.word, "move": "pass"}[verb]
        due = (move > 0 if flags.at is None else move == flags.at) and flags.hidden in (None, hidden)
        (globals()[flags.do] if due else behave)(f"{verb} {fields[0]} {answer}\n")
