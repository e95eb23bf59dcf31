"""A game in the GCG format, which the game's other programs open."""

import re

from arena.games.crossword.moves import Play
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import PLAYERS, adjustments
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import SHIPPED
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.text import printable


def write_gcg(record: GameRecord, lexicon: Lexicon) -> str:
    nicknames, written = nicknames_of(record.seats), record.rules.tiles.written
    lines = heading_lines(record.seats, f"{record.tournament}, game {record.game}", lexicon)

    totals = [0] * PLAYERS
    for number, (seat, rack, move) in enumerate(record.turns, start=1):
        totals[seat] += move.score
        event = f"{move.square} {move.placed}" if isinstance(move, Play) else f"-{move.tiles}"
        lines.append(f">{nicknames[seat]}: {written(rack)} {written(event)} +{move.score} {totals[seat]}")
        lines += [f"#note {f.kind}: {printable(f.detail)}" for f in record.faults if f.moment == (number,)]

    if record.left:
        lines += ending_lines(record.left, record.totals, record.turns[-1].seat, nicknames, record.rules)
    return "".join(f"{line}\n" for line in lines)


def heading_lines(players: list[str], title: str, lexicon: Lexicon) -> list[str]:
    nicknames, lines = nicknames_of(players), ["#character-encoding UTF-8"]
    lines += [f"#player{seat + 1} {nicknames[seat]} {printable(players[seat])}" for seat in range(PLAYERS)]
    # Not `#lexicon`: readers refuse a file that names one which they do not have.
    lines.append(printable("; ".join([f"#title {title}", *lexicon.rules.changes])))
    digest = "" if lexicon.name in SHIPPED else f" (sha256 {lexicon.digest[:16]})"
    lines.append(f"#description Word list: {printable(lexicon.name)}{digest}")
    return lines + _variant(lexicon.rules)


def ending_lines(
    racks: list[str], totals: list[int], last_seat: int, nicknames: list[str], rules: HouseRules
) -> list[str]:
    """For the tiles left, which the totals count already."""
    left, changes = list(map(rules.tiles.written, racks)), adjustments(racks, rules)
    if all(left):
        # Readers take these two lines as turns, so the last mover's comes first.
        return [
            f">{nicknames[seat]}: {left[seat]} ({left[seat]}) -{-changes[seat]} {totals[seat]}"
            for seat in (last_seat, 1 - last_seat)
        ]
    out = left.index("")
    return [f">{nicknames[out]}: ({left[1 - out]}) +{changes[out]} {totals[out]}"]


def _variant(rules: HouseRules) -> list[str]:
    """By Macondo's names. A contest's own are `custom`, so that no reader takes them for the usual ones."""
    tiles = rules.tiles.name if rules.tiles in TILE_SETS.values() else "custom"
    board = "SuperCrosswordGame" if rules.board == BOARDS["super"] else "custom"
    lines = {
        "tiles": f"#tile-distribution {'english_super' if tiles == 'super' else tiles}",
        "board": f"#board-layout {board}",
    }
    # With the super board, readers assume the super tiles unless they are told.
    return [line for key, line in lines.items() if key in rules.to_json() or rules.board != USUAL.board]


def nicknames_of(names: list[str]) -> list[str]:
    """Each is one token, and they differ."""
    tokens = [re.sub(r"[^\w.-]+", "_", name) for name in names]
    return tokens if tokens[0] != tokens[1] else [f"{token}_{seat + 1}" for seat, token in enumerate(tokens)]
