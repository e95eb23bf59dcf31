// A page for each bot: its results and its bids.

const BAR = { rx: 2, fillOpacity: 0.7 }; // pale enough for a mark on it to show

function showBot(view, parameters) {
  const content = view.querySelector(".content");
  if (!DATA.overall.length) return fill(content, note("No games count yet."));
  const bots = DATA.bots.flatMap((bot, place) => (bot ? [place] : []));
  bots.sort((a, b) => byName(nameOf(a), nameOf(b)));
  const bot = bots.find((each) => nameOf(each) === parameters.get("name")) ?? DATA.overall[0].bot;
  const chosen = chosenTable(parameters);
  const row = rowsOf(chosen).find((each) => each.bot === bot);
  const linkTo = (name, table) => address("bot", { name, table });
  const chooser = element(
    "select",
    { id: "bot-chooser", onchange: (event) => location.assign(linkTo(event.target.value, chosen)) },
    bots.map((each) => element("option", { value: nameOf(each), selected: each === bot }, nameOf(each))),
  );
  fill(
    content,
    element("div.toolbar", element("h2", nameOf(bot)), element("label", "Bot", chooser)),
    tablePicker(chosen, (table) => linkTo(nameOf(bot), table), "All tables"),
    row ? botFigures(bot, row, chosen) : note("This bot has no games here."),
  );
}

function botFigures(bot, row, chosen) {
  const own = habitsOf([bot], chosen);
  const others = habitsOf(
    rowsOf(chosen)
      .map((each) => each.bot)
      .filter((each) => each !== bot),
    chosen,
  );
  const wholeRun = chosen === null || DATA.tables.length === 1 ? "" : " All tables.";
  return [
    headlineFigures(row, rowsOf(chosen)),
    element(
      "div.cards",
      pointsCard(row, rowsOf(chosen), own),
      own.letters.some((sum) => sum.count) && [stageCard(own, others), fullWidth(letterCard(own, others))],
      strengthCards(chosen, [bot]),
    ),
    element(
      "div.columns",
      bestWordsCard(bot, wholeRun),
      missedWordsCard(bot, wholeRun),
      faultCard(bot, row, chosen),
      thinkTimeCard(DATA.bots[bot], wholeRun),
      botGamesCard(bot),
    ),
  ];
}

/** The habits of these bots, added up over the chosen tables. */
function habitsOf(bots, chosen) {
  const all = bots.flatMap((bot) => {
    const { habits } = DATA.bots[bot];
    return chosen === null ? Object.values(habits) : (habits[chosen] ?? []);
  });
  const sums = (kind, length) =>
    d3.range(length).map((i) => {
      const [count, total] = [0, 1].map((part) => d3.sum(all, (habits) => habits[kind][part][i]));
      return { count, total, mean: count ? total / count : undefined };
    });
  const [rounds, misses, pointsMissed] = d3.range(3).map((i) => d3.sum(all, (habits) => habits.words[i]));
  const [letters, paid] = [sums("letters", LETTERS.length), sums("paid", LETTERS.length)];
  return { letters, paid, stages: sums("stages", DATA.stages), rounds, misses, pointsMissed };
}

function headlineFigures(row, rows) {
  const range = ([, low, high], format) =>
    low === null ? "too few deals for an interval" : `${format(low)} to ${format(high)}`;
  const stat = (label, value, detail) =>
    element("div.card", element("span.quiet", label), element("b", value), element("small", detail));
  const ranked = rows.filter((each) => each.rank !== null).length;
  return element(
    "div.stats",
    stat(
      "Rank",
      row.rank ?? "–",
      `${row.rank === null ? "a house bot" : `of ${ranked}`}, in ${plural(row.games, "game")}`,
    ),
    stat("Win share", row.shown.win, range(row.win, percent)),
    stat("Points a round", row.shown.points, range(row.points, decimal)),
    stat(
      "Sevens",
      row.shown.sevens,
      `of rounds; the average is ${percent(d3.mean(rows, (each) => each.sevens))}`,
    ),
  );
}

