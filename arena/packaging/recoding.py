"""Saves sources again, in a build's own copy, in the form that compilers on this system read."""

import re
from contextlib import suppress
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.freshness import own_files
from arena.packaging.languages import source_text
from arena.packaging.layout.compiled import C_FAMILY
from arena.packaging.layout.projects import PROJECT_FILES
from arena.packaging.layout.sources import HEADERS
from arena.reading.files import decode

_ANOTHER_ENCODING = re.compile(
    r"(?i)encoding[ =>'\"]++(?!utf-?8)(?:cp|windows|iso|latin|ms|utf|gb|big|euc|s)"
)


def recode_sources(folder: Path, build: str) -> None:
    """javac reads neither Windows-1252 as UTF-8 nor a byte-order mark, and gcc does not read UTF-16."""
    files = own_files(folder)
    recipes = [build, *(source_text(file) for file in files if file.name in PROJECT_FILES)]
    # The first line of a pom.xml gives its own encoding, and not that of the sources.
    as_they_are = any(_ANOTHER_ENCODING.search(re.sub(r"<\?xml.{0,80}?>", "", text)) for text in recipes)
    for file in files:
        if file.name in ("gradlew", "mvnw"):
            _rewrite(file, file.read_bytes().replace(b"\r\n", b"\n"))
        elif not as_they_are and _needs_utf8(file):
            with suppress(ArenaError):  # not text at all, which the compiler will say
                _rewrite(file, decode(file.read_bytes(), file).text.encode())


def _needs_utf8(file: Path) -> bool:
    if file.suffix == ".java":
        return not file.read_bytes().isascii()
    return file.suffix in (*C_FAMILY, *HEADERS) and file.read_bytes().startswith((b"\xff\xfe", b"\xfe\xff"))


def _rewrite(file: Path, content: bytes) -> None:
    if content != file.read_bytes():
        file.write_bytes(content)
