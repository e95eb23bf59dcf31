// The review of the line on show: its graph, its mistakes, and those mistakes as puzzles.

const REVIEW = { turns: [], verdicts: [], stop: null, puzzles: [] };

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
  const mistakes = verdicts.filter(isMistake);
  const current = scene.end === REVIEW.end && scene.turn < turns.length ? scene.turn + 1 : null;
  const item = (each) => {
    const title = `Turn ${each.turn}, ${scene.players[each.seat]}: ${each.move}`;
    const link = button(title, () => goToTurn(each.turn), { class: "plain" });
    return element("li", link, ` ${costOf(each)} `, each.turn === current ? each.reason : element("small", each.mistake));
  };
  const graph = winGraph(verdicts, turns.length, scene.players[0], byId("review"), current);
  graph.onclick = (event) => {
    const turn = Math.round(graph.scale("x").invert(d3.pointer(event, graph)[0]));
    if (turns[turn - 1]) goToTurn(turn);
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
    element("div.chart", { id: "graph" }, graph),
    unjudged > 0 && note(`${plural(unjudged, "turn")} cannot be judged without the whole rack and move.`),
    element("ul", { id: "mistakes" }, mistakes.map(item)),
  );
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
  drawPuzzle(`${verdict.move} ${costOf(verdict)} Try again.`);
}
