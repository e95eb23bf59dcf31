"""One bot's faults in a run, each with the output around it."""

from collections import Counter
from collections.abc import Iterator

from arena.errors import ArenaError
from arena.model.record import FAULT_KINDS, Fault, Record, SitOut
from arena.reading.suggest import quoted, suggestion
from arena.store.reader import Results
from arena.text import plural, printable, shorten

_LINES_BEFORE = 15
_LINES_AFTER = 15
_LONGEST_LINE = 300


def list_faults(results: Results, name: str, game: int | None = None) -> Iterator[str]:
    """In schedule order, with a count at the end. A long run's list is never held in memory."""
    if name not in results.plan.names:
        raise ArenaError(
            f"{results.folder} has no bot {quoted(name)}. {suggestion(name, results.plan.names)}"
        )
    kinds: Counter[str] = Counter()
    games = sat_out = 0
    for record in results.incidents() if game is None else [results.game(game)]:
        if name not in record.seats:
            if game is not None:
                raise ArenaError(f"{name} did not play in game {game}: {', '.join(record.seats)} did")
            continue
        seat = record.seats.index(name)
        faults = [(place, fault) for place, fault in enumerate(record.faults) if fault.seat == seat]
        games += bool(faults)
        for place, fault in faults:
            kinds[fault.kind] += 1
            yield f"{_place(results, record, fault)}\n  {fault.kind}: {printable(fault.detail)}"
            yield from _output(results.excerpt(name, record.game, place))
            yield ""
        for sit_out in record.sat_out:
            if sit_out.seat == seat:
                sat_out += 1
                yield f"{_place(results, record, sit_out)}\n  sat out from here to the end of the game\n"
    yield _summary(printable(name), kinds, games, sat_out, "" if game is None else f" in game {game}")


def _place(results: Results, record: Record, incident: Fault | SitOut) -> str:
    table = results.plan.tables[results.plan.locate(record.game)[0]]
    return f"Game {record.game} ({printable(table.title)}), {record.describe(incident.moment)}"


def _output(excerpt: tuple[bytes, bytes] | None) -> Iterator[str]:
    if excerpt is None:
        return
    before, after = (part.splitlines() for part in excerpt)
    for heading, lines in (("before", before[-_LINES_BEFORE:]), ("after", after[:_LINES_AFTER])):
        if lines:
            yield f"  output {heading}:"
            yield from (f"    | {shorten(printable(line, keep_lines=True), _LONGEST_LINE)}" for line in lines)


def _summary(name: str, kinds: Counter[str], games: int, sat_out: int, where: str) -> str:
    text = f"{name} had no faults{where}."
    if kinds:
        by_kind = ", ".join(f"{kinds[kind]:,} {kind}" for kind in FAULT_KINDS if kinds[kind])
        text = f"{name} had {plural(kinds.total(), 'fault')} in {plural(games, 'game')}: {by_kind}."
    return text + (f" It sat out all or part of {plural(sat_out, 'game')}." if sat_out else "")