function pointsCard(row, rows, own) {
  const sources = {
    "Letters in words": (each) => each.points[0] + each.spent - DATA.rules.bonus * each.sevens,
    "Bonus for sevens": (each) => DATA.rules.bonus * each.sevens,
    "Spent at auction": (each) => -each.spent,
    "Points a round": (each) => each.points[0],
  };
  const bars = Object.entries(sources).map(([source, of]) => ({
    source,
    points: of(row),
    average: d3.mean(rows, of),
  }));
  const missed =
    own.misses > 0
      ? `It missed a better word in ${percent(own.misses / own.rounds)} of rounds, which cost ${decimal(own.pointsMissed / own.rounds)} points a round.`
      : own.rounds > 0 && "No round was found in which it missed a better word.";
  return card(
    "Where its points came from and went",
    missed,
    chart("Points a round by source", () => ({
      height: rem(13),
      marginTop: rem(0.5),
      marginLeft: rem(7.8),
      marginRight: rem(3.2),
      x: { label: null, grid: true, ticks: 5, nice: true },
      y: { domain: Object.keys(sources), label: null, tickSize: 0, padding: 0.35 },
      marks: [
        Plot.barX(bars, {
          x: "points",
          y: "source",
          fill: (bar) => (bar.points < 0 ? CONTRAST : ACCENT),
          ...BAR,
        }),
        Plot.ruleX([0], { stroke: REST }),
        Plot.tickX(bars, { x: "average", y: "source", strokeWidth: rem(0.14), inset: -4 }),
        Plot.text(bars, {
          y: "source",
          text: (bar) => signed(bar.points),
          frameAnchor: "right",
          dx: rem(3),
          fontWeight: 700,
        }),
      ],
    })),
    note("The upright marks show the average bot."),
  );
}

/** Its mean bid for each label as a bar, beside the others' as a mark. */
function bidChart(title, labels, own, others, detail = () => []) {
  const bids = labels.map((label, i) => ({ label, i, own: own[i].mean, others: others[i].mean }));
  const describe = (bid) => [
    bid.label,
    `its mean bid: ${decimal(bid.own)}`,
    `the others': ${decimal(bid.others)}`,
    ...detail(bid.i),
  ];
  const made = bids.filter((bid) => bid.own !== undefined);
  return [
    chart(title, () => ({
      height: rem(13),
      marginLeft: rem(2),
      marginRight: 0,
      x: { domain: labels, label: null, tickSize: 0, padding: 0.25 },
      y: { label: "Mean bid", labelArrow: false, grid: true, ticks: 5, nice: true },
      marks: [
        Plot.barY(bids, { x: "label", y: "own", fill: ACCENT, ...BAR }),
        Plot.ruleY([0], { stroke: REST }),
        Plot.tickY(bids, { x: "label", y: "others", strokeWidth: rem(0.14), inset: -1 }),
        tooltip(made, Plot.pointerX, { x: "label", y: "own" }, (bid) => describe(bid).join("\n")),
      ],
    })),
    note("The level marks show the other bots' mean bid."),
  ];
}

function letterCard(own, others) {
  const bought = (i) => [
    `won ${percent(own.paid[i].count / own.letters[i].count)} of ${plural(own.letters[i].count, "auction")}`,
    own.paid[i].count ? `and paid ${decimal(own.paid[i].mean)} on average` : "",
  ];
  return card(
    "Bids by letter",
    null,
    bidChart("Mean bid by letter", LETTERS, own.letters, others.letters, bought),
  );
}

function stageCard(own, others) {
  const stages = ["Opening", "Early", "Middle", "Late", "Closing"];
  const bars = bidChart("Mean bid by stage", stages, own.stages, others.stages);
  return card("Bids by stage of the round", "Each stage is a fifth of the round's auctions.", bars);
}
