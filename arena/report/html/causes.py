"""Each bot's faults by cause: the kind of fault, and the request that it answered."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.model.record import Fault
from arena.stats.highlights import Pick
from arena.store.reader import Results

EXAMPLES = 3
_MOST_EXAMPLES = 6
_TITLES = {"illegal": "Illegal {}", "timeout": "Timeout on a {}", "crash": "Crash on a {}"}


class Example(NamedTuple):
    game: int
    fault: Fault


@dataclass(slots=True)
class Cause:
    times: int = 0
    _varied: list[tuple[Example, set[str]]] = field(default_factory=list)
    _by_detail: dict[str, Example] = field(default_factory=dict)

    @property
    def examples(self) -> list[Example]:
        """The most varied details, so that a common mistake does not hide a rare one. No two are alike."""
        varied = [example for example, _ in self._varied]
        more = [example for example in self._by_detail.values() if example not in varied]
        return (varied + more)[: max(EXAMPLES, len(varied))]

    def offer(self, example: Example) -> None:
        if len(self._by_detail) < EXAMPLES:
            self._by_detail.setdefault(example.fault.detail, example)
        if len(self._varied) < _MOST_EXAMPLES:
            words = set(example.fault.detail.split())
            if all(2 * len(words & other) < len(words | other) for _, other in self._varied):
                self._varied.append((example, words))


# By bot, then by table (None for all of them), then by title, the commonest first.
Causes = dict[int, dict[int | None, dict[str, Cause]]]


def find_causes(results: Results, excluded: Collection[int]) -> Causes:
    plan = results.plan
    places = {name: place for place, name in enumerate(plan.names)}
    found: Causes = defaultdict(lambda: defaultdict(lambda: defaultdict(Cause)))
    for record in results.incidents():
        bots = [places[name] for name in record.seats]
        if any(bot in excluded for bot in bots):
            continue
        table, _ = plan.locate(record.game)
        for fault in record.faults:
            title = _TITLES[fault.kind].format(plan.game.request_at(fault.moment).verb)
            cause = found[bots[fault.seat]][table][title]
            cause.times += 1
            cause.offer(Example(record.game, fault))
    for tables in found.values():
        for causes in list(tables.values()):
            for title, cause in causes.items():
                tables[None][title].times += cause.times
                for example in cause.examples:
                    tables[None][title].offer(example)
        for key, causes in tables.items():
            tables[key] = dict(sorted(causes.items(), key=lambda item: -item[1].times))
    return found


def first_examples(causes: Causes) -> Iterator[Pick]:
    """A game for each bot and cause."""
    for bot, tables in sorted(causes.items()):
        yield from (Pick(cause.examples[0].game, "fault", bot) for cause in tables[None].values())


def example_games(tables: dict[int | None, dict[str, Cause]]) -> list[int]:
    """All that one bot's Faults card links to, whichever table is chosen."""
    causes = (cause for table in (None, *tables) for cause in tables.get(table, {}).values())
    return list(dict.fromkeys(example.game for cause in causes for example in cause.examples))
