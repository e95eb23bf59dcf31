"""Every game on the board is a file in the user's data folder, beside a copy of its word list."""

import json
import os
import re
from pathlib import Path
from typing import Any

from arena.errors import ArenaError
from arena.games.crossword.analysis.tree import Game
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.reading.files import shown

FORMAT = 1


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lexicons: dict[str, Lexicon] = {}

    def latest_first(self) -> list[str]:
        """The games' keys."""
        paths = sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        return [path.stem for path in paths]

    def load(self, key: str) -> Game:
        path = self._folder / f"{key}.json"
        if not re.fullmatch(r"[0-9a-f]{16}", key) or not path.exists():
            raise ArenaError(f"That game is not in {shown(self._folder)}.")
        try:
            stored = json.loads(path.read_bytes())
            if stored.pop("format") == FORMAT:
                return Game.from_json(stored)
        except (OSError, ValueError, KeyError, TypeError):
            pass
        raise ArenaError(f"{shown(path)} is damaged, or was saved by a later release.")

    def save(self, key: str, game: Game) -> None:
        self._write(f"{key}.json", json.dumps({"format": FORMAT, **game.to_json()}).encode())

    def keep_words(self, lexicon: Lexicon) -> dict[str, Any]:
        """What a game needs to find this list again, even once its file has gone."""
        if not (self._folder / f"{lexicon.digest}.txt").exists():
            self._write(f"{lexicon.digest}.txt", lexicon.text)
        words = {
            "name": lexicon.name,
            "digest": lexicon.digest,
            "rules": lexicon.rules.to_json(),
            "leaves": lexicon.leaves and str(lexicon.leaves),
        }
        self._lexicons.setdefault(json.dumps(words), lexicon)
        return words

    def lexicon(self, game: Game) -> Lexicon:
        words, label = game.words, json.dumps(game.words)
        if label not in self._lexicons:
            path = self._folder / f"{words['digest']}.txt"
            if not path.exists():
                raise ArenaError(f"This game's word list, {shown(path)}, has gone.")
            rules = HouseRules.from_json(words["rules"])
            self._lexicons[label] = lexicon = Lexicon.from_text(words["name"], path.read_bytes(), rules)
            if words["leaves"] and Path(words["leaves"]).exists():
                lexicon.leaves = Path(words["leaves"])
        return self._lexicons[label]

    def _write(self, name: str, data: bytes) -> None:
        draft = self._folder / f".{name}.{os.getpid()}.draft"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_bytes(data)
            draft.replace(self._folder / name)
        except OSError as error:
            raise ArenaError(f"cannot save in {shown(self._folder)}: {error.strerror}") from None
