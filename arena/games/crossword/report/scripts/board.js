// Draws a board.

const PREMIUMS = {
  d: ["double-letter", "2L"],
  t: ["triple-letter", "3L"],
  q: ["quadruple-letter", "4L"],
  D: ["double-word", "2W"],
  T: ["triple-word", "3W"],
  Q: ["quadruple-word", "4W"],
};

const isCentre = (square) => square === (SIZE * SIZE - 1) / 2;
const squareName = (square) => COLUMNS[square % SIZE] + (Math.floor(square / SIZE) + 1);

/** A blank shows the letter that it stands for in a ring, and no value. */
function playedTile(letter, ...classes) {
  return isBlank(letter)
    ? element(classed("span.tile.blank", classes), tileFace(letter.toUpperCase()))
    : tile(letter, classes);
}

const wordTiles = (word) => tiles(word, playedTile);

/** `squareOf(square)` gives each square's element. */
function boardGrid(label, squareOf) {
  const edge = (text) => element("span.edge", text);
  const rows = d3
    .range(SIZE)
    .map((row) => [edge(row + 1), d3.range(row * SIZE, (row + 1) * SIZE).map(squareOf)]);
  return element(
    "div.board",
    { style: `--size: ${SIZE}` },
    element("div", { role: "img", "aria-label": label }, edge(""), COLUMNS.map(edge), rows),
  );
}

/** The square after a word, or at the edge the one before it. Both are empty, or it would be longer. */
function squareBeside({ squares, across }) {
  const [first, last, step] = [squares[0], squares.at(-1), across ? 1 : SIZE];
  const along = (square) => Math.floor(square / step) % SIZE;
  return along(last) < SIZE - 1 ? last + step : along(first) > 0 ? first - step : null;
}

/** The move's new tiles stand out, and its score stands beside them. */
function drawBoard(board, move, score, imagined) {
  const fresh = move?.fresh ?? [];
  const scoreAt = fresh.length ? squareBeside(move) : null;
  return boardGrid(describeBoard(board), (square) => {
    const [premium, label] = PREMIUMS[DATA.rules.premiums[square]] ?? [];
    const selector = classed("span.square", premium, isCentre(square) && "centre");
    const attributes = { "data-square": squareName(square) };
    if (square === scoreAt) return element(selector, attributes, element("b.score", score));
    if (board[square] === ".")
      return element(selector, attributes, element("small", isCentre(square) ? "★" : label));
    const highlight = fresh.includes(square) && (imagined ? "imagined" : "placed");
    return element(selector, attributes, playedTile(board[square], highlight));
  });
}

function describeBoard(board) {
  const rows = d3.range(SIZE).flatMap((row) => {
    const line = board.slice(row * SIZE, (row + 1) * SIZE).join("");
    const column = (run) => COLUMNS[splitTiles(line.slice(0, run.index)).length];
    return [...line.matchAll(/[^.]+/g)].map((run) => `${row + 1}${column(run)} ${run[0]}`);
  });
  return `The board: ${rows.join(", ") || "empty"}`;
}
