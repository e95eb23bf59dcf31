// What every chart shares. Colours are CSS variables, so a change of theme needs no redrawing.

const COLOURS = 7;
const SYMBOLS = [
  d3.symbolCircle,
  d3.symbolSquare,
  d3.symbolTriangle,
  d3.symbolDiamond,
  d3.symbolCross,
  d3.symbolStar,
  d3.symbolWye,
];
const ACCENT = "var(--series-0)";
const CONTRAST = "var(--series-1)";
const REST = "var(--rest)";
const BAR = { rx: 2, fillOpacity: 0.7 }; // pale enough for a mark on it to show

const colourOf = (series) => `var(--series-${series % COLOURS})`;
const symbolOf = (series) => SYMBOLS[series % SYMBOLS.length];
/** Once the colours and shapes run out they come again, hollow. */
const paintOf = (series, colour = colourOf(series)) => ({
  fill: series < COLOURS ? colour : "var(--card)",
  stroke: series < COLOURS ? "none" : colour,
});
const rem = (size) => size * parseFloat(getComputedStyle(document.documentElement).fontSize);

const widthOf = (place) => Math.max(rem(14), place.clientWidth); // any less, and the margins would overlap

function marker(series, colour) {
  const { fill, stroke } = paintOf(series, colour);
  const svg = d3
    .create("svg")
    .attr("class", "marker")
    .attr("viewBox", "-8 -8 16 16")
    .attr("aria-hidden", true);
  svg
    .append("path")
    .attr("d", d3.symbol(symbolOf(series), 80)())
    .attr("fill", fill)
    .attr("stroke", stroke)
    .attr("stroke-width", 1.4);
  return svg.node();
}

const legend = (...entries) => element("div.legend", present(entries));
const key = (series, text, colour) => element("span", marker(series, colour), text);

/** A place for a chart. `describe(width)` gives Plot's options, once the place is on the page. */
function chart(label, describe) {
  const place = element("div.chart");
  place.draw = () => fill(place, plot(place, label, describe(widthOf(place))));
  return place;
}

function plot(place, label, options) {
  return Plot.plot({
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
}

function drawCharts(view) {
  for (const place of view.querySelectorAll(".chart")) place.draw();
}

/** Plot's options for a tooltip. `text` may have several lines. */
function tooltip(data, pointer, position, text) {
  return Plot.tip(data, pointer({ ...position, title: text, fontSize: rem(0.78), lineWidth: 30 }));
}

function wholeTicks(values, width) {
  const [first, last] = d3.extent(values);
  return d3.ticks(first, last, Math.min(last - first, width / rem(4)) || 1).filter(Number.isInteger);
}

/**
 * A bot's figures as upright bars, each with a level mark for the other bots.
 * A bar is `{label, own, others}`, and `describe(bar)` gives the lines of its tooltip.
 */
function comparisonChart(title, bars, y, describe) {
  const drawn = bars.filter((bar) => Number.isFinite(bar.own));
  return chart(title, () => ({
    height: rem(13),
    marginLeft: rem(2.4),
    marginRight: 0,
    x: { domain: bars.map((bar) => bar.label), type: "band", label: null, tickSize: 0, padding: 0.25 },
    y: { labelArrow: false, grid: true, ticks: 5, nice: true, ...y },
    marks: [
      Plot.barY(bars, { x: "label", y: "own", fill: ACCENT, ...BAR }),
      Plot.ruleY([0], { stroke: REST }),
      Plot.tickY(bars, { x: "label", y: "others", strokeWidth: rem(0.14), inset: -1 }),
      tooltip(drawn, Plot.pointerX, { x: "label", y: "own" }, (bar) => describe(bar).join("\n")),
    ],
  }));
}
