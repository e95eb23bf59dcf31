"""Makes each game's standard.txt and common.txt from Debian's `scowl` package, version 2020.12.07.

Usage: python wordlists/make.py [--scowl DIR] [--source DIR] [--out DIR]

With --source it also makes offensive.txt, from lists that only SCOWL's source has: apt source scowl
"""

import argparse
import re
from pathlib import Path

from arena.games.words.house_rules import USUAL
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

# SCOWL's slurs, and the swear words that it says not to use around children.
TABOO_LISTS = ("offensive.1", "offensive.2", "profane.1")
# Those have only six slurs. These are model-labelled, and leave out words in everyday harmless use.
MORE_SLURS = """
    BLACKAMOOR BOHUNK BOONG BULLDYKE CHINAMAN CHINAMEN CHINK CHINKIE CHINKY COOLIE DAGO DARKEY DARKIE
    DARKY DYKE DYKEY FAG FAGGOT FAGGOTRY FAGGOTY FAGGY GOLLIWOG GOLLIWOGG GOLLYWOG GOOK GYP GYPPER GYPPO
    HALFBREED HEBE HOMO HONKEY HONKIE HONKY HUNKIE INJUN JAP JEW JIGABOO KAFFIR KAFIR KIKE LESBO LEZ LEZZIE
    LEZZY MICK MONGOLOID MULATTO MULATTRESS MUNT NEGRESS NEGRO NEGROID NIGGERDOM NIGGERHEAD NIGGERISM
    NIGGERLING OCTOROON PAKI PICANINNY PICCANINNY PICKANINNY PIKEY POLACK POOF POOFTAH POOFTER POOVE QUADROON
    RAGHEAD REDSKIN RETARD RETARDATE SAMBO SCHVARTZE SHEENEY SHEENIE SHEENY SHEMALE SHIKSA SHIKSE SHVARTZE
    SPASTIC SPAZ SPAZZ SPIC SPICK SPIK SQUAW TOWELHEAD TRANNIE TRANNY WETBACK WHITEY WIGGA WIGGER WOG YID
    SLUT TWAT WANK WANKER WHORE
"""
ENDINGS = ("ED", "ING", "ISH", "Y", "IER", "IEST")
COMPOUND = re.compile("FUCK|(?<!^MI)SHIT(?!AKE|TAH|TIM)|^(WHORE|SLUT|COONASS|NEGRO(HEAD|ID|ISM))")
# These only look like inflections.
HARMLESS = {
    *("CHINKED", "CHINKING", "JAPED", "JAPING", "JAPPED", "JAPPING", "JEWISH", "RETARDING", "SPICED"),
    *("SPICIER", "SPICIEST", "SPICING", "SPICY", "SPIKED", "SPIKIER", "SPIKIEST", "SPIKING", "SPIKY"),
}


def playable(entry: str) -> bool:
    word = fold(entry, USUAL.tiles)
    if not entry.islower() or not re.fullmatch("[A-Z]{2,15}", word) or word in ABBREVIATIONS:
        return False
    return word in WITHOUT_VOWELS or bool(re.search("[AEIOUY]", word))


def collect(scowl: Path, kinds: tuple[str, ...], largest: int) -> set[str]:
    files = [
        file for kind in kinds for file in scowl.glob(f"{kind}-words.*") if int(file.suffix[1:]) <= largest
    ]
    return {
        fold(entry, USUAL.tiles)
        for file in files
        for entry in file.read_text("utf-8").split()
        if playable(entry)
    }


def inflections(word: str, known: set[str]) -> set[str]:
    """Plurals always, since a user's list may have them, and other forms if SCOWL knows them."""
    plurals = {re.sub("(?<![AEIOU])Y$", "IE", word) + "S"} | ({word + "ES"} if word[-1] in "OSZ" else set())
    stems = (word.removesuffix("E"), word + word[-1])
    return plurals | ({stem + ending for stem in stems for ending in ENDINGS} & known)


def offensive(scowl: Path, source: Path) -> set[str]:
    listed = [word for name in TABOO_LISTS for word in (source / "misc" / name).read_text("utf-8").split()]
    words = {fold(word, USUAL.tiles) for word in listed if word.isalpha()}.union(MORE_SLURS.split())
    known = collect(scowl, SPELLINGS + VARIANTS, 80)
    stems = (word for word in words if not re.search("([^S]S|ED|IER|IEST)$", word))
    forms = (inflections(stem, known) for stem in stems)
    return words.union(*forms, filter(COMPOUND.search, known)) - HARMLESS


def write(path: Path, words: set[str]) -> None:
    path.write_bytes(Lexicon(path.stem, words).text)
    print(f"{path}: {len(words):,} words, {sum(len(word) == 7 for word in words):,} of seven letters")


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the shipped word lists from SCOWL.")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--source", type=Path, help="SCOWL's unpacked source")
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
    if options.source:
        write(options.out / "offensive.txt", offensive(options.scowl, options.source))


if __name__ == "__main__":
    main()
