// The lower half of a bot's page: its words, times, faults and games.

const FAULTS_LISTED = 12;

/** A link to a moment, if this file holds the game. */
function gameLink(game, round, step) {
  const text = [`game ${game}`, element("span.wide-only", `, round ${round}`)];
  return GAMES.has(game)
    ? element("a", { href: address("replay", { game, round, step }) }, text)
    : element("span.quiet", text);
}

function bestWordsCard(bot, scope) {
  const rows = DATA.bots[bot].bestWords.map(([points, word, , game, round]) => [
    tiles(word),
    points,
    gameLink(game, round, "words"),
  ]);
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
  return card(
    "Words missed",
    `The costliest that it held and did not name.${scope}`,
    rows.length ? list : note("None."),
  );
}

function seconds(time) {
  const [unit, size] = time >= 1 ? ["s", 1] : time >= 1e-3 ? ["ms", 1e-3] : ["µs", 1e-6];
  return `${Number((time / size).toPrecision(3))} ${unit}`;
}

function thinkTimeCard({ times: [mean, slow, longest], timeBars, limits }, scope) {
  if (!timeBars.length) return card("Think times", "No moves were timed.");
  const moves = d3.sum(timeBars, (bar) => bar[2]);
  const bars = timeBars.map(([from, to, number]) => ({ from, to, number, share: number / moves }));
  const lines =
    limits.move_time === limits.word_time
      ? { limit: limits.move_time }
      : { "bid limit": limits.move_time, "word limit": limits.word_time };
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
        ticks: d3
          .range(first, last + 1, Math.ceil((rem(4) * (last - first)) / width))
          .map((power) => Number(`1e${power}`)),
        tickFormat: (time) => seconds(time),
      },
      y: { label: "Share of moves", labelArrow: false, tickFormat: "%", ticks: 4, grid: true },
      marks: [
        // The outline keeps a single slow move visible.
        Plot.rectY(bars, { x1: "from", x2: "to", y: "share", fill: ACCENT, stroke: ACCENT }),
        Object.entries(lines).map(([label, time], i) => [
          Plot.ruleX([time], { stroke: CONTRAST, strokeWidth: 2, strokeDasharray: "5 3" }),
          Plot.text([`${label} ${seconds(time)}`], {
            x: time,
            frameAnchor: "top",
            textAnchor: "end",
            dx: -6,
            dy: rem(i),
            fontWeight: 700,
          }),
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
      return d3
        .groups(own, (fault) => fault[3])
        .map(([kind, [[, round, auction, , detail]]]) => ({ game, kind, round, auction, detail }));
    });
  const byKind = d3.groups(examples, (example) => example.kind);
  const rows = byKind
    .flatMap(([, ofKind]) => ofKind.slice(0, FAULTS_LISTED / byKind.length))
    .map(({ game, kind, round, auction, detail }) => [
      gameLink(game.game, round, auction ?? "words"),
      kind,
      detail,
    ]);
  const list = table({ Where: "left", Kind: "left", "What happened": "prose" }, rows);
  return card(
    "Faults",
    counts.join(" · "),
    rows.length > 0 && [list, note("These are from the games in this file.")],
  );
}

function botGamesCard(bot) {
  const games = DATA.games.filter((game) => game.seats.includes(bot));
  const own = games.filter((game) =>
    game.reasons.some(([reason, whose]) => whose === bot && reason !== "fault"),
  );
  const rows = (own.length ? own : games.slice(0, 2)).map((game) => [
    replayLink(game),
    DATA.tables[game.table].title,
    reasonsFor(game, (_, whose) => whose === bot || whose === null),
  ]);
  return rows.length > 0 && card("Replays", null, table({ Game: "left", Table: "left", Why: "prose" }, rows));
}
