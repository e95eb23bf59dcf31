import json
import re
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from arena.classroom.audit.auditing import audit
from arena.games.auction.game import GAME
from arena.games.auction.play_style import starters_bid
from arena.games.words.loading import load_wordlist
from arena.games.words.tiles import LETTERS
from arena.model.people import Person, Team
from arena.packaging.snapshot import take_snapshot
from arena.packaging.spec import BotSpec
from arena.paths import shipped
from arena.players import player
from arena.store.class_notes import write_notes, write_sources
from arena.store.reader import Results
from tests.classroom.made_up_class import SIMPLE, honest_class, play_class, thoughtful
from tests.contest import mock, table

STARTER = (shipped("example_bots") / "python/bot.py").read_text()
OWN_WORK = '''
def worth(letter, rack, unseen):
    """My own idea."""
    vowels = sum(tile in "AEIOU" for tile in rack)
    scarcity = 1 / (1 + unseen[letter])
    balance = 3 - vowels if letter in "AEIOU" else vowels - 2
    if len(rack) >= 5 and letter in "JQXZ":
        return -4
    return round(2.5 * balance + 9 * scarcity - rack.count(letter) ** 2)
'''
OTHER_WORK = """
TABLE = dict(zip("ESATRIN", range(9, 2, -1)))
def worth(letter, rack, unseen):
    total = TABLE.get(letter, 0)
    for other in rack:
        total -= other == letter
    while total > 8:
        total //= 2
    return max(total, min(unseen.values()))
"""


def findings_in(folder):
    with Results(folder) as results:
        return [(finding.kind, *finding.bots) for finding in audit(results).findings]


@pytest.fixture(scope="module")
def words():
    return load_wordlist("common", Path(), GAME.words)[0]


def test_simple_bots_the_starters_strategy_and_a_bot_that_adapts_are_no_finding(tmp_path):
    bots = [*SIMPLE, *SIMPLE[:2], SIMPLE[4], *honest_class(1)[5:]]
    assert findings_in(play_class(tmp_path, bots, 1, players=3, games=300)) == []


@pytest.mark.parametrize(
    "table", [{"players": 2, "games": 180}, {"players": 9, "games": 27, "hidden": 6, "rounds": 10}]
)
def test_the_same_decisions_are_found_without_the_source(arena, tmp_path, table):
    play_class(tmp_path / "out", [*honest_class(2, size=7), thoughtful("x"), thoughtful("x")], 2, **table)
    report = json.loads(arena("audit", "out", "--format", "json").stdout)
    (finding,) = report["findings"]
    assert (finding["kind"], finding["bots"]) == ("copy", ["bot-7", "bot-8"]) and "no proof" in finding[
        "caution"
    ]
    bid, game, number, auction = map(
        int,
        re.search(r"answered (\d+): in game (\d+), round (\d+), auction (\d+)", finding["evidence"]).groups(),
    )
    with Results(tmp_path / "out") as results:
        record = results.game(game)
    assert (
        record.reply(record.seats.index("bot-7"), (number, auction)) == str(bid) and game in finding["games"]
    )
    assert "Source not compared" in report["notes"][0]


def sources_of(folder, texts):
    for number, text in enumerate(texts):
        (folder / str(number)).mkdir()
        (folder / f"{number}/file{number}.py").write_text(text)
        files = take_snapshot(BotSpec("", folder=folder / str(number)), ()).files
        yield {"dir": str(folder / str(number)), "files": files}


def test_the_same_source_is_found_under_other_names_but_not_the_starters(arena, tmp_path):
    disguised = OWN_WORK.replace("My own idea.", "All mine!").replace(
        "    if len", "\n    # late\n    if  len"
    )
    for old, new in {
        "worth": "f",
        "vowels": "n",
        "scarcity": "rare",
        "letter": "c",
        "rack": "hand",
        '"AEIOU"': "'AEIOU'",
    }.items():
        disguised = disguised.replace(old, new)
    texts = [STARTER + OWN_WORK, STARTER + OTHER_WORK, STARTER, STARTER, disguised + STARTER]
    sources = list(sources_of(tmp_path, texts))
    shutil.rmtree(tmp_path / "4")  # the copy in the cache is what played
    play_class(tmp_path / "out", [thoughtful(n) for n in range(5)], 3, sources=sources, players=5, games=10)
    shown = " ".join(arena("audit", "out").stdout.split())
    assert (
        shown.startswith("Possible copy: bot-0, bot-4 bot-0 and bot-4 share")
        and "1 finding in 10 games" in shown
    )
    assert "Compare file0.py with file4.py" in shown and "Collusion was not looked for" in shown


