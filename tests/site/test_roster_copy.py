import gzip
import json
import shutil
from dataclasses import replace

import pytest

from arena.run.preparation import take_snapshots
from arena.site.home import Home
from arena.site.roster import keep_copy, read_roster
from tests.site.bots import bidder, write_roster

WORDS = ["word", "words", "zebra", "zebras", "zymurgy"]  # its first could pass for a heading


@pytest.fixture
def given(tmp_path):
    (tmp_path / "given").mkdir()
    return tmp_path / "given"


def copied(path):
    """The roster, and the site's copy once the original has gone."""
    home, draft = Home(path.parent.with_name("site")), read_roster(path)
    home.create()
    keep_copy(draft, home)
    files = {name: snapshot.digest for name, snapshot in take_snapshots(draft.roster).items()}
    shutil.rmtree(path.parent)
    copy = read_roster(home.roster).roster
    assert files == {name: snapshot.digest for name, snapshot in take_snapshots(copy).items()}
    return draft.roster, copy


@pytest.mark.parametrize(
    ("name", "content", "layout"),
    [
        ("list.txt.gz", gzip.compress("\n".join(WORDS[::-1]).encode(), mtime=0), {}),
        ("list.json", json.dumps({"a": WORDS, "b": ["other"]}).encode(), {"wordlist_key": "a"}),
        ("list.csv", "".join(f"cat,{word}\n" for word in WORDS[::-1]).encode(), {"wordlist_column": 2}),
    ],
    ids=("gzip", "json", "csv"),
)
def test_the_word_list_is_the_same(name, content, layout, given):
    (given / name).write_bytes(content)
    roster, copy = copied(write_roster(given, wordlist=name, **layout))
    assert copy.equipment.words == roster.equipment.words == {word.upper() for word in WORDS}


def test_the_house_bots_and_settings_are_the_same(given):
    for folder in ("described", "nested/src"):
        (given / folder).mkdir(parents=True)
        (given / folder / "bot.py").write_bytes(bidder())
    (given / "nested" / "README.md").write_text("A bot")
    (given / "described" / "bot.yml").write_text("name: no\nrun: python3 bot.py 007\nparams: {greed: 2}")
    bots = [
        {"builtin": "random", "copies": 2, "ranked": False},
        {"path": "described", "move_time": "2s", "params": {"fear": 1}},
        {"name": "command", "run": "python3 -u house.py"},
        "nested",
    ]
    roster, copy = copied(
        write_roster(given, {"deadline": "2027-03-01 17:00 Europe/London"}, bots=bots, seed=5)
    )

    def essence(bot):
        return replace(bot, folder=None, owns_folder=True, warnings=())

    assert list(map(essence, copy.bots)) == list(map(essence, roster.bots))
    assert (copy.site, copy.seed, copy.tournaments) == (roster.site, 5, roster.tournaments)
