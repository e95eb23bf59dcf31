"""Puts the report together. Tables of figures are written here, so that they read without scripts too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

from tqdm import tqdm

from arena.game import Game
from arena.model.equipment import Equipment
from arena.model.figures import RankBy
from arena.model.luck import seed_hash
from arena.model.record import Record
from arena.model.report import ReportPart
from arena.report.html import assets, data
from arena.report.html.causes import example_games, find_causes, first_examples
from arena.report.html.document import fill
from arena.report.html.privacy import Audience, publishable
from arena.report.html.replays import MAX_BYTES, Selection, check_requested, common_fields
from arena.report.html.survey import survey_games
from arena.stats.highlights import FIRST_GAMES, HIGHLIGHTS, Highlights, Pick
from arena.stats.standings import compute_standings
from arena.store.plan import Plan, Table
from arena.store.reader import Results

Link = tuple[str, str]  # its text and its address


@dataclass(frozen=True, slots=True)
class ReportOptions:
    title: str = "Tournament report"
    games: Sequence[int] = ()  # for the viewer, beside the usual choice
    verdicts: bool = False
    exclude: Sequence[str] = ()
    sample: bool = True
    rank_by: RankBy | None = None  # by default the roster's
    seed: bool = True  # without it, the page has not even the seed's hash
    reveal_seed: bool = False  # it gives away every deal, also those of a run that is extended later
    fault_details: bool = True
    home: Link | None = None


def render_report(results: Results, options: ReportOptions) -> Iterator[str]:
    """The page, in pieces. All that can go wrong with the results does so before the first."""
    return Report(results, options).page()


def render_replays(
    game: Game,
    table: Table,
    records: Sequence[Record],
    equipment: Equipment,
    title: str,
    team: str | None = None,
    home: Link | None = None,
) -> str:
    """The viewer alone, with no seed. Only the faults of `team` have their details.

    A page of one game leaves the list of games to `home`.
    """
    part = game.report()
    names = list(dict.fromkeys(name for record in records for name in record.seats))
    places = {name: place for place, name in enumerate(names)}
    audience = Audience([team])
    replays = (
        common_fields(record, 0, places, audience) | part.replay(record, equipment) for record in records
    )
    start = f"#replay?game={records[0].game}" if len(records) == 1 else "#replay"
    fields = data.outline(game, names, [table]) | {"home": start}
    if home and len(records) == 1:
        fields["gameList"] = home[1]
    return "".join(
        fill(
            "page.html",
            game,
            fields,
            replays,
            title=title,
            home=home,
            tabs={"replay": ["Replays"]},
            equipment=equipment,
        )
    )


class Report:
    """Reads the results once, for any number of pages. They must stay open meanwhile."""

    def __init__(self, results: Results, options: ReportOptions) -> None:
        self._results = results
        self._options = options
        self._part = results.plan.game.report()
        self._standings = compute_standings(results, options.exclude, options.rank_by)
        check_requested(results, options.games, self._standings.excluded)
        excluded = {results.plan.names.index(name) for name in self._standings.excluded}
        self._causes = find_causes(results, excluded)
        self._highlights = Highlights(results, excluded)
        with _progress("reading", self._standings.played) as progress:
            found = survey_games(results, self._part, excluded, options.sample, progress.update)
        self._survey, self._surveyed = found

    def page(self, team: str | None = None) -> Iterator[str]:
        """For a `team`, it opens at that bot, holds its games alone, and gives no other's fault details."""
        results, options, standings = self._results, self._options, self._standings
        plan = results.plan
        own = None if team is None or team in standings.excluded else plan.names.index(team)
        audience = Audience([team] if team else plan.names if options.fault_details else [])
        selection = self._select(self._part, audience, own)
        fields = data.report_data(plan, standings, self._causes, self._survey, audience)
        return fill(
            "report.html",
            plan.game,
            fields | {"team": own, "home": "#standings" if own is None else "#bot"},
            [game for _, game in sorted(selection.games.items())],
            title=options.title,
            home=options.home,
            tabs=_tabs(self._part),
            plan=plan,
            names=[*plan.names, *(table.tournament for table in plan.tables)],
            standings=standings,
            counted=sum(standing.games for standing in standings.tables),
            surveyed=self._surveyed,
            selection=selection,
            for_team=own is not None,
            choice={"highlights": HIGHLIGHTS, "first_games": FIRST_GAMES, "megabytes": MAX_BYTES // 10**6},
            equipment=results.equipment,
            clocks=_clocks(plan, standings.excluded),
            sandboxes=[publishable(line) for line in results.sandboxes],
            seed=plan.seed if options.reveal_seed and results.finished else None,
            seed_hash=seed_hash(plan.seed) if options.seed else None,
            licences=assets.licences(),
        )

    def _select(self, part: ReportPart[Any], audience: Audience, own: int | None) -> Selection:
        options = self._options
        with _progress("choosing replays") as progress:
            selection = Selection(self._results, part, audience, progress.update)
            for game in options.games:
                selection.insist(game, options.verdicts)
            for pick in self._picks(selection, own):
                selection.offer(pick, judged=options.verdicts and not options.games)
        return selection

    def _picks(self, selection: Selection, own: int | None) -> Iterator[Pick]:
        """Those that a reader would miss most come first, in case there is no room for all."""
        highlights = self._highlights
        personal = [*first_examples(self._causes), *highlights.best_games(), *highlights.worst_games()]
        if own is not None:
            yield from (pick for pick in personal if pick.bot == own)
            yield from self._links([own])
            yield from map(Pick, highlights.first_games[own])
            return
        # Every bot is in some game before any is in a second.
        yield from (pick for pick in highlights.best_games() if not selection.seats(pick.bot))
        yield from highlights.notable_games()
        yield from personal
        yield from self._links([None, *highlights.first_games])
        if self._standings.played <= FIRST_GAMES:
            yield from map(Pick, sorted(set().union(*highlights.first_games.values())))

    def _links(self, bots: Sequence[int | None]) -> Iterator[Pick]:
        """The games that these bots' pages link to, from each in turn. None is the game's own tabs."""
        names = self._results.plan.names
        pages = (
            [self._survey.linked_games(None if bot is None else names[bot]) for bot in bots]
            if self._survey
            else []
        )
        pages += [example_games(self._causes[bot]) for bot in bots if bot in self._causes]
        return (Pick(game) for game in chain.from_iterable(zip_longest(*pages)) if game is not None)


def _tabs(part: ReportPart[Any]) -> dict[str, list[str]]:
    """Each view's label, and perhaps a shorter one for a phone."""
    games = {view: [label] for view, label in {**part.tabs, "replay": "Replays"}.items()}
    return {"standings": ["Standings"], "bot": ["Bots"], **games, "about": ["How it was run", "About"]}


def _progress(task: str, games: int | None = None) -> "tqdm[Any]":
    return tqdm(desc=task, total=games, unit=" games", disable=None, leave=False, delay=0.5)


def _clocks(plan: Plan, excluded: Sequence[str]) -> list[tuple[dict[str, Any], list[str]]]:
    """Each set of limits with the bots that had it, the commonest first."""
    sharing = defaultdict(list)
    for bot in plan.bots:
        if bot.name not in excluded:
            sharing[tuple(bot.limits.items())].append(bot.name)
    return sorted(
        ((dict(limits), names) for limits, names in sharing.items()), key=lambda each: -len(each[1])
    )
