"""Finds the words in a list that is saved as JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from arena.errors import ArenaError
from arena.games.words.beside import other_words, sorted_letters_first
from arena.games.words.lines import Line
from arena.games.words.listing import Listing
from arena.games.words.titles import WORD_HEADINGS
from arena.reading.files import shown
from arena.reading.suggest import quoted, suggestion

_COMMENT_OR_FENCE = re.compile(r"^[ \t]*+(#|//|```).*", re.MULTILINE)
_EVERY_VALUE = {"all": "every value"}


def json_words(listing: Listing) -> list[str] | None:
    """None if the file is not JSON."""
    # Blanked, so that positions still hold.
    text = _COMMENT_OR_FENCE.sub(lambda line: " " * len(line[0]), listing.text)
    if not re.match(r"\s*+[\[{]", text):
        return None
    listing.check_count(text.count(","))
    try:
        # A comma after the last item is a common typo, and leaves no doubt.
        document = json.loads(re.sub(r",(?=\s*+[\]}])", " ", text), parse_int=float)
        return _chosen(document, listing) if listing.layout.key else _words(document, listing)
    except RecursionError:
        raise ArenaError(f"{shown(listing.path)} is nested too deeply for a word list") from None
    except json.JSONDecodeError as error:
        if re.match(r"""[\s\[]*+\{\s*+["']""", text):
            listing.refuse(min(error.pos, len(text.rstrip()) - 1), f"is not valid JSON: {error.msg}")
        return None


def _chosen(document: Any, listing: Listing) -> list[str]:
    key = listing.layout.key or ""
    if key == "keys" and isinstance(document, dict):
        return list(document)
    if key == "all":
        return [word for _, value in _walk(document) for word in _own_words(value)]
    if re.fullmatch("[1-9]", key) and isinstance(document, list):
        rows = (row[int(key) - 1 : int(key)] for row in document if isinstance(row, list))
        return [word for row in rows for word in _array_words(row, listing)]
    found = [value for name, value in _walk(document) if name == key]
    if not found:
        known = list(dict.fromkeys(name for name, _ in _walk(document) if name))[:20]
        raise ArenaError(
            f"{shown(listing.path)} has no key {quoted(key)}. {suggestion(key, [*known, 'all'])}"
        )
    words: list[str] = []
    for value in found:
        words += list(value) if isinstance(value, dict) else _words(value, listing)
    return words


def _own_words(value: Any) -> list[str]:
    """A string, or the keys of an object that only counts them."""
    if isinstance(value, dict) and all(isinstance(each, float | bool) for each in value.values()):
        return list(value)
    return [value] if isinstance(value, str) else []


def _words(value: Any, listing: Listing) -> list[str]:
    if isinstance(value, dict):
        return _object_words(value, listing)
    if isinstance(value, list):
        return _array_words(value, listing)
    return [value] if isinstance(value, str) else []


def _array_words(items: list[Any], listing: Listing) -> list[str]:
    words = []
    for item in items:
        if isinstance(item, str):
            words.append(item)
        elif (word := _record_word(item)) is not None:
            words.append(word)
        elif found := [(key, text) for key, text in _walk(item) if isinstance(text, str) and text.isalpha()]:
            readings = {key: quoted(text) for key, text in found[:3] if key}
            places = enumerate(item[:3] if isinstance(item, list) else (), 1)
            readings |= {str(place): quoted(text) for place, text in places if isinstance(text, str)}
            _ask(listing, found[0][1], readings | _EVERY_VALUE)
    return words


def _object_words(mapping: dict[str, Any], listing: Listing) -> list[str]:
    if all(_record_word(value) is not None for value in mapping.values()):
        return _array_words(list(mapping.values()), listing)
    holders = [key for key, value in mapping.items() if _holds_words(key, value)]
    others = [value for key, value in mapping.items() if key not in holders[:1]]
    # In a dictionary, WORDS is a key like any other, with a value like theirs.
    if len(holders) == 1 and sum(type(value) is type(mapping[holders[0]]) for value in others) <= 1:
        return _words(mapping[holders[0]], listing)

    rows = [Line(key, "".join(f"\t{text}" for text in _texts(value))) for key, value in mapping.items()]
    if doubt := sorted_letters_first(rows) or other_words(rows, listing.longest):
        key = rows[doubt.line].word
        readings = dict.fromkeys(holders[:2], "the words under that key")
        _ask(listing, key, readings | {"keys": f"the keys, such as {quoted(key)}"} | _EVERY_VALUE)
    return list(mapping)


def _holds_words(key: str, value: Any) -> bool:
    if isinstance(value, list):
        words = [item if isinstance(item, str) else _record_word(item) for item in value]
        return key.lower() in WORD_HEADINGS or sum(bool(w and w.isalpha()) for w in words) * 2 > len(words)
    if isinstance(value, dict):
        return key.lower() in WORD_HEADINGS or any(
            inner.lower() in WORD_HEADINGS and isinstance(each, list | dict) for inner, each in value.items()
        )
    return False


def _record_word(item: Any) -> str | None:
    fields = item.items() if isinstance(item, dict) else ()
    return next((text for key, text in fields if key.lower() == "word" and isinstance(text, str)), None)


def _walk(value: Any, key: str | None = None) -> Iterator[tuple[str | None, Any]]:
    """Every value at any depth, with its key if it has one."""
    yield key, value
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _walk(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _walk(inner)


def _texts(value: Any) -> Iterator[str]:
    return (text for pair in _walk(value) for text in pair if isinstance(text, str))


def _ask(listing: Listing, text: str, readings: dict[str, str]) -> NoReturn:
    listing.ask(max(listing.text.find(f'"{text}"'), 0), "key", readings)
