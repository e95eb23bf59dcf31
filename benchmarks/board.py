"""How soon the analysis board answers, from a key or a click to the change in a real browser's page.

python -m benchmarks.board
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

TURNS = 16
# Milliseconds from pressing a button until an element has a new table.
_TIMED = """([label, id]) => new Promise((done) => {
  const start = performance.now();
  const changed = () => byId(id).querySelector("table") && done(performance.now() - start);
  new MutationObserver(changed).observe(byId(id), { childList: true });
  const buttons = [...document.querySelectorAll("button")];
  buttons.find((each) => (each.ariaLabel ?? each.textContent) === label).click();
})"""
_PLAY = "call('moves', place()).then((moves) => edit('play', moves.find((each) => each.text).text))"
_SCORED = """async () => {
  const start = performance.now();
  await call("preview", { ...place(), typed: "pass" });
  return performance.now() - start;
}"""


def measure(page: Page) -> dict[str, list[float]]:
    page.get_by_role("button", name="New or open").click()
    page.get_by_label("The rival").select_option("kibitzer")
    page.get_by_role("button", name="Practise against").click()
    page.get_by_role("button", name="Take back").wait_for(timeout=0)  # the engine may have to be built
    for _ in range(TURNS // 2):
        page.evaluate(_PLAY)
    page.get_by_role("button", name="Stop practising").click()
    page.locator("#moves table").wait_for()
    steps, figures, answers = [], [], []
    for _ in range(TURNS):
        steps.append(page.evaluate(_TIMED, ["One turn back", "moves"]))
        figures.append(page.evaluate(_TIMED, ["Simulate", "moves"]))
        answers.append(page.evaluate(_SCORED))
        page.evaluate("ADVICE.job?.()")
    return {
        "A step, to the kibitzer's list": steps,
        "Simulate, to its first figures": figures,
        "An answer while it simulates": answers,
    }


def main() -> None:
    command = [str(Path(sys.executable).with_name("arena")), "crossword", "board", "--no-open"]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command, env=os.environ | {"ARENA_DATA": folder}, stdout=subprocess.PIPE, text=True
        ) as arena,
        sync_playwright() as playwright,
    ):
        try:
            assert arena.stdout
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(re.findall(r"http\S+", arena.stdout.readline())[0])
            for name, times in measure(page).items():
                print(f"{name}: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")
        finally:
            arena.terminate()
    print(f"Over {TURNS} positions, at a load of {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
