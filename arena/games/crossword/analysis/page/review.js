// The review of the line on show: its graph, its mistakes, and those mistakes as puzzles.

const REVIEW = { turns: [], verdicts: [], stop: null, puzzles: [] };
const SLIGHT = { win: 0.01, points: 5 }; // a turn that loses less of both is not listed

const lineOf = ({ game, turns }) => JSON.stringify([game, turns.map((turn) => [turn.from, turn.text, turn.rack, turn.total])]);

function startReview() {
  REVIEW.stop?.();
  Object.assign(REVIEW, { line: lineOf(scene), end: scene.end, game: scene.game, turns: scene.turns, verdicts: [] });
  const show = (verdicts) => {
    REVIEW.verdicts = verdicts;
    drawReview();
  };
  REVIEW.stop = runJob("review", show, () => {
    REVIEW.stop = null;
    drawReview();
  });
  drawReview();
  byId("review").scrollIntoView({ block: "nearest" });
}

/** It stays while one looks at a variation, and goes once its own turns have changed. */
function keepReview() {
  const isStale = REVIEW.game !== scene.game || scene.practice || (scene.end === REVIEW.end && REVIEW.line !== lineOf(scene));
  if (isStale && REVIEW.turns.length) {
    Object.assign(REVIEW, { turns: [], verdicts: [], puzzles: [] });
    REVIEW.stop?.();
  }
  drawReview();
}

const goToTurn = (turn) => go(REVIEW.turns[turn - 1].from, REVIEW.end);

function drawReview() {
  const { turns, verdicts, puzzles } = REVIEW;
  byId("review").hidden = !turns.length || puzzles.length > 0;
  byId("advice").hidden = byId("turns").hidden = byId("steps").hidden = puzzles.length > 0;
  byId("puzzle").hidden = !puzzles.length;
  if (byId("review").hidden) return;
  const mistakes = verdicts.filter((each) => each.win_loss >= SLIGHT.win || each.loss >= SLIGHT.points);
  const item = (each) => {
    const title = `Turn ${each.turn}, ${scene.players[each.seat]}: ${each.move}`;
    const cost = ` costs ${percent(each.win_loss)} and ${decimal(each.loss)} points. `;
    return element("li", button(title, () => goToTurn(each.turn), { class: "plain" }), cost, each.reason);
  };
  const puzzle = (name, seat) => {
    const own = mistakes.filter((each) => each.seat === seat);
    return own.length > 0 && !REVIEW.stop && button(`Puzzles for ${name}`, () => setPuzzles(own));
  };
  const unjudged = verdicts.filter((each) => each.win === null).length;
  const title = verdicts.length < turns.length ? `Review: ${verdicts.length} of ${turns.length} turns` : "Review";
  refill(
    byId("review"),
    element("div.row", element("h3", title), REVIEW.stop && button("Stop the review", REVIEW.stop), scene.players.map(puzzle)),
    element("div.chart", { id: "graph" }, winGraph(verdicts, mistakes)),
    unjudged > 0 && note(`${plural(unjudged, "turn")} cannot be judged without the whole rack and move.`),
    element("ul", { id: "mistakes" }, mistakes.map(item)),
  );
}

function winGraph(verdicts, mistakes) {
  const point = { x: "turn", y: (each) => (each.seat ? 1 - each.win : each.win) };
  const label = `The chance that ${scene.players[0]} wins`;
  const graph = Plot.plot({
    width: Math.max(240, byId("review").clientWidth - 32),
    height: 150,
    ariaLabel: label,
    x: { domain: [1, Math.max(2, REVIEW.turns.length)], label: "Turn", tickFormat: "d" },
    y: { domain: [0, 1], ticks: [0, 0.5, 1], tickFormat: "%", grid: true, label },
    marks: [
      Plot.ruleX(scene.end === REVIEW.end && scene.turn < REVIEW.turns.length ? [scene.turn + 1] : [], { stroke: "var(--rest)" }),
      Plot.line(verdicts.filter((each) => each.win !== null), { ...point, stroke: "var(--series-0)", strokeWidth: 2 }),
      Plot.dot(mistakes, { ...point, fill: "var(--series-1)", r: 4 }),
    ],
  });
  graph.onclick = (event) => {
    const turn = Math.round(graph.scale("x").invert(d3.pointer(event, graph)[0]));
    if (REVIEW.turns[turn - 1]) goToTurn(turn);
  };
  return graph;
}

async function setPuzzles(puzzles) {
  REVIEW.puzzles = puzzles;
  if (!puzzles.length) return drawReview();
  await goToTurn(puzzles[0].turn);
  drawPuzzle("Find a better move than the one that was played, and press Play.");
  ENTRY.board.focus();
}

function drawPuzzle(text) {
  const [puzzle, ...later] = REVIEW.puzzles;
  const reveal = () => {
    drawPuzzle(`The best is ${puzzle.best.label}. The game had ${puzzle.move}. ${puzzle.reason}`);
    pointAt(puzzle.best);
  };
  const next = later.length > 0 && button(`Next of ${later.length}`, () => setPuzzles(later));
  refill(
    byId("puzzle"),
    element("div.row", element("h3", `Puzzle: turn ${puzzle.turn}`), button("Show the answer", reveal), next, button("Leave the puzzles", () => setPuzzles([]))),
    element("p", text),
  );
}

async function answerPuzzle(typed) {
  const [puzzle] = REVIEW.puzzles;
  const verdict = await call("attempt", { ...place(), typed }).catch((error) => sayOfDraft(error.message, true));
  if (!verdict || puzzle !== REVIEW.puzzles[0]) return;
  if (!verdict.loss) return drawPuzzle(`Solved: the engine finds nothing better than ${verdict.move}.`);
  drawPuzzle(`${verdict.move} costs ${percent(verdict.win_loss)} and ${decimal(verdict.loss)} points. Try again.`);
}
