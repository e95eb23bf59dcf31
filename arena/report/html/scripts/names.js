// Bots' names. Everywhere but in a drop-down list they wrap, and are shown whole.

const OPTION_LENGTH = 20; // about what a phone shows of a closed list

/** Safe within a sentence: a right-to-left name comes isolated. An address has a bot's `key` instead. */
const nameOf = (bot) => DATA.bots[bot].name;

/** Labels for these bots in a list. Long names lose what they begin with alike, and so keep what differs. */
function optionLabels(bots) {
  const segmenter = new Intl.Segmenter();
  const names = bots.map((bot) => [...segmenter.segment(DATA.bots[bot].key)].map((each) => each.segment));
  const labels = names.map((name, place) => {
    const alike = (other) => [...name, null].findIndex((letter, index) => letter !== other[index]);
    const shared = d3.max(names, (other) => (other === name ? 0 : alike(other)));
    const long = name.length > OPTION_LENGTH && shared > OPTION_LENGTH / 2 + 1;
    return long ? `\u2068${name.toSpliced(5, shared - 10, "…").join("")}\u2069` : nameOf(bots[place]);
  });
  return new Set(labels).size === labels.length ? labels : bots.map(nameOf);
}
