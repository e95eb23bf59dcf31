// The report's data, and small builders. Text enters the page only as text nodes, never as markup.

const DATA = JSON.parse(document.getElementById("data").textContent);
DATA.games = [...document.querySelectorAll("script.game")].map((script) => JSON.parse(script.textContent));
const GAMES = new Map(DATA.games.map((game) => [game.game, game]));

const byId = (id) => document.getElementById(id);
const byName = new Intl.Collator("en", { numeric: true }).compare;
const count = d3.format(",");
const percent = d3.format(".1%");
const decimal = d3.format(".1f");
/** What rounds to zero has no sign. */
const signed = (number, format = decimal) =>
  (number > 0 && format(number) !== format(0) ? "+" : "") + format(number);
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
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

/** A selector for `element`, with those of the classes that apply. */
const classed = (selector, ...classes) => [selector, ...present(classes)].join(".");

function fill(node, ...children) {
  node.replaceChildren(...present(children));
}

const note = (...text) => element("p.quiet.note", ...text);

function card(title, explanation, ...children) {
  return element("div.card", element("h3", title), explanation && note(explanation), ...children);
}

function fullWidth(node) {
  node.classList.add("full");
  return node;
}

/** `columns` maps each heading to its cells' class: "left", "prose", or "" for figures. */
function table(columns, rows) {
  if (!rows.length) return note("None.");
  const classes = Object.values(columns);
  const head = Object.keys(columns).map((text, i) => element("th", { class: classes[i] && "left" }, text));
  const cells = (row) => row.map((cell, i) => element("td", { class: classes[i] }, cell));
  const body = rows.map((row) => element("tr", cells(row)));
  const grid = element("table", element("thead", element("tr", head)), element("tbody", body));
  return element("div.scroll", { tabindex: 0 }, grid);
}
