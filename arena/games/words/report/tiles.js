// Letters and words, drawn as tiles.

/** A letter with no value, such as one in lower case, shows none. */
function tile(letter, ...classes) {
  return element(classed("span.tile", classes), { "data-value": DATA.rules.values[letter] }, letter);
}

function tiles(word, tileOf = tile) {
  const each = [...word].map((letter) => tileOf(letter));
  return element("span.tiles", { role: "img", "aria-label": word }, each);
}
