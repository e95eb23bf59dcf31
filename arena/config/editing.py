"""Enters a bot in a roster's text, and leaves every other character where it was."""

import json
import re
from pathlib import Path

import yaml

from arena.config.bots import SOURCE_KEYS
from arena.errors import ArenaError
from arena.reading.document import MAX_BYTES, Node, parse_document
from arena.reading.files import decode, read_limited, shown, size_text
from arena.reading.problems import Problems

_REST_OF_LINE = re.compile(r"[^\r\n]*")


def with_bot(roster: Path, name: str, folder: str, replacing: int | None = None) -> bytes:
    """The roster's new bytes, with the bot at the end of `bots` or in place of the item at that index."""
    decoded = decode(read_limited(roster, MAX_BYTES), roster)
    root = _parse(decoded.text, roster)
    editor = _Editor(decoded.text, decoded.encoding, root)
    listed = root.get("bots")
    items = listed.value if listed and isinstance(listed.value, list) else []

    entry: dict[str, object] = {"name": name, "path": folder}
    bots = [item.plain() for item in items]
    if replacing is None:
        editor.append(entry)
        bots.append(entry)
    else:
        old = items[replacing]
        entry |= {key: value for key, value in _fields(old).items() if key not in (*SOURCE_KEYS, "name")}
        editor.replace(old, entry)
        bots[replacing] = entry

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
    if len(data := decoded.encode(editor.text)) > MAX_BYTES:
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
            self._insert_below(len(self.text), ["bots:", *self._block("  - ", entry)])
        elif not isinstance(bots.value, list) or not bots.value:
            self._start_list(bots, entry)
        elif bots.flow:
            last = bots.value[-1]
            lead = self._before(last.start)
            gap = self._newline + lead if lead.isspace() else " "
            self._splice(last.end, last.end, f",{gap}{self._flow(entry)}")
        else:
            last = bots.value[-1]
            dash = re.match(r"\s*- +", self._before(last.start))
            prefix = dash[0] if dash else " " * len(self._before(bots.start)) + "- "
            spaced = bool(re.search(r"\n[ \r]*\n", self.text[bots.start : last.start]))
            lines = [prefix + self._flow(entry)] if last.flow else self._block(prefix, entry)
            self._insert_below(self._past_comments(last.end, prefix.index("-")), [""] * spaced + lines)

    def replace(self, item: Node, entry: dict[str, object]) -> None:
        own = {key: node for key, node in item.keys.items() if item.start <= node.start < item.end}
        sources = [key for key in own if key in SOURCE_KEYS]
        if not sources or (item.flow and len(sources) > 1) or not isinstance(item.value, dict):
            self._splice(item.start, self._trimmed(item.end), self._flow(entry))
            return
        # From the end, so that the earlier positions still hold.
        for key in reversed(sources[1:]):
            self._delete(own[key].start, self._trimmed(item.value[key].end))
        first = own[sources[0]]
        gap = ", " if item.flow else self._newline + " " * len(self._before(first.start))
        keys = ["path"] if "name" in own else ["name", "path"]
        pairs = gap.join(self._pair(key, entry[key]) for key in keys)
        self._splice(first.start, self._trimmed(item.value[sources[0]].end), pairs)

    def _start_list(self, bots: Node, entry: dict[str, object]) -> None:
        if self._root.flow:
            self._splice(bots.start, bots.end, f"[{self._flow(entry)}]")
            return
        start = len(self.text[: bots.start].rstrip(" "))
        self._splice(start, bots.end, "")
        indent = self._before(self._root.keys["bots"].start)
        self._insert_below(start, self._block(f"{indent}  - ", entry))

    def _block(self, prefix: str, entry: dict[str, object]) -> list[str]:
        first, *others = (self._pair(key, value) for key, value in entry.items())
        return [prefix + first, *(" " * len(prefix) + pair for pair in others)]

    def _flow(self, entry: dict[str, object]) -> str:
        return "{" + ", ".join(self._pair(key, value) for key, value in entry.items()) + "}"

    def _pair(self, key: str, value: object) -> str:
        return f"{self._scalar(key)}: {self._scalar(value)}"

    def _scalar(self, value: object) -> str:
        """Unquoted only where any YAML reader would see text. A roster in JSON stays JSON."""
        text = str(value)
        if not text.isprintable() or text.encode(self._encoding, "replace").decode(self._encoding) != text:
            return json.dumps(value)
        if not self._root.flow and re.fullmatch(r"[^\W\d][\w./-]*", text) and yaml.safe_load(text) == value:
            return text
        return json.dumps(value, ensure_ascii=False)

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
