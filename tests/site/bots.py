"""Small bots and rosters for the site's tests."""

import io
import zipfile

import yaml

_BIDDER = """\
import sys

{prelude}
print("{says}", file=sys.stderr, flush=True)
for line in sys.stdin:
    verb, *fields = line.split()
    if verb == "ready":
        print("ready", fields[0], flush=True)
    elif verb == "bid":
        {each_bid}
        print("bid", fields[0], min({bid}, int(fields[3])), flush=True)
    elif verb == "word":
        print("word", fields[0], "-", flush=True)
"""

BROKEN = b"raise SystemExit('no bot here')\n"


def bidder(bid=0, says="hello", prelude="pass", each_bid="pass"):
    """It names no word, so the one that pays less wins."""
    return _BIDDER.format(bid=bid, says=says, prelude=prelude, each_bid=each_bid).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_roster(folder, site=None, **keys):
    (folder / "house.py").write_bytes(bidder(9))
    roster = {
        "wordlist": "common",
        "move_time": "10s",
        "startup_time": "60s",
        "bots": [{"name": "house", "path": "house.py"}],
        "tournaments": [{"name": "duels", "players": 2, "hidden": 5, "rounds": 1, "games": 6}],
        "site": {"title": "Test contest", **(site or {})},
    }
    (folder / "arena.yml").write_text(yaml.safe_dump(roster | keys))
    return folder / "arena.yml"
