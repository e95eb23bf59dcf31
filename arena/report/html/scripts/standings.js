// The standings are already in the page. This picks one table, sorts it, and adds its charts.

const HEAT_MAP_BOTS = 20;

function showStandings(content, parameters) {
  const view = content.parentNode;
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
    heatMap(everyone ? bots : bots.slice(0, HEAT_MAP_BOTS), chosen),
    !everyone &&
      note(
        `These are the first ${HEAT_MAP_BOTS}. `,
        link(address("standings", { table: chosen, everyone: 1 }), `Show all ${bots.length}`),
      ),
  );
  if (bots.length > 8) fullWidth(headToHead);
  fill(content, element("div.cards", strengthCards(chosen, leaders), bots.length > 0 && headToHead));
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
