// A game as the moments that the viewer steps through. No page here.
// A board is a list of its squares, row by row: "." is empty, and lower case a blank.

const SIZE = DATA.rules.size;
const COLUMNS = d3.range(SIZE).map((column) => String.fromCharCode(65 + column));
const EMPTY_BOARD = Array(SIZE * SIZE).fill(".");
const BLANK = "?";

const isBlank = (letter) => letter !== letter.toUpperCase();
const asTile = (letter) => (isBlank(letter) ? BLANK : letter);

function without(rack, taken) {
  const rest = splitTiles(rack);
  for (const each of splitTiles(taken)) delete rest[rest.indexOf(each)];
  return rest.join("");
}

/**
 * A move in the arena's notation, as made on this board. `used` are the tiles that leave the rack.
 * A play also has its `word`, the `squares` of all its letters, the `fresh` ones, and the `board` after it.
 */
function readMove(text, board) {
  const [head, rest = ""] = text.split(" ");
  if (head === "pass" || head === "exchange")
    return { text, kind: head, used: rest, squares: [], fresh: [], board };
  const across = /^\d/.test(head);
  const start = (head.match(/\d+/)[0] - 1) * SIZE + COLUMNS.indexOf(head.match(/[A-Z]/)[0]);
  const letters = splitTiles(rest);
  const squares = letters.map((_, index) => start + index * (across ? 1 : SIZE));
  const fresh = squares.filter((square) => board[square] === ".");
  const after = board.map((letter, square) => letters[squares.indexOf(square)] ?? letter);
  const used = fresh.map((square) => asTile(after[square])).join("");
  const bingo = fresh.length === DATA.rules.rack;
  return { text, kind: "play", square: head, word: rest, across, squares, fresh, used, bingo, board: after };
}

/** The other words that a play makes, at right angles to its own. */
function crossWords({ fresh, across, board }) {
  return fresh.flatMap((square) => {
    const [row, column] = [Math.floor(square / SIZE), square % SIZE];
    const line = d3.range(SIZE).map((each) => board[across ? each * SIZE + column : row * SIZE + each]);
    const at = across ? row : column;
    const word = line.slice(0, at).join("").split(".").at(-1) + line.slice(at).join("").split(".")[0];
    return splitTiles(word).length > 1 ? [word] : [];
  });
}

/** Turn 0 is the deal, and "end" counts the tiles left. `racks` are as they are once the mover has drawn. */
function momentsOf(game) {
  const rackAt = (index) => game.turns[index]?.[0] ?? game.left[index % 2];
  const racksAfter = (turns) => [rackAt(turns + (turns % 2)), rackAt(turns + 1 - (turns % 2))];
  const moments = [{ place: { turn: 0 }, board: EMPTY_BOARD, racks: racksAfter(0), points: [0, 0] }];
  game.turns.forEach(([rack, text, score], index) => {
    const [before, seat] = [moments.at(-1), index % 2];
    const move = readMove(text, before.board);
    moments.push({
      place: { turn: index + 1 },
      board: move.board,
      racks: racksAfter(index + 1),
      points: before.points.map((held, each) => held + (each === seat ? score : 0)),
      landmark: move.bingo,
      linger: move.bingo,
      turn: { seat, rack, move, score, verdict: game.verdicts?.[index] },
    });
  });
  const { board, points } = moments.at(-1);
  const gains = game.totals.map((total, seat) => total - points[seat]);
  return [...moments, { place: { turn: "end" }, board, racks: game.left, points: game.totals, gains }];
}

/** The tiles that are neither on the board nor on these racks, in the order of the alphabet. */
function tilesBeside(board, racks) {
  const all = Object.entries(DATA.rules.counts).map(([letter, number]) => letter.repeat(number));
  return without(all.join(""), board.map(asTile).join("") + racks.join(""));
}
