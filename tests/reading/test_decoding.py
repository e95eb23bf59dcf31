from pathlib import Path

import pytest

from arena.errors import ArenaError
from arena.reading.files import decode

WESTERN = ["name: Zoë\n", "name: €5\n", "cat\nmêlée\n", "name: ÉÉ\r\n", "name: “l’été”…\n"]
OTHER = ["name: Иван\n", "name: 👩\u200d💻\n", "name: 名前\n"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_short_file_is_read_rightly_and_can_be_saved_the_same_way(encoding):
    for text in WESTERN + OTHER * (encoding in UNICODE):
        decoded = decode(text.encode(encoding), Path("bot.yml"))
        assert decoded.text == text
        assert text.encode(decoded.encoding) == text.encode(encoding)


def test_a_byte_that_windows_lacks_is_latin_1():
    assert decode(b"caf\xe9 # \x8d\n", Path("bot.yml")).text == "café # \x8d\n"


@pytest.mark.parametrize(
    "data",
    [b"cat\0dog\n", b"\xef\xbb\xbfcaf\xe9", "cat\n".encode("utf-16")[:-1], b"%PDF-1.7", b"{\\rtf1 cat}"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(ArenaError, match=r"bot\.yml is not plain text"):
        decode(data, Path("bot.yml"))


def test_a_long_file_may_have_its_only_accent_last():
    text = "cat\n" * 100_000 + "café"
    assert decode(text.encode("cp1252"), Path("list.txt")).text == text
