"""Enters a bot in a roster's text, and leaves every other character where it was.

The YAML library finds the place and writes the entry, and this module splices it in. A round trip of the
whole file cannot keep that promise: ruamel.yaml drops comments inside brackets, respaces and reindents
other lines, puts a new item below the next key's comments, and turns JSON into YAML.
"""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import yaml

from arena.config.bots import SOURCE_KEYS
from arena.errors import ArenaError
from arena.reading.document import MAX_BYTES, Node, parse_document
from arena.reading.files import decode, read_limited, shown, size_text
from arena.reading.problems import Problems

_REST_OF_LINE = re.compile(r"[^\r\n]*")


def with_bot(
    roster: Path, name: str, folder: str, replacing: int | None = None, extra: Mapping[str, str] | None = None
) -> bytes:
    """The roster's new bytes, with the bot at the end of `bots` or in place of the item at that index.

    `extra` are further keys to set in its entry.
    """
    decoded = decode(read_limited(roster, MAX_BYTES), roster)
    root = _parse(decoded.text, roster)
    editor = _Editor(decoded.text, decoded.encoding, root)
    listed = root.get("bots")
    items = listed.value if listed and isinstance(listed.value, list) else []

    entry: dict[str, object] = {"name": name, "path": folder, **(extra or {})}
    bots = [item.plain() for item in items]
    if replacing is None:
        editor.append(entry)
        bots.append(entry)
    else:
        old = items[replacing]
        kept = {key: value for key, value in _fields(old).items() if key not in (*SOURCE_KEYS, *entry)}
        editor.replace(old, entry, kept)
        bots[replacing] = entry | kept

    # YAML has more layouts than the editor knows, so its work is read back before it is trusted.
    try:
        as_meant = _parse(editor.text, roster).plain() == _fields(root) | {"bots": bots}
    except ArenaError:
        as_meant = False
    if not as_meant:
        raise ArenaError(
            f"cannot change {shown(roster)} without disturbing its other entries."
            " Write `bots` as a plain list, without anchors on this bot, and submit again."
        )
    if len(data := editor.text.encode(decoded.encoding)) > MAX_BYTES:
        raise ArenaError(f"{shown(roster)} would grow past the limit of {size_text(MAX_BYTES)}")
    return data


def _parse(text: str, roster: Path) -> Node:
    problems = Problems(roster)
    root = parse_document(text, problems)
    problems.raise_any()
    return root


def _fields(node: Node) -> dict[str, object]:
    fields = node.plain()
    return fields if isinstance(fields, dict) else {}


class _Editor:
    def __init__(self, text: str, encoding: str, root: Node) -> None:
        self.text = text
        self._encoding = encoding
        self._root = root
        self._newline = match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"

    def append(self, entry: dict[str, object]) -> None:
        bots = self._root.get("bots")
        if bots is None:
            self._insert_below(len(self.text), ["bots:", *self._item("  - ", entry)])
        elif not isinstance(bots.value, list) or not bots.value:
            self._start_list(bots, entry)
        elif bots.flow:
            last = bots.value[-1]
            lead = self._before(last.start)
            gap = self._newline + lead if lead.isspace() else " "
            self._splice(last.end, last.end, f",{gap}{self._written(entry, flow=True)}")
        else:
            last = bots.value[-1]
            dash = re.match(r"\s*- +", self._before(last.start))
            prefix = dash[0] if dash else " " * len(self._before(bots.start)) + "- "
            spaced = bool(re.search(r"\n[ \r]*\n", self.text[bots.start : last.start]))
            lines = self._item(prefix, entry, last.flow)
            self._insert_below(self._past_comments(last.end, prefix.index("-")), [""] * spaced + lines)

    def replace(self, item: Node, entry: dict[str, object], kept: dict[str, object]) -> None:
        own = {key: node for key, node in item.keys.items() if item.start <= node.start < item.end}
        changed = {key: value for key, value in entry.items() if key != "name" or key not in own}
        gone = [key for key in own if key in (*SOURCE_KEYS, *changed)]
        if not gone or (item.flow and len(gone) > 1) or not isinstance(item.value, dict):
            self._splice(item.start, self._trimmed(item.end), self._written(entry | kept, flow=True))
            return
        # From the end, so that the earlier positions still hold.
        for key in reversed(gone[1:]):
            self._delete(own[key].start, self._trimmed(item.value[key].end))
        start = own[gone[0]].start
        pairs = self._written(changed, item.flow).replace(
            "\n", self._newline + " " * len(self._before(start))
        )
        self._splice(start, self._trimmed(item.value[gone[0]].end), pairs[1:-1] if item.flow else pairs)

    def _start_list(self, bots: Node, entry: dict[str, object]) -> None:
        if self._root.flow:
            self._splice(bots.start, bots.end, f"[{self._written(entry, flow=True)}]")
            return
        start = len(self.text[: bots.start].rstrip(" "))
        self._splice(start, bots.end, "")
        indent = self._before(self._root.keys["bots"].start)
        self._insert_below(start, self._item(f"{indent}  - ", entry))

    def _item(self, dash: str, entry: dict[str, object], flow: bool = False) -> list[str]:
        first, *others = self._written(entry, flow).split("\n")
        return [dash + first, *(" " * len(dash) + line for line in others)]

    def _written(self, entry: dict[str, object], flow: bool) -> str:
        """A roster in JSON stays JSON. What its encoding lacks is escaped, as is what cannot be seen."""
        as_json = json.dumps(entry, ensure_ascii=False)
        as_typed = (
            as_json.isprintable()
            and as_json.encode(self._encoding, "ignore").decode(self._encoding) == as_json
        )
        if self._root.flow:
            return as_json if as_typed else json.dumps(entry)
        return yaml.safe_dump(
            entry, default_flow_style=flow, sort_keys=False, allow_unicode=as_typed, width=MAX_BYTES
        ).removesuffix("\n")

    def _before(self, position: int) -> str:
        """The text from the start of the line."""
        return self.text[max(self.text.rfind(end, 0, position) for end in "\r\n") + 1 : position]

    def _after(self, position: int) -> str:
        match = _REST_OF_LINE.match(self.text, position)
        return match[0] if match else ""

    def _trimmed(self, end: int) -> int:
        """A `|` block takes in the blank lines below it."""
        return len(self.text[:end].rstrip())

    def _past_comments(self, end: int, dash_column: int) -> int:
        """Comments indented under an item belong to it."""
        end = self._trimmed(end)
        comments = re.compile(rf"[^\r\n]*(?:(?:\r\n|\r|\n) {{{dash_column + 1},}}#[^\r\n]*)*")
        match = comments.match(self.text, end)
        return match.end() if match else end

    def _insert_below(self, position: int, lines: list[str]) -> None:
        end = position + len(self._after(position))
        if self._before(end):
            self._splice(end, end, "".join(self._newline + line for line in lines))
        else:
            self._splice(end, end, "".join(line + self._newline for line in lines))

    def _delete(self, start: int, end: int) -> None:
        """The line goes too, unless it has a comment."""
        rest = self._after(end)
        if not rest.strip():
            start -= len(self._before(start)) + len(self._newline)
        self._splice(start, end + len(rest) - len(rest.lstrip()), "")

    def _splice(self, start: int, end: int, new: str) -> None:
        self.text = self.text[:start] + new + self.text[end:]
