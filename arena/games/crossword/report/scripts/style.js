// What a bot's page says of the way that it plays, beside the other bots.

/** Each with its count, the count that it is divided by, and its format. */
const TRAITS = {
  "Points a turn": ["points", "turns", decimal],
  "Its rival's points a turn": ["rivalPoints", "rivalTurns", decimal],
  "Points a play with a blank": ["blankPoints", "blankPlays", decimal],
  [`Triple-word squares${DATA.rules.premiums.includes("Q") ? " or better" : ""} a game`]: ["tripleWords", "games", d3.format(".2f")],
  "Wins when it begins": ["firstWins", "firstGames", percent],
  "Wins when it replies": ["secondWins", "secondGames", percent],
  "Goes out": ["wentOut", "games", percent],
  "Value of its last rack": ["valueLeft", "games", decimal],
};

PART.botCharts = (bot, _row, chosen) => {
  const [own, others] = [surveyed([bot], chosen), surveyed(rivalsOf(bot, chosen), chosen)];
  const { scoreStep, scoreBars, rack } = DATA.rules;
  const scores = d3.range(scoreBars).map((bar) => `${bar * scoreStep}${bar === scoreBars - 1 ? "+" : ""}`);
  const sizes = ["pass", "swap", ...d3.range(1, rack + 1).map(String)];
  return [
    sharesCard(
      "What its turns scored",
      `The bar at ${scoreStep} holds ${scoreStep} to ${2 * scoreStep - 1} points, and so on.`,
      scores,
      "scores",
      own,
      others,
    ),
    sharesCard(
      "Tiles placed in a turn",
      "A swap is an exchange, and 7 a bingo.",
      sizes,
      "sizes",
      own,
      others,
    ),
  ];
};

PART.botLists = (bot, _row, chosen) => {
  const both = [surveyed([bot], chosen), surveyed(rivalsOf(bot, chosen), chosen)];
  const traits = Object.entries(TRAITS).map(([trait, [what, per, format]]) => [
    trait,
    ...both.map((styles) => {
      const [total, number] = [what, per].map((name) => d3.sum(styles, (style) => style.counts[name]));
      return number ? format(total / number) : "–";
    }),
  ]);
  const plays = DATA.bots[bot].survey.bestPlays.map((play) => [
    wordTiles(play.word),
    play.points,
    playLink(play),
  ]);
  return [
    card("Its style", null, table({ "": "prose", "This bot": "", "The others": "" }, traits)),
    card(
      "Best plays",
      `Its highest scores.${wholeRun(chosen)}`,
      table({ Word: "left", Points: "", Where: "" }, plays),
    ),
    botCostliestCard(bot, chosen),
  ];
};

const playLink = ({ game, turn }) => gameLink(game, [turn], (turn - 1) % 2);

function sharesCard(title, explanation, labels, kind, own, others) {
  const share = (styles, index) =>
    d3.sum(styles, (style) => style[kind][index]) / d3.sum(styles, (style) => style.counts.turns);
  const bars = labels.map((label, index) => ({
    label,
    own: share(own, index),
    others: share(others, index),
  }));
  const describe = (bar) => [
    bar.label,
    `${percent(bar.own)} of its turns`,
    `the others': ${percent(bar.others || 0)}`,
  ];
  return (
    own.length > 0 &&
    card(
      title,
      explanation,
      comparisonChart(title, bars, { label: "Share of turns", tickFormat: "%" }, describe),
      note("The level marks show the other bots."),
    )
  );
}
