// Draws the moment that the viewer is at.

const TOTALS_POINTS = 1500; // the most moments that the chart draws for a seat

/** A bot never learns who its rivals are. */
function seatName(seat) {
  return viewer.seat === null || viewer.seat === seat ? nameOf(viewer.game.seats[seat]) : `Seat ${seat}`;
}

function drawMoment() {
  const { hidden } = DATA.tables[viewer.game.table];
  const moment = knownTo(viewer.seat, viewer.moments[viewer.at], hidden);
  const auctions = viewer.game.seats.length * (DATA.rules.rack - hidden);
  const stepName = moment.sale
    ? `auction ${moment.step} of ${auctions}`
    : moment.scores
      ? "the words"
      : "the deal";
  const place = `Round ${moment.round} of ${viewer.game.rounds.length}, ${stepName}`;
  byId("scrubber").value = viewer.at;
  byId("scrubber").setAttribute("aria-valuetext", place);
  fill(
    byId("stage"),
    moment.sale && tile(moment.sale.letter),
    element("div", element("p.quiet", place), element("p.headline", headline(moment, hidden, auctions))),
  );
  const labels = { name: "Bot", holding: "Rack", move: moment.scores ? "Word" : "Bid", points: "Points" };
  fill(
    byId("seats"),
    element(
      "div.seat.labels",
      Object.entries(labels).map(([part, text]) => element(`span.${part}`, text)),
    ),
    viewer.game.seats.map((_, seat) => seatRow(moment, seat, hidden)),
  );
  fill(
    byId("incidents"),
    (moment.incidents ?? []).map(({ seat, text }) =>
      element("p.caveat", element("b", seatName(seat)), ` ${text}`),
    ),
  );
  byId("verdict-note").hidden = !(viewer.game.verdicts && moment.sale);
  drawTotals();
  drawSales(moment);
}

/** The seats that have the most of something. */
function leadersIn(figures) {
  return d3.range(figures.length).filter((seat) => figures[seat] === d3.max(figures));
}

const gameIsOver = () => viewer.at === viewer.moments.length - 1;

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
    element("span.name", { title: seatName(seat) }, marker(seat), seatName(seat)),
    element("span.holding.rack", rackTiles(moment, seat, hidden)),
    element("div.move", moment.sale ? bidOf(moment.sale, seat) : moment.scores && wordOf(moment, seat)),
    element("span.points", moment.points[seat]),
  );
}

/** Once a word is known, the rack spells it, with the letters left over behind. */
function rackTiles({ racks, sale, words }, seat, hidden) {
  const held = [...racks[seat]].map((letter, place) => ({
    letter,
    classes: [
      place < hidden && "concealed",
      sale?.winner === seat && place === racks[seat].length - 1 && "fresh",
    ],
  }));
  const word = words?.[seat];
  const spelled = [...(word ?? "")].map(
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
  return [element("div.bid", element("b", bids[seat]), bar), verdicts[seat] && verdictOf(verdicts[seat])];
}

function verdictOf([advice, cost]) {
  const text = `engine ${advice}${cost ? `, lost ${decimal(cost)}` : ""}`;
  return element(cost >= 1 ? "small.verdict.costly" : "small.verdict", text);
}

function wordOf({ words, scores, best }, seat) {
  const word = words[seat] === undefined ? "" : `${words[seat] ?? "no word"} `;
  const worth = (letters) =>
    d3.sum(letters, (l) => DATA.rules.values[l]) +
    (letters.length === DATA.rules.rack ? DATA.rules.bonus : 0);
  const missed = best[seat] && worth(best[seat]) > scores[seat];
  return [
    word,
    element("b", `+${scores[seat]}`),
    missed && element("small.costly", `missed ${best[seat]}, ${worth(best[seat])}`),
  ];
}

/** Everybody's points so far. The axes are the whole game's, so that they stay still. */
function drawTotals() {
  const { moments, at, game } = viewer;
  const stride = Math.ceil(moments.length / TOTALS_POINTS);
  const past = [...d3.range(0, at, stride), at];
  const roundLength = moments.length / game.rounds.length;
  const seats = d3.range(game.seats.length);
  const place = byId("totals");
  const plot = draw(place, "Points through the game", {
    height: rem(14),
    marginTop: rem(0.6),
    marginLeft: rem(2.4),
    x: {
      label: "Round",
      labelAnchor: "center",
      labelArrow: false,
      domain: [0, moments.length - 1],
      ticks: wholeTicks([1, game.rounds.length], place.clientWidth * 2).map(
        (round) => Math.floor((round - 0.5) * roundLength),
      ),
      tickSize: 0,
      tickFormat: (index) => String(moments[index].round),
    },
    y: {
      label: null,
      grid: true,
      ticks: 5,
      nice: true,
      domain: [0, d3.max(moments, (moment) => d3.max(moment.points))],
    },
    marks: [
      Plot.rectX([(moments[at].round - 1) * roundLength], {
        x1: (first) => Math.max(0, first - 1),
        x2: (first) => first + roundLength - 1,
        fill: ACCENT,
        fillOpacity: 0.08,
      }),
      Plot.ruleX([at], { stroke: REST }),
      seats.map((seat) => {
        const course = { x: (index) => index, y: (index) => moments[index].points[seat] };
        return [
          Plot.line(past, {
            ...course,
            stroke: colourOf(seat),
            strokeWidth: rem(0.11),
            strokeDasharray: seat < COLOURS ? null : "4 3",
          }),
          Plot.dot([at], { ...course, fill: colourOf(seat), symbol: symbolOf(seat), r: rem(0.28) }),
        ];
      }),
    ],
  });
  plot.onclick = (event) => jump(Math.round(plot.scale("x").invert(d3.pointer(event, plot)[0])));
}

function drawSales({ round }) {
  const sold = viewer.moments
    .slice(0, viewer.at + 1)
    .filter((moment) => moment.round === round && moment.sale);
  const links = sold.map((moment) => {
    const { letter, winner, price } = moment.sale;
    const title = `${letter} to ${seatName(winner)} for ${price}`;
    return element(
      "a",
      { href: momentAddress(moment), title },
      tile(letter),
      element("span", marker(winner), price),
    );
  });
  fill(byId("sales"), links.length > 0 && [element("h3", "Sold this round"), element("div.sales", links)]);
}
