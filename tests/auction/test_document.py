"""protocol.md's bot plays in the real arena, and its transcript is what passes between them."""

import re
import sys

import trio

from arena.config.roster_file import load_roster
from arena.games.auction.game import GAME
from arena.model.luck import Deal
from arena.paths import shipped
from arena.process import lifecycle
from arena.process.bot import Bot, Tap
from arena.run.preparation import prepare_bots
from arena.run.seats import BotSeats


class Transcript(Tap):
    text = ""

    def sent(self, data):
        self.text += re.sub(r"(?m)^(?=.)", "> ", data.decode())
        return data

    def received(self, data):
        self.text += re.sub(r"(?m)^(?=.)", "< ", data.decode())


def block(language):
    return re.search(rf"```{language}\n(.*?)```", shipped("protocol.md").read_text(), re.DOTALL)[1]


async def play(prepared, transcript):
    bots = [Bot.of(prepared.programs["documented"], transcript), Bot.of(prepared.programs["face-value"])]
    deal = Deal(2026, "example", 5, 0)
    async with lifecycle.attending(bots):
        record = GAME.record_type("example", {"players": 2, "hidden": 5, "rounds": 1}, 0, 0, [])
        await BotSeats(record, bots, deal.bot_seeds(0, 2)).host(
            GAME, GAME.new_state(record.settings, prepared.equipment, deal), deal
        )


def real_transcript(folder):
    (folder / "bot.py").write_text(block("python"))
    (folder / "arena.yml").write_text(
        f"bots: [{{name: documented, run: ['{sys.executable}', bot.py]}}, {{builtin: face-value}}]"
    )
    prepared, transcript = prepare_bots(load_roster(folder)), Transcript()
    trio.run(play, prepared, transcript)
    return transcript.text.replace(str(prepared.programs["documented"].equipment_file), "/path/to/words.txt")


def test_the_transcript_is_real(tmp_path):
    assert re.sub(r"(> tile [B-Y] .*\n){24}", "> …\n", real_transcript(tmp_path)) == block("text")
