// Writing and reading addresses: #view?parameters. What one names either exists, or the page says that it does not.

/** Thrown by a view. `links` offer what there is instead. */
class Missing extends Error {
  constructor(message, links = []) {
    super(message);
    this.links = links;
  }
}

function address(view, parameters = {}) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null)));
  return query ? `#${view}?${query}` : `#${view}`;
}

const link = (href, ...text) => element("a", { href }, ...text);
const quoted = (text) => `“\u2068${text}\u2069”`;
const botAddress = (bot, table) => address("bot", { name: DATA.bots[bot].key, table: tableParameter(table) });
const tableParameter = (table) => (DATA.tables.length > 1 ? table : null);

/** A page of replays alone has no page for a bot. */
function botLink(bot, table) {
  const name = element("bdi", nameOf(bot));
  return byId("bot-view") ? link(botAddress(bot, table), name) : name;
}

/** A link to a stored moment and the seat that matters there, if this file holds the game. */
function gameLink(game, moment, focus) {
  const place = PART.replay?.placeOf(moment);
  const text = [`game ${game}`, element("span.wide-only", `, ${DATA.momentNames[0]} ${moment[0]}`)];
  return GAMES.has(game)
    ? link(address("replay", { game, ...place, focus }), text)
    : element("span.quiet", { title: place && `Not in this file. --games ${game} adds it.` }, text);
}

/** The place in `list` that a parameter names, or null if it is not given. */
function chosenIndex(parameters, name, list, links) {
  const text = parameters.get(name);
  if (!text) return null;
  if (/^\d+$/.test(text) && Number(text) < list.length) return Number(text);
  throw new Missing(`There is no ${name} ${quoted(text)} here.`, links);
}

/** The table that the address names, or null for all of them. */
function chosenTable(parameters) {
  const links = DATA.tables.map(({ title }, table) => link(address("standings", { table }), title));
  return chosenIndex(parameters, "table", DATA.tables, links) ?? (DATA.tables.length === 1 ? 0 : null);
}

const rowsOf = (chosen) => (chosen === null ? DATA.overall : DATA.tables[chosen].rows);
const tablesOf = (chosen) => (chosen === null ? DATA.tables : [DATA.tables[chosen]]);
/** For a card whose figures do not follow the choice of table. */
const wholeRun = (chosen) => (chosen === null || DATA.tables.length === 1 ? "" : " All tables.");

/** Each tournament's table numbers, by rising variant. */
const TOURNAMENTS = d3.rollup(
  d3.range(DATA.tables.length),
  (numbers) => d3.sort(numbers, (number) => DATA.tables[number].variant),
  (number) => DATA.tables[number].tournament,
);

/** Links to each table, and to all of them at once if that has a label. */
function tablePicker(chosen, linkTo, allLabel) {
  if (DATA.tables.length === 1) return null;
  const choice = (number, text, label) =>
    element("a", { href: linkTo(number), "aria-current": number === chosen, "aria-label": label }, text);
  const groups = [...TOURNAMENTS].map(([name, numbers]) =>
    DATA.variant
      ? [
          element("span", name, element("small", ` ${DATA.variant.name}`)),
          numbers.map((number) => choice(number, DATA.tables[number].variant, DATA.tables[number].title)),
        ]
      : choice(numbers[0], name),
  );
  const parts = [allLabel && choice(null, allLabel), ...groups].filter(Boolean);
  const boxes = parts.map((part) => element("div", part));
  return element("div.picker", boxes);
}
