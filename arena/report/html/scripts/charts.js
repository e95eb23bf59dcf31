// What every chart shares. Colours are CSS variables, so a change of theme needs no redrawing.

const COLOURS = 7;
const SYMBOLS = [
  d3.symbolCircle,
  d3.symbolSquare,
  d3.symbolTriangle,
  d3.symbolDiamond,
  d3.symbolCross,
  d3.symbolStar,
];
const ACCENT = "var(--series-0)";
const CONTRAST = "var(--series-1)";
const REST = "var(--rest)";

const colourOf = (series) => `var(--series-${series % COLOURS})`;
const symbolOf = (series) => SYMBOLS[series % SYMBOLS.length];
const rem = (size) => size * parseFloat(getComputedStyle(document.documentElement).fontSize);

const widthOf = (place) => Math.max(rem(14), place.clientWidth); // any less, and the margins would overlap

function marker(series, colour = colourOf(series)) {
  const svg = d3
    .create("svg")
    .attr("class", "marker")
    .attr("viewBox", "-7 -7 14 14")
    .attr("aria-hidden", true);
  svg
    .append("path")
    .attr("d", d3.symbol(symbolOf(series), 70)())
    .attr("fill", colour);
  return svg.node();
}

const legend = (...entries) => element("div.legend", present(entries));
const key = (series, text, colour) => element("span", marker(series, colour), text);

/** A place for a chart. `describe(width)` gives Plot's options, once the place is on the page. */
function chart(label, describe) {
  const place = element("div.chart");
  place.draw = () => draw(place, label, describe(widthOf(place)));
  return place;
}

function draw(place, label, options) {
  const plot = Plot.plot({
    ariaLabel: label,
    width: widthOf(place),
    height: rem(15),
    marginTop: rem(1.8),
    marginRight: rem(1),
    marginBottom: rem(options.x.label ? 2.7 : 1.6),
    marginLeft: rem(2.9),
    style: { fontSize: widthOf(place) < rem(22) ? "0.68rem" : "0.78rem", fontFamily: "inherit" },
    ...options,
  });
  fill(place, plot);
  return plot;
}

function drawCharts(view) {
  for (const place of view.querySelectorAll(".chart")) place.draw?.();
}

/** Plot's options for a tooltip. `text` may have several lines. */
function tooltip(data, pointer, position, text) {
  return Plot.tip(data, pointer({ ...position, title: text, fontSize: rem(0.78), lineWidth: 30 }));
}

function wholeTicks(values, width) {
  const [first, last] = d3.extent(values);
  return d3.ticks(first, last, Math.min(last - first, width / rem(4)) || 1).filter(Number.isInteger);
}

/** Win share against `hidden` in one tournament. The featured bots get a colour and their intervals. */
function strengthChart(numbers, featured) {
  const hiddens = numbers.map((number) => DATA.tables[number].hidden);
  const nudge = (hiddens.at(-1) - hiddens[0]) / 110;
  const points = numbers.flatMap((number) => {
    const { hidden, rows } = DATA.tables[number];
    return rows.map(({ bot, win: [share, low, high] }) => {
      const series = featured.indexOf(bot);
      // Side by side, so that one bot's interval does not hide another's.
      const x = hidden + (series < 0 ? 0 : (series - (featured.length - 1) / 2) * nudge);
      return { bot, hidden, x, share, low, high, series };
    });
  });
  const shown = points.filter((point) => point.series >= 0);
  const line = { x: "x", y: "share", z: "bot" };
  const colour = (point) => colourOf(point.series);
  return chart("Win share against the number of hidden letters", () => ({
    height: rem(18),
    x: {
      label: "Hidden letters",
      labelAnchor: "center",
      labelArrow: false,
      domain: [hiddens[0] - 5 * nudge, hiddens.at(-1) + 5 * nudge],
      ticks: hiddens,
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
      tooltip(points, Plot.pointer, line, (p) => `${nameOf(p.bot)}\nhidden ${p.hidden}: ${percent(p.share)}`),
    ],
  }));
}

/** A card for each tournament that has more than one value of `hidden`, or for the chosen table's alone. */
function strengthCards(chosen, featured) {
  const wanted = ([, numbers]) =>
    numbers.length > 1 &&
    (chosen === null || numbers.includes(chosen)) &&
    numbers.some((n) => DATA.tables[n].rows.length);
  return [...TOURNAMENTS].filter(wanted).map(([name, numbers]) =>
    card(
      `${name}: strength against hidden`,
      "Upright bars are 95% intervals. The dashed line is par.",
      strengthChart(numbers, featured),
      legend(
        featured.map((bot, series) => key(series, nameOf(bot))),
        DATA.overall.length > featured.length && key(0, "the others", REST),
      ),
    ),
  );
}
