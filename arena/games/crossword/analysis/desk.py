"""The page's calls. Each names its game and its position, so that several tabs can work side by side."""

import base64
import secrets
import threading
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from arena.errors import ArenaError
from arena.games.crossword.analysis import edits, practice
from arena.games.crossword.analysis.adviser import Adviser
from arena.games.crossword.analysis.exporting import gcg_of
from arena.games.crossword.analysis.line import Line
from arena.games.crossword.analysis.opening import Opened, Opener
from arena.games.crossword.analysis.scenes import Json, move_json, phony, scene
from arena.games.crossword.analysis.shelf import Shelf
from arena.games.crossword.analysis.tree import Game, Practice
from arena.games.crossword.moves import IllegalMove
from arena.games.words.lexicon import Lexicon

_UNDONE, _RECENT = 200, 30


class Desk:
    def __init__(self, shelf: Shelf, opener: Opener, first: Opened | None = None) -> None:
        self._shelf, self._opener, self._lock = shelf, opener, threading.RLock()
        self._earlier: dict[str, deque[Game]] = defaultdict(lambda: deque(maxlen=_UNDONE))
        self._adviser = Adviser(self._game)
        self._first = self._take(first) if first else None

    def actions(self) -> dict[str, Callable[[Json], Any]]:
        own = {
            "open": self._open,
            "go": self._go,
            "edit": self._edit,
            "note": self._note,
            "preview": self._preview,
            "recent": self._recent,
            "gcg": self._gcg,
        }
        return {name: _refusing(action) for name, action in (own | self._adviser.actions).items()}

    def data(self) -> Json:
        choices = self._opener.lists.choices() | {"levels": practice.LEVELS}
        return {"choices": choices, "folder": bool(self._opener.stored_games)}

    def _game(self, fields: Json) -> tuple[Game, Lexicon]:
        with self._lock:
            game = self._shelf.load(str(fields.get("game")))
            if not game.practice:
                game.go(int(fields.get("at", game.at)), int(fields.get("end", game.end)))
            return game, self._shelf.lexicon(game)

    def _show(self, key: str, game: Game, notes: tuple[str, ...] = ()) -> Json:
        shown = scene(game, lexicon := self._shelf.lexicon(game))
        self._shelf.save(key, game)
        if not (game.practice or shown["over"]):
            shown["moves"] = self._adviser.ready_moves({"game": key}, lexicon)
        return shown | {"game": key, "notes": notes, "undo": bool(self._earlier[key])}

    def _take(self, opened: Opened) -> Json:
        key, game, notes = opened
        with self._lock:
            if key in self._shelf.latest_first():
                kept = self._shelf.load(key)
                if (kept.players, _turns(kept)) != (game.players, _turns(game)):
                    self._earlier[key].append(game)
                    game, notes = kept, ("This has your earlier changes. Undo shows it without them.",)
            return self._show(key, game, notes)

    def _open(self, fields: Json) -> Json:
        opener, kind, value = self._opener, fields.get("kind"), str(fields.get("value", ""))
        chosen = {key: str(fields[key]) for key in ("wordlist", "tiles", "board") if fields.get(key)}
        if kind == "gcg":
            return self._take(opener.dropped(base64.b64decode(value), chosen))
        if kind == "cgp":
            return self._take(opener.cgp(value, chosen))
        if kind == "stored":
            return self._take(opener.stored(int(value)))
        if kind == "latest":
            if self._first:
                return self._go({"game": self._first["game"]}) | {"notes": self._first["notes"]}
            for key in self._shelf.latest_first()[:1]:
                with suppress(ArenaError):
                    return self._go({"game": key})
        opened = opener.empty(chosen)
        if kind == "practice" and value in practice.LEVELS:
            game, seat = opened.game, secrets.randbelow(2)
            game.practice, game.players = Practice(value, secrets.randbits(31), seat), [value.title()] * 2
            game.players[seat] = "Human"
            self._practise(game, None)
        return self._take(opened)

    def _go(self, fields: Json) -> Json:
        with self._lock:
            return self._show(str(fields.get("game")), self._game(fields)[0])

    def _edit(self, fields: Json) -> Json:
        key, name, value = str(fields.get("game")), fields.get("edit"), str(fields.get("value", ""))
        with self._lock:
            game, lexicon = self._game(fields)
            if name == "undo" and self._earlier[key]:
                return self._show(key, replace(self._earlier[key].pop(), made=game.made))
            before = deepcopy(game)
            if game.practice and fields.get("at") != game.at:
                raise ArenaError("That turn is over.")
            if game.practice and name == "play":
                self._practise(game, value)
            elif game.practice and name == "take back":
                practice.take_back(game)
            elif game.practice and name == "stop":
                game.practice = None
            elif name in ({"name0", "name1"} if game.practice else edits.NAMES):
                edits.apply(game, lexicon.rules, str(name), value)
            else:
                raise ArenaError("That cannot be done here.")
            shown = self._show(key, game)
            self._earlier[key].append(before)
            return shown | {"undo": True}

    def _note(self, fields: Json) -> None:
        """Undo leaves notes alone."""
        key, text = str(fields.get("game")), str(fields.get("note", "")).strip()
        with self._lock:
            game = self._game(fields)[0]
            for each in (game, *self._earlier[key]):
                if node := each.nodes.get(game.at):
                    node.note = text
            self._shelf.save(key, game)

    def _practise(self, game: Game, typed: str | None) -> None:
        lexicon = self._shelf.lexicon(game)
        with self._adviser.kibitzer(lexicon) as kibitzer:
            practice.advance(game, lexicon, kibitzer, typed)

    def _preview(self, fields: Json) -> Json:
        game, lexicon = self._game(fields)
        line = Line(game, lexicon.rules, game.at)
        position = line.position(len(line.moments))
        move = edits.typed_move(position, str(fields.get("typed", "")))
        if isinstance(move, int):
            return {"label": f"exchange {move}", "score": 0, "tiles": []}
        return move_json(position.board, move) | {"phony": phony(position.board, move, lexicon)}

    def _recent(self, _: Json) -> list[tuple[str, str]]:
        listed = []
        for key in self._shelf.latest_first():
            with suppress(ArenaError):
                game = self._shelf.load(key)
                if (turns := len(game.path(game.end)) - 1) or game.start or game.practice:
                    listed.append((key, f"{' – '.join(game.players)}, to turn {turns + 1}"))
            if len(listed) == _RECENT:
                break
        return listed

    def _gcg(self, fields: Json) -> str:
        game, lexicon = self._game(fields)
        if game.practice:
            raise ArenaError("The file would show your rival's tiles. Finish or stop the practice first.")
        return gcg_of(Line(game, lexicon.rules, game.end), lexicon)


def _turns(game: Game) -> list[tuple[object, ...]]:
    return [
        (one.move, one.rack, one.note, one.withdrawn, list(map(tuple, one.extras)))
        for one in game.nodes.values()
    ]


def _refusing(action: Callable[[Json], Any]) -> Callable[[Json], Any]:
    def refusing(fields: Json) -> Any:
        try:
            return action(fields)
        except IllegalMove as illegal:
            raise ArenaError(f"{illegal}.") from None

    return refusing
