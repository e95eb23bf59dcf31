"""javac reads neither Windows-1252 as UTF-8 nor a byte-order mark, and gcc does not read UTF-16."""

import re
from contextlib import suppress
from pathlib import Path

from arena.errors import ArenaError
from arena.packaging.freshness import own_files
from arena.packaging.languages import extension_of, source_text
from arena.packaging.layout.compiled import C_FAMILY
from arena.packaging.layout.sources import HEADERS
from arena.packaging.packages.declared import PROJECT_FILES
from arena.reading.files import decode

# Not the first line of a pom.xml, which gives that file's own encoding.
_ANOTHER_ENCODING = re.compile(
    r"(?i)(?<![\"'] )encoding[ =>'\"]++(?:cp|windows|iso|latin|ms|utf(?!-?8)|gb|big|euc|s)"
)


def recode_sources(folder: Path, build: str) -> None:
    files = own_files(folder)
    recipes = [build, *(source_text(file) for file in files if file.name in PROJECT_FILES)]
    as_they_are = any(map(_ANOTHER_ENCODING.search, recipes))
    for file in files:
        if file.name in ("gradlew", "mvnw"):
            file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n"))
        elif not as_they_are and _needs_utf8(file):
            with suppress(ArenaError):  # not text at all, which the compiler will say
                file.write_bytes(decode(file.read_bytes(), file).text.encode())


def _needs_utf8(file: Path) -> bool:
    if file.suffix == ".java":
        return not file.read_bytes().isascii()
    return extension_of(file) in (*C_FAMILY, *HEADERS) and b"\0" in file.read_bytes()
