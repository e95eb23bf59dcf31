"""Contests of a game whose results are known: each bot names its number, and the higher wins."""

import shutil
import sqlite3
import sys
from contextlib import closing

from tests.contest import Contest

RULES = """\
from arena.api import Game, State

class Higher(State):
    def __init__(self, players, settings, dice):
        self.named = [None] * players
    def to_move(self):
        return [seat for seat, number in enumerate(self.named) if number is None]
    def observation(self, seat):
        return "go"
    def legal_moves(self, seat):
        return [str(number) for number in range(20)]
    def apply(self, moves):
        self.named = [int(moves[seat]) for seat in sorted(moves)]
    def scores(self):
        return [number or 0 for number in self.named]

GAME = Game(name="higher", state=Higher, players=range(2, 9))
"""
BOT = """\
import sys, time
for line in sys.stdin:
    verb, *fields = line.split()
    if verb == "ready":
        print(verb, fields[0], flush=True)
    elif verb == "move":
        time.sleep(float(sys.argv[2]))
        print(verb, fields[0], sys.argv[1], flush=True)
"""
SWISS = {"name": "open", "pairing": "swiss", "stages": 3, "games": 2}
CUP = {"name": "cup", "pairing": "knockout", "games": 2, "entrants": {"from": "open", "top": 3}}


def numbered(*numbers, pause=0, **keys):
    run = [sys.executable, "-S", "bot.py"]
    return [{"name": f"b{number}", "run": [*run, str(number), str(pause)], **keys} for number in numbers]


def contest_in(folder, bots, *tables, **keys):
    folder.mkdir(exist_ok=True)
    (folder / "higher.py").write_text(RULES)
    (folder / "bot.py").write_text(BOT)
    return Contest(folder).write(*bots, tables=list(tables), game="higher.py", wordlist=None, **keys)


def copy_of(contest, folder):
    shutil.copytree(contest.folder, folder, dirs_exist_ok=True)
    return Contest(folder)


def tamper(contest, statement):
    with closing(sqlite3.connect(contest.out / "results.sqlite")) as database, database:
        assert database.execute(statement).rowcount
