"""The standings as programs read them. Fields may be added, but these names never change."""

import json
from collections.abc import Iterator
from typing import Any

from arena.model.record import FAULT_KINDS
from arena.report.spreadsheet import render_sheet
from arena.report.stages import stage_views
from arena.stats.intervals import Estimate
from arena.stats.placings import PROGRESS_FIELDS
from arena.stats.standings import Row, Standings, TableStandings
from arena.store.think_times import ThinkTimes

STANDINGS_FORMAT = 1
DIGITS = 6

Fields = dict[str, Any]

_TIME_COLUMNS = ("moves", "think_mean_ms", "think_p99_ms", "think_longest_ms")


def standings_json(standings: Standings) -> str:
    document = {
        "format": STANDINGS_FORMAT,
        "game": standings.game.name,
        "rank_by": standings.rank_by,
        "partial": standings.partial,
        "games_played": standings.played,
        "games_planned": standings.planned,
        "excluded": standings.excluded,
        "without_games": standings.without_games,
        "tables": (
            _with_settings(each)
            | {"rows": (_row_fields(row, standings) for row in each.rows)}
            | {"head_to_head": _head_to_head(each), "groups_apart": each.apart}
            | _draw_fields(each, standings)
            for each in standings.tables
        ),
        "overall": (
            _row_fields(row, standings) | _time_fields(standings.think_times[row.bot])
            for row in standings.overall
        ),
    }
    return _indented(document)


def _indented(value: object, indent: str = "\n") -> str:
    """JSON with each list on one line. An iterator is an array with an item a line, made one at a time."""
    inner = indent + "  "
    if isinstance(value, dict):
        items, ends = [f"{json.dumps(key)}: {_indented(item, inner)}" for key, item in value.items()], "{}"
    elif isinstance(value, Iterator):
        items, ends = [_indented(item, inner) for item in value], "[]"
    else:
        return json.dumps(value, allow_nan=False)
    return f"{ends[0]}{inner}{f',{inner}'.join(items)}{indent}{ends[1]}" if items else ends


def standings_sheet(standings: Standings, format: str) -> str | bytes:
    """One rectangle: a line for each bot in each table, then one for each bot overall."""
    nothing = Estimate(0)
    figures = {figure.key: nothing for figure in standings.game.scoring.figures}
    blank = Row("", 0, 0, nothing, nothing, nothing, nothing, nothing, figures, {}, 0)
    drawn = (each for each in standings.tables if each.table.drawn)
    rivals = sorted({row.bot for standing in drawn for row in standing.rows})
    own = ["partial", *_row_fields(blank, standings), *_TIME_COLUMNS, *(f"vs {name}" for name in rivals)]
    headings = {
        name: f"setting {name}" if name in ("scope", "tournament", *own) else name
        for name in standings.tables[0].table.settings
    }
    columns = ["scope", "tournament", *headings.values(), *own]
    return render_sheet(columns, _sheet_lines(standings, headings), format)


def _sheet_lines(standings: Standings, headings: dict[str, str]) -> Iterator[Fields]:
    for standing in standings.tables:
        settings = {headings[name]: value for name, value in standing.table.settings.items()}
        for place, row in enumerate(standing.rows):
            line = {"scope": "table"} | _table_fields(standing) | settings | _row_fields(row, standings)
            for rival, rival_row in enumerate(standing.rows if standing.table.drawn else ()):
                line[f"vs {rival_row.bot}"] = rounded(standing.head_to_head(place, rival)[0])
            yield line
    for row in standings.overall:
        times = _time_fields(standings.think_times[row.bot])
        yield {"scope": "overall", "partial": standings.partial} | _row_fields(row, standings) | times


def _with_settings(standing: TableStandings) -> Fields:
    """One of our keys takes the place of a setting of the same name, so `settings` has them all."""
    settings = dict(standing.table.settings)
    return {"tournament": None} | settings | _table_fields(standing) | {"settings": settings}


def _table_fields(standing: TableStandings) -> Fields:
    table = standing.table
    return {
        "tournament": table.tournament,
        "duplicate": table.duplicate,
        "drawn": table.drawn,
        "weight": table.weight,
        "partial": standing.played < table.games,
        "games_counted": standing.games,
        "games_played": standing.played,
        "games_planned": table.games,
        **({"games_repeated": standing.repeats * table.rotations} if table.game.scoring.may_repeat else {}),
    }


def _draw_fields(standing: TableStandings, standings: Standings) -> Fields:
    if not (draw := standing.table.draw):
        return {}
    matches = (
        {"stage": number}
        | {"bots": [side.bot for side in match.sides], "wins": [side.wins for side in match.sides]}
        | {"winner": next((side.bot for side in match.sides if side.won), None)}
        | {"decided_by": match.decided_by, "first_game": match.first_game}
        for number, stage in enumerate(stage_views(standing, standings), 1)
        for match in stage.matches
        if match.first_game is not None or match.decided_by
    )
    seeds = [standings.names[bot] for bot in draw.seeds]
    return {"pairing": draw.pairing, "from": draw.source, "seeds": seeds, "matches": matches}


def _row_fields(row: Row, standings: Standings) -> Fields:
    figures: Fields = {}
    for figure in standings.game.scoring.figures:
        estimate = row.figures[figure.key]
        figures |= (
            estimate_fields(figure.key, estimate)
            if figure.interval
            else {figure.key: rounded(estimate.value)}
        )
    staged = any(each.table.staged for each in standings.tables)
    places = estimate_fields("place", row.place) | estimate_fields("place_score", row.place_score)
    means = estimate_fields("win_share", row.win_share) | estimate_fields("score", row.score) | figures
    if not row.games:  # it has had only byes
        means, places = dict.fromkeys(means), dict.fromkeys(places)
    return {
        "rank": row.rank,
        "bot": row.bot,
        "separated_from_next": row.separated,
        "games": row.games,
        "deals": row.deals,
        **means,
        "faults": row.fault_count,
        **{kind: row.faults.get(kind, 0) for kind in FAULT_KINDS},
        "sat_out": row.sat_out,
        **estimate_fields("rating", row.rating),
        **(places if standings.rank_by == "place" else {}),
        **{name: row.progress.get(name) for name in PROGRESS_FIELDS if staged},
        **({"placing_score": rounded(row.placing_score)} if standings.by_placings else {}),
    }


def estimate_fields(name: str, estimate: Estimate | None) -> Fields:
    figures = (estimate.value, estimate.low, estimate.high) if estimate else (None, None, None)
    return dict(zip((name, f"{name}_low", f"{name}_high"), map(rounded, figures), strict=True))


def _time_fields(times: ThinkTimes) -> Fields:
    seconds = (times.mean, times.percentile(99), times.longest)
    milliseconds = (round(each * 1000, DIGITS) if times.moves else None for each in seconds)
    return dict(zip(_TIME_COLUMNS, (times.moves, *milliseconds), strict=True))


def _head_to_head(standing: TableStandings) -> Fields | None:
    if not standing.table.drawn:
        return None
    places = range(len(standing.rows))
    meetings = [[standing.head_to_head(place, rival) for rival in places] for place in places]
    return {
        "bots": [row.bot for row in standing.rows],
        "share": ([rounded(share) for share, _ in line] for line in meetings),
        "games": ([games for _, games in line] for line in meetings),
    }


def rounded(figure: float | None) -> float | None:
    # Adding 0.0 turns -0.0 into 0.0.
    return None if figure is None else round(figure, DIGITS) + 0.0
