"""The figures that the page's scripts draw. Bots are places in `Plan.bots`, and tables in `Plan.tables`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from arena.game import Game
from arena.model.report import Fields, Survey
from arena.report.figures import line_labels, think_time_cells
from arena.report.html.causes import Cause, Causes
from arena.report.html.privacy import Audience
from arena.report.html.ranking import headlines
from arena.stats.standings import Row, Standings
from arena.store.plan import Entrant, Plan, Table
from arena.store.think_times import EDGES, ThinkTimes
from arena.text import isolated, printable

_BUCKETS_A_BAR = 2


def outline(game: Game, names: Sequence[str], tables: Sequence[Table]) -> Fields:
    """All that the viewer needs."""
    variant = game.variant
    return {
        "momentNames": game.record_type.moment_names,
        "variant": variant and {"name": variant.name, "meaning": variant.meaning or variant.name},
        "bots": [{"name": _shown(name), "key": printable(name)} for name in names],
        "tables": [
            {
                "tournament": _shown(table.tournament),
                "title": _shown(table.tournament) + table.title.removeprefix(table.tournament),
                "variant": table.variant,
                "players": table.players,
                "settings": dict(table.settings),
            }
            for table in tables
        ],
    }


def report_data(
    plan: Plan, standings: Standings, causes: Causes, survey: Survey[Any] | None, audience: Audience
) -> Fields:
    fields = outline(plan.game, plan.names, plan.tables)
    for place, bot in enumerate(plan.bots):
        if bot.name in standings.excluded:
            fields["bots"][place] = None
            continue
        detail = partial(audience.detail, bot.name)
        fields["bots"][place] |= _times(plan.game, bot, standings.think_times[bot.name]) | {
            "survey": survey and survey.of_bot(bot.name, detail),
            "causes": {
                "all" if table is None else table: [
                    _cause(*each, bot.name, audience) for each in found.items()
                ]
                for table, found in causes.get(place, {}).items()
            },
        }
    for number, standing in enumerate(standings.tables):
        played = [line for line, row in enumerate(standing.rows) if row.games]
        fields["tables"][number] |= {
            "rows": _rows(plan, standings, standing.rows),
            # In half games, and as text: a browser need not parse what it may never show.
            "ahead": " ".join(map(str, (standing.ahead[played][:, played] * 2).astype(int).ravel().tolist())),
            "survey": survey and survey.of_table(number),
        }
    return fields | {"overall": _rows(plan, standings, standings.overall)}


def _shown(name: str) -> str:
    return isolated(printable(name))


def _times(game: Game, bot: Entrant, times: ThinkTimes) -> Fields:
    # The first bucket has no lower edge, so its moves join the second.
    counts = [times.counts[0] + times.counts[1], *times.counts[2:]]
    starts = range(0, len(counts), _BUCKETS_A_BAR)
    bars = (
        (EDGES[start], EDGES[start + _BUCKETS_A_BAR], sum(counts[start : start + _BUCKETS_A_BAR]))
        for start in starts
    )
    limits = {f"{request.verb} limit": bot.limits[request.clock] for request in game.requests}
    return {
        "limits": limits if len(set(limits.values())) > 1 else {"limit": max(limits.values())},
        "times": think_time_cells(times),
        "timeBars": [
            [float(f"{low:.4g}"), float(f"{high:.4g}"), count] for low, high, count in bars if count
        ],
    }


def _cause(title: str, cause: Cause, name: str, audience: Audience) -> Fields:
    examples = [
        {"game": game, "seat": fault.seat, "moment": fault.moment, "detail": audience.detail(name, fault)}
        for game, fault in cause.examples
    ]
    return {"cause": title, "times": cause.times, "examples": examples}


def _rows(plan: Plan, standings: Standings, rows: Sequence[Row]) -> list[Fields]:
    places = {name: place for place, name in enumerate(plan.names)}
    played = [(row, label) for row, label in zip(rows, line_labels(rows), strict=True) if row.games]
    return [
        {
            "bot": places[row.bot],
            "label": label,
            "win": [
                end and round(end, 5) for end in (row.win_share.value, row.win_share.low, row.win_share.high)
            ],
            "figures": {key: round(estimate.value, 5) for key, estimate in row.figures.items()},
            "headlines": own,
            "faults": {kind: count for kind, count in row.faults.items() if count},
            "satOut": row.sat_out,
        }
        for (row, label), own in zip(played, headlines(standings, rows), strict=True)
    ]
