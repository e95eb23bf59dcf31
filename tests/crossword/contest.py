"""Crossword rosters of mock bots."""

import re
import shutil
from pathlib import Path

from arena.games.crossword.game import GAME
from arena.games.crossword.record import GameRecord
from arena.paths import shipped
from arena.process import lifecycle
from arena.process.bot import Bot, Tap
from arena.run.seats import BotSeats
from tests.contest import Contest


def mock(name, *orders, **keys):
    return {"name": name, "run": ["python3", "-S", "mock_bot.py", *orders], **keys}


def contest_in(folder, *bots, games=1, duplicate=False, **settings):
    folder.mkdir(exist_ok=True)
    contest = Contest(folder)
    shutil.copy(Path(__file__).with_name("mock_bot.py"), folder)
    shutil.copy(shipped("arena/players/crossword.py"), folder)
    league = {"name": "league", "games": games, "duplicate": duplicate}
    return contest.write(*bots, tables=[league], game="crossword", **settings)


def moves(game, name):
    return [turn["move"] for turn in game["turns"] if game["seats"][turn["seat"]] == name]


class Transcript(Tap):
    text = ""

    def sent(self, data):
        self.text += re.sub(r"(?m)^(?=.)", "> ", data.decode())
        return data

    def received(self, data):
        self.text += re.sub(r"(?m)^(?=.)", "< ", data.decode())


async def overhear(programs, state, deal):
    """All that passes between the arena and each of two real bots, in one game."""
    taps = [Transcript() for _ in programs]
    bots = list(map(Bot.of, programs, taps))
    record = GameRecord("league", {"players": 2}, 0, 0, [bot.name for bot in bots])
    async with lifecycle.attending(bots):
        await BotSeats(record, bots, deal.bot_seeds(0, 2)).host(GAME, state, deal)
    return [tap.text for tap in taps]
