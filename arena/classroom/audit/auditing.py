"""Puts the three searches together, and words what they find."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from arena.classroom.audit.collusion import LEAST_RIVALS, collusions
from arena.classroom.audit.decisions import Decisions, Likeness
from arena.classroom.audit.findings import GAMES_SHOWN, Audit, Finding, distinct_entries, linked_groups
from arena.classroom.audit.sources import RUN, Code, Overlap, overlaps, read_code
from arena.model.people import Directory
from arena.stats.seated import games_by_bot
from arena.store.class_notes import read_notes
from arena.store.reader import Results
from arena.text import shorten

# Short bots that play simply come out alike without any copying.
_LEAST_RUNS_IF_SIMPLE = 150


def audit(
    results: Results, advance: Callable[[], object] = lambda: None, against: Sequence[Results] = ()
) -> Audit:
    """`advance` is called for each stored game."""
    plan, play_style = results.plan, results.plan.game.play_style()
    entries = distinct_entries(plan.bots)
    code = read_code(results, entries)
    earlier = [read_code(each, distinct_entries(each.plan.bots)) for each in against]
    notes = [
        f"Source not compared, as the files that played{f' in {each.results.folder}' * (each is not code)}"
        f" are gone: {shorten(', '.join(each.unread), 500)}."
        for each in (code, *earlier)
        if each.unread
    ]
    decisions = Decisions(results, play_style, entries, advance) if play_style else None
    simple = cache(decisions.is_simple) if decisions else lambda _: False
    shared_source = {
        pair: overlap
        for pair, overlap in overlaps(code).items()
        if overlap.runs >= _LEAST_RUNS_IF_SIMPLE or not all(map(simple, pair))
    }
    findings = list(_copies(results, shared_source, decisions.likenesses() if decisions else []))
    findings += (finding for each in earlier for finding in _old_copies(code, each, simple))
    del decisions, simple
    if play_style is None:
        notes.append(f"The {plan.game.name} game does not say how to compare play, so only source was.")
        return Audit(findings, notes)
    if len(plan.bots) < LEAST_RIVALS + 2 or not any(table.drawn for table in plan.tables):
        notes.append(
            f"Collusion was not looked for. That takes at least {LEAST_RIVALS + 2} bots and tables drawn "
            "from them, as with `players: 3`, so that each is seen both with a partner and without."
        )
    return Audit([*findings, *collusions(results, play_style, entries)], notes)


def _shared_source(one: str, other: str, overlap: Overlap) -> str:
    return (
        f"{one} and {other} share {overlap.runs:,} runs of {RUN} tokens that are in no "
        f"starter, which is {overlap.share:.0%} of the shorter one's own code, with names and comments "
        f"left aside. Compare {overlap.files[0]} with {overlap.files[1]}."
    )


def _old_copies(code: Code, earlier: Code, simple: Callable[[int], bool]) -> Iterator[Finding]:
    """A team's own earlier version is none."""
    runs = code.results, earlier.results
    teams, old_teams = (read_notes(each.folder).bots for each in runs)
    for (one, other), overlap in overlaps(code, earlier).items():
        bot, old = runs[0].plan.bots[one], runs[1].plan.bots[other]
        if bot.name in teams and old.name in old_teams:
            authors = Directory((person, None) for person in old_teams[old.name].people)
            is_own = any(map(authors.find, teams[bot.name].people))
        else:
            homes = {Path(each.source.get("dir", "")).parent for each in (bot, old)}
            is_own = bot.name == old.name and len(homes) == 1
        if not is_own and (overlap.runs >= _LEAST_RUNS_IF_SIMPLE or not simple(one)):
            names = bot.name, f"{old.name} of {runs[1].folder}"
            yield Finding("copy", names, _shared_source(*names, overlap), [])


def _copies(
    results: Results, shared_source: Mapping[tuple[int, int], Overlap], likenesses: Sequence[Likeness]
) -> Iterator[Finding]:
    """One for each group of bots that are linked in either way."""
    names = results.plan.names
    links = [*shared_source, *((each.bots[0], bot) for each in likenesses for bot in each.bots[1:])]
    played = games_by_bot(results) if links else {}
    for group in linked_groups(links):
        evidence = [
            _shared_source(names[one], names[other], overlap)
            for (one, other), overlap in shared_source.items()
            if one in group
        ][:GAMES_SHOWN]
        games: list[int] = []
        for likeness in (each for each in likenesses if each.bots[0] in group):
            record, decision, other_record, other = likeness.examples[0]
            reply = record.reply(decision.seat, decision.moment)
            evidence.append(
                f"{record.seats[decision.seat]} and {other_record.seats[other.seat]} made the same move in "
                f"{likeness.agreed:,} of {likeness.compared:,} like situations in which it was not an "
                f"obvious or habitual one. For instance, both answered {reply}: in game {record.game}, "
                f"{record.describe(decision.moment)}, and in game {other_record.game}, "
                f"{other_record.describe(other.moment)}."
            )
            games += (each.game for example in likeness.examples for each in (example[0], example[2]))
        first, second = (played[names[bot]] for bot in group[:2])
        games += [*sorted(set(first) & set(second)), *first[:1], *second[:1]]
        yield Finding(
            "copy", [names[bot] for bot in group], " ".join(evidence), [*dict.fromkeys(games)][:GAMES_SHOWN]
        )