def test_last_years_source_is_found_without_the_cache_but_not_a_teams_own(arena, tmp_path, monkeypatch):
    years = {"old": [OWN_WORK, OTHER_WORK], "new": [OWN_WORK.replace("worth", "f"), OTHER_WORK]}
    for year, texts in years.items():
        play_class(tmp_path / year, [thoughtful(0), thoughtful(1)], 3, players=2, games=40)
        write_sources(tmp_path / year, ((f"bot-{n}", {"bot.py": text}) for n, text in enumerate(texts)))
        people = {"bot-0": Person("Ann Madeup", year), "bot-1": Person("Bo Notreal", "7")}
        write_notes(tmp_path / year, {bot: Team((person,)) for bot, person in people.items()}, None)
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "empty"))
    found = json.loads(arena("audit", "new", "--against", "old", "--format", "json").stdout)["findings"]
    assert [finding["bots"] for finding in found] == [["bot-0", "bot-0 of old"]]


def test_what_much_of_a_class_shares_was_handed_out(tmp_path):
    sources = list(sources_of(tmp_path, [OWN_WORK + f"LEVEL = {number}" for number in range(5)]))
    assert (
        findings_in(
            play_class(tmp_path / "out", [thoughtful(0)] * 5, 3, sources=sources, players=5, games=20)
        )
        == []
    )


def test_the_copies_of_a_roster_are_no_finding(arena, tmp_path):
    (tmp_path / "bot.py").write_text(STARTER.replace("6 if letter", "ord(letter) % 9 if letter"))
    (tmp_path / "arena.yml").write_text(
        "{wordlist: common, bots: [{path: bot.py, copies: 2}], tournaments: [{games: 16, duplicate: no}]}"
    )
    arena("run", "--out", "out", "--jobs", 1)
    assert findings_in(tmp_path / "out") == []


def test_a_bot_that_gives_way_to_one_partner_is_found(tmp_path, words):
    bots = [thoughtful(number) for number in range(7)]
    folder = play_class(tmp_path, bots, 4, words, gives_way=(2, 5), players=2, games=420, hidden=1, rounds=5)
    assert findings_in(folder) == [("collusion", "bot-2", "bot-5")]


def test_giving_way_is_found_where_both_partners_gain_by_it(tmp_path, words):
    options = {"gives_way": (12, 13), "players": 2, "games": 910, "rounds": 5}
    folder = play_class(tmp_path, honest_class(1), 1, words, **options)
    assert findings_in(folder) == [("collusion", "bot-12", "bot-13")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", [{"players": 2, "games": 910, "share": 0.5}, {"players": 3, "games": 600, "share": 0}]
)
def test_a_bot_that_plainly_eases_off_is_found_though_the_gain_is_unsure(tmp_path, case):
    words = load_wordlist("standard", Path(), GAME.words)[0]
    folder = play_class(tmp_path, honest_class(1000), 1000, words, gives_way=(12, 13), rounds=5, **case)
    with Results(folder) as results:
        (finding,) = audit(results).findings
    assert (finding.kind, finding.bots) == ("collusion", ["bot-12", "bot-13"])
    assert "could be luck" in finding.evidence


def test_the_audit_knows_the_starters_bid(monkeypatch):
    monkeypatch.setitem(sys.modules, "player", player)
    bot = runpy.run_path(shipped("example_bots") / "python/bot.py")["Bot"]()
    for rack in ("", "AQ"):
        state = SimpleNamespace(rack=rack, points=100)
        assert [starters_bid(letter, rack) for letter in LETTERS] == [
            bot.bid(state, letter) for letter in LETTERS
        ]


CROSSWORD_BOT = """
from crossword import Player
class Bot(Player):
    def move(self, state):
        plays = state.board.plays(state.rack.replace("?", ""))
        return max(plays, key=lambda play: MERIT, default="pass")
Bot().run()
"""


@pytest.mark.slow
def test_crossword_bots_that_play_alike_are_found_unless_they_play_the_obvious(arena, tmp_path):
    odd = "play.score - 9 * len(set(play.leave) & set('BCDFGH')) + 4 * len(play.leave)"
    for name, merit in {"a": odd, "b": f"1 + {odd}", "c": "play.score", "d": "2 * play.score"}.items():
        (tmp_path / f"{name}.py").write_text(CROSSWORD_BOT.replace("MERIT", merit))
    for name in "ef":
        shutil.copytree(shipped("example_bots/crossword/python"), tmp_path / name)
    (tmp_path / "arena.yml").write_text(
        "{game: crossword, seed: 1, wordlist: common, move_time: 30s, tournaments: [{games: 60}],"
        " bots: [a.py, b.py, c.py, d.py, {name: e, path: e}, {name: f, path: f}]}"
    )
    arena("run", "--out", "out")
    assert findings_in(tmp_path / "out") == [("copy", "a", "b")]


def test_the_moves_of_a_random_opening_are_nobodys(contest):
    bots = mock("low", "--bid 1"), mock("high", "--bid 9")
    contest.write(*bots, tables=[table(games=100, duplicate=True, hidden=3, opening=8)]).run("--jobs", 1)
    assert findings_in(contest.out) == []
