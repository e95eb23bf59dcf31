"""Makes each game's standard.txt and common.txt from Debian's `scowl` package, version 2020.12.07.

Usage: python wordlists/make.py [--scowl DIR] [--out DIR]
"""

import argparse
import re
from pathlib import Path

from arena.games.words.lexicon import Lexicon
from arena.games.words.spelling import fold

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

# On a board, most plays depend on the words of two letters. SCOWL's lack some that every player knows
# (AA, EL) and include some that none would allow (GE, YS), so the crossword game's are named here.
EVERYDAY_TWOS = """
    AD AH AM AN AS AT AW AX AY BE BI BY DO EH EM EN ER EX FA GO HA HE HI HM HO ID IF IN IS IT LA LO MA ME MI
    MU MY NO OF OH OI OK ON OP OR OW OX PA PI RE SH SO TA TI TO UH UM UP US WE YA YE YO
"""
RARER_TWOS = """
    AA AB AE AG AI AL AR BA BO DA DE ED EF EL ES ET EW FE GI JO KA KI LI MM MO NA NE NU OD OE OM OS OY PE PO
    QI SI TE UN UT WO XI XU ZA
"""
TWOS = {"standard": EVERYDAY_TWOS + RARER_TWOS, "common": EVERYDAY_TWOS}


def playable(entry: str) -> bool:
    word = fold(entry)
    if not entry.islower() or not re.fullmatch("[A-Z]{2,15}", word) or word in ABBREVIATIONS:
        return False
    return word in WITHOUT_VOWELS or bool(re.search("[AEIOUY]", word))


def collect(scowl: Path, kinds: tuple[str, ...], largest: int) -> set[str]:
    files = [
        file for kind in kinds for file in scowl.glob(f"{kind}-words.*") if int(file.suffix[1:]) <= largest
    ]
    return {fold(entry) for file in files for entry in file.read_text("utf-8").split() if playable(entry)}


def write(path: Path, words: set[str]) -> None:
    path.write_bytes(Lexicon(path.stem, words).text)
    print(f"{path}: {len(words):,} words, {sum(len(word) == 7 for word in words):,} of seven letters")


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the shipped word lists from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--out", type=Path, default=Path(__file__).parent)
    options = parser.parse_args()
    if not (options.scowl / "english-words.10").exists():
        parser.error(f"SCOWL is not in {options.scowl}. On Debian or Ubuntu: sudo apt install scowl")
    (options.out / "crossword").mkdir(exist_ok=True)
    for name, (kinds, largest) in LISTS.items():
        words = collect(options.scowl, kinds, largest)
        write(options.out / f"{name}.txt", {word for word in words if len(word) <= 7})
        longer = {word for word in words if len(word) > 2}
        write(options.out / "crossword" / f"{name}.txt", longer.union(TWOS[name].split()))


if __name__ == "__main__":
    main()
