// Letters and words, drawn as tiles.

/** A word or a rack as a list of tiles. One of several letters stands in brackets, and keeps them. */
const splitTiles = (text) => text.match(/\[[^\]]+\]|./gu) ?? [];

/** A letter with no value, such as one in lower case, shows none. */
function tile(letter, ...classes) {
  return element(classed("span.tile", classes), { "data-value": DATA.rules.values[letter] }, tileFace(letter));
}

function tileFace(letter) {
  const letters = letter.slice(1, -1);
  return letters ? element("span.several", { style: `--letters: ${letters.length}` }, letters) : letter;
}

function tiles(word, tileOf = tile) {
  const each = splitTiles(word).map((letter) => tileOf(letter));
  return element("span.tiles", { role: "img", "aria-label": word }, each);
}
