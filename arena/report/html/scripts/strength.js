// Win share against the setting that a tournament varies.

/** The featured bots get a colour and their intervals. */
function strengthChart(numbers, featured) {
  const variants = numbers.map((number) => DATA.tables[number].variant);
  const nudge = (variants.at(-1) - variants[0]) / 110;
  const points = numbers.flatMap((number) => {
    const { variant, rows } = DATA.tables[number];
    return rows.map(({ bot, win: [share, low, high] }) => {
      const series = featured.indexOf(bot);
      // Side by side, so that one bot's interval does not hide another's.
      const x = variant + (series < 0 ? 0 : (series - (featured.length - 1) / 2) * nudge);
      return { bot, variant, x, share, low, high, series };
    });
  });
  const shown = points.filter((point) => point.series >= 0);
  const line = { x: "x", y: "share", z: "bot" };
  const colour = (point) => colourOf(point.series);
  const describe = (p) => `${nameOf(p.bot)}\n${DATA.variant.name} ${p.variant}: ${percent(p.share)}`;
  return chart(`Win share by ${DATA.variant.meaning}`, () => ({
    height: rem(18),
    x: {
      label: capitalised(DATA.variant.meaning),
      labelAnchor: "center",
      labelArrow: false,
      domain: [variants[0] - 5 * nudge, variants.at(-1) + 5 * nudge],
      ticks: variants,
      tickFormat: "d",
    },
    y: {
      label: "Win share",
      labelArrow: false,
      tickFormat: "%",
      ticks: 5,
      grid: true,
      zero: true,
      nice: true,
    },
    marks: [
      Plot.ruleY([1 / DATA.tables[numbers[0]].players], { strokeDasharray: "4 4", strokeOpacity: 0.6 }),
      Plot.line(
        points.filter((point) => point.series < 0),
        { ...line, stroke: REST, strokeOpacity: 0.55, strokeWidth: 1 },
      ),
      Plot.ruleX(shown, {
        x: "x",
        y1: "low",
        y2: "high",
        stroke: colour,
        strokeOpacity: 0.4,
        strokeWidth: rem(0.18),
      }),
      Plot.line(shown, { ...line, stroke: colour, strokeWidth: rem(0.13) }),
      Plot.dot(shown, { ...line, fill: colour, symbol: (point) => symbolOf(point.series), r: rem(0.27) }),
      tooltip(points, Plot.pointer, line, describe),
    ],
  }));
}

/** A card for each tournament that has more than one table, or for the chosen table's alone. */
function strengthCards(chosen, featured) {
  const wanted = ([, numbers]) =>
    numbers.length > 1 &&
    (chosen === null || numbers.includes(chosen)) &&
    numbers.some((n) => DATA.tables[n].rows.length);
  return [...TOURNAMENTS].filter(wanted).map(([name, numbers]) =>
    card(
      `${name}: strength against ${DATA.variant.name}`,
      "Upright bars are 95% intervals. The dashed line is par.",
      strengthChart(numbers, featured),
      legend(
        featured.map((bot, series) => key(series, botLink(bot, chosen))),
        DATA.overall.length > featured.length && key(0, "the others", REST),
      ),
    ),
  );
}
