"""The ways in which a game comes onto the board. Each gives its key on the shelf, and any notes."""

import hashlib
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from arena.errors import ArenaError
from arena.games.crossword.analysis.importing import add_history, add_remarks
from arena.games.crossword.analysis.line import Line
from arena.games.crossword.analysis.shelf import Shelf
from arena.games.crossword.analysis.tree import Game
from arena.games.crossword.analysis.word_lists import WordLists
from arena.games.crossword.engine.formats.cgp import cgp_variant, read_cgp, write_cgp
from arena.games.crossword.engine.formats.gcg import Gcg
from arena.games.crossword.engine.history import History
from arena.games.words.lexicon import Lexicon
from arena.reading.files import shown

StoredGames = Callable[[int], tuple[History, Lexicon]]


class Opened(NamedTuple):
    key: str
    game: Game
    notes: tuple[str, ...] = ()


class Opener:
    def __init__(self, shelf: Shelf, lists: WordLists, stored: StoredGames | None = None) -> None:
        self._shelf, self.lists, self.stored_games = shelf, lists, stored

    def empty(self, chosen: dict[str, str]) -> Opened:
        return Opened(secrets.token_hex(8), Game(self._shelf.keep_words(self.lists.load(chosen))))

    def latest_with_given_list(self) -> Opened:
        fresh = self.empty({})
        for key in self._shelf.latest_first():
            with suppress(ArenaError):
                if (game := self._shelf.load(key)).words == fresh.game.words:
                    return Opened(key, game)
        return fresh

    def cgp(self, text: str, chosen: dict[str, str]) -> Opened:
        lexicon = self.lists.load(chosen, cgp_variant(text, "The CGP"))
        start = write_cgp(read_cgp(text, "The CGP", lexicon.rules))
        return _keyed(Game(self._shelf.keep_words(lexicon), start=start))

    def stored(self, number: int) -> Opened:
        if not self.stored_games:
            raise ArenaError("To open stored games, give their folder: arena crossword board DIR GAME")
        history, lexicon = self.stored_games(number)
        add_history(game := Game(self._shelf.keep_words(lexicon)), history)
        return _keyed(game)

    def gcg(self, path: Path, lexicon_for: Callable[[Gcg], Lexicon]) -> Opened:
        gcg = Gcg(path)
        lexicon = lexicon_for(gcg)
        history = gcg.history(lexicon.rules)
        add_history(game := Game(self._shelf.keep_words(lexicon)), history)
        add_remarks(game, history, path)
        notes, totals = list(history.notes), Line(game, lexicon.rules, game.end).final_totals
        if sorted(totals) != sorted(history.totals):
            theirs = " and ".join(map(str, history.totals))
            notes.append(f"The file ends with {theirs}. The board counts {totals[0]} and {totals[1]}.")
        if not gcg.variant.wordlist:
            notes.append(f"The file names no word list, so {lexicon.name} is used.")
        return _keyed(game, *notes)

    def dropped(self, data: bytes, chosen: dict[str, str]) -> Opened:
        with TemporaryDirectory() as folder:
            (path := Path(folder, "game.gcg")).write_bytes(data)
            try:
                key, game, notes = self.gcg(path, lambda gcg: self.lists.load(chosen, gcg.variant))
            except ArenaError as error:
                raise ArenaError(str(error).replace(shown(path), "The file")) from None
            return Opened(key, game, tuple(note.replace(shown(path), "The file") for note in notes))


def _keyed(game: Game, *notes: str) -> Opened:
    """The same game has the same key, so whoever opens it again finds their work on it."""
    return Opened(hashlib.sha256(json.dumps(game.to_json()).encode()).hexdigest()[:16], game, notes)
