"""Every starter is built, checked and played in the real sandbox."""

import json
import os
import shutil
from dataclasses import replace

import pytest
import trio

from arena.check import check_bot
from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.games.auction.game import GAME
from arena.games.auction.tiles import best_word, word_score
from arena.games.words.loading import load_wordlist
from arena.model.luck import Deal
from arena.packaging.installed import check_programs
from arena.packaging.locate import bot_at
from arena.packaging.spec import BotSpec
from arena.paths import shipped
from arena.process import lifecycle
from arena.process.bot import Bot
from arena.process.limits import Limits
from arena.report.checklist import render_checkup
from arena.run.preparation import prepare_bots
from arena.run.seats import BotSeats
from tests.auction.playing import odd_words

EXAMPLES = shipped("example_bots")
STARTERS = GAME.starters.files
LANGUAGES = [name if name == "python" else pytest.param(name, marks=pytest.mark.slow) for name in STARTERS]
# Far longer than any of them needs, so that a busy machine changes no result.
LONG_CLOCK = Limits(move_time=10, startup_time=60)


def starter(language):
    spec = bot_at(EXAMPLES / language)
    try:
        check_programs(spec)
    except ArenaError as missing:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(missing))
    return replace(spec, limits=LONG_CLOCK)


@pytest.fixture(scope="module")
def lexicon():
    return load_wordlist("standard", EXAMPLES, GAME.words)[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_passes_the_check_without_a_warning(language, lexicon):
    checkup = check_bot(starter(language), Roster(GAME, (), lexicon))
    assert {finding.verdict for finding in checkup.findings} == {"passed"}, render_checkup(checkup)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_beats_random_with_its_best_words(language, lexicon):
    specs = (starter(language), BotSpec("random", builtin="random", limits=LONG_CLOCK))
    prepared = prepare_bots(Roster(GAME, specs, lexicon), try_starting=False)
    prepared.require_all()
    games = trio.run(play_duels, [Bot.of(program) for program in prepared.programs.values()], lexicon)
    for played in (played for game in games for played in game.rounds):
        assert played.scores[0] == word_score(best_word(lexicon, played.racks()[0]) or "")
    # An equal player would do as well once in a hundred tries.
    assert sum(game.totals[0] > game.totals[1] for game in games) >= 13


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_follows_other_rules(language):
    lexicon = odd_words()
    prepared = prepare_bots(Roster(GAME, (starter(language),), lexicon), try_starting=False)
    prepared.require_all()
    (program,) = prepared.programs.values()
    games = trio.run(play_duels, [Bot.of(program), Bot.of(program)], lexicon, 2)
    for played in (played for game in games for played in game.rounds):
        for rack, score in zip(played.racks(), played.scores, strict=True):
            usable = "".join(filter(str.isascii, rack)) if language in ("c", "bash") else rack
            assert score == word_score(best_word(lexicon, usable) or "", lexicon.rules)


async def play_duels(bots, lexicon, count=16):
    deals = [Deal(1, "duels", 0, number) for number in range(count)]
    games = [GAME.record_type("duels", GAME.table_settings(2, {"hidden": 0}), 0, 0, []) for _ in deals]
    async with lifecycle.attending(bots):
        for game, deal in zip(games, deals, strict=True):
            await BotSeats(game, bots, deal.bot_seeds(0, 2)).host(
                GAME, GAME.new_state(game.settings, lexicon, deal), deal
            )
            assert not game.faults
    return games


@pytest.mark.slow
def test_the_roster_of_languages_plays_all_ten(arena, tmp_path):
    for language in STARTERS:
        starter(language)
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    roster = tmp_path / "languages.yml"
    short = roster.read_text().replace("games: 50", "games: 1\n    duplicate: false")
    roster.write_text(f"move_time: 10s\n{short}")
    (table,) = json.loads(arena("run", roster, "--format", "json").stdout)["tables"]
    assert {row["bot"]: (row["games"], row["faults"]) for row in table["rows"]} == dict.fromkeys(
        STARTERS, (1, 0)
    )


def test_every_example_is_a_starter():
    assert {folder.name for folder in EXAMPLES.iterdir() if (folder / "bot.yml").exists()} == set(STARTERS)
