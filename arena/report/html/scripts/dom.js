// The report's data, and small builders. Text enters the page only as text nodes, never as markup.

const DATA = JSON.parse(document.getElementById("data").textContent);
DATA.games = [...document.querySelectorAll("script.game")].map((script) => JSON.parse(script.textContent));
const GAMES = new Map(DATA.games.map((game) => [game.game, game]));
const LETTERS = Object.keys(DATA.rules.values);

const byId = (id) => document.getElementById(id);
const nameOf = (bot) => DATA.bots[bot].name;
const byName = new Intl.Collator("en", { numeric: true }).compare;
const count = d3.format(",");
const percent = d3.format(".1%");
const decimal = d3.format(".1f");
const signed = d3.format("+.1f");
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const clipped = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const present = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/** element("a.note", {href}, "text", child): a tag with classes, optional attributes, and children. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

function fill(node, ...children) {
  node.replaceChildren(...present(children));
}

function address(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null));
  return `#${view}?${query}`;
}

/** A parameter of the address as a whole number, or null. */
function wholeNumber(parameters, name) {
  return /^\d+$/.test(parameters.get(name) ?? "") ? Number(parameters.get(name)) : null;
}

const botLink = (bot) => element("a", { href: address("bot", { name: nameOf(bot) }) }, nameOf(bot));
const note = (...text) => element("p.quiet.note", ...text);

function card(title, explanation, ...children) {
  return element("div.card", element("h3", title), explanation && note(explanation), ...children);
}

function fullWidth(node) {
  node.classList.add("full");
  return node;
}

function tile(letter, ...classes) {
  const selector = ["span.tile", ...present(classes)].join(".");
  return element(selector, { "data-value": DATA.rules.values[letter] }, letter);
}

const tiles = (word) =>
  element(
    "span.rack",
    { role: "img", "aria-label": word },
    [...word].map((l) => tile(l)),
  );

/** `columns` maps each heading to its cells' class: "left", "prose", or "" for figures. */
function table(columns, rows) {
  const classes = Object.values(columns);
  const head = Object.keys(columns).map((text, i) => element("th", { class: classes[i] && "left" }, text));
  const body = rows.map((row) =>
    element(
      "tr",
      row.map((cell, i) => element("td", { class: classes[i] }, cell)),
    ),
  );
  const grid = element("table", element("thead", element("tr", head)), element("tbody", body));
  return element("div.scroll", { tabindex: 0 }, grid);
}

/** Each tournament's table numbers, by rising `hidden`. */
const TOURNAMENTS = d3.rollup(
  d3.range(DATA.tables.length),
  (numbers) => d3.sort(numbers, (number) => DATA.tables[number].hidden),
  (number) => DATA.tables[number].tournament,
);

/** The table that the address names, or null for all of them. */
function chosenTable(parameters) {
  const number = wholeNumber(parameters, "table");
  return DATA.tables.length === 1 ? 0 : number in DATA.tables ? number : null;
}

/** Links to each table, and to all of them at once if that has a label. */
function tablePicker(chosen, linkTo, allLabel) {
  if (DATA.tables.length === 1) return null;
  const link = (number, text, label) =>
    element("a", { href: linkTo(number), "aria-current": number === chosen, "aria-label": label }, text);
  const groups = [...TOURNAMENTS].map(([name, numbers]) => [
    element("span", name, element("small", " hidden")),
    numbers.map((number) => link(number, DATA.tables[number].hidden, DATA.tables[number].title)),
  ]);
  const parts = allLabel ? [link(null, allLabel), ...groups] : groups;
  return element(
    "div.picker",
    parts.map((part) => element("div", part)),
  );
}
