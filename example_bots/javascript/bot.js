// A Seven Letter Word bot. Its strategy is bid() and word(); the rest speaks the protocol.
// Print your own notes with console.error: they go to the bot's log.

const fs = require("node:fs");
const readline = require("node:readline");

const values = {};
let words = [];
let bonus = 0;

// Pay for the letters that sevens are made of, but not for a second copy.
function bid(letter, rack, points) {
  if (rack.includes(letter)) return 0;
  return Math.min("AEILNRST".includes(letter) ? 6 : 2, points);
}

// The word that scores most, or "-" for none.
function word(rack) {
  let best = "";
  for (const candidate of words) {
    if (canSpell(candidate, rack) && score(candidate) > score(best)) best = candidate;
  }
  return best || "-";
}

// In some sets a tile is several letters, such as [CH].
function tiles(text) {
  return text.match(/\[.*?\]|./g) ?? [];
}

function canSpell(candidate, rack) {
  if (!rack.includes(candidate[0])) return false; // most words, and quickly
  const left = tiles(rack);
  return tiles(candidate).every((tile) => left.includes(tile) && left.splice(left.indexOf(tile), 1));
}

function score(candidate) {
  const used = tiles(candidate);
  return used.reduce((sum, tile) => sum + values[tile], used.length === 7 ? bonus : 0);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const fields = line.split(" ");
  switch (fields[0]) {
    case "words": // words <path>
      words = fs.readFileSync(line.slice("words ".length), "utf8").trim().split("\n");
      break;
    case "tile": // tile <letter> <count> <value>
      values[fields[1]] = Number(fields[3]);
      break;
    case "game": // game <seat> <players> <hidden> <rounds> <points> <bonus> <seed>
      bonus = Number(fields[6]);
      break;
    case "ready": // ready <id> <ms>
      console.log(`ready ${fields[1]}`);
      break;
    case "bid": // bid <id> <ms> <letter> <points> <rack or -> <auctions left>
      console.log(`bid ${fields[1]} ${bid(fields[3], fields[5].replace("-", ""), Number(fields[4]))}`);
      break;
    case "word": // word <id> <ms> <rack>
      console.log(`word ${fields[1]} ${word(fields[3])}`);
      break;
    case "quit":
      process.exit(0);
  }
});
