"""What a real bot receives does not depend on what is concealed from it."""

import trio

from arena.config.roster_file import load_roster
from arena.games.auction.draw import Draw
from arena.games.auction.game import GAME
from arena.games.auction.record import GameRecord
from arena.games.auction.rules import Rules
from arena.games.auction.state import GameState
from arena.games.words.lexicon import Lexicon
from arena.model.luck import Deal
from arena.process import lifecycle
from arena.process.bot import Bot, Tap
from arena.run.preparation import prepare_bots
from arena.run.seats import BotSeats
from tests.contest import mock, table

FOR_SALE = "EIOURS"


class Recorder(Tap):
    heard = b""

    def sent(self, data):
        self.heard += data
        return data


class Rigged(Draw):
    def letters(self, round_number, count):
        return self.deal.tournament + FOR_SALE


async def overhear(programs, concealed):
    taps = [Recorder() for _ in programs]
    bots = list(map(Bot.of, programs, taps))
    game = GameState(Rules(2, 4, 2), Lexicon("few", {"AT", "AN"}), Rigged(Deal(1, concealed, 4, 0)))
    async with lifecycle.attending(bots):
        seats = BotSeats(GameRecord("t", {}, 0, 0, []), bots, [11, 22])
        await seats.host(GAME, game, None)
    assert game.rounds[0].scores == [0, 2]
    return [tap.heard for tap in taps]


def test_an_opponents_letters_word_and_name_change_nothing_that_a_bot_receives(contest):
    contest.write(mock("watcher"), mock("tom", "--bid 2 --word AT"), mock("ann", "--bid 2 --word AN"))
    watcher, tom, ann = prepare_bots(load_roster(contest.folder)).programs.values()
    first = trio.run(overhear, [watcher, tom], "BCDF" + "ATQZ")
    second = trio.run(overhear, [watcher, ann], "BCDF" + "ANXK")
    assert first[0] == second[0] and first[1] != second[1]
    assert b"round 2 BCDF\n" in first[0]


def test_the_seed_never_reaches_a_bot_and_no_process_sees_a_deal_twice(contest):
    seed = 123456789123456789
    contest.write(
        mock("a", "--echo"), mock("b", "--echo"), tables=[table(games=6, duplicate=True)], seed=seed
    )
    log = contest.run("--jobs", 1).log("a")
    assert str(seed) not in log
    deals = {letters: game["deal"] for game in contest.games() for letters in game["rounds"][0]["concealed"]}
    lives = [
        [deals[line[8:]] for line in life.splitlines() if line[:6] == "round "]
        for life in log.split("hello 1")
    ]
    assert lives == [[], [0, 1, 2], [0, 1, 2]]
