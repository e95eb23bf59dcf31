// The standings are already in the page. This picks one table, sorts it, and adds its charts.

const HEAT_MAP_BOTS = 20;

function showStandings(view, parameters) {
  const chosen = chosenTable(parameters);
  for (const ranking of view.querySelectorAll(".ranking")) {
    ranking.hidden = ranking.dataset.table !== String(chosen ?? "all");
  }
  const picker = tablePicker(chosen, (table) => address("standings", { table }), "Overall");
  fill(view.querySelector(".picker-place"), picker);
  const leaders = DATA.overall.slice(0, COLOURS).map((row) => row.bot);
  const bots = rowsOf(chosen).map((row) => row.bot);
  const everyone = parameters.has("everyone") || bots.length <= HEAT_MAP_BOTS;
  const headToHead = card(
    "Head to head",
    "How often the bot on the left finished above the one at the top, in per cent. Blue is more often, and orange less.",
    heatMap(everyone ? bots : bots.slice(0, HEAT_MAP_BOTS), tablesOf(chosen)),
    !everyone &&
      note(
        `These are the first ${HEAT_MAP_BOTS}. `,
        element(
          "a",
          { href: address("standings", { table: chosen, everyone: 1 }) },
          `Show all ${bots.length}`,
        ),
      ),
  );
  if (bots.length > 10) fullWidth(headToHead);
  fill(
    view.querySelector(".content"),
    element("div.cards", strengthCards(chosen, leaders), bots.length > 0 && headToHead),
  );
}

const rowsOf = (chosen) => (chosen === null ? DATA.overall : DATA.tables[chosen].rows);
const tablesOf = (chosen) => (chosen === null ? DATA.tables : [DATA.tables[chosen]]);

/** Every pair of these bots that met, summed over the tables. */
function meetings(bots, tables) {
  const places = new Map(bots.map((bot, place) => [bot, place]));
  const ahead = bots.map(() => new Float64Array(bots.length));
  for (const { rows, ahead: halves } of tables) {
    const own = rows.map((row) => places.get(row.bot));
    halves.split(" ").forEach((text, cell) => {
      const [row, rival] = [own[Math.floor(cell / rows.length)], own[cell % rows.length]];
      if (row !== undefined && rival !== undefined) ahead[row][rival] += text / 2;
    });
  }
  return d3
    .cross(d3.range(bots.length), d3.range(bots.length), (row, rival) => {
      const games = ahead[row][rival] + ahead[rival][row];
      return { bot: bots[row], rival: bots[rival], games, share: ahead[row][rival] / games };
    })
    .filter((pair) => pair.games);
}

function heatMap(bots, tables) {
  const pairs = meetings(bots, tables);
  const cell = { x: "rival", y: "bot" };
  return chart("Head-to-head heat map", (width) => {
    const letters = Math.min(
      width < rem(30) ? 11 : 18,
      d3.max(bots, (bot) => nameOf(bot).length),
    );
    const labels = rem(1 + letters * 0.46);
    const margins = {
      marginLeft: labels,
      marginTop: labels * 0.8,
      marginRight: labels * 0.45,
      marginBottom: 0,
    };
    const across = margins.marginLeft + margins.marginRight;
    const side = Math.max(
      rem(bots.length > HEAT_MAP_BOTS ? 0.95 : 1.6),
      Math.min(rem(7), (width - across) / bots.length),
    );
    const axis = {
      domain: bots,
      label: null,
      tickSize: 0,
      padding: 0.07,
      tickFormat: (bot) => clipped(nameOf(bot), letters),
    };
    return {
      ...margins,
      width: across + side * bots.length,
      height: margins.marginTop + Math.min(side, rem(2)) * bots.length,
      x: { ...axis, axis: "top", tickRotate: -45 },
      y: axis,
      opacity: { type: "identity" },
      marks: [
        Plot.cell(pairs, { ...cell, fill: "var(--wash)", rx: 3 }),
        Plot.cell(pairs, {
          ...cell,
          fill: (pair) => (pair.share > 0.5 ? ACCENT : CONTRAST),
          fillOpacity: (pair) => Math.abs(pair.share - 0.5) * 1.25,
          rx: 3,
        }),
        side >= rem(1.6) ? Plot.text(pairs, { ...cell, text: (pair) => wholePercent(pair.share) }) : null,
        tooltip(pairs, Plot.pointer, cell, ({ bot, rival, share, games }) =>
          [nameOf(bot), `above ${nameOf(rival)}`, `in ${percent(share)} of ${plural(games, "game")}`].join(
            "\n",
          ),
        ),
      ],
    };
  });
}

/** A half goes to the even neighbour, as in the terminal, so that two rivals' shares add up to 100. */
function wholePercent(share) {
  const rounded = Math.round(share * 100);
  return String(rounded - (rounded - share * 100 === 0.5 ? rounded % 2 : 0));
}

/** Rank and name rise at the first click, and figures fall. */
function sortBy(heading) {
  const column = heading.cellIndex;
  const before = heading.getAttribute("aria-sort");
  const rising = before ? before === "descending" : heading.classList.contains("left");
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  const compare = (a, b) =>
    "key" in a.dataset ? a.dataset.key - b.dataset.key : byName(a.textContent, b.textContent);
  const body = heading.closest("table").tBodies[0];
  body.append(
    ...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column]) * (rising ? 1 : -1)),
  );
}
