// Draws the moment that the viewer is at.

const ENGINES = ["kibitzer", "champion"];

PART.replay = {
  momentsOf,
  placeOf: ([round, auction]) => ({ round, step: auction ?? "words" }),
  draw: drawScene,
};

function drawScene(whole) {
  const { hidden } = DATA.tables[viewer.game.table].settings;
  const moment = knownTo(viewer.seat, whole, hidden);
  const { round, step } = moment.place;
  const auctions = viewer.game.seats.length * (DATA.rules.rack - hidden);
  const stepName = moment.sale ? `auction ${step} of ${auctions}` : moment.scores ? "the words" : "the deal";
  const labels = { name: "Bot", holding: "Rack", move: moment.scores ? "Word" : "Bid", points: "Points" };
  const headings = Object.entries(labels).map(([part, text]) => element(`span.${part}`, text));
  const verdictNote =
    "Under each bid: what each engine would have bid, and the points (for the champion, the lead) that were lost.";
  return [
    element(
      "div.card",
      stage(
        `Round ${round} of ${viewer.game.rounds.length}, ${stepName}`,
        headline(moment, hidden, auctions),
        moment.sale && tile(moment.sale.letter),
      ),
      element("div.seat.labels", headings),
      viewer.game.seats.map((_, seat) => seatRow(moment, seat, hidden)),
      note("Blue tiles were dealt concealed. ", viewer.game.verdicts && moment.sale && verdictNote),
    ),
    element("div.card", element("h3", "Points"), pointsChart(round), salesOf(round)),
  ];
}

function headline({ sale, scores, points }, hidden, auctions) {
  if (sale) {
    const bidders = sale.bids.filter((bid) => bid !== null).length;
    const how =
      bidders === 1 ? ", as the last with room" : leadersIn(sale.bids).length > 1 ? ", after a tie" : "";
    return `${seatName(sale.winner)} gets ${sale.letter} for ${sale.price || "nothing"}${how}`;
  }
  if (!scores) return `${plural(hidden, "concealed letter")} each, and ${count(auctions)} to be sold`;
  const leaders = leadersIn(points);
  const who = leaders.length > 3 ? `${leaders.length} bots` : leaders.map(seatName).join(" and ");
  const [one, several] = gameIsOver() ? ["wins", "share the win"] : ["leads", "share the lead"];
  return `${who} ${leaders.length > 1 ? several : one} with ${d3.max(points)}`;
}

function seatRow(moment, seat, hidden) {
  const won = moment.sale
    ? moment.sale.winner === seat
    : gameIsOver() && leadersIn(moment.points).includes(seat);
  return element(
    won ? "div.seat.winner" : "div.seat",
    { "data-seat": seat },
    seatLabel(seat),
    element("span.holding.tiles", rackTiles(moment, seat, hidden)),
    element("div.move", moment.sale ? bidOf(moment.sale, seat) : moment.scores && wordOf(moment, seat)),
    element("span.points", moment.points[seat]),
    incidentsOf(moment, seat),
  );
}

/** Once a word is known, the rack spells it, with the letters left over behind. */
function rackTiles({ racks, sale, words }, seat, hidden) {
  const held = racks[seat].map((letter, place) => ({
    letter,
    classes: [
      place < hidden && "concealed",
      sale?.winner === seat && place === racks[seat].length - 1 && "fresh",
    ],
  }));
  const word = words?.[seat];
  const spelled = splitTiles(word ?? "").map(
    (letter) =>
      held.splice(
        held.findIndex((each) => each.letter === letter),
        1,
      )[0],
  );
  if (word !== undefined) for (const each of held) each.classes.push("unused");
  return [
    [...spelled, ...held].map(({ letter, classes }) =>
      letter === UNKNOWN ? tile("", classes, "face-down") : tile(letter, classes),
    ),
    d3.range(DATA.rules.rack - racks[seat].length).map(() => tile("", "empty")),
  ];
}

function bidOf({ bids, verdicts }, seat) {
  if (bids[seat] === null) return element("span.quiet", "rack full");
  const bar = element("i", { style: `--share: ${bids[seat] / Math.max(10, d3.max(bids))}` });
  return [element("div.bid", element("b", bids[seat]), bar), verdicts[seat] && verdicts[seat].map(verdictOf)];
}

function verdictOf(verdict, engine) {
  const [advice, cost] = verdict.split(":").map(Number);
  const text = `${ENGINES[engine]} ${advice}${cost ? `, lost ${decimal(cost)}` : ""}`;
  return element(cost >= 1 ? "small.verdict.costly" : "small.verdict", text);
}

function wordOf({ words, scores, best }, seat) {
  const word = words[seat] === undefined ? "" : `${words[seat] ?? "no word"} `;
  const worth = (letters) =>
    d3.sum(letters, (l) => DATA.rules.values[l]) + (letters.length === DATA.rules.rack ? DATA.rules.bonus : 0);
  const most = worth(splitTiles(best[seat] ?? ""));
  return [
    word,
    element("b", `+${scores[seat]}`),
    most > scores[seat] && element("small.costly", `missed ${best[seat]}, ${most}`),
  ];
}

function pointsChart(round) {
  const { moments, game } = viewer;
  const length = moments.length / game.rounds.length;
  const thisRound = Plot.rectX([(round - 1) * length], {
    x1: (first) => Math.max(0, first - 1),
    x2: (first) => first + length - 1,
    fill: ACCENT,
    fillOpacity: 0.08,
  });
  const rounds = (width) => ({
    label: "Round",
    ticks: wholeTicks([1, game.rounds.length], width * 2).map((each) => Math.floor((each - 0.5) * length)),
    tickFormat: (index) => String(moments[index].place.round),
  });
  return courseChart(rounds, thisRound);
}

function salesOf(round) {
  const links = viewer.moments.slice(0, viewer.at + 1).flatMap(({ place, sale }, at) => {
    if (place.round !== round || !sale) return [];
    const title = `${sale.letter} to ${seatName(sale.winner)} for ${sale.price}`;
    return momentLink(
      "a",
      at,
      { title },
      tile(sale.letter),
      element("span", marker(sale.winner), sale.price),
    );
  });
  return links.length > 0 && [element("h3.sold", "Sold this round"), element("div.sales", links)];
}
