// One game, to step through.

/** The turn on show, and whether its better move is on the board in place of the one played. */
const shown = { number: 0, turn: 1, imagined: false };

function step(turn, imagined = false) {
  Object.assign(shown, { turn: Math.max(1, Math.min(turn, REVIEWS[shown.number].turns.length)), imagined });
  history.replaceState(null, "", turnAddress(shown.number, shown.turn));
  const focused = document.activeElement?.id;
  draw(gameView);
  byId(focused)?.focus({ preventScroll: true });
}

function nextMistake() {
  const mistakes = ownTurns(REVIEWS[shown.number]).filter((turn) => turn.loss);
  step((mistakes.find((turn) => turn.turn > shown.turn) ?? mistakes[0] ?? shown).turn);
}

function toggleBetter() {
  step(shown.turn, !shown.imagined);
  byId("scene").firstChild.scrollIntoView({ block: "nearest" });
}

const GAME_KEYS = {
  ArrowLeft: () => step(shown.turn - 1),
  ArrowRight: () => step(shown.turn + 1),
  Home: () => step(1),
  End: () => step(Infinity),
  b: toggleBetter,
  m: nextMistake,
};

function gameView() {
  const game = REVIEWS[shown.number];
  const turn = game.turns[shown.turn - 1];
  const before = game.turns
    .slice(0, shown.turn - 1)
    .reduce((board, { move }) => readMove(move, board).board, EMPTY_BOARD);
  const imagined = shown.imagined && turn.loss > 0;
  const move = readMove(imagined ? turn.best : turn.move, before);
  const button = (id, label, key) =>
    element("button", { type: "button", id, onclick: GAME_KEYS[key], title: `Key: ${key}` }, label);
  return [
    element(
      "div.controls.card",
      button("previous", "Back", "ArrowLeft"),
      button("next", "Forward", "ArrowRight"),
      button("mistake", "Next mistake", "m"),
      element("span.quiet", `Game ${shown.number + 1}, turn ${shown.turn} of ${game.turns.length}`),
    ),
    element(
      "div",
      { id: "scene" },
      element(
        "div.card.on-board",
        drawBoard(move.board, move, imagined ? turn.best_score : turn.score, imagined),
      ),
      element("div.beside-board", turnCard(game, turn, move), chanceCard(game), sheetCard(game)),
    ),
  ];
}

function turnCard(game, turn, move) {
  const rackTile = (letter, ...classes) => tile(letter === BLANK ? "" : letter, classes);
  const rack = [
    splitTiles(move.used).map((letter) => rackTile(letter, "placed")),
    splitTiles(without(turn.rack, move.used)).map((letter) => rackTile(letter)),
  ];
  const score = `${turn.totals[turn.seat]} to ${turn.totals[1 - turn.seat]}, with ${turn.bag} in the bag`;
  const better = {
    type: "button",
    id: "best",
    title: "Key: b",
    "aria-pressed": String(shown.imagined),
    onclick: toggleBetter,
  };
  return element(
    "div.card",
    element(
      "div",
      { id: "stage" },
      element(
        "div",
        element("p.quiet", score),
        element("p.headline", element("bdi", turn.player), `: ${playedText(turn)}`),
      ),
    ),
    element(
      "div.player",
      element("span.tiles", { role: "img", "aria-label": turn.rack }, rack),
      isJudged(turn) && element("span.gain", `wins ${percent(turn.win)}`),
    ),
    element(
      "div.verdict",
      { "aria-live": "polite" },
      element(
        "p",
        turn.loss > 0 && element("b.costly", `${capitalised(turn.mistake)}. `),
        turn.reason,
        turn.unlisted && ` * It makes a word that is not on the list ${game.wordlist}.`,
      ),
      turn.loss > 0 && element("button", better, "Show it"),
    ),
  );
}

function chanceCard(game) {
  const side = sideOf(game);
  const seen = (key) => (turn) => (turn.seat === side ? turn[key] : 1 - turn[key]);
  const judged = game.turns.filter(isJudged);
  const mistakes = judged.filter((turn) => turn.win_loss > 0);
  const [x, y] = ["turn", seen("win")];
  const place = chart("The chance to win, turn by turn", (width) => ({
    height: rem(12),
    marginTop: rem(0.6),
    x: {
      label: null,
      domain: [0.5, game.turns.length + 0.5],
      ticks: wholeTicks([1, game.turns.length], width),
      tickFormat: "d",
    },
    y: { label: null, domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: "%", grid: true },
    marks: [
      Plot.ruleX([shown.turn], { stroke: REST }),
      Plot.ruleX(mistakes, { x, y1: y, y2: seen("best_win"), stroke: CONTRAST, strokeWidth: rem(0.3) }),
      Plot.line(judged, { x, y, stroke: ACCENT, strokeWidth: rem(0.11) }),
      Plot.dot(judged, { x, y, fill: ACCENT, r: rem(0.16) }),
    ],
  }));
  place.id = "totals";
  place.onclick = (event) =>
    step(Math.round(place.firstChild.scale("x").invert(d3.pointer(event, place.firstChild)[0])));
  const explanation =
    "After each turn with a verdict. A bar reaches to where the better move would have led.";
  return card(["The chance that ", element("bdi", game.players[side]), " wins"], explanation, place);
}

function sheetCard(game) {
  const entry = (turn) =>
    element(
      "a",
      {
        href: turnAddress(shown.number, turn.turn),
        onclick: (event) => (event.preventDefault(), step(turn.turn)),
        "aria-current": turn.turn === shown.turn && "step",
        style: `grid-column: ${turn.seat + 1}`,
      },
      element("span.move", playedText(turn)),
      element("span.rack", turn.rack + (turn.partial_rack ? "+" : "")),
      element(
        "span.figure.costly",
        turn.loss > 0 && (turn.win_loss >= 0.0005 ? `−${percent(turn.win_loss)}` : `−${decimal(turn.loss)}`),
      ),
      element("b.figure", (game.turns[turn.turn]?.totals ?? game.totals)[turn.seat]),
    );
  const names = game.players.map((name, seat) =>
    element("span.name", element("bdi", name), `: ${game.totals[seat]}`),
  );
  return card(
    "Score sheet",
    game.file,
    element("div.sheet", names, game.turns.map(entry)),
    game.notes.map((text) => note(text)),
  );
}
