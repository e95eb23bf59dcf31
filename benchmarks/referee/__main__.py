import argparse
import shlex
import tempfile
from pathlib import Path

from benchmarks.referee import robustness, scaling, speed
from benchmarks.referee.runs import Bench

PARTS = {
    "speed": speed.against_the_floor,
    "start": speed.start_time,
    "jobs": scaling.two_jobs,
    "growth": scaling.ten_times_the_games,
    "size": scaling.stored_size,
    "field": scaling.two_hundred_bots,
    "database": scaling.database_rate,
    "help": speed.help_time,
    "clock": robustness.clock_under_load,
    "stop": robustness.time_to_stop,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.referee")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument(
    "--against", metavar="COMMAND", type=shlex.split, help="another arena, for `speed` and `start` to run too"
)
parser.add_argument(
    "--processor-time", action="store_true", help="count it with `perf`, for those two on a busy machine"
)
options = parser.parse_args()
chosen = options.parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"no such part: {', '.join(sorted(unknown))}")
with tempfile.TemporaryDirectory() as folder:
    bench = Bench(Path(folder), options.against, options.processor_time)
    for name in chosen:
        print(f"\n## {PARTS[name].__doc__}\n", flush=True)
        print(PARTS[name](bench), flush=True)
