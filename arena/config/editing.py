"""Enters bots in a roster's text, and leaves every other character where it was.

The YAML library finds the place and writes the entry, and this module splices it in. A round trip of the
whole file cannot keep that promise: ruamel.yaml drops comments inside brackets, respaces and reindents
other lines, puts a new item below the next key's comments, and turns JSON into YAML.
"""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from arena.config.bots import SOURCE_KEYS
from arena.errors import ArenaError
from arena.reading.document import MAX_BYTES, Node, parse_document
from arena.reading.files import decode, read_limited, shown, size_text
from arena.reading.problems import Problems

_REST_OF_LINE = re.compile(r"[^\r\n]*")


Keys = Mapping[str, object]


def with_bots(roster: Path, added: Sequence[Keys], changed: Mapping[int, Keys | None]) -> bytes:
    """The roster's new bytes, with entries `added` at the end of `bots`, and others `changed` by index.

    None removes an entry, or one of its keys. A `path` takes the place of whatever named the old files.
    """
    decoded = decode(read_limited(roster, MAX_BYTES), roster)
    root = _parse(decoded.text, roster)
    editor = _Editor(decoded.text, decoded.encoding, root)
    items = _items(root)
    bots = [item.plain() for item in items]

    # From the end, so that the earlier positions still hold.
    if added:
        editor.append([_present(keys) for keys in added])
        bots += (_as_read(_present(keys)) for keys in added)
    for index, keys in sorted(changed.items(), reverse=True):
        if keys is not None:
            dropped = {*keys, *(SOURCE_KEYS if "path" in keys else ())}
            kept = {key: value for key, value in _fields(items[index]).items() if key not in dropped}
            editor.replace(items[index], _present(keys), kept)
            bots[index] = _as_read(_present(keys) | kept)
    for index in sorted((index for index, keys in changed.items() if keys is None), reverse=True):
        editor = _Editor(editor.text, decoded.encoding, _parse(editor.text, roster))
        editor.remove(index)
        del bots[index]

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


def _items(root: Node) -> list[Node]:
    listed = root.get("bots")
    return listed.value if listed and isinstance(listed.value, list) else []


def _present(keys: Keys) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value is not None}


def _as_read(keys: dict[str, object]) -> dict[str, object]:
    return {key: "true" if value is True else value for key, value in keys.items()}


class _Editor:
    def __init__(self, text: str, encoding: str, root: Node) -> None:
        self.text = text
        self._encoding = encoding
        self._root = root
        self._newline = match[0] if (match := re.search(r"\r\n|\r|\n", text)) else "\n"

    def append(self, entries: list[dict[str, object]]) -> None:
        bots = self._root.get("bots")
        if bots is None:
            self._insert_below(len(self.text), ["bots:", *self._lines("  - ", entries)])
        elif not isinstance(bots.value, list) or not bots.value:
            self._start_list(bots, entries)
        elif bots.flow:
            last = bots.value[-1]
            lead = self._before(last.start)
            gap = self._newline + lead if lead.isspace() else " "
            self._splice(last.end, last.end, "".join(f",{gap}{self._written(e, flow=True)}" for e in entries))
        else:
            last = bots.value[-1]
            dash = re.match(r"\s*- +", self._before(last.start))
            prefix = dash[0] if dash else " " * len(self._before(bots.start)) + "- "
            spaced = bool(re.search(r"\n[ \r]*\n", self.text[bots.start : last.start]))
            lines = self._lines(prefix, entries, last.flow, spaced)
            self._insert_below(self._past_comments(last.end, prefix.index("-")), lines)

    def remove(self, index: int) -> None:
        items, bots = _items(self._root), self._root.get("bots")
        item = items[index]
        if not (bots and bots.flow):
            self._delete(self.text.rindex("-", 0, item.start), self._trimmed(item.end))
        elif index:
            self._splice(items[index - 1].end, item.end, "")
        else:
            self._splice(item.start, items[1].start if items[1:] else item.end, "")

    def replace(self, item: Node, entry: dict[str, object], kept: dict[str, object]) -> None:
        own = {key: node for key, node in item.keys.items() if item.start <= node.start < item.end}
        changed = {key: value for key, value in entry.items() if key != "name" or key not in own}
        gone = [key for key in own if key not in kept and key != "name"]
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

    def _start_list(self, bots: Node, entries: list[dict[str, object]]) -> None:
        if self._root.flow:
            written = ", ".join(self._written(entry, flow=True) for entry in entries)
            self._splice(bots.start, bots.end, f"[{written}]")
            return
        start = len(self.text[: bots.start].rstrip(" "))
        self._splice(start, bots.end, "")
        indent = self._before(self._root.keys["bots"].start)
        self._insert_below(start, self._lines(f"{indent}  - ", entries))

    def _lines(
        self, dash: str, entries: list[dict[str, object]], flow: bool = False, spaced: bool = False
    ) -> list[str]:
        lines = []
        for entry in entries:
            first, *others = self._written(entry, flow and "people" not in entry).split("\n")
            lines += [*[""] * spaced, dash + first, *(" " * len(dash) + line for line in others)]
        return lines

    def _written(self, entry: dict[str, object], flow: bool) -> str:
        """A roster in JSON stays JSON. What its encoding lacks is escaped, as is what cannot be seen."""
        as_json = json.dumps(entry, ensure_ascii=False)
        as_typed = (
            as_json.isprintable()
            and as_json.encode(self._encoding, "ignore").decode(self._encoding) == as_json
        )
        if self._root.flow:
            return as_json if as_typed else json.dumps(entry)
        style = None if entry.get("people") and not flow else flow  # a line for each person
        return yaml.safe_dump(
            entry, default_flow_style=style, sort_keys=False, allow_unicode=as_typed, width=MAX_BYTES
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
