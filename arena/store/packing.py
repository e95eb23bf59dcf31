"""A game as a few hundred bytes: format 1 of the store.

Numbers are written as UTF-8 code points. That is a variable-length integer code which Python reads and
writes at C speed, and the limit on rounds keeps every number within its range.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from arena.games.auction.record import FAULT_KINDS, Auction, Fault, GameRecord, Round, SitOut
from arena.games.auction.rules import STARTING_POINTS
from arena.games.auction.tiles import RACK_SIZE
from arena.store.plan import Table

# What the standings need of one seat in one game. `bot` is its place in `Plan.bots`.
SUMMARY_FIELDS = ("bot", "total", "spent", "sevens", *FAULT_KINDS, "sat_out")


class PackedGame(NamedTuple):
    table: int  # its place in `Plan.tables`
    position: int  # the game's index within the table
    summary: bytes  # SUMMARY_FIELDS for each seat
    moves: bytes
    incidents: bytes | None  # faults and sit-outs, if there were any


def pack_numbers(numbers: Iterable[int]) -> bytes:
    return "".join(map(chr, numbers)).encode(errors="surrogatepass")


def unpack_numbers(packed: bytes) -> list[int]:
    return list(map(ord, packed.decode(errors="surrogatepass")))


def pack(table: int, position: int, bots: Sequence[int], record: GameRecord) -> PackedGame:
    letters: list[str] = []
    words: list[str] = []
    numbers: list[int] = []
    for played in record.rounds:
        letters += played.concealed
        words += [word or "" for word in played.words]
        for auction in played.auctions:
            letters.append(auction.letter)
            numbers += auction.amounts
            numbers += (auction.winner, auction.price)
        numbers += played.scores
    moves = f"{''.join(letters)}\n{' '.join(words)}\n".encode() + pack_numbers(numbers)
    incidents = None
    if record.faults or record.sat_out:
        incidents = zlib.compress(json.dumps([record.faults, record.sat_out]).encode())
    # Games hardly repeat themselves, so searching for repeats would only cost time.
    deflate = zlib.compressobj(wbits=10, memLevel=6, strategy=zlib.Z_HUFFMAN_ONLY)
    packed_moves = deflate.compress(moves) + deflate.flush()
    return PackedGame(table, position, pack_numbers(_summarise(bots, record)), packed_moves, incidents)


def _summarise(bots: Sequence[int], record: GameRecord) -> list[int]:
    scores = zip(*(played.scores for played in record.rounds), strict=True)
    words = zip(*(played.words for played in record.rounds), strict=True)
    summary: list[int] = []
    for seat, (bot, total, scored, named) in enumerate(zip(bots, record.totals, scores, words, strict=True)):
        kinds = [fault.kind for fault in record.faults if fault.seat == seat]
        sevens = list(map(len, filter(None, named))).count(RACK_SIZE)
        summary += (bot, total, STARTING_POINTS + sum(scored) - total, sevens)
        summary += map(kinds.count, FAULT_KINDS)
        summary.append(any(sit_out.seat == seat for sit_out in record.sat_out))
    return summary


def seated_bots(summary: bytes) -> list[int]:
    return unpack_numbers(summary)[:: len(SUMMARY_FIELDS)]


def unpack(packed: PackedGame, table: Table, names: Sequence[str]) -> GameRecord:
    letter_text, word_text, number_bytes = zlib.decompress(packed.moves).split(b"\n", 2)
    letters = iter(letter_text.decode())
    words = iter(word_text.decode().split(" "))
    numbers = iter(unpack_numbers(number_bytes))
    seats = range(table.players)
    points = [STARTING_POINTS] * table.players
    rounds = []
    for _ in range(table.rounds):
        played = Round(["".join(islice(letters, table.hidden)) for _ in seats])
        room = [RACK_SIZE - table.hidden] * table.players
        bidders = tuple(seats)
        for letter in islice(letters, sum(room)):
            *amounts, winner, price = islice(numbers, len(bidders) + 2)
            played.auctions.append(Auction(letter, bidders, amounts, winner, price))
            points[winner] -= price
            room[winner] -= 1
            if not room[winner]:
                bidders = tuple(seat for seat in bidders if seat != winner)
        played.words = [word or None for word in islice(words, table.players)]
        played.scores = list(islice(numbers, table.players))
        points = [held + score for held, score in zip(points, played.scores, strict=True)]
        played.totals = list(points)
        rounds.append(played)
    faults, sat_out = json.loads(zlib.decompress(packed.incidents)) if packed.incidents else ([], [])
    return GameRecord(
        tournament=table.tournament,
        hidden=table.hidden,
        game=table.first_game + packed.position,
        deal=packed.position // table.rotations,
        seats=[names[bot] for bot in seated_bots(packed.summary)],
        rounds=rounds,
        faults=[Fault(*fault) for fault in faults],
        sat_out=[SitOut(*sit_out) for sit_out in sat_out],
    )
