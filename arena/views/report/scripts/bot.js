// A page for each bot.

const FAULTS_LISTED = 12;
const BAR = { rx: 2, fillOpacity: 0.7 }; // pale enough for a mark on it to show

function showBot(view, parameters) {
  const content = view.querySelector(".content");
  if (!DATA.overall.length) return fill(content, note("No games count yet."));
  const bots = DATA.bots.flatMap((bot, place) => (bot ? [place] : []));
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
  const others = habitsOf(rowsOf(chosen).map((each) => each.bot).filter((each) => each !== bot), chosen);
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
    return chosen === null ? Object.values(habits) : habits[chosen] ?? [];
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
  const range = ([, low, high], format) => (low === null ? "too few deals for an interval" : `${format(low)} to ${format(high)}`);
  const stat = (label, value, detail) => element("div.card", element("span.quiet", label), element("b", value), element("small", detail));
  const ranked = rows.filter((each) => each.rank !== null).length;
  return element(
    "div.stats",
    stat("Rank", row.rank ?? "–", `${row.rank === null ? "a house bot" : `of ${ranked}`}, in ${plural(row.games, "game")}`),
    stat("Win share", row.shown.win, range(row.win, percent)),
    stat("Points a round", row.shown.points, range(row.points, decimal)),
    stat("Sevens", row.shown.sevens, `of rounds; the average is ${percent(d3.mean(rows, (each) => each.sevens))}`),
  );
}

function pointsCard(row, rows, own) {
  const sources = {
    "Letters in words": (each) => each.points[0] + each.spent - DATA.rules.bonus * each.sevens,
    "Bonus for sevens": (each) => DATA.rules.bonus * each.sevens,
    "Spent at auction": (each) => -each.spent,
    "Points a round": (each) => each.points[0],
  };
  const bars = Object.entries(sources).map(([source, of]) => ({ source, points: of(row), average: d3.mean(rows, of) }));
  const missed =
    own.misses > 0
      ? `It missed a better word in ${percent(own.misses / own.rounds)} of rounds, which cost ${decimal(own.pointsMissed / own.rounds)} points a round.`
      : own.rounds > 0 && "It always named the best word in its rack.";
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
        Plot.barX(bars, { x: "points", y: "source", fill: (bar) => (bar.points < 0 ? CONTRAST : ACCENT), ...BAR }),
        Plot.ruleX([0], { stroke: REST }),
        Plot.tickX(bars, { x: "average", y: "source", strokeWidth: rem(0.14), inset: -4 }),
        Plot.text(bars, { y: "source", text: (bar) => signed(bar.points), frameAnchor: "right", dx: rem(3), fontWeight: 700 }),
      ],
    })),
    note("The upright marks show the average bot."),
  );
}

/** Its mean bid for each label as a bar, beside the others' as a mark. */
function bidChart(title, labels, own, others, detail = () => []) {
  const bids = labels.map((label, i) => ({ label, i, own: own[i].mean, others: others[i].mean }));
  const describe = (bid) => [bid.label, `its mean bid: ${decimal(bid.own)}`, `the others': ${decimal(bid.others)}`, ...detail(bid.i)];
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
  return card("Bids by letter", null, bidChart("Mean bid by letter", LETTERS, own.letters, others.letters, bought));
}

function stageCard(own, others) {
  const stages = ["Opening", "Early", "Middle", "Late", "Closing"];
  const bars = bidChart("Mean bid by stage", stages, own.stages, others.stages);
  return card("Bids by stage of the round", "Each stage is a fifth of the round's auctions.", bars);
}

/** A link to a moment, if this file holds the game. */
function gameLink(game, round, step) {
  const text = `game ${game}, round ${round}`;
  return GAMES.has(game) ? element("a", { href: address("replay", { game, round, step }) }, text) : element("span.quiet", text);
}

function bestWordsCard(bot, scope) {
  const rows = DATA.bots[bot].bestWords.map(([points, word, , game, round]) => [tiles(word), points, gameLink(game, round, "words")]);
  const list = table({ Word: "left", Points: "", Where: "" }, rows);
  return card("Best words", `Its highest scores.${scope}`, rows.length ? list : note("None."));
}

function missedWordsCard(bot, scope) {
  const rows = DATA.bots[bot].missedWords.map(([lost, word, named, game, round]) => [
    tiles(word),
    named ?? "–",
    lost,
    gameLink(game, round, "words"),
  ]);
  const list = table({ "In its rack": "left", Named: "left", Lost: "", Where: "" }, rows);
  return card("Words missed", `The costliest that it held and did not name.${scope}`, rows.length ? list : note("None."));
}

