// A review's verdicts as a graph and in words.

const SLIGHT = { win: 0.01, points: 5 }; // a turn that loses less of both is not listed

const isMistake = (verdict) => verdict.win_loss >= SLIGHT.win || verdict.loss >= SLIGHT.points;
const costOf = (verdict) => `costs ${percent(verdict.win_loss)} and ${decimal(verdict.loss)} points.`;

/** For the player who moved first, as wide as the card that it is for. */
function winGraph(verdicts, turns, name, card, current = null) {
  const point = { x: "turn", y: (each) => (each.seat ? 1 - each.win : each.win) };
  const label = `Chance to win: ${name}`;
  return Plot.plot({
    width: Math.max(240, card.clientWidth - 32),
    height: 150,
    ariaLabel: label,
    x: { domain: [1, Math.max(2, turns)], label: "Turn", tickFormat: "d" },
    y: { domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: "%", grid: true, label },
    marks: [
      Plot.ruleX(present([current]), { stroke: "var(--rest)" }),
      Plot.line(verdicts.filter((each) => each.win !== null), { ...point, stroke: "var(--series-0)", strokeWidth: 2 }),
      Plot.dot(verdicts.filter(isMistake), { ...point, fill: "var(--series-1)", r: 4 }),
    ],
  });
}
