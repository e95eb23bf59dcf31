"""Finds the words in a list that is saved as JSON, by the conventions in word-lists.md."""

import json
import re
from collections.abc import Iterator
from typing import Any

from arena.errors import ArenaError
from arena.games.words.lines import Line
from arena.games.words.listing import Listing
from arena.games.words.notes import other_words, sorted_letters_first
from arena.games.words.titles import WORD_HEADINGS
from arena.reading.files import shown
from arena.reading.suggest import quoted, suggestion

# Comments, Markdown's fences, and a comma after the last item.
_IGNORED = re.compile(r"(?m)^[ \t]*+(#|//|```).*|,(?=\s*+[\]}])")


def json_words(listing: Listing) -> list[str] | None:
    """None if the file is not JSON."""
    if not re.match(r"\s*+[\[{]", text := _IGNORED.sub("", listing.text)):
        return None
    listing.check_count(text.count(","))
    try:
        document = json.loads(text, parse_int=float)
        return _chosen(document, key, listing) if (key := listing.layout.key) else _words(document, listing)
    except RecursionError:
        raise ArenaError(f"{shown(listing.path)} is nested too deeply for a word list") from None
    except json.JSONDecodeError as error:
        if re.match(r"""[\s\[]*+\{\s*+["']""", text):
            raise ArenaError(f"{shown(listing.path)}:{error.lineno}: not valid JSON: {error.msg}") from None
        return None


def _chosen(document: Any, key: str, listing: Listing) -> list[str]:
    if key == "keys" and isinstance(document, dict):
        return list(document)
    if key == "all":
        found = [value for _, value in _walk(document) if isinstance(value, str) or _counts_words(value)]
    elif re.fullmatch("[1-9]", key) and isinstance(document, list):
        found = [row[int(key) - 1 : int(key)] for row in document if isinstance(row, list)]
    elif not (found := [value for name, value in _walk(document) if name == key]):
        known = list(dict.fromkeys(name for name, _ in _walk(document) if name))[:20]
        raise ArenaError(
            f"{shown(listing.path)} has no key {quoted(key)}. {suggestion(key, [*known, 'all'])}"
        )
    return [
        word for value in found for word in (value if isinstance(value, dict) else _words(value, listing))
    ]


def _words(value: Any, listing: Listing) -> list[str]:
    if isinstance(value, dict) and any(
        _word(each) is None or isinstance(each, str) for each in value.values()
    ):
        return _object_words(value, listing)
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else [value]
    for item in (item for item in items if _word(item) is None):
        places = [(str(place), each) for place, each in enumerate(item, 1)] if isinstance(item, list) else []
        if found := [
            (key, text) for key, text in (*places, *_walk(item)) if isinstance(text, str) and text.isalpha()
        ]:
            readings = {key: quoted(text) for key, text in found[:3] if key}
            listing.ask(f'"{found[0][1]}"', "key", readings | {"all": "every value"})
    return [word for word in map(_word, items) if word is not None]


def _object_words(mapping: dict[str, Any], listing: Listing) -> list[str]:
    holders = [key for key, value in mapping.items() if _holds_words(key, value)]
    # In a dictionary, WORDS is a key like any other, with a value like theirs.
    if len(holders) == 1 and sum(type(each) is type(mapping[holders[0]]) for each in mapping.values()) <= 2:
        return _words(mapping[holders[0]], listing)
    rows = [
        Line(key, "".join(f"\t{text}" for pair in _walk(value) for text in pair if isinstance(text, str)))
        for key, value in mapping.items()
    ]
    for doubt in (sorted_letters_first(rows), other_words(rows, listing.longest)):
        if doubt is not None:
            readings = dict.fromkeys(holders[:2], "the words under that key")
            listing.ask(f'"{rows[doubt].word}"', "key", readings | {"keys": "the keys", "all": "every value"})
    return list(mapping)


def _holds_words(key: str, value: Any) -> bool:
    if isinstance(value, list):
        return key.lower() in WORD_HEADINGS or sum((_word(each) or "").isalpha() for each in value) * 2 > len(
            value
        )
    pairs = [(key, value), *value.items()] if isinstance(value, dict) else []
    return any(name.lower() in WORD_HEADINGS and isinstance(each, list | dict) for name, each in pairs)


def _counts_words(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(each, float | bool) for each in value.values())


def _word(item: Any) -> str | None:
    """A string, or an object's `word`."""
    fields = item.items() if isinstance(item, dict) else [("word", item)]
    return next((text for key, text in fields if key.lower() == "word" and isinstance(text, str)), None)


def _walk(value: Any, key: str | None = None) -> Iterator[tuple[str | None, Any]]:
    """Every value at any depth, with its key if it has one."""
    yield key, value
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else ((None, each) for each in value):
            yield from _walk(inner, name)