function seconds(time) {
  const [unit, size] = time >= 1 ? ["s", 1] : time >= 1e-3 ? ["ms", 1e-3] : ["µs", 1e-6];
  return `${Number((time / size).toPrecision(3))} ${unit}`;
}

function thinkTimeCard({ times: [mean, slow, longest], timeBars, limits }, scope) {
  if (!timeBars.length) return card("Think times", "No moves were timed.");
  const moves = d3.sum(timeBars, (bar) => bar[2]);
  const bars = timeBars.map(([from, to, number]) => ({ from, to, number, share: number / moves }));
  const lines = limits.move_time === limits.word_time ? { limit: limits.move_time } : { "bid limit": limits.move_time, "word limit": limits.word_time };
  const ends = d3.extent([bars[0].from, bars.at(-1).to, ...Object.values(lines)]);
  const [first, last] = [Math.floor(Math.log10(ends[0])), Math.ceil(Math.log10(ends[1] * 1.01))];
  const describe = (bar) => `${seconds(bar.from)} to ${seconds(bar.to)}\n${plural(bar.number, "move")}`;
  return card(
    "Think times",
    `Mean ${mean}, 99th percentile ${slow}, longest ${longest}.${scope}`,
    chart("Histogram of think times", (width) => ({
      marginRight: rem(1.5),
      x: {
        type: "log",
        label: null,
        domain: [10 ** first, 10 ** last],
        ticks: d3.range(first, last + 1, Math.ceil((rem(4) * (last - first)) / width)).map((power) => Number(`1e${power}`)),
        tickFormat: (time) => seconds(time),
      },
      y: { label: "Share of moves", labelArrow: false, tickFormat: "%", ticks: 4, grid: true },
      marks: [
        // The outline keeps a single slow move visible.
        Plot.rectY(bars, { x1: "from", x2: "to", y: "share", fill: ACCENT, stroke: ACCENT }),
        Object.entries(lines).map(([label, time], i) => [
          Plot.ruleX([time], { stroke: CONTRAST, strokeWidth: 2, strokeDasharray: "5 3" }),
          Plot.text([`${label} ${seconds(time)}`], { x: time, frameAnchor: "top", textAnchor: "end", dx: -6, dy: rem(i), fontWeight: 700 }),
        ]),
        tooltip(bars, Plot.pointerX, { x: (bar) => Math.sqrt(bar.from * bar.to), y: "share" }, describe),
      ],
    })),
  );
}

function faultCard(bot, row, chosen) {
  const counts = Object.entries(row.faults).map(([kind, number]) => `${kind}: ${count(number)}`);
  if (row.satOut) counts.push(`sat out ${plural(row.satOut, "game")}`);
  if (!counts.length) return card("Faults", "None.");
  // The first of each kind in each game, so that one bad game does not fill the list.
  const examples = DATA.games
    .filter((game) => chosen === null || game.table === chosen)
    .flatMap((game) => {
      const own = game.faults.filter(([seat]) => game.seats[seat] === bot);
      return d3.groups(own, (fault) => fault[3]).map(([kind, [[, round, auction, , detail]]]) => ({ game, kind, round, auction, detail }));
    });
  const byKind = d3.groups(examples, (example) => example.kind);
  const rows = byKind
    .flatMap(([, ofKind]) => ofKind.slice(0, FAULTS_LISTED / byKind.length))
    .map(({ game, kind, round, auction, detail }) => [gameLink(game.game, round, auction ?? "words"), kind, detail]);
  const list = table({ Where: "left", Kind: "left", "What happened": "prose" }, rows);
  return card("Faults", counts.join(" · "), rows.length > 0 && [list, note("These are from the games in this file.")]);
}

function botGamesCard(bot) {
  const games = DATA.games.filter((game) => game.seats.includes(bot));
  const own = games.filter((game) => game.reasons.some(([reason, whose]) => whose === bot && reason !== "fault"));
  const rows = (own.length ? own : games.slice(0, 2)).map((game) => [replayLink(game), DATA.tables[game.table].title, reasonsFor(game, bot)]);
  return rows.length > 0 && card("Replays", null, table({ Game: "left", Table: "left", Why: "prose" }, rows));
}
