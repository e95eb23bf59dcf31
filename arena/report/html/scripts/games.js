// The list of games that this file holds.

const REASONS = {
  requested: () => "asked for",
  closest: () => "one of the closest",
  highest: () => "one of the highest-scoring",
  fault: (name) => `a fault by ${name}`,
  best: (name) => `the best of ${name}`,
  worst: (name) => `the worst of ${name}`,
};

const ORDERS = {
  closest: ({ totals }) => d3.max(totals) - d3.sort(totals).at(-2),
  highest: ({ totals }) => -d3.max(totals),
};

const replayLink = (game) => link(address("replay", { game: game.game }), `Game ${game.game}`);

/** Why the game was picked, as far as `matters(reason, bot)`. */
function reasonsFor(game, matters) {
  const reasons = game.reasons.filter(([reason, whose]) => matters(reason, whose));
  return capitalised(
    reasons.map(([reason, whose]) => REASONS[reason](whose !== null && nameOf(whose))).join("; "),
  );
}

function outcomeOf(game) {
  const order = d3.sort(d3.range(game.seats.length), (seat) => -game.totals[seat]);
  const result = (seat) => [
    element("bdi", nameOf(game.seats[seat])),
    " ",
    element("b", count(game.totals[seat])),
  ];
  return [result(order[0]), ", ", result(order[1]), order.length > 2 && ` and ${order.length - 2} more`];
}

function gameListCard(title, games, reasons = []) {
  const why = (game) => reasonsFor(game, (reason, whose) => whose !== null && reasons.includes(reason));
  const details = (game) => [DATA.tables[game.table].title, why(game), game.verdicts && "With verdicts"];
  const list = games.map((game) =>
    element(
      "li",
      replayLink(game),
      element("span", outcomeOf(game)),
      element("small", details(game).filter(Boolean).join(" · ")),
    ),
  );
  const listing = card(title, null, element("ul.games", list));
  const narrow = reasons[0] in ORDERS;
  return games.length > 0 && (narrow ? listing : fullWidth(listing));
}

function showGameList(content) {
  if (!DATA.games.length) return fill(content, note("No games count yet."));
  if (!byId("standings-view")) return fill(content, gameListCard("Games", DATA.games));
  const groups = {
    "Asked for": ["requested"],
    Closest: ["closest"],
    "Highest-scoring": ["highest"],
    "With faults": ["fault"],
    "Each bot's best and worst": ["best", "worst"],
  };
  const cards = Object.entries(groups).map(([title, reasons]) => {
    const games = DATA.games.filter((game) => game.reasons.some(([reason]) => reasons.includes(reason)));
    return gameListCard(title, d3.sort(games, ORDERS[reasons[0]] ?? ((game) => game.game)), reasons);
  });
  const teams = DATA.games.filter((game) => game.seats.includes(DATA.team));
  const others = DATA.games.filter((game) => !game.reasons.length && !teams.includes(game));
  fill(
    content,
    element(
      "div.cards",
      DATA.team !== null && gameListCard(`Games of ${nameOf(DATA.team)}`, teams),
      cards,
      gameListCard("Other games", others),
    ),
  );
}
