// The lists on a bot's page: the words that it named, and those that it missed.

PART.botLists = (bot, _row, chosen) => {
  const { bestWords, missedWords } = DATA.bots[bot].survey;
  const where = ({ game, round, seat }) => gameLink(game, [round, null], seat);
  const named = ({ named, fault }) => named ?? (fault ? element("span.costly", fault) : "no word");
  const best = bestWords.map((each) => [tiles(each.word), each.points, where(each)]);
  const missed = missedWords.map((each) => [tiles(each.word), named(each), each.points, where(each)]);
  return [
    card(
      "Best words",
      `Its highest scores.${wholeRun(chosen)}`,
      table({ Word: "left", Points: "", Where: "" }, best),
    ),
    card(
      "Words missed",
      `The costliest that it held and did not name.${wholeRun(chosen)}`,
      table({ "In its rack": "left", Named: "prose", Lost: "", Where: "" }, missed),
    ),
  ];
};
