import shlex
from dataclasses import replace
from pathlib import Path

import click

from arena.cli._formats import format_option, print_rendered
from arena.cli._options import jobs_option, seed_from


@click.command("run")
@click.argument("roster_file", metavar="[ROSTER]", default="arena.yml", type=click.Path(path_type=Path))
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Where to store the results. The same folder goes on with a run.  [default: new, in results/]",
)
@jobs_option
@click.option("--seed", metavar="S", help="Replaces the roster's. A contest should keep the random default.")
@format_option
@click.option("--skip-broken", is_flag=True, help="Go on without bots that fail to build or start.")
@click.option("--late", is_flag=True, help="Take the roster's new bots into the run that --out holds.")
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@click.option("--dry-run", is_flag=True, help="Check the roster, estimate time and disk, and store nothing.")
def command(
    roster_file: Path,
    out: Path | None,
    jobs: int | None,
    seed: str | None,
    format: str,
    skip_broken: bool,
    late: bool,
    cluster: str | None,
    dry_run: bool,
) -> None:
    """Play the tournaments of a roster (arena.yml by default), store them and print the standings."""
    from arena.config.roster_file import load_roster
    from arena.report.standings import render_standings
    from arena.run.tournament import Options, check_and_plan, jobs_for, run_tournament
    from arena.stats.standings import compute_standings
    from arena.store.reader import Results
    from arena.terminal.messages import tell_user

    if jobs and cluster:
        raise click.UsageError("--jobs is for this machine; on a cluster, each worker's threads are its jobs")
    if late and not out:
        raise click.UsageError("--late needs --out, with the folder of the stored run")
    chosen_seed = seed_from(seed)
    roster = load_roster(roster_file, skip_broken=skip_broken)
    if chosen_seed is not None:
        roster = replace(roster, seed=chosen_seed)
    for note in roster.notes:
        tell_user(note)

    options = Options(out, jobs, skip_broken, cluster, late)
    if dry_run:
        from arena.classroom.dry_run import render_dry_run

        run = check_and_plan(roster, options, out or Path("results"))
        print_rendered(render_dry_run(run, jobs_for(run.roster, run.plan, options), format))
        return
    folder = run_tournament(roster, options)
    with Results(folder) as results:
        print_rendered(render_standings(compute_standings(results), format))
    tell_user(
        f"\nStored in {folder}. For a report: arena report {shlex.quote(str(folder))} --out report.html"
    )
