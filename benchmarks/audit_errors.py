"""How often `arena audit` finds what was planted, and how often it accuses an honest class.

The classes are 14 auction bots that play in this process: simple ones, some of them twice, one that adapts to
its rivals, and the rest with tables of their own. Only their play is compared, as they have no files.
"""

import argparse
import tempfile
from pathlib import Path

from tabulate import tabulate

from arena.classroom.audit.auditing import audit
from arena.games.auction.game import GAME
from arena.games.words.loading import load_wordlist
from arena.store.reader import Results
from tests.classroom.made_up_class import honest_class, play_class

TABLES = {
    "910 duels": {"players": 2, "games": 910, "rounds": 5},
    "600 games of three": {"players": 3, "games": 600, "rounds": 5},
}
# The last two bots of a class have tables of their own.
CASES = {
    "honest": ({}, None),
    "a copy": ({}, ("copy", "bot-12", "bot-13")),
    "one bids 0 for another": ({"gives_way": (12, 13), "share": 0}, ("collusion", "bot-12", "bot-13")),
    "one halves its bids": ({"gives_way": (12, 13), "share": 0.5}, ("collusion", "bot-12", "bot-13")),
}


def findings(seed, words, planted, **options):
    bots = honest_class(seed)
    if planted and planted[0] == "copy":
        bots[13] = bots[12]
    with tempfile.TemporaryDirectory() as folder:
        play_class(Path(folder), bots, seed, words, **options)
        with Results(Path(folder)) as results:
            return {(finding.kind, *finding.bots) for finding in audit(results).findings}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--honest", type=int, default=20, help="honest classes for each kind of table")
    parser.add_argument("--planted", type=int, default=5, help="classes for each planted case")
    parser.add_argument(
        "--seed", type=int, default=5000, help="the first class's; the audit was tuned from 1000"
    )
    options = parser.parse_args()
    words, lines = load_wordlist("standard", Path(), GAME.words)[0], []
    for title, table in TABLES.items():
        lines.append([title])
        for settings, planted in CASES.values():
            seeds = range(options.seed, options.seed + (options.planted if planted else options.honest))
            found = [findings(seed, words, planted, **settings, **table) for seed in seeds]
            hits = sum(planted in each if planted else bool(each) for each in found)
            lines[-1].append(f"{hits} of {len(found)}")
    print(tabulate(lines, ["classes with the finding", *CASES], "pipe"))


if __name__ == "__main__":
    main()
