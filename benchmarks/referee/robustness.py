import signal
import time

from arena.store.reader import Results


def clock_under_load(bench):
    """Twelve bots at 40% of a 100 ms limit and two at 250%, on two cores"""
    slow = [bench.trivial(1, how, 250, name=how) for how in ("compute", "sleep")]
    bots = [bench.trivial(12, "compute", 40), *slow]
    games = {"games": 8, "rounds": 2, "hidden": 6, "duplicate": False}
    with Results(bench.run(bots, games, cores=2, jobs=1, move_time="100ms").out) as results:
        moves = {name: times.moves for name, times in results.think_times().items()}
        late = [game.seats[fault.seat] for game in results.games() for fault in game.faults]
    lines = []
    for kind in ("trivial", "compute", "sleep"):
        asked = sum(count for name, count in moves.items() if name.startswith(kind))
        label = "at 40%" if kind == "trivial" else f"{kind} for 250%"
        lines.append(f"{label}: {sum(name.startswith(kind) for name in late)} timeouts in {asked} moves")
    return "\n".join(lines)


def time_to_stop(bench):
    """From SIGTERM to the end, with 14 bots in a long move on each of two jobs"""
    bots = [bench.trivial(14, "compute", 20_000)]
    _, process = bench.start(bots, {}, cores=2, jobs=2, move_time="1min")
    while "SHA-256" not in process.stderr.readline() and process.poll() is None:
        pass
    time.sleep(4)
    started = time.perf_counter()
    process.send_signal(signal.SIGTERM)
    process.communicate()
    return f"{time.perf_counter() - started:.2f} s, exit status {process.returncode}"
