import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.process.replies import MAX_LINE, Reply, ReplyReader


def read(pieces):
    """The answer to request 12, and all that went to the log."""
    reader, answer, log = ReplyReader(), None, b""
    for piece in pieces:
        found, chatter = reader.feed(piece, b"bid 12 " if answer is None else b"bid 13 ")
        answer, log = answer if found is None else found, log + chatter
        assert len(reader.unfinished) <= MAX_LINE + 2
    return answer, log + reader.unfinished


@pytest.mark.parametrize("size", [1, 7, 1 << 20])
@pytest.mark.parametrize(
    ("data", "answer", "log"),
    [
        (b"bid 12 5\n", b"5", b""),
        (b"\xef\xbb\xbf  bid\t12   5 extra \r\n", b"5 extra", b""),
        (b"bid 12\r\n", b"", b""),
        (b"hm\nbid 11 9\nbid 12 5\nbid 12 6\ntrailing", b"5", b"hm\nbid 11 9\nbid 12 6\ntrailing"),
        (
            b"bid 123 5\nword 12 5\nmy bid 12 5\nbid 12 5",
            None,
            b"bid 123 5\nword 12 5\nmy bid 12 5\nbid 12 5",
        ),
        (b"bid 12 5".ljust(MAX_LINE) + b"\r\n", b"5", b""),
        (b"bid 12 5".ljust(MAX_LINE + 1) + b"\n", Reply.TOO_LONG, b"bid 12 5".ljust(MAX_LINE + 1) + b"\n"),
        (b" " * 9000 + b"bid 12 5\nbid 12 6\n", b"6", b" " * 9000 + b"bid 12 5\n"),
        (b"bid 12 " + b"9" * 9000, Reply.TOO_LONG, b"bid 12 " + b"9" * 9000),
        (b"x" * 4097 + b"bid 12 5\nbid 12 6\n", b"6", b"x" * 4097 + b"bid 12 5\n"),
    ],
    ids=range(10),
)
def test_the_reply_is_found_however_the_bytes_are_cut(data, answer, log, size):
    assert read(data[at : at + size] for at in range(0, len(data), size)) == (answer, log)


@given(st.lists(st.binary(max_size=50)))
def test_all_that_is_not_the_reply_reaches_the_log(noise):
    assert read([*noise, b"\nbid 12 5\n"]) == (b"5", b"".join(noise) + b"\n")
