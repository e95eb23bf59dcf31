"""A worker process. It reads the prepared bots and then batches from stdin, and writes updates to stdout.

`None` follows a batch's last update, and an ArenaError is for the user. It stops when stdin closes, so
it cannot outlive the arena.
"""

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import Any

import trio

from arena.errors import ArenaError, first_error, machine_failures
from arena.run.batch import BatchPlayer
from arena.run.frames import FrameReader, frame

OBJECTS_BETWEEN_COLLECTIONS = 20_000  # more than a game leaves alive, and it frees them all as it ends


def _send(message: object) -> None:
    data = memoryview(frame(message))
    with suppress(BrokenPipeError):
        while data:
            data = data[os.write(sys.stdout.fileno(), data) :]


async def _listen(inbox: trio.MemorySendChannel[Any], stop: trio.CancelScope) -> None:
    reader = FrameReader()
    async for data in trio.lowlevel.FdStream(os.dup(sys.stdin.fileno())):
        for message in reader.feed(bytes(data)):
            inbox.send_nowait(message)
    stop.cancel()


async def _serve() -> None:
    inbox, messages = trio.open_memory_channel[Any](2)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_listen, inbox, nursery.cancel_scope)
        prepared = await messages.receive()
        # The equipment lives for ever, so the collector need not walk it again and again.
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        async for batch in messages:
            await BatchPlayer(prepared, batch, _send).play()
            _send(None)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if cores := [int(core) for core in sys.argv[1:]]:
        os.sched_setaffinity(0, cores)
    try:
        with machine_failures():
            trio.run(_serve)
    except* ArenaError as errors:
        _send(first_error(errors))
    os._exit(0)  # the arena is waiting, and nothing is left to tidy


if __name__ == "__main__":
    main()
