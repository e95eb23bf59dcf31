"""A team's name, and the account's name that follows from it."""

import unicodedata

from arena.packaging.fields import read_name
from arena.reading.suggest import quoted
from arena.site.refusals import Refusal
from arena.text import printable

_LONGEST_USERNAME = 150
# What word processors and phones make of the marks on a keyboard.
_AS_TYPED = str.maketrans(
    dict.fromkeys("‘’‚ʼʻ´`′", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐‑‒–—−", "-")
)


def username_of(name: str) -> str:
    """Names that differ only in case, spacing or the form of a letter or a mark are one account."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_AS_TYPED)).casefold().split())[
        :_LONGEST_USERNAME
    ]


def clean_name(typed: str) -> str:
    if not typed.strip():
        raise Refusal("the name is missing.")
    try:
        name = read_name(" ".join(typed.split()))
    except ValueError as error:
        raise Refusal(f"a name {error}") from None
    if printable(name) != name:
        raise Refusal(f"the name {quoted(name)} has a character that cannot be shown.")
    return name
