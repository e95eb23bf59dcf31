"""Keeps text from users and bots harmless where it is shown, and otherwise as it was typed."""

import re
import unicodedata

# Joiners, direction marks and wide spaces are not here: scripts and emoji need them.
_HARMFUL = re.compile(
    r"""[\x00-\x1f\x7f-\x9f\u2028\u2029]          # moves the cursor, or commands the terminal
      | [\u202a-\u202e\u2066-\u206f]              # reorders the text after it
      | [\u200b\u2060-\u2064\ufeff\ufff9-\ufffb]  # invisible, so that two names would look like one
      | [\ud800-\udfff\ufffe\uffff]               # not a character
    """,
    re.VERBOSE,
)
_LONGEST_STORED_QUOTE = 40


def printable(text: str | bytes, *, keep_lines: bool = False) -> str:
    """Spell out control characters, direction overrides and bytes that are not UTF-8."""
    if isinstance(text, bytes):
        text = text.decode(errors="backslashreplace")
    if text.isprintable():
        return text
    if keep_lines:
        text = text.replace("\r\n", "\n")
    kept = "\n\t" if keep_lines else ""
    return _HARMFUL.sub(lambda found: found[0] if found[0] in kept else _escaped(found[0]), text)


def isolated(text: str) -> str:
    """Keep right-to-left text from swapping places with the figures beside it. Call it after `printable`."""
    return f"\u2068{text}\u2069" if any(map(is_right_to_left, text)) else text


def is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL", "AN")


def shorten(text: str, limit: int) -> str:
    """Never cuts an emoji in two, or a letter from its accent."""
    if len(text) <= limit:
        return text
    if not text[limit - 1 : limit + 1].isascii():
        from wcwidth import iter_graphemes

        *_, cut = iter_graphemes(text[: limit + 1])
        limit -= len(cut) - 1
    return _cut(text, limit)


def stored_quote(reply: bytes) -> str:
    """A bot's reply as a fault's detail holds it. Games are stored and compared with this, so it is fixed."""
    text = "".join(c if c.isprintable() else _escaped(c) for c in reply.decode(errors="backslashreplace"))
    return text if len(text) <= _LONGEST_STORED_QUOTE else _cut(text, _LONGEST_STORED_QUOTE)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def _escaped(character: str) -> str:
    return character.encode("unicode_escape").decode()


def _cut(text: str, length: int) -> str:
    return f"{text[:length]}... ({len(text):,} characters)"
