"""The usual way to write a referee: a task and a timeout for each bot and move. It has no game logic."""

import subprocess
import time

import trio


async def ask(bot, request):
    with trio.fail_after(10):
        await bot.stdin.send_all(request)
        reply = b""
        while not reply.endswith(b"\n"):
            reply += await bot.stdout.receive_some()
    return int(reply.split()[2])


async def seconds_for(program, players, auctions):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    bots = [await trio.lowlevel.open_process([program], **pipes) for _ in range(players)]
    started = time.perf_counter()
    for number in range(auctions):
        request = f"sold E 1 7{' 5' * players}\nbid {number} 1000 E 100 AEINR 9\n".encode()
        async with trio.open_nursery() as nursery:
            for bot in bots:
                nursery.start_soon(ask, bot, request)
    seconds = time.perf_counter() - started
    for bot in bots:
        await bot.stdin.aclose()
        await bot.wait()
    return seconds
