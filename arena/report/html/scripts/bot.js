// A page for each bot: its results, what the game has to say of it, its faults and its replays.

const REPLAYS_LISTED = 2; // where none was picked for its own sake

const BOTS = d3.range(DATA.bots.length).filter((bot) => DATA.bots[bot]);
BOTS.sort((a, b) => byName(DATA.bots[a].key, DATA.bots[b].key));

function chosenBot(parameters, chosen) {
  const name = parameters.get("name");
  if (name === null) return DATA.team ?? rowsOf(chosen)[0]?.bot ?? BOTS[0];
  const bot = BOTS.find((each) => DATA.bots[each].key.normalize() === name.normalize());
  if (bot !== undefined) return bot;
  const links = BOTS.map((each) => botLink(each, chosen));
  throw new Missing(`There is no bot named ${quoted(name)} in this report.`, links);
}

function showBot(content, parameters) {
  const chosen = chosenTable(parameters);
  const bot = chosenBot(parameters, chosen);
  if (!DATA.overall.length) return fill(content, note("No games count yet."));
  const row = rowsOf(chosen).find((each) => each.bot === bot);
  const chooser = element(
    "select",
    { id: "bot-chooser", onchange: (event) => location.assign(botAddress(event.target.value, chosen)) },
    optionLabels(BOTS).map((label, i) =>
      element("option", { value: BOTS[i], selected: BOTS[i] === bot }, label),
    ),
  );
  fill(
    content,
    element("div.toolbar", element("h2", element("bdi", nameOf(bot))), element("label", "Bot", chooser)),
    tablePicker(chosen, (table) => botAddress(bot, table), "All tables"),
    row ? botFigures(bot, row, chosen) : note("This bot has no games here."),
  );
}

function botFigures(bot, row, chosen) {
  const stat = ([label, value, detail]) =>
    element("div.card", element("span.quiet", label), element("b", value), element("small", detail));
  return [
    element("div.stats", row.headlines.map(stat)),
    element("div.cards", PART.botCharts(bot, row, chosen), strengthCards(chosen, [bot])),
    element(
      "div.columns",
      faultCard(bot, row, chosen),
      PART.botLists(bot, row, chosen),
      thinkTimeCard(DATA.bots[bot], wholeRun(chosen)),
      botGamesCard(bot, chosen),
    ),
  ];
}

/** Every cause with its count, and under each some examples. */
function faultCard(bot, row, chosen) {
  const counts = Object.entries(row.faults).map(([kind, number]) => `${kind}: ${count(number)}`);
  if (row.satOut) counts.push(`sat out ${plural(row.satOut, "game")}`);
  if (!counts.length) return card("Faults", "None.");
  const causes = DATA.bots[bot].causes[chosen ?? "all"] ?? [];
  const example = ({ game, seat, moment, detail }) =>
    element("li", gameLink(game, moment, seat), element("span", detail));
  const listing = causes.map(({ cause, times, examples }) =>
    element(
      "div.cause",
      element("h4", element("span", cause), element("span", plural(times, "time"))),
      element("ul", examples.map(example)),
    ),
  );
  return card("Faults", counts.join(" · "), listing);
}

function botGamesCard(bot, chosen) {
  const games = DATA.games.filter(
    (game) => game.seats.includes(bot) && (chosen ?? game.table) === game.table,
  );
  const own = games.filter((game) =>
    game.reasons.some(([reason, whose]) => whose === bot && reason !== "fault"),
  );
  const rows = (own.length ? own : games.slice(0, REPLAYS_LISTED)).map((game) => [
    replayLink(game),
    DATA.tables[game.table].title,
    reasonsFor(game, (_, whose) => whose === bot || whose === null),
  ]);
  return (
    rows.length > 0 && card("Replays", null, table({ Game: "left", Table: "prose", Why: "prose" }, rows))
  );
}
