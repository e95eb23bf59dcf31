// The charts on a bot's page: its points and its bids.

const LETTERS = Object.keys(DATA.rules.values);

PART.botCharts = (bot, row, chosen) => {
  const [own, others] = [habitsOf([bot], chosen), habitsOf(rivalsOf(bot, chosen), chosen)];
  return [
    pointsCard(row, rowsOf(chosen), own),
    own.letters.some((sum) => sum.count) && [stageCard(own, others), fullWidth(letterCard(own, others))],
  ];
};

/** The habits of these bots, added up over the chosen tables. */
function habitsOf(bots, chosen) {
  const all = surveyed(bots, chosen);
  const sums = (kind, length) =>
    d3.range(length).map((i) => {
      const [count, total] = [0, 1].map((part) => d3.sum(all, (habits) => habits[kind][part][i]));
      return { count, total, mean: count ? total / count : undefined };
    });
  const [rounds, misses, pointsMissed] = d3.range(3).map((i) => d3.sum(all, (habits) => habits.words[i]));
  const [letters, paid] = [sums("letters", LETTERS.length), sums("paid", LETTERS.length)];
  return { letters, paid, stages: sums("stages", DATA.rules.stages), rounds, misses, pointsMissed };
}

function pointsCard(row, rows, own) {
  const sources = {
    "Letters in words": (each) =>
      each.points_per_round + each.spent_per_round - DATA.rules.bonus * each.sevens_share,
    "Bonus for sevens": (each) => DATA.rules.bonus * each.sevens_share,
    "Spent at auction": (each) => -each.spent_per_round,
    "Points a round": (each) => each.points_per_round,
  };
  const bars = Object.entries(sources).map(([source, of]) => ({
    source,
    points: of(row.figures),
    average: d3.mean(rows, (each) => of(each.figures)),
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
    ...(bid.others === undefined ? [] : [`the others': ${decimal(bid.others)}`]),
    ...detail(bid.i),
  ];
  return [
    comparisonChart(title, bids, { label: "Mean bid" }, describe),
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
