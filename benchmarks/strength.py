"""How strong the engine's bots are, in real duplicate tournaments. It prints the tables of their pages.

    python benchmarks/strength.py [--out DIR] [--jobs N] [--scale X] [--seed N] [--wordlist LIST] [PART ...]

One bot meets a table full of copies of another. Its lead is its points a round less their mean, with a
95% interval over deals. Against `outsiders`, five different bots, it is over the best of them. The same
--out goes on where it stopped.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, variance
from typing import NamedTuple

from arena.players import player
from arena.stats.intervals import Estimate, mean_interval, weighted_mean
from arena.store.reader import Results

SEED = 48_271_903  # used for nothing else
ROUNDS = 10
ODD_BIDDERS = ("zero", "all-in", "constant-30", "raiser")
OUTSIDERS = ("counter", "planner", "sampler", "trader", "spoiler")
BOTS = {
    "kibitzer": {"builtin": "kibitzer"},
    "simulator": {"builtin": "simulator", "settings": {"iterations": 200}},
    "champion": {"builtin": "champion"},
    "hunter": {"builtin": "hunter"},
    "random": {"builtin": "random"},
    "fixed-8": {"builtin": "kibitzer", "settings": {"price": 8}},
    "fixed-13": {"builtin": "kibitzer", "settings": {"price": 13}},
    **{name: {"dir": "odd", "run": ["python3", "odd_bidder.py", name]} for name in ODD_BIDDERS},
}
VARIANTS: dict[str, tuple[str, str | int]] = {
    "french": ("tiles", "french"),
    "small-bonus": ("bonus", 10),
    "large-bonus": ("bonus", 500),
    "few-points": ("start_points", 10),
}


class Match(NamedTuple):
    bot: str
    field: str
    deals: dict[tuple[int, int], int]  # by players and concealed letters
    wordlist: str = "standard"
    rules: tuple[tuple[str, str | int], ...] = ()  # roster keys


def grid(*by_players: tuple[int, int, int]) -> dict[tuple[int, int], int]:
    return {
        (players, hidden): deals
        for players, by_hidden in zip((2, 6, 14), by_players, strict=True)
        for hidden, deals in zip((0, 3, 6), by_hidden, strict=True)
        if deals
    }


PARTS = {
    "kibitzer": [
        Match("kibitzer", "hunter", grid((200, 400, 800), (40, 40, 150), (10, 12, 40))),
        Match("kibitzer", "fixed-8", grid((200, 400, 800), (25, 40, 100), (8, 10, 20))),
    ],
    "simulator": [Match("simulator", "kibitzer", grid((50, 60, 300), (15, 30, 100), (6, 10, 30)))],
    "strangers": [
        Match(bot, field, {(2, 0): 15, (2, 3): 30, (6, 3): 6})
        for bot in ("kibitzer", "simulator")
        for field in ("random", *ODD_BIDDERS)
    ],
    "common": [
        Match("kibitzer", "hunter", {(2, 0): 100, (2, 3): 200, (6, 0): 20, (6, 3): 30}, "common"),
        Match("simulator", "kibitzer", {(2, 0): 25, (2, 3): 40, (6, 0): 8, (6, 3): 20}, "common"),
    ],
    "champion": [Match("champion", "kibitzer", grid((50, 50, 0), (6, 8, 0), (2, 2, 0)))],
    # A table of simulators is too slow for a narrow interval, so here the simulator is the one that is alone.
    "champions": [Match("simulator", "champion", {(2, 3): 60, (6, 3): 30})],
    "outsiders": [Match(bot, "outsiders", {(6, 0): 40, (6, 3): 40}) for bot in ("kibitzer", "champion")],
    "hindsight": [Match("kibitzer", "fixed-13", grid((100, 200, 0), (20, 30, 0), (6, 8, 0)))],
    **{
        name: [
            Match("kibitzer", "hunter", {(2, 0): 30, (2, 3): 100, (6, 0): 5, (6, 3): 10}, rules=(rule,)),
            Match("champion", "kibitzer", {(2, 0): 30, (2, 3): 50, (6, 0): 5, (6, 3): 10}, rules=(rule,)),
        ]
        for name, rule in VARIANTS.items()
    },
}


def field(name: str, seats: int) -> list[dict[str, object]]:
    if name != "outsiders":
        return [{"name": "field", "copies": seats, **BOTS[name]}]
    folder = str(Path(__file__).with_name("outsiders").resolve())
    return [{"name": each, "dir": folder, "run": ["python3", "bots.py", each]} for each in OUTSIDERS]


def play(match: Match, players: int, hidden: int, deals: int, out: Path, jobs: int, seed: int) -> Path:
    name = f"{match.bot}-{match.field}-{Path(match.wordlist).stem}-{players}-{hidden}"
    name += "".join(f"-{key}-{value}" for key, value in match.rules)
    roster = {
        "seed": seed,
        **dict(match.rules),
        "wordlist": match.wordlist,
        "move_time": "10s",
        "bots": [{"name": "subject", **BOTS[match.bot]}, *field(match.field, players - 1)],
        "tournaments": [{"name": "strength", "hidden": hidden, "rounds": ROUNDS, "games": deals * players}],
    }
    (out / f"{name}.yml").write_text(json.dumps(roster))
    command = [sys.executable, "-m", "arena", "run", f"{name}.yml", "--out", name, "--jobs", str(jobs)]
    done = subprocess.run(command, cwd=out, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return out / name


def lead(folder: Path) -> Estimate:
    by_deal: dict[int, list[dict[str, int]]] = {}
    with Results(folder) as results:
        for game in results.games():
            if game.faults:
                sys.exit(f"{folder}, game {game.game}: {game.faults[0]}")
            by_deal.setdefault(game.deal, []).append(dict(zip(game.seats, game.totals, strict=True)))
    games = [totals for deal in by_deal.values() for totals in deal]
    rivals = games[0].keys() - {"subject"}
    if rivals == set(OUTSIDERS):
        rivals = {max(rivals, key=lambda name: sum(totals[name] for totals in games))}
    leads = [
        fmean(totals["subject"] - totals[name] for totals in deal for name in rivals) / ROUNDS
        for deal in by_deal.values()
    ]
    return mean_interval(fmean(leads), variance(leads) / len(leads), len(leads))


def shown(estimate: Estimate) -> str:
    return f"{estimate.value:+.1f} ± {estimate.margin:.1f}"


def report(match: Match, out: Path, jobs: int, scale: float, seed: int) -> None:
    rules = "".join(f", {key} {value}" for key, value in match.rules)
    print(f"\n{match.bot} against {match.field}, {match.wordlist} list{rules}")
    main_cells = []
    for (players, hidden), full in match.deals.items():
        deals = max(2, round(full * scale))
        estimate = lead(play(match, players, hidden, deals, out, jobs, seed))
        print(f"  {players:2} players, {hidden} concealed, {deals:3} deals: {shown(estimate)}", flush=True)
        if hidden <= 3:
            main_cells.append(estimate)
    print(
        f"  mean at 0 and 3 concealed: {shown(weighted_mean(main_cells, [1] * len(main_cells)))}", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--out", type=Path, help="where to keep the tournaments")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--seed", type=int, default=SEED, help="another one, for tuning")
    parser.add_argument("--wordlist", type=Path, help="a file, in place of each part's own list")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        out = (options.out or Path(scratch)).resolve()
        (out / "odd").mkdir(parents=True, exist_ok=True)
        for source in (player.__file__, Path(__file__).with_name("odd_bidder.py")):
            shutil.copy(source, out / "odd")
        for part in options.parts or PARTS:
            for match in PARTS[part]:
                if options.wordlist:
                    match = match._replace(wordlist=str(options.wordlist.resolve()))
                report(match, out, options.jobs, options.scale, options.seed)


if __name__ == "__main__":
    main()
