import time
from dataclasses import replace
from itertools import islice

from arena.paths import DATABASE
from arena.run.frames import FrameReader, frame
from arena.run.ledger import Ledger
from arena.store.logs import LogFiles
from arena.store.reader import Results
from arena.store.update import Update
from arena.store.writer import Writer
from benchmarks.referee.runs import table


def two_jobs(bench):
    """Two jobs over one, with two bots that compute for 1 ms a move"""
    bots, games = [bench.trivial(2, "compute", 1)], {"games": 128}
    one, two = (bench.run(bots, games, cores=jobs, jobs=jobs).seconds for jobs in (1, 2))
    return f"{one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f}×"


def ten_times_the_games(bench):
    """Ten times the games, at 2 players and 1 round"""
    small, large = (
        bench.run([bench.trivial(2)], {"games": games, "rounds": 1}, watch=True)
        for games in (10_000, 100_000)
    )
    return table(
        ["games", "time", "largest process"],
        [
            ["10,000", f"{small.seconds:.1f} s", f"{small.memory} MB"],
            ["100,000", f"{large.seconds:.1f} s", f"{large.memory} MB"],
            ["ratio", f"{large.seconds / small.seconds:.1f}×", f"{large.memory / small.memory:.2f}×"],
        ],
    )


def stored_size(bench):
    """Bytes a bid that more games add to the database, with hunter in every seat"""
    rows = []
    for players, hidden, games in [(2, 0, 400), (2, 3, 600), (2, 6, 1500), (8, 3, 128), (14, 3, 70)]:
        bots = [{"builtin": "hunter", "copies": players}]
        settings = {"hidden": hidden, "duplicate": False}
        runs = [bench.run(bots, settings | {"games": count}, cores=2, jobs=2) for count in (1, games)]
        sizes, bids = [(run.out / DATABASE).stat().st_size for run in runs], [run.count()[1] for run in runs]
        rows.append([players, hidden, f"{(sizes[1] - sizes[0]) / (bids[1] - bids[0]):.1f}"])
    return table(["players", "hidden", "bytes a bid"], rows)


def two_hundred_bots(bench):
    """200 bots in a duplicate round robin of duels, on two jobs"""
    duels = {"players": 2, "games": 39_800, "rounds": 1}
    run = bench.run([bench.trivial(200, "announce")], duels, cores=2, jobs=2, watch=True)
    starts = sum(log.read_text().count("started") for log in run.out.glob("logs/*"))
    return (
        f"{run.seconds:.0f} s; a bot's process plays {2 * 39_800 / starts:.0f} games; "
        f"at most {run.processes} processes in all, and {run.open_files} open files and {run.memory} MB "
        "in one of the arena's"
    )


def database_rate(bench):
    """Games a second that the one writer can take in, on one core"""
    rows = []
    for players in (2, 8, 14):
        with Results(bench.run([bench.trivial(players)], {"games": players}).out) as results:
            plan, lexicon, game = results.plan, results.equipment, next(results.packed_games())
            think_times = dict(enumerate(results.think_times().values()))
        plan = replace(plan, tables=(replace(plan.tables[0], games=28_000),))
        games = (game._replace(position=position) for position in range(plan.games))
        frames = [frame(Update("", list(islice(games, 10)), think_times)) for _ in range(plan.games // 10)]
        folder = bench.folder / f"rate-{players}"
        folder.mkdir()
        with Writer(folder, plan, lexicon) as writer:
            ledger, reader = Ledger(plan, writer, LogFiles(folder), lambda new: None), FrameReader()
            started = time.perf_counter()
            while ledger.next_batch():
                pass
            for data in frames:
                ledger.record(reader.feed(data))
                ledger.tick()
            ledger.commit()
            rows.append([players, f"{plan.games / (time.perf_counter() - started):,.0f}"])
    return table(["players", "games/s, in updates of 10"], rows)
