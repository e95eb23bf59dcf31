"""Puts the report together. Tables of figures are written here, so that they read without scripts too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from tqdm import tqdm

from arena import __version__
from arena.games.auction.report.habits import WORK_LIMIT, survey_games
from arena.games.auction.rules import STARTING_POINTS
from arena.games.auction.tiles import BONUS
from arena.model.luck import seed_hash
from arena.report import figures
from arena.report.html import assets
from arena.report.html.data import chart_data
from arena.report.html.privacy import publishable
from arena.report.html.replays import MAX_BYTES, Selection
from arena.stats.highlights import FAULT_GAMES, HIGHLIGHTS
from arena.stats.intervals import Estimate
from arena.stats.standings import compute_standings
from arena.store.plan import Plan
from arena.store.reader import Results
from arena.text import plural, printable
from arena.words.tiles import BAG


@dataclass(frozen=True, slots=True)
class ReportOptions:
    title: str = "Tournament report"
    games: Sequence[int] = ()  # for the viewer, beside the usual choice
    verdicts: bool = False
    exclude: Sequence[str] = ()
    sample: bool = True


def render_report(results: Results, options: ReportOptions) -> Iterator[str]:
    """The page, in pieces. All that can go wrong with the results does so before the first."""
    plan = results.plan
    standings = compute_standings(results, options.exclude)
    excluded = {plan.names.index(name) for name in standings.excluded}
    with _progress("choosing replays") as progress:
        selection = Selection(results, options.games, excluded, options.verdicts, progress.update)
    with _progress("reading", standings.played) as progress:
        survey = survey_games(results, excluded, WORK_LIMIT if options.sample else None, progress.update)
    scripts = assets.scripts()
    template = _environment().get_template("report.html")
    return template.generate(
        title=options.title,
        plan=plan,
        standings=standings,
        counted=sum(standing.games for standing in standings.tables),
        surveyed=survey.games,
        selection=selection,
        choice={"highlights": HIGHLIGHTS, "fault_games": FAULT_GAMES, "megabytes": MAX_BYTES // 10**6},
        rules={"start": STARTING_POINTS, "bonus": BONUS, "tiles": len(BAG)},
        words=len(results.lexicon.words),
        clocks=_clocks(plan, standings.excluded),
        sandboxes=[publishable(line) for line in results.sandboxes],
        seed=plan.seed if results.finished else None,
        seed_hash=seed_hash(plan.seed),
        version=__version__,
        data=assets.script_json(chart_data(plan, standings, survey)),
        games=(assets.script_json(game) for _, game in sorted(selection.games.items())),
        scripts=scripts,
        policy=assets.security_policy(scripts),
        styles=assets.styles(),
        licences=assets.licences(),
    )


def _progress(task: str, games: int | None = None) -> "tqdm[Any]":
    return tqdm(desc=task, total=games, unit=" games", disable=None, leave=False, delay=0.5)


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(assets.FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_harmless,
    )
    environment.globals |= {"figures": figures, "plural": plural, "span": _span}
    environment.filters["bot_link"] = lambda name: f"#bot?name={quote(printable(name), safe='')}"
    return environment


def _harmless(value: Any) -> Any:
    """Escaping stops markup, but not a direction override that would turn the rest of a line around."""
    plain = isinstance(value, str) and not isinstance(value, Markup)
    return printable(value, keep_lines=True) if plain else value


def _span(estimates: Sequence[Estimate], *also: float) -> tuple[float, float]:
    """The start and the length of an axis that holds all of these."""
    ends = [end for each in estimates for end in (each.value, each.low, each.high) if end is not None]
    ends += also
    return min(ends), max(ends) - min(ends) or 1


def _clocks(plan: Plan, excluded: Sequence[str]) -> list[tuple[dict[str, Any], list[str]]]:
    """Each set of limits with the bots that had it, the commonest first."""
    sharing = defaultdict(list)
    for bot in plan.bots:
        if bot.name not in excluded:
            sharing[tuple(bot.limits.items())].append(bot.name)
    return sorted(
        ((dict(limits), names) for limits, names in sharing.items()), key=lambda each: -len(each[1])
    )
