// The engine's moves for the position on show, and the longer studies of it.

const ADVICE = { own: [], job: null, wanted: false }; // in practice, advice waits until it is wanted

/** Shows each of the job's findings as it comes. Gives a function that stops it. */
function runJob(kind, show, ended) {
  let isStopped = false;
  const started = call("start", { ...place(), kind, own: ADVICE.own });
  const follow = async (job) => {
    for (let news = { version: 0 }; !news.done; ) {
      news = await call("news", { job, version: news.version });
      if (isStopped) return;
      if (news.found) show(news.found);
      if (news.problem) say(news.problem);
    }
  };
  started
    .then(follow)
    .catch(complain)
    .finally(() => isStopped || ended());
  return () => {
    isStopped = true;
    started.then((job) => call("stop", { job })).catch(() => {});
    ended();
  };
}

function study(kind, show) {
  ADVICE.job?.();
  ADVICE.wanted = true;
  ADVICE.job = runJob(kind, show, () => {
    ADVICE.job = null;
    drawStudies();
  });
  drawStudies();
}

function drawStudies() {
  const isWhole = !scene.missing && !scene.over;
  const search = scene.bag ? "Weigh the draws" : "Solve the endgame";
  refill(
    byId("studies"),
    scene.practice && button("Hint", () => listMoves(true)),
    button("Simulate", () => study("simulate", showSimulation), { disabled: !isWhole && "" }),
    scene.bag > 0 && button("Likely leaves", () => study("infer", showLeaves), { disabled: !scene.turn && "" }),
    scene.bag <= 4 && button(search, () => study("solve", showSearch), { disabled: !isWhole && "" }),
    !scene.practice && button("Review", startReview, { disabled: !scene.turns.length && "" }),
    ADVICE.job && button("Stop", ADVICE.job, { class: "primary" }),
  );
}

function resetAdvice(hasMoved) {
  ADVICE.job?.();
  if (hasMoved) Object.assign(ADVICE, { own: [], wanted: false });
  fill(byId("findings"));
  drawStudies();
  listMoves();
}

async function listMoves(wanted = ADVICE.wanted) {
  const asked = scene;
  ADVICE.wanted = wanted;
  const tell = (text) => fill(byId("moves"), note(text));
  if (scene.over) return tell("The game is over.");
  if (scene.practice && !wanted) return tell("The engine says nothing until you ask.");
  if (!scene.rack.length) return tell("Give the rack to see the engine's moves, or just type the play.");
  const moves = (!ADVICE.own.length && scene.moves) || (await askForMoves(tell));
  if (asked !== scene || !moves) return;
  const figures = (move) => [move.leave || "–", move.score, decimal(move.equity)];
  const partial = scene.missing > 0 && note("These use only the tiles that are known.");
  fill(byId("moves"), movesTable(moves, ["Leave", "Score", "Equity"], figures), partial);
}

async function askForMoves(tell) {
  tell("Finding moves. For a new word list the engine is first prepared, which takes minutes.");
  return call("moves", { ...place(), own: ADVICE.own }).catch(complain);
}

function addOwnMove() {
  if (!ENTRY.scored) return sayOfDraft("Put a move on the board first.", true);
  if (scene.missing) return sayOfDraft("Give the whole rack first.", true);
  ADVICE.job?.();
  ADVICE.own.push(ENTRY.scored.text);
  clearDraft();
  listMoves(true);
}

/** Pointing at a row shows its move on the board, and its button makes that move the draft. */
function movesTable(moves, headings, figures) {
  const played = scene.turns[scene.turn]?.text;
  const name = (move) => [
    button(move.label, () => draftMove(move), { class: "plain" }),
    move.own && element("small", move.text === played ? " played" : " yours"),
  ];
  const columns = { Move: "left", ...Object.fromEntries(headings.map((text) => [text, text === "Leave" ? "left" : ""])) };
  return pointing(table(columns, moves.map((move) => [name(move), ...figures(move)])), moves);
}

