"""Makes standard.txt and common.txt from Debian's `scowl` package, version 2020.12.07.

Usage: python wordlists/make.py [--scowl DIR] [--out DIR]
"""

import argparse
import re
from pathlib import Path

from arena.words.lexicon import Lexicon
from arena.words.spelling import fold

SPELLINGS = ("english", "american", "british")
VARIANTS = ("variant_1", "variant_2", "british_variant_1", "british_variant_2")

# Each list's kinds of spelling, and its largest SCOWL size: the larger the size, the rarer the words.
LISTS = {"standard": (SPELLINGS + VARIANTS, 80), "common": (SPELLINGS, 35)}

# SCOWL files some abbreviations and plurals of letters as words. Most have no vowel, so a word
# without one must be named here to stay, and the others are named to go.
WITHOUT_VOWELS = {
    *("BRR", "BRRR", "CRWTH", "CRWTHS", "CWM", "CWMS", "HMM", "NTH", "PFFT", "PHPHT", "PHT", "PSST", "PST"),
    *("PWN", "PWNS", "SH", "SHH", "TSK", "TSKS", "TSKTSK", "TSKTSKS", "ZZZ"),
}
ABBREVIATIONS = {"AEQ", "KCAL", "PSIA", "PSID", "SECH", "TANH", "COTH"}


def playable(entry: str) -> bool:
    word = fold(entry)
    if not entry.islower() or not re.fullmatch("[A-Z]{2,7}", word) or word in ABBREVIATIONS:
        return False
    return word in WITHOUT_VOWELS or bool(re.search("[AEIOUY]", word))


def collect(scowl: Path, kinds: tuple[str, ...], largest: int) -> set[str]:
    files = [
        file for kind in kinds for file in scowl.glob(f"{kind}-words.*") if int(file.suffix[1:]) <= largest
    ]
    return {fold(entry) for file in files for entry in file.read_text("utf-8").split() if playable(entry)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the shipped word lists from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--out", type=Path, default=Path(__file__).parent)
    options = parser.parse_args()
    if not (options.scowl / "english-words.10").exists():
        parser.error(f"SCOWL is not in {options.scowl}. On Debian or Ubuntu: sudo apt install scowl")
    for name, (kinds, largest) in LISTS.items():
        words = collect(options.scowl, kinds, largest)
        (options.out / f"{name}.txt").write_bytes(Lexicon(name, words).text)
        print(f"{name}: {len(words):,} words, {sum(len(word) == 7 for word in words):,} of seven letters")


if __name__ == "__main__":
    main()
