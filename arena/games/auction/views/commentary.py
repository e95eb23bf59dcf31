"""One game, auction by auction. Each part is drawn on its own, so a game can be shown as it is played."""

from collections.abc import Iterable, Iterator, Sequence

from wcwidth import wcswidth

from arena.errors import ArenaError
from arena.games.auction.hints import suggested_word
from arena.games.auction.record import GameRecord, Round
from arena.games.auction.tiles import word_score
from arena.games.words.lexicon import Lexicon
from arena.model.record import Fault, Moment, SitOut
from arena.terminal.grid import WIDTH
from arena.text import plural, printable

CONCEALED = "?"
_BID_WIDTH = 3


class AuctionCommentary:
    def __init__(self, record: GameRecord, lexicon: Lexicon, viewer: int | None = None) -> None:
        self._record = record
        self._names = [printable(name) for name in record.seats]
        self._rules = record.rules
        self._rounds_told = self._steps_told = 0  # the steps are those of the round after them
        self._faults_seen = self._sit_outs_seen = 0
        self._incidents: dict[Moment, list[Fault | SitOut]] = {}
        self._lexicon = lexicon
        self._written = lexicon.rules.tiles.written
        self._viewer = viewer
        self._bid_width = max(_BID_WIDTH, len(str(lexicon.rules.start_points)))
        # Where names would make a row too wide, seat numbers stand in: above the bids, then for the winner.
        names, numbers = self._names, list(map(str, range(len(record.seats))))
        for bidders, winners in ((names, names), (numbers, names), (numbers, numbers)):
            self._bidders, self._winners = bidders, winners
            self._gap = " " if bidders is numbers else "  "
            if wcswidth(self._row("", "", bidders, "", "", "RETAINS (tie)")) <= WIDTH:
                break

    def opening(self, title: str) -> str:
        rules = self._rules
        settings = f"{rules.players} players, hidden {rules.hidden}, {plural(rules.rounds, 'round')}"
        seats = [f"{seat} {name}" for seat, name in enumerate(self._names)]
        return f"{printable(title)}: {settings}\n{_listed('Seats:', seats)}"

    def news(self, only_round: int | None = None) -> Iterator[str]:
        record = self._record
        new: list[Fault | SitOut] = [
            *record.faults[self._faults_seen :],
            *record.sat_out[self._sit_outs_seen :],
        ]
        self._faults_seen, self._sit_outs_seen = len(record.faults), len(record.sat_out)
        for incident in new:
            self._incidents.setdefault(incident.moment, []).append(incident)
        for number, played in enumerate(record.rounds[self._rounds_told :], self._rounds_told + 1):
            if only_round in (None, number):
                yield from self._round(number, played)
            self._steps_told = 0 if played.totals else 1 + len(played.auctions)
            self._rounds_told += bool(played.totals)

    def _round(self, number: int, played: Round) -> Iterator[str]:
        if not self._steps_told:
            yield self._round_start(number, played)
        for auction in range(max(1, self._steps_told), len(played.auctions) + 1):
            yield self._auction(played, auction)
            yield from map(self._incident, self._incidents.pop((number, auction), ()))
        if played.totals:
            yield self._round_end(played)
            yield from map(self._incident, self._incidents.pop((number, None), ()))

    def _round_start(self, number: int, played: Round) -> str:
        lines = ["", f"Round {number} of {self._rules.rounds}"]
        if self._rules.hidden:
            dealt = zip(self._names, self._racks(played, 0), strict=True)
            lines.append(_listed("Concealed:", [f"{name} {rack}" for name, rack in dealt]))
        if self._rules.auctions:
            lines += ["", self._row("#", "letter", self._bidders, "price", "winner", "rack")]
        return "\n".join(lines)

    def _auction(self, played: Round, number: int) -> str:
        """`number` counts from 1."""
        sale = played.auctions[number - 1]
        bids = ["-" if bid is None else str(bid) for bid in sale.bids(self._rules.players)]
        rack = self._racks(played, number)[sale.winner]
        if sale.amounts.count(max(sale.amounts)) > 1:
            rack = f"{rack:7} (tie)"
        letter = self._written(sale.letter)
        return self._row(str(number), letter, bids, str(sale.price), self._winners[sale.winner], rack)

    def _incident(self, incident: Fault | SitOut) -> str:
        name = self._names[incident.seat]
        if isinstance(incident, SitOut):
            return f"    ! {name} sits out the rest of the game"
        # The detail may quote a word or a rack.
        detail = f": {printable(incident.detail)}" if self._sees(incident.seat) else ""
        return f"    ! {name}, {incident.kind}{detail}"

    def _round_end(self, played: Round) -> str:
        rows = [("bot", "rack", "word", "score", "best word", "spent", "total")]
        for seat, (name, rack) in enumerate(zip(self._names, self._racks(played), strict=True)):
            score = played.scores[seat]
            word, best = CONCEALED, CONCEALED
            if self._sees(seat):
                word, best = self._written(played.words[seat] or "-"), self._best_word(rack, score)
            spent = sum(sale.price for sale in played.auctions if sale.winner == seat)
            rows.append((name, rack, word, str(score), best, str(spent), str(played.totals[seat])))
        return "\n" + _columns(rows, "<<<><>>")

    def result(self) -> str:
        totals = self._record.totals
        ranked = sorted(zip(self._names, totals, strict=True), key=lambda entry: -entry[1])
        winners = [name for name, total in ranked if total == max(totals)]
        verdict = f"{winners[0]} wins." if len(winners) == 1 else _listed("The win is shared:", winners)
        return f"\n{_listed('Totals:', [f'{name} {total}' for name, total in ranked])}\n{verdict}"

    def _sees(self, seat: int) -> bool:
        return self._viewer in (None, seat)

    def _racks(self, played: Round, after: int | None = None) -> list[str]:
        dealt = [
            letters if self._sees(seat) else CONCEALED * len(letters)
            for seat, letters in enumerate(played.concealed)
        ]
        return list(map(self._written, Round(dealt, played.auctions).racks(after)))

    def _best_word(self, rack: str, score: int) -> str:
        best = suggested_word(self._lexicon, self._lexicon.rules.tiles.read(rack))
        if best is None:
            return "-"
        missed = word_score(best, self._lexicon.rules) - score
        return self._written(f"{best} (+{missed})" if missed > 0 else best)

    def _row(self, number: str, letter: str, bids: Sequence[str], price: str, winner: str, rack: str) -> str:
        widths = (max(self._bid_width, wcswidth(bidder)) for bidder in self._bidders)
        columns = self._gap.join(_padded(bid, ">", width) for bid, width in zip(bids, widths, strict=True))
        winner = _padded(winner, "<", max(map(wcswidth, ("winner", *self._winners))))
        return f"{number:>2}  {letter:6}  {columns}  {price:>5}  {winner}  {rack}"


def replay(record: GameRecord, lexicon: Lexicon, title: str, only_round: int | None = None) -> Iterator[str]:
    if only_round and only_round > len(record.rounds):
        raise ArenaError(
            f"--round {only_round}: game {record.game} has {plural(len(record.rounds), 'round')}"
        )
    commentary = AuctionCommentary(record, lexicon)
    yield commentary.opening(title)
    yield from commentary.news(only_round)
    yield commentary.result()


def _listed(heading: str, items: Iterable[str]) -> str:
    """Items with commas between, on as many lines as they need."""
    lines = [heading]
    for item in items:
        if wcswidth(f"{lines[-1]} {item},") > WIDTH and lines[-1] != heading:
            lines.append(" " * len(heading))
        lines[-1] += f" {item},"
    return "\n".join(lines).removesuffix(",")


def _padded(text: str, side: str, width: int) -> str:
    padding = " " * (width - wcswidth(text))
    return text + padding if side == "<" else padding + text


def _columns(rows: Sequence[Sequence[str]], sides: str) -> str:
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(_padded, row, sides, widths)) for row in rows)