function pointing(node, moves) {
  node.querySelectorAll("tbody tr").forEach((row, index) => {
    for (const type of ["mouseenter", "focusin"]) row.addEventListener(type, () => pointAt(moves[index]));
  });
  for (const type of ["mouseleave", "focusout"]) node.addEventListener(type, () => pointAt(null));
  return node;
}

function draftMove(move) {
  if (!move.text) return;
  clearDraft();
  if (move.tiles.length) ENTRY.draft = new Map(move.tiles);
  else ENTRY.input.value = move.text;
  ENTRY.board.focus();
  scoreDraft();
}

function showSimulation({ moves, inferred }) {
  const figures = (move) => [
    move.leave || "–",
    move.score,
    percent(move.win),
    [decimal(move.valuation), element("small", ` ±${decimal((move.high - move.low) / 2)}`)],
    element(move.dropped ? "small" : "span", count(move.iterations)),
  ];
  const racks = inferred ? " The rival's racks follow from its last move." : "";
  refill(
    byId("moves"),
    movesTable(moves, ["Leave", "Score", "Win", "Valuation", "Iterations"], figures),
    note(`After two more turns, with 95% intervals. Moves that fall behind are dropped.${racks}`),
  );
}

function showLeaves({ kept, leaves }) {
  const likeliest = d3.sort(kept, ([, chance, luck]) => luck - chance).slice(0, leaves.length || 10);
  const tiles = likeliest.map(([letter, chance, luck]) => [letter, percent(chance), percent(luck)]);
  const whole = leaves.map(([leave, chance]) => [leave || "–", d3.format(".2%")(chance)]);
  fill(
    byId("findings"),
    note("What the rival probably kept on its last turn."),
    element("div.row", table({ Tile: "left", Kept: "", "By luck": "" }, tiles), table({ Leave: "left", Chance: "" }, whole)),
  );
}

const showSearch = (found) => (found.line ? showLine(found) : showDraws(found));

function showLine({ line, final, exact }) {
  const board = [...scene.board];
  const steps = line.map((move) => {
    const step = { ...move, board: [...board] };
    for (const [square, letter] of move.tiles) board[square] = letter;
    return step;
  });
  const row = (step, ply) => [
    element("bdi", scene.players[(scene.turn + ply) % 2]),
    step.rack,
    button(step.label, () => pointAt(step), { class: "plain" }),
    step.score,
  ];
  const result = final ? `${final > 0 ? "wins" : "loses"} by ${Math.abs(final)}` : "ties";
  const playOut = async () => {
    for (const move of line) if (!(await edit("play", move.text))) break;
  };
  refill(
    byId("findings"),
    note(`${scene.players[scene.turn % 2]} ${result}. ${exact ? "Neither side can do better." : "This is not proved."} Point at each move to step through.`),
    pointing(table({ Who: "left", Rack: "left", Move: "left", Score: "" }, steps.map(row)), steps),
    !scene.practice && line.every((move) => move.text) && element("div.row", button("Play this line", playOut)),
  );
}

function showDraws({ prospects, exact }) {
  const figures = (move) => [percent(move.win), signed(move.value), move.sure ? "proved" : move.sampled ? "sampled" : "estimated"];
  const draws = (move) => {
    const drawing = (keep) => move.draws.filter(([, , win]) => keep(win)).map(([drawn, ways]) => drawn + (ways > 1 ? `×${ways}` : ""));
    const kinds = { Wins: (win) => win === 1, "In doubt or tied": (win) => win > 0 && win < 1, Loses: (win) => win === 0 };
    const told = Object.entries(kinds).map(([name, keep]) => drawing(keep).length > 0 && note(`${name}: ${drawing(keep).join(", ")}`));
    return element("details", { open: move === prospects[0] && "" }, element("summary", `The draws after ${move.label}`), told);
  };
  refill(byId("moves"), movesTable(prospects, ["Win", "Mean gain", "Known"], figures));
  refill(byId("findings"), !exact && note("Not every draw is proved."), prospects.slice(0, 3).map(draws));
}
