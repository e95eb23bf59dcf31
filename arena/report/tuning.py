"""What `arena tune` prints."""

import json

from arena.report.standings_data import estimate_fields, rounded
from arena.terminal.grid import Grid, wrapped
from arena.text import plural
from arena.workbench.search import Tuned

_TRIES_SHOWN = 8


def render_tuning(tuned: Tuned, unit: str, seed: int, key: str, format: str) -> str:
    """`key` is the one under which a roster takes the values."""
    gain = tuned.gain
    assert gain.low is not None and gain.high is not None
    verdict = "better" if gain.low > 0 else "worse" if gain.high < 0 else "undecided"
    if format == "json":
        tries = [
            {
                "values": each.values,
                "games": len(each.leads),
                "against_best": rounded(tuned.against_best(each)),
            }
            for each in tuned.tries
        ]
        fields = {
            "best": tuned.best,
            "verdict": verdict,
            **estimate_fields("gain", gain),
            **estimate_fields("lead", tuned.lead),
            **estimate_fields("default_lead", tuned.default_lead),
            "unit": unit,
            "fresh_deals": tuned.fresh_deals,
            "faults": tuned.faults,
            "seed": str(seed),
            "tries": tries,
        }
        return json.dumps(fields, indent=2)
    rows = [
        [*map(str, each.values.values()), f"{len(each.leads):,}", f"{tuned.against_best(each):+z.2f}"]
        for each in tuned.tries[:_TRIES_SHOWN]
    ]
    title = f"The best of {plural(len(tuned.tries), 'choice')} tried, in {unit} on the same deals"
    finding = {
        "better": "beat the bot's defaults",
        "worse": "do worse than the bot's defaults",
        "undecided": "cannot be told from the bot's defaults",
    }[verdict]
    conclusion = (
        f"On {plural(tuned.fresh_deals, 'fresh deal')}, the best values {finding}: {gain.value:+z.2f} {unit} "
        f"(95% interval {gain.low:+z.2f} to {gain.high:+z.2f})."
    )
    if tuned.faults:
        conclusion += f" They made {plural(tuned.faults, 'fault')}."
    values = ", ".join(f"{name}: {value}" for name, value in tuned.best.items())
    table = Grid(title, [*tuned.best, "games", "against the best"], rows, name_column=0).text()
    return f"{table}\n\n{wrapped(conclusion)}\n\n{key}: {{{values}}}"
