"""Repeats the experiments of docs/auction/strategy.md, and rewrites its plots and the tables that it shows.

    python -m experiments [NAME ...]

Every seed is fixed, so an unchanged engine leaves the tables as they are.
"""

import re
import sys

from experiments import blocking, guessing, letters, timing, twenty
from experiments.output import DOCS

EXPERIMENTS = {
    module.__name__.rpartition(".")[2]: module for module in (twenty, blocking, guessing, timing, letters)
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(EXPERIMENTS):
        sys.exit(f"no such experiment: {', '.join(sorted(unknown))}. There are: {', '.join(EXPERIMENTS)}.")
    page = DOCS / "auction/strategy.md"
    for name in names or EXPERIMENTS:
        table = EXPERIMENTS[name].run()
        print(f"{name}\n{table}\n", flush=True)
        block = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
        page.write_text(block.sub(f"{table}\n", page.read_text()))


main(sys.argv[1:])
