"""The ladder page's speed under many readers, the bots' timeouts meanwhile, and the site's memory.

The readers are first visitors, then signed-in teams, and then teams among slow and silent clients.

python -m benchmarks.site                                         # readers that never pause
python -m benchmarks.site --seconds 1200 --pause 4 --rest 10      # memory over an hour
"""

import argparse
import asyncio
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import random
from statistics import quantiles
from urllib.request import urlopen

from arena.paths import shipped
from arena.site.home import Home
from arena.site.push import Client, packed
from arena.site.roster import keep_copy, read_roster
from arena.site.startup import opened

NEWCOMER = "Newcomer"
ROSTER = """\
move_time: 50ms
bots: []
tournaments: [{{name: duels, players: 2, hidden: 3, rounds: 1, games: 100}}]
site: {{rest: {rest}s}}
"""


async def read_ladder(port: int, until: float, pause: float, waits: list[float], cookie: str = "") -> None:
    """Each page is on a connection of its own."""
    await asyncio.sleep(pause * random())
    while (started := time.perf_counter()) < until:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 20)
        writer.write(
            f"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\nConnection: close\r\n\r\n".encode()
        )
        page = await reader.read()
        writer.close()
        assert (
            page.startswith(b"HTTP/1.1 200") and b"Team 0" in page and (b"Sign out" in page) == bool(cookie)
        )
        waits.append(time.perf_counter() - started)
        await asyncio.sleep(pause)


async def stall(port: int, until: float, silent: bool) -> None:
    """Sends half a header and no more, or else an upload at 100 bytes a second."""
    _, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"POST /api/submissions HTTP/1.1\r\nHost: 127.0.0.1\r\n")
    writer.write(b"" if silent else b"Content-Length: 9999999\r\n\r\n")
    await asyncio.sleep(random())
    while time.perf_counter() < until:
        writer.write(b"" if silent else b"#" * 100)
        await asyncio.sleep(1)
    writer.close()


def own_processes(pid: int) -> list[int]:
    """The site's lasting processes, which are forks of one command. Workers and bots come and go."""
    command, found = Path(f"/proc/{pid}/cmdline").read_bytes(), []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += [int(path.parent.name)] * (path.read_bytes() == command)
    return found


def megabytes(pids: list[int]) -> float:
    """Shared pages count once."""
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(int(re.search(r"Pss: +(\d+)", rollup)[1]) for rollup in rollups) / 1024


def processor_seconds(pids: list[int]) -> float:
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


def time_to_ladder(port: int, token: str) -> float:
    """From the upload of the Python starter to its first rated games."""
    started, address = time.perf_counter(), f"http://127.0.0.1:{port}"
    Client(address, token).upload(*packed(shipped("example_bots/python")))
    while True:
        with urlopen(f"{address}/api/ladder") as response:
            if any(row["team"] == NEWCOMER and row["games"] for row in json.load(response)["rows"]):
                return time.perf_counter() - started
        if time.perf_counter() - started > 600:
            return math.inf
        time.sleep(0.5)


async def measure(pid: int, port: int, cookies: list[str], stalled: int, options: argparse.Namespace) -> None:
    await read_ladder(port, time.perf_counter() + 2, 0, [])
    pids, waits, sizes = own_processes(pid), [], []
    used, until = processor_seconds(pids), time.perf_counter() + options.seconds
    async with asyncio.TaskGroup() as readers:
        for number in range(stalled):
            readers.create_task(stall(port, until, silent=number % 2 == 0))
        for cookie in cookies:
            readers.create_task(read_ladder(port, until, options.pause, waits, cookie))
        while time.perf_counter() < until:
            sizes.append(await asyncio.to_thread(megabytes, pids))
            await asyncio.sleep(options.seconds / 10)
    half, most = (1000 * quantiles(waits, n=100)[percent - 1] for percent in (50, 95))
    print(f"{'teams' if cookies[0] else 'visitors'}, among {stalled} stalled connections:")
    print(f"  {len(waits) / options.seconds:.0f} pages a second, at a load of {os.getloadavg()[0]:.1f}")
    print(f"  answered in: median {half:.0f} ms, 95% {most:.0f} ms, slowest {1000 * max(waits):.0f} ms")
    print(
        f"  the site's processor time a page: {1000 * (processor_seconds(pids) - used) / len(waits):.2f} ms"
    )
    print(f"  memory: {sizes[0]:.0f} MB at first, and {sizes[-1]:.0f} MB at last", flush=True)


async def measure_all(
    pid: int, port: int, token: str, cookies: list[str], options: argparse.Namespace
) -> None:
    entering = asyncio.create_task(asyncio.to_thread(time_to_ladder, port, token))
    for readers, stalled in (([""] * len(cookies), 0), (cookies, 0), (cookies, options.stalled)):
        await measure(pid, port, readers, stalled, options)
    print(f"a Python bot had rated games {await entering:.1f} s after its upload")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=int, default=30, help="for each kind of reader")
    parser.add_argument("--teams", type=int, default=200)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--readers", type=int, default=50)
    parser.add_argument("--stalled", type=int, default=500, help="connections that are slow or silent")
    parser.add_argument("--pause", type=float, default=0, help="seconds between one reader's requests")
    parser.add_argument("--rest", type=float, default=0, help="seconds between one job's matches")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        home, roster = Home(Path(folder, "site")), Path(folder, "arena.yml")
        roster.write_text(ROSTER.format(rest=options.rest))
        home.create()
        keep_copy(read_roster(roster), home)
        with opened(home):
            from arena.site.accounts import add_teams, renew_token
            from arena.site.ladder.shelves import clear, shelves
            from benchmarks.site.populate import played_since, populate, session_cookies

            populate(options.teams, options.games)
            token = renew_token(*add_teams([(NEWCOMER, "")]))
            cookies = session_cookies(options.readers)
            print(
                f"{options.teams} teams, {options.games:,} games, {home.database.stat().st_size / 1e6:.0f} MB"
            )
            command = [sys.executable, "-m", "arena", "serve", str(home.root), "--bind", "127.0.0.1:0"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as site:
                try:
                    port, started = int(re.search(r":(\d+)/", site.stdout.readline())[1]), datetime.now(UTC)
                    asyncio.run(measure_all(site.pid, port, token, cookies, options))
                finally:
                    site.terminate()
            clear(shelves())
            print("meanwhile: {:,} games, with {} faults".format(*played_since(started)))


main()
