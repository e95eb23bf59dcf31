"""Keeps text from users and bots harmless in a terminal."""


def printable(text: str | bytes, *, keep_lines: bool = False) -> str:
    """Spell out control characters, direction overrides and bytes that are not UTF-8."""
    if isinstance(text, bytes):
        text = text.decode(errors="backslashreplace")
    if text.isprintable():
        return text
    if keep_lines:
        text = text.replace("\r\n", "\n")
    kept = "\n\t" if keep_lines else ""
    return "".join(c if c.isprintable() or c in kept else c.encode("unicode_escape").decode() for c in text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}... ({len(text):,} characters)"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
