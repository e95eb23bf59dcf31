// The lists on a bot's page: the words that it named, and those that it missed.

PART.botLists = (bot, _row, chosen) => {
  const { bestWords, missedWords } = DATA.bots[bot].survey;
  const where = ({ game, round, seat }) => gameLink(game, [round, null], seat);
  const named = ({ named, fault }) => (fault ? element("span.costly", fault) : `named ${named ?? "no word"}`);
  const best = bestWords.map((each) => [tiles(each.word), each.points, where(each)]);
  const missed = missedWords.map((each) => [
    [tiles(each.word), element("small.by", named(each))],
    each.points,
    where(each),
  ]);
  return [
    card(
      "Best words",
      `Its highest scores.${wholeRun(chosen)}`,
      table({ Word: "left", Points: "", Where: "" }, best),
    ),
    card(
      "Words missed",
      `The costliest that it held and did not name.${wholeRun(chosen)}`,
      table({ "In its rack": "left", Lost: "", Where: "" }, missed),
    ),
  ];
};
