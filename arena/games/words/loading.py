"""Loads a shipped word list, or a user's own as it was found."""

from pathlib import Path

from arena.errors import ArenaError
from arena.games.words.json_list import json_words
from arena.games.words.lexicon import Lexicon
from arena.games.words.listing import Listing
from arena.games.words.rules import Layout, WordRules
from arena.games.words.spelling import Sifted, sift
from arena.games.words.text_list import text_words
from arena.games.words.unpack import read_text
from arena.paths import shipped
from arena.reading.files import exists, no_such_path, shown, typed_path
from arena.reading.suggest import closest, quoted
from arena.text import plural

SHIPPED = ("standard", "common")


def load_wordlist(
    name_or_path: str, base: Path, rules: WordRules, layout: Layout | None = None
) -> tuple[Lexicon, list[str]]:
    """The list, and notes for the user on what was skipped. A path is relative to `base`."""
    if name_or_path in SHIPPED:
        text = (shipped(rules.folder) / f"{name_or_path}.txt").read_bytes()
        # Git may check the file out with CRLF, which must not change the list's digest.
        return Lexicon.from_text(name_or_path, text.replace(b"\r", b"")), []

    path = typed_path(name_or_path, base)
    if not exists(path):
        if near := closest(name_or_path, SHIPPED):
            raise ArenaError(f"there is no word list {quoted(name_or_path)}. Did you mean `{near}`?")
        raise ArenaError(f"{no_such_path(path)} The shipped lists are {' and '.join(SHIPPED)}.")

    lines = read_text(path).replace("\r\n", "\n").replace("\r", "\n")
    listing = Listing(path, lines, layout or Layout(), rules.longest)
    sifted = sift(_entries(listing), rules)
    remarks = listing.remarks + _skipped(sifted)
    if not sifted.words:
        raise ArenaError(
            f"{shown(path)} has no words of {rules.shortest} to {rules.longest} letters from A to Z"
            f" ({'; '.join(remarks) or 'it is empty'}). A word list has one word a line."
        )
    if remark := rules.remark(sifted.words):
        remarks.append(remark)
    summary = "; ".join([f"{plural(len(sifted.words), 'word')} kept", *remarks])
    return Lexicon(path.name, sifted.words), [f"{shown(path)}: {summary}"] if remarks else []


def _entries(listing: Listing) -> list[str]:
    """As they are spelled in the file."""
    listing.check_count(listing.text.count("\n"))
    layout, words = listing.layout, json_words(listing)
    if words is None and layout.key:
        raise ArenaError(
            f"{shown(listing.path)} is not JSON, so {layout.setting('key', layout.key)} cannot apply"
        )
    if words is not None and layout.column:
        raise ArenaError(
            f"{shown(listing.path)} is JSON, so {layout.setting('column', layout.column)} cannot apply"
        )
    entries = text_words(listing) if words is None else words
    listing.check_count(len(entries))
    return entries


def _skipped(sifted: Sifted) -> list[str]:
    return [
        f"skipped {count:,} {reason} ({quoted(sifted.examples[reason])}{', ...' if count > 1 else ''})"
        for reason, count in sifted.skipped.most_common()
    ]
