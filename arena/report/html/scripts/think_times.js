// A bot's think times, against its limits.

function seconds(time) {
  const [unit, size] = time >= 1 ? ["s", 1] : time >= 1e-3 ? ["ms", 1e-3] : ["µs", 1e-6];
  return `${Number((time / size).toPrecision(3))} ${unit}`;
}

function thinkTimeCard({ times: [mean, slow, longest], timeBars, limits }, scope) {
  if (!timeBars.length) return card("Think times", "No moves were timed.");
  const moves = d3.sum(timeBars, (bar) => bar[2]);
  const bars = timeBars.map(([from, to, number]) => ({ from, to, number, share: number / moves }));
  const ends = d3.extent([bars[0].from, bars.at(-1).to, ...Object.values(limits)]);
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
        Object.entries(limits).map(([label, time], i) => [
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
