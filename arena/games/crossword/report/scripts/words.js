// The Words tab: one table's best plays, its favourite words, and where its tiles landed.

PART.views.words = (content, parameters) => {
  const chosen =
    chosenTable(parameters) ??
    Math.max(
      0,
      DATA.tables.findIndex((each) => each.survey.games),
    );
  const { title, survey } = DATA.tables[chosen];
  const plays = survey.bestPlays.map((play) => {
    const bot = BOTS.find((each) => DATA.bots[each].key === play.bot);
    return [[wordTiles(play.word), element("small.by", botLink(bot, chosen))], play.points, playLink(play)];
  });
  const favourites = (heading, words) => {
    const each = words.map(([word, times]) =>
      element("span", tiles(word), element("small", `×${count(times)}`)),
    );
    return [element("h4", heading), each.length ? element("div.favourites", each) : note("None.")];
  };
  const cards = () => [
    fullWidth(card("The best plays", `In ${title}.`, table({ Word: "left", Points: "", Where: "" }, plays))),
    card(
      "Played most often",
      `Of ${plural(survey.different, "different word")} in ${plural(survey.games, "game")}.`,
      favourites("Any word", survey.commonest),
      favourites("Bingos", survey.commonestBingos),
    ),
    card(
      "Where the tiles landed",
      "The share of games in which each square was covered, in per cent.",
      coverage(survey),
    ),
  ];
  fill(
    content,
    tablePicker(chosen, (table) => address("words", { table })),
    survey.games ? element("div.cards", cards()) : card(title, "No games count here."),
  );
};

function coverage({ covered, games }) {
  return boardGrid("How often each square was covered", (square) => {
    const share = covered[square] / games;
    const attributes = {
      title: `${squareName(square)}: ${percent(share)}`,
      style: `--depth: ${share * 65}%`,
    };
    return element("span.square.covered", attributes, element("small", Math.round(share * 100)));
  });
}
