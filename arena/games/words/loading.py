"""Loads a shipped word list, or a user's own as it was found."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.errors import ArenaError
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.json_list import json_words
from arena.games.words.lexicon import Lexicon
from arena.games.words.listing import Listing
from arena.games.words.rule_files import OWN_SET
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
    name_or_path: str, base: Path, rules: WordRules, layout: Layout | None = None, **chosen: Any
) -> tuple[Lexicon, list[str]]:
    """The list, and notes for the user. A path is from `base`, and `chosen` are fields of HouseRules."""
    house, layout = HouseRules(**chosen), layout or Layout()
    if rules.on_board and "board" in chosen:
        rules = replace(rules, longest=len(house.board))
    if name_or_path in SHIPPED:
        return _load_shipped(name_or_path, rules, house, layout)

    path = typed_path(name_or_path, base)
    if not exists(path):
        if near := closest(name_or_path, SHIPPED):
            raise ArenaError(f"there is no word list {quoted(name_or_path)}. Did you mean `{near}`?")
        raise ArenaError(f"{no_such_path(path)} The shipped lists are {' and '.join(SHIPPED)}.")

    lines = read_text(path).replace("\r\n", "\n").replace("\r", "\n")
    listing = Listing(path, lines, layout, rules.longest)
    sifted = sift(_entries(listing), rules, house.tiles)
    remarks = listing.remarks + _skipped(sifted)
    if not sifted.words:
        letters = "from A to Z" if house.tiles == USUAL.tiles else "that the tiles spell"
        raise ArenaError(
            f"{shown(path)} has no words of {rules.shortest} to {rules.longest} letters {letters}"
            f" ({'; '.join(remarks) or 'it is empty'}). A word list has one word a line."
        )
    if remark := rules.remark(sifted.words):
        remarks.append(remark)
    summary = "; ".join([f"{plural(len(sifted.words), 'word')} kept", *remarks])
    return Lexicon(path.name, sifted.words, house), [f"{shown(path)}: {summary}"] if remarks else []


def _load_shipped(
    name: str, rules: WordRules, house: HouseRules, layout: Layout
) -> tuple[Lexicon, list[str]]:
    # Git may check the file out with CRLF, which must not change the list's digest.
    text = (shipped(rules.folder) / f"{name}.txt").read_bytes().replace(b"\r", b"")
    tiles = house.tiles
    if tiles.letters == USUAL.tiles.letters and len(house.board) >= len(USUAL.board):
        lexicon = Lexicon.from_text(name, text, house)
    else:
        lexicon = Lexicon(name, sift(text.decode().split(), rules, tiles).words, house)
    cure = f"Give a list in their language with {layout.typed('wordlist', 'FILE')}."
    if not lexicon.words:
        raise ArenaError(f"these tiles spell no word of the English list `{name}`. {cure}")
    if tiles.name in ("english", "super", OWN_SET) and set(tiles.letters) == set(USUAL.tiles.letters):
        return lexicon, []
    spelled = f"the {tiles.name} tiles spell {len(lexicon.words):,} of its words"
    return lexicon, [f"the word list `{name}` is English, and {spelled}. {cure}"]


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
