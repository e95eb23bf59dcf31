// The list of games that this file holds.

const REASONS = {
  requested: () => "asked for",
  closest: () => "one of the closest",
  highest: () => "one of the highest-scoring",
  fault: (name) => `a fault by ${name}`,
  best: (name) => `the best of ${name}`,
  worst: (name) => `the worst of ${name}`,
};

const replayLink = (game) =>
  element("a", { href: address("replay", { game: game.game }) }, `Game ${game.game}`);

/** Why the game was picked, as far as `matters(reason, bot)`. */
function reasonsFor(game, matters) {
  const reasons = game.reasons.filter(([reason, whose]) => matters(reason, whose));
  const text = reasons.map(([reason, whose]) => REASONS[reason](whose !== null && nameOf(whose))).join("; ");
  return text && text[0].toUpperCase() + text.slice(1);
}

function outcomeOf(game) {
  const order = d3.sort(d3.range(game.seats.length), (seat) => -game.totals[seat]);
  const leaders = order.slice(0, 2).map((seat) => `${nameOf(game.seats[seat])} ${game.totals[seat]}`);
  return leaders.join(", ") + (order.length > 2 ? ` and ${order.length - 2} more` : "");
}

function showGameList(missing) {
  const groups = {
    "Asked for": ["requested"],
    Closest: ["closest"],
    "Highest-scoring": ["highest"],
    "With faults": ["fault"],
    "Each bot's best and worst": ["best", "worst"],
  };
  const cards = Object.entries(groups).map(([title, reasons]) => {
    const games = DATA.games.filter((game) => game.reasons.some(([reason]) => reasons.includes(reason)));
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
    return (
      games.length > 0 &&
      (reasons.includes("closest") || reasons.includes("highest") ? listing : fullWidth(listing))
    );
  });
  fill(
    byId("game-list").querySelector(".content"),
    missing !== null && element("p.caveat", `Game ${missing} is not in this file.`),
    element("div.cards", cards),
  );
}
