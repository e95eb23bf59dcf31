// A crossword bot. Its strategy is worth() and move(); the rest finds the plays and speaks the protocol.
// Print your own notes with console.error: they go to the bot's log.

const fs = require("node:fs");
const readline = require("node:readline");

const KEEP = { "?": 20, S: 7, E: 2, R: 1, U: -4, V: -5, W: -3, Q: -12 };
const values = {};
const root = { letter: "", isWord: false, children: [] }; // the word list as a tree of letters
let wordsPath = "";
let premiums = [];
let bonus = 0;

// Here every tile is one character. One of several letters, such as [CH], borrows a Glagolitic letter.
const borrowed = [];
const decode = (text) => borrowed.reduce((done, [form, letter]) => done.replaceAll(form, letter), text);
const encode = (text) => borrowed.reduce((done, [form, letter]) => done.replaceAll(letter, form), text);

function addTile(form, points) {
  const letter = form.length === 1 ? form : String.fromCharCode(0x2c00 + borrowed.length / 2);
  if (letter !== form) borrowed.push([form, letter], [form.toLowerCase(), letter.toLowerCase()]);
  values[letter] = points;
}

// What the tiles that a play keeps are worth, in points. A second copy of a letter gets in the way.
function worth(leave) {
  const isCopy = (tile, place) => tile !== "?" && leave.indexOf(tile) < place;
  return [...leave].reduce((sum, tile, place) => sum + (KEEP[tile] ?? 0) - (isCopy(tile, place) ? 5 : 0), 0);
}

// The best of score and leave together. With an empty bag, only the score counts.
function move(rows, rack, bag) {
  let best = bag >= 7 ? `exchange ${rack}` : "pass";
  let most = -Infinity;
  // A second blank waits a turn: with both, the search takes ten times as long.
  for (const { notation, score, leave } of plays(rows, rack.replace(/\?+/, "?"))) {
    const equity = score + (bag ? worth(leave) : 0);
    if (equity > most) [best, most] = [notation, equity];
  }
  return best;
}

// The legal plays. A blank stands only for a letter that the rack has run out of.
function plays(rows, rack) {
  const [columns, premiumsDown] = [rows, premiums].map(columnsOf);
  const found = [];
  for (let number = 0; number < rows.length; number++) {
    const across = (start) => `${number + 1}${columnName(start)}`;
    const down = (start) => `${columnName(number)}${start + 1}`;
    searchLine(rows[number], premiums[number], columns, number, rack, found, across);
    searchLine(columns[number], premiumsDown[number], rows, number, rack, found, down);
  }
  return found;
}

// One row with the columns that cross it, or the reverse.
function searchLine(line, linePremiums, crossLines, number, rack, found, square) {
  const middle = (line.length - 1) / 2;
  const before = crossLines.map((cross) => cross.slice(0, number).split(".").at(-1));
  const after = crossLines.map((cross) => cross.slice(number + 1).split(".")[0]);
  const crosses = crossLines.map((_, at) => before[at] + after[at] !== "");
  const touches = crosses.map((_, at) => crosses[at] || line[at] !== "." || (number === middle && at === middle));
  const isFree = (at) => (line[at] ?? ".") === ".";

  function extend(start, node, word, left, points, factor, crossPoints) {
    const at = start + word.length;
    const placed = rack.length - left.length;
    if (node.isWord && placed && isFree(at) && touches.indexOf(true, start) < at) {
      const score = points * factor + crossPoints + (placed === 7 ? bonus : 0);
      found.push({ notation: `${square(start)} ${word}`, score, leave: left });
    }
    if (!isFree(at)) {
      const next = follow(node, line[at]);
      if (next) extend(start, next, word + line[at], left, points + value(line[at]), factor, crossPoints);
    } else if (at < line.length) {
      const ofLetter = { d: 2, t: 3, q: 4 }[linePremiums[at]] ?? 1;
      const ofWord = { D: 2, T: 3, Q: 4 }[linePremiums[at]] ?? 1;
      for (const next of node.children) {
        const tile = left.includes(next.letter) ? next.letter : "?";
        if (!left.includes(tile)) continue;
        if (crosses[at] && !follow(root, before[at] + next.letter + after[at])?.isWord) continue;
        const letter = tile === "?" ? next.letter.toLowerCase() : tile;
        const gain = values[tile] * ofLetter;
        const cross = crosses[at] ? (value(before[at] + after[at]) + gain) * ofWord : 0;
        extend(start, next, word + letter, left.replace(tile, ""), points + gain, factor * ofWord, crossPoints + cross);
      }
    }
  }

  for (let start = 0; start < line.length; start++) {
    const isInReach = touches.slice(start, start + rack.length + 1).includes(true);
    if (isInReach && isFree(start - 1)) extend(start, root, "", rack, 0, 1, 0);
  }
}

function follow(node, letters) {
  for (const letter of letters.toUpperCase()) node = node?.children.find((child) => child.letter === letter);
  return node;
}

// The list is sorted, so a word can share only the newest branch.
function addWord(word) {
  let node = root;
  for (const letter of word) {
    if (node.children.at(-1)?.letter !== letter) node.children.push({ letter, isWord: false, children: [] });
    node = node.children.at(-1);
  }
  node.isWord = true;
}

const value = (letters) => [...letters].reduce((sum, letter) => sum + (values[letter] ?? 0), 0);
const columnName = (column) => String.fromCharCode(65 + column);
const columnsOf = (rows) => rows.map((_, column) => rows.map((row) => row[column]).join(""));

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const fields = decode(line).split(" ");
  switch (fields[0]) {
    case "words": // words <path>
      wordsPath = line.slice("words ".length);
      break;
    case "tile": // tile <letter> <count> <value>
      addTile(fields[1], Number(fields[3]));
      break;
    case "board": // board <rows of premiums>, after the last tile
      premiums = fields[1].split("/");
      decode(fs.readFileSync(wordsPath, "utf8")).trim().split("\n").forEach(addWord);
      break;
    case "game": // game <seat> <bonus> <seed>
      bonus = Number(fields[2]);
      break;
    case "ready": // ready <id> <ms>
      console.log(`ready ${fields[1]}`);
      break;
    case "move": // move <id> <ms> <rows> <rack> <total> <rival's total> <bag> <turns with no tile placed>
      console.log(`move ${fields[1]} ${encode(move(fields[3].split("/"), fields[4], Number(fields[7])))}`);
      break;
    case "quit":
      process.exit(0);
  }
});
