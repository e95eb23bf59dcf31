// Who finished above whom. It is a table, so that names of any length wrap and are never cut.

const LONGEST_COLUMN_NAME = 12;

/** [row][rival]: the games in which one finished above the other, summed over the tables. */
function gamesAhead(bots, tables) {
  const places = new Map(bots.map((bot, place) => [bot, place]));
  const ahead = bots.map(() => new Float64Array(bots.length));
  for (const { rows, ahead: halves } of tables) {
    const own = rows.map((row) => places.get(row.bot));
    halves.split(" ").forEach((text, cell) => {
      const [row, rival] = [own[Math.floor(cell / rows.length)], own[cell % rows.length]];
      if (row !== undefined && rival !== undefined) ahead[row][rival] += text / 2;
    });
  }
  return ahead;
}

function heatMap(bots, chosen) {
  const labels = rowsOf(chosen).map((row) => row.label);
  const ahead = gamesAhead(bots, tablesOf(chosen));
  const named = bots.every((bot) => nameOf(bot).length <= LONGEST_COLUMN_NAME);
  const reading = element("p.note.reading", { "aria-live": "polite" });
  const cell = (row, rival) => {
    const games = ahead[row][rival] + ahead[rival][row];
    if (!games) return element("td");
    const share = ahead[row][rival] / games;
    const names = `${nameOf(bots[row])} finished above ${nameOf(bots[rival])}`;
    const title = `${names} in ${percent(share)} of ${plural(games, "game")}.`;
    const style = `--hue: ${share > 0.5 ? ACCENT : CONTRAST}; --depth: ${Math.abs(share - 0.5) * 115}%`;
    // A finger cannot hover.
    return element("td.met", { title, style, onclick: () => fill(reading, title) }, wholePercent(share));
  };
  const columns = bots.map((bot, place) =>
    element(
      "th",
      { scope: "col", title: nameOf(bot) },
      element("bdi", named ? nameOf(bot) : labels[place]),
    ),
  );
  const rows = bots.map((bot, row) =>
    element(
      "tr",
      element(
        "th",
        { scope: "row" },
        element("div", !named && element("small", labels[row]), botLink(bot, chosen)),
      ),
      bots.map((_, rival) => cell(row, rival)),
    ),
  );
  const grid = element(
    classed("table.heat-map", named && bots.length > 4 && "upright"),
    { style: `max-width: ${(named ? 8 : 24) + 6 * bots.length}rem` },
    element("thead", element("tr", element("td"), columns)),
    element("tbody", rows),
  );
  return [element("div.scroll", { tabindex: 0 }, grid), reading];
}

/** `position: sticky` cannot follow the page from within a box that scrolls sideways. */
function keepHeadingsInSight() {
  const head = document.querySelector(".heat-map thead");
  if (!head) return;
  const { top, height } = head.parentNode.getBoundingClientRect();
  const covered = document.querySelector("nav").getBoundingClientRect().bottom - top;
  head.style.translate = `0 ${Math.max(0, Math.min(covered, height - head.offsetHeight))}px`;
}
addEventListener("scroll", keepHeadingsInSight, { passive: true });

/** A half goes to the even neighbour, as in the terminal, so that two rivals' shares add up to 100. */
function wholePercent(share) {
  const rounded = Math.round(share * 100);
  return String(rounded - (rounded - share * 100 === 0.5 ? rounded % 2 : 0));
}
