import json

import pytest

from arena.games.crossword.analysis.desk import Desk
from arena.games.crossword.analysis.opening import Opener
from arena.games.crossword.analysis.shelf import Shelf
from arena.games.crossword.analysis.word_lists import WordLists
from arena.games.words.options import WordlistOption
from tests.crossword.playing import common


class Sitter:
    """Calls the desk as the page does, and keeps the last scene."""

    def __init__(self, folder):
        shelf = Shelf(folder)
        self._actions = Desk(shelf, Opener(shelf, WordLists(WordlistOption(None), common()))).actions()
        self.scene = {}
        self.open("latest")

    def call(self, action, **fields):
        place = {key: self.scene[key] for key in ("game", "at", "end") if key in self.scene}
        return json.loads(json.dumps(self._actions[action](place | fields), allow_nan=False))

    def open(self, kind, value="", **chosen):
        self.scene = self.call("open", kind=kind, value=value, **chosen)

    def edit(self, name, value=""):
        self.scene = self.call("edit", edit=name, value=value)

    def play(self, *moves):
        for move in moves:
            self.edit("play", move)

    def go(self, turn):
        self.scene = self.call(
            "go", at=[*(each["from"] for each in self.scene["turns"]), self.scene["end"]][turn]
        )

    def findings(self, kind, **fields):
        job, news = self.call("start", kind=kind, **fields), {"version": 0, "done": False}
        while not news["done"]:
            news = self.call("news", job=job, version=news["version"])
            assert not news["problem"]
            yield news["found"]

    @property
    def moves(self):
        return [turn["text"] for turn in self.scene["turns"]]


@pytest.fixture
def restart(tmp_path):
    return lambda: Sitter(tmp_path / "boards")


@pytest.fixture
def board(restart):
    return restart()
