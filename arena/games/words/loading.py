"""Loads a word list that is shipped, added by name, or in a user's file as it was found."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.errors import ArenaError
from arena.games.words import registry
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.json_list import json_words
from arena.games.words.language import foreign_sign, has_accent
from arena.games.words.lexicon import Lexicon
from arena.games.words.listing import Listing
from arena.games.words.rules import Layout, WordRules
from arena.games.words.shipped_rules import TILE_SETS
from arena.games.words.spelling import Sifted, sift, unbracketed
from arena.games.words.text_list import text_words
from arena.games.words.tile_set import OWN_SET, TileSet
from arena.games.words.unpack import read_text
from arena.paths import shipped
from arena.reading.files import exists, no_such_path, shown, typed_path
from arena.reading.suggest import closest, quoted
from arena.text import plural

SHIPPED = ("standard", "common")
Loaded = tuple[Lexicon, list[str]]


def load_wordlist(
    name_or_path: str, base: Path, rules: WordRules, layout: Layout | None = None, **chosen: Any
) -> Loaded:
    """The list, and notes for the user. A path is from `base`, and `chosen` are fields of HouseRules."""
    house, layout = HouseRules(**chosen), layout or Layout()
    if rules.on_board and "board" in chosen:
        rules = replace(rules, longest=len(house.board))
    if name_or_path in SHIPPED:
        return _load_shipped(name_or_path, rules, house, layout)

    path, added = typed_path(name_or_path, base), registry.registered(name_or_path)
    if added and not path.is_file():
        return _load_added(added, rules, replace(house, tiles=chosen.get("tiles", added.tiles)))
    if not exists(path):
        if near := closest(name_or_path, [*SHIPPED, *registry.names()]):
            raise ArenaError(f"there is no word list {quoted(name_or_path)}. Did you mean `{near}`?")
        raise ArenaError(
            f"{no_such_path(path)} The shipped lists are {' and '.join(SHIPPED)},"
            " and `arena words add NAME FILE` gives your own a name."
        )
    try:
        text, notes = _read_file(path, rules, house.tiles, layout, "tiles" in chosen)
    except ArenaError as error:
        raise ArenaError(house.tiles.written(str(error))) from None
    notes = list(map(house.tiles.written, notes))
    notes += [f"{quoted(name_or_path)} means the file here, and not the list that was added."] * bool(added)
    return Lexicon.from_text(path.name, text, house), notes


def _load_shipped(name: str, rules: WordRules, house: HouseRules, layout: Layout) -> Loaded:
    # Git may check the file out with CRLF, which must not change the list's digest.
    text = (shipped(rules.folder) / f"{name}.txt").read_bytes().replace(b"\r", b"")
    tiles = house.tiles
    same_letters = set(tiles.letters) == set(USUAL.tiles.letters)
    if not same_letters or len(house.board) < len(USUAL.board):
        text = _text_of(sift(text.decode().split(), rules, tiles), tiles)
    lexicon = Lexicon.from_text(name, text, house)
    cure = f"Give a list in their language with {layout.typed('wordlist', 'FILE')}."
    if not text:
        raise ArenaError(f"these tiles spell no word of the English list `{name}`. {cure}")
    if same_letters and tiles.name in ("english", "super", OWN_SET):
        return lexicon, []
    spelled = f"the {tiles.name.title()} tiles spell {len(lexicon.words):,} of its words"
    return lexicon, [f"the word list `{name}` is English, and {spelled}. {cure}"]


def _load_added(added: registry.Registered, rules: WordRules, house: HouseRules) -> Loaded:
    text, notes = added.text(), []
    if hashlib.sha256(text).hexdigest() != added.digest:
        raise registry.damaged(added.name)
    if [tile.name for tile in added.tiles.tiles] == [tile.name for tile in house.tiles.tiles]:
        fitting = re.findall(
            rf"(?m)^.{{{rules.shortest},{rules.longest}}}\n", added.tiles.read(text.decode())
        )
        text = added.tiles.written("".join(fitting)).encode()
        del fitting
    else:
        sifted = sift(
            re.sub(r"[][]", "", unbracketed(text.decode(), house.tiles)).split(), rules, house.tiles
        )
        text = _text_of(sifted, house.tiles)
        notes = [
            f"{added.name} was added with other tiles, and these spell {plural(len(sifted.words), 'word')}."
        ]
    if not text:
        raise ArenaError(f"{added.name} {_has_no_words(rules, house.tiles)}")
    lexicon = Lexicon.from_text(added.name, text, house)
    lexicon.leaves = added.leaves if house.tiles == added.tiles else None
    return lexicon, notes


def _read_file(
    path: Path, rules: WordRules, tiles: TileSet, layout: Layout, tiles_given: bool
) -> tuple[bytes, list[str]]:
    entries, remarks = _entries(path, rules, tiles, layout)
    sifted = sift(entries, rules, tiles)
    if not tiles_given and (sign := foreign_sign(entries, sifted.words)):
        example, language = sign
        others = "" if language else f" ({', '.join(list(TILE_SETS)[1:-1])}, or a CSV)"
        raise ArenaError(
            f"{shown(path)} is not English: it has words such as {example}. Choose its tiles with"
            f" {layout.typed('tiles', language or 'SET')}{others}."
            f" To play it in A to Z all the same: {layout.typed('tiles', 'english')}."
        )
    if not tiles_given and (accented := [entry for entry in entries if has_accent(entry)]):
        remarks.append(f"read {len(accented):,} without accents ({quoted(accented[0])})")
    remarks += [
        f"skipped {count:,} {reason} ({quoted(sifted.examples[reason])}{', ...' if count > 1 else ''})"
        for reason, count in sifted.skipped.most_common()
    ]
    if not sifted.words:
        raise ArenaError(
            f"{shown(path)} {_has_no_words(rules, tiles)}"
            f" ({'; '.join(remarks) or 'it is empty'}). A word list has one word a line."
        )
    if remark := rules.remark(sifted.words):
        remarks.append(remark)
    summary = "; ".join([f"{plural(len(sifted.words), 'word')} kept", *remarks])
    del entries  # a long list's are hundreds of megabytes
    return _text_of(sifted, tiles), [f"{shown(path)}: {summary}"] if remarks else []


def _entries(path: Path, rules: WordRules, tiles: TileSet, layout: Layout) -> tuple[list[str], list[str]]:
    """As they are spelled in the file, with remarks."""
    if path.suffix.lower() in (".kwg", ".kbwg", ".dawg"):
        from arena.games.words.graph_files import graph_words

        return graph_words(path, tiles, layout), []
    lines = unbracketed(read_text(path, tiles), tiles).replace("\r\n", "\n").replace("\r", "\n")
    listing = Listing(path, lines, layout, rules.longest)
    listing.check_count(lines.count("\n"))
    words = json_words(listing)
    if words is None and layout.key:
        raise ArenaError(f"{shown(path)} is not JSON, so {layout.setting('key', layout.key)} cannot apply")
    if words is not None and layout.column:
        raise ArenaError(f"{shown(path)} is JSON, so {layout.setting('column', layout.column)} cannot apply")
    entries = text_words(listing) if words is None else words
    listing.check_count(len(entries))
    return entries, listing.remarks


def _text_of(sifted: Sifted, tiles: TileSet) -> bytes:
    return tiles.written("\n".join([*sorted(sifted.words), ""])).encode()


def _has_no_words(rules: WordRules, tiles: TileSet) -> str:
    letters = "from A to Z" if tiles == USUAL.tiles else "that the tiles spell"
    return f"has no words of {rules.shortest} to {rules.longest} letters {letters}"
