"""YAML as a tree of text with line numbers.

Scalars stay as they were typed, and each key's own type decides what they mean. So `no` and `007`
are names, and `010` is ten.
"""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from arena.reading.files import KB, decode, read_limited
from arena.reading.problems import Problems
from arena.reading.suggest import quoted
from arena.reading.syntax import QUOTE_IT, events
from arena.reading.typos import NEEDS_SPACE, mend

MAX_BYTES = 512 * KB
MAX_TEXT = 10_000
MAX_DEPTH = 20
# With aliases expanded.
MAX_VALUES = 50_000
MAX_CHARACTERS = 1_000_000


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"  # None where nothing was written
    line: int
    # For changing the file: where the value stands in the text, and whether in brackets.
    start: int = 0
    end: int = 0
    flow: bool = False
    keys: "dict[str, Node]" = field(default_factory=dict)

    def plain(self) -> object:
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return self.value

    def get(self, key: str) -> "Node | None":
        return self.value.get(key) if isinstance(self.value, dict) else None

    def line_of(self, key: str) -> int:
        return self.keys.get(key, self).line


def read_document(path: Path, problems: Problems) -> Node:
    return parse_document(decode(read_limited(path, MAX_BYTES), path).text, problems)


def parse_document(text: str, problems: Problems) -> Node:
    """Adds the typos that it can read past to `problems`, and raises at one that it cannot."""
    return _Builder(mend(text, problems), problems).document()


class _Builder:
    """Works from the parser's events, so that a limit stops it before the rest is parsed."""

    def __init__(self, text: str, problems: Problems) -> None:
        self._events = events(text, problems)
        self._problems = problems
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # each with its values and characters
        self._values = self._characters = 0

    def document(self) -> Node:
        root = Node(None, 1)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, depth=1)
                if root.value is None:
                    root = node
                elif node.value is not None:
                    self._problems.stop(node.line, "a second document starts here. Remove the `---` above.")
        return root

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        assert event.start_mark and event.end_mark
        node = Node(None, event.start_mark.line + 1, event.start_mark.index, event.end_mark.index)
        line = node.line
        if depth > MAX_DEPTH:
            self._problems.stop(line, f"values are nested deeper than the limit of {MAX_DEPTH}")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", node)
        if (tag := getattr(event, "tag", None)) and not re.search(r":(str|int|float|bool|seq|map)$", tag):
            self._problems.add(line, f"`!` starts a YAML tag, and tags are not read here. {QUOTE_IT}")
        values, characters = self._values, self._characters
        self._count(1, len(getattr(event, "value", "")), line)
        if isinstance(event, yaml.ScalarEvent):
            node.value = self._text(event, line)
        elif isinstance(event, yaml.CollectionStartEvent):
            node.flow = bool(event.flow_style)
            children = self._children(node, depth)
            if isinstance(event, yaml.SequenceStartEvent):
                node.value = children
            else:
                node.value, node.keys = self._mapping(children)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._characters - characters
        return node

    def _children(self, parent: Node, depth: int) -> list[Node]:
        children = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            children.append(self._node(event, depth + 1))
        # The parser ends an indented block only at the next key, past any comments.
        parent.end = event.end_mark.index if parent.flow and event.end_mark else children[-1].end
        return children

    def _alias(self, anchor: str, place: Node) -> Node:
        line = place.line
        if anchor not in self._anchors:
            self._problems.stop(line, f"{quoted('*' + anchor)} refers to no earlier anchor. {QUOTE_IT}")
        node, values, characters = self._anchors[anchor]
        self._count(values, characters, line)
        return replace(place, value=node.value, keys=node.keys)

    def _count(self, values: int, characters: int, line: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MAX_VALUES or self._characters > MAX_CHARACTERS:
            limit = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            self._problems.stop(line, f"more than the limit of {limit}, with aliases expanded")

    def _text(self, event: yaml.ScalarEvent, line: int) -> str | None:
        if len(event.value) > MAX_TEXT:
            self._problems.stop(line, f"this value is longer than the limit of {MAX_TEXT:,} characters")
        # JSON writes an emoji as two surrogates, which PyYAML leaves apart.
        text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if "\0" in text:
            self._problems.stop(line, "this value has a NUL character, `\\0`. Delete it.")
        return text if text or event.style else None

    def _mapping(self, children: list[Node]) -> tuple[dict[str, Node], dict[str, Node]]:
        own: dict[str, Node] = {}
        keys: dict[str, Node] = {}
        merged: list[Node] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            name = key.value
            if not isinstance(name, str):
                self._problems.add(key.line, f"a key must be a plain word. {QUOTE_IT}")
                continue
            if value.value is None and (tight := re.fullmatch(r"(\w+):(.+)", name)):
                self._problems.add(key.line, NEEDS_SPACE.format(quoted(f"{tight[1]}: {tight[2]}")))
                name, value = tight[1], Node(tight[2], key.line)
            if name == "<<":
                merged += value.value if isinstance(value.value, list) else [value]
            elif name in own:
                message = f"{quoted(name)} is already set on line {keys[name].line}. Keep one of them"
                self._problems.add(key.line, f"{message}, or start a new list item with `- `.")
            else:
                own[name], keys[name] = value, key
        for source in merged:
            if isinstance(source.value, dict):
                own, keys = source.value | own, source.keys | keys
            else:
                self._problems.add(source.line, "`<<` merges keys, so it needs an alias such as `*name`.")
        return own, keys
