"""What a person who holds a seat is asked. The arguments are the fields of a bot's request."""

import re

from arena.games.auction.tiles import can_spell
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import VALUES
from arena.terminal.prompt import ask
from arena.text import plural, printable, shorten


def ask_bid(letter: str, points: str, rack: str, auctions_left: str) -> str:
    def read(typed: str) -> str:
        if not re.fullmatch(r"[0-9]{0,9}", typed) or int(typed or 0) > int(points):
            raise ValueError(f"A bid is a whole number from 0 to {points}.")
        return typed or "0"

    offer = f"{letter} (value {VALUES[letter]}, {plural(int(auctions_left), 'auction')} left)."
    held = f"You hold {rack.strip('-') or 'no letters'} and {plural(int(points), 'point')}."
    return ask(f"{offer} {held} Bid [0]: ", read)


def ask_word(rack: str, lexicon: Lexicon) -> str:
    def read(typed: str) -> str:
        word = typed.upper()
        if not any(map(str.isalpha, word)):
            return "-"
        if not can_spell(word, rack):
            raise ValueError(f"{shorten(printable(word), 20)} is not in your rack.")
        if word not in lexicon.words:
            raise ValueError(f"{word} is not on the list.")
        return word

    return ask(f"You hold {rack}. Word [none]: ", read)
