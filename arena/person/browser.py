"""A person who plays from a page. The game's thread makes each scene, and the server hands it out."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from arena.errors import ArenaError
from arena.local_page.server import Page
from arena.model.chair import Chair
from arena.model.commentary import Commentary
from arena.person.terminal import Quit

_HERE = Path(__file__).parent
_WAIT = 20  # seconds that a page waits for news, before it asks again
_BODY = """
<div class="toolbar">
<div id="status" role="status"></div><button id="leave" type="button">Leave</button></div>
<div id="scene"></div>
<p id="said" class="caveat" role="alert"></p>
<p id="spoken" class="spoken" aria-live="polite"></p>
"""


class BrowserPerson:
    def __init__(self, chair: Chair, commentary: Commentary) -> None:
        self._chair, self._commentary = chair, commentary
        self._changed = threading.Condition()
        self._scene: dict[str, Any] = {"version": 0, "view": None, "asked": False, "over": False, "log": ""}
        self._answer: str | None = None
        self._left = False

    def page(self, title: str, names: Sequence[str], **data: Any) -> Page:
        assets = _HERE / "table.css", _HERE / "table.js", *self._chair.assets
        actions = {
            "look": self._look,
            "answer": self._take_answer,
            "preview": self._preview,
            "hint": self._hint,
            "leave": self._leave,
        }
        return Page(
            title,
            _BODY,
            assets,
            {**self._chair.actions(), **actions},
            {"seat": self._chair.seat, "names": names, **data},
        )

    def show(self, *_: object) -> None:
        """The record may have grown."""
        if self._left:
            raise Quit
        self._publish()

    def ask(self, *_: object) -> str:
        with self._changed:
            self._publish(asked=True, prompt=self._chair.prompt())
            self._changed.wait_for(lambda: self._answer is not None or self._left)
            answer, self._answer = self._answer, None
        if answer is None:
            raise Quit
        return answer

    def end(self) -> None:
        """Show the result until the person leaves."""
        with self._changed:
            self._publish(over=True, result=self._commentary.result().strip("\n"))
            self._changed.wait_for(lambda: self._left)

    def _publish(self, **fields: Any) -> None:
        with self._changed:
            scene = self._scene
            log = "\n".join(filter(None, [scene["log"], *self._commentary.news()]))
            self._update(view=self._chair.view() or scene["view"], log=log, **fields)

    def _update(self, **fields: Any) -> None:
        self._scene = self._scene | {"version": self._scene["version"] + 1, "asked": False} | fields
        self._changed.notify_all()

    def _look(self, fields: dict[str, Any]) -> dict[str, Any]:
        with self._changed:
            self._changed.wait_for(lambda: self._scene["version"] != fields.get("version"), _WAIT)
            return self._scene

    def _take_answer(self, fields: dict[str, Any]) -> None:
        with self._changed:
            self._check_turn(fields)
            try:
                self._answer = self._chair.read(str(fields.get("typed", "")).strip())
            except ValueError as problem:
                raise ArenaError(str(problem)) from None
            self._update()

    def _preview(self, fields: dict[str, Any]) -> Any:
        with self._changed:
            self._check_turn(fields)
            try:
                return self._chair.preview(str(fields.get("typed", "")).strip())
            except ValueError as problem:
                raise ArenaError(str(problem)) from None

    def _hint(self, fields: dict[str, Any]) -> str:
        with self._changed:  # the state stands still while the person is asked
            self._check_turn(fields)
            return self._chair.hint()

    def _leave(self, _: dict[str, Any]) -> None:
        with self._changed:
            self._left = True
            self._changed.notify_all()

    def _check_turn(self, fields: dict[str, Any]) -> None:
        """A double click, or a second tab, must not answer the next request."""
        if not (self._scene["asked"] and fields.get("version") == self._scene["version"]):
            raise ArenaError("That turn is over.")
