// The replay viewer. Its whole state is in the address: the game, the moment's place, and the seat.

/** `game` is null while none is on show. `focus` is the seat that a link pointed at. */
const viewer = { game: null, moments: [], at: 0, seat: null, focus: null, timer: null, addressTimer: null };

const samePlace = (a, b) => Object.keys(a).every((name) => String(a[name]) === String(b[name]));

function showReplay(content, parameters) {
  const wanted = parameters.get("game");
  byId("viewer").hidden = wanted === null;
  byId("game-list").hidden = wanted !== null;
  if (wanted === null) return DATA.gameList ? location.replace(DATA.gameList) : showGameList(content);
  const game = /^\d+$/.test(wanted) && GAMES.get(Number(wanted));
  const list = link("#replay", "The games that it holds");
  if (!game) throw new Missing(`There is no game ${quoted(wanted)} in this file.`, [list]);
  const start = [link(address("replay", { game: game.game }), `Game ${game.game} from its start`), list];
  const moments = momentsWithIncidents(game);
  const fault = game.faults[chosenIndex(parameters, "fault", game.faults, start)];
  const asked = fault
    ? PART.replay.placeOf(fault[1])
    : Object.fromEntries([...parameters].filter(([name]) => !["game", "seat", "focus"].includes(name)));
  const at = moments.findIndex((moment) => samePlace(asked, moment.place));
  const place = Object.entries(asked).map(([name, value]) => `${name} ${quoted(value)}`);
  if (at < 0) throw new Missing(`Game ${game.game} has no ${place.join(", ")}.`, start);
  const seat = chosenIndex(parameters, "seat", game.seats, start);
  const pointed = fault ? fault[0] : parameters.get("focus");
  const focus = game.seats[pointed] === undefined ? null : Number(pointed);
  Object.assign(viewer, { game, moments, at, seat, focus, address: location.hash });
  const { title } = DATA.tables[game.table];
  const standings = address("standings", { table: tableParameter(game.table) });
  fill(
    byId("game-title"),
    `Game ${game.game} `,
    element("small", byId("standings-view") ? link(standings, title) : title),
  );
  fill(
    byId("seat"),
    element("option", { value: "" }, "everything"),
    optionLabels(game.seats).map((label, each) =>
      element("option", { value: each, selected: each === seat }, `as ${label} (seat ${each})`),
    ),
  );
  byId("scrubber").max = moments.length - 1;
  drawMoment();
}

function momentsWithIncidents(game) {
  const moments = PART.replay.momentsOf(game);
  const byPlace = d3.index(moments, (moment) => JSON.stringify(moment.place));
  const add = (stored, incident) =>
    (byPlace.get(JSON.stringify(PART.replay.placeOf(stored))).incidents ??= []).push(incident);
  for (const [seat, stored, kind, detail] of game.faults) add(stored, { seat, kind, text: detail });
  for (const [seat, stored] of game.satOut) add(stored, { seat, text: "It sits out the rest of the game." });
  return moments;
}

function drawMoment() {
  const focused = document.activeElement;
  const moment = viewer.moments[viewer.at];
  byId("scrubber").value = viewer.at;
  fill(byId("scene"), PART.replay.draw(moment));
  drawCharts(byId("scene"));
  byId("scene").querySelector(`[data-seat="${viewer.focus}"]`)?.classList.add("pointed-at");
  const [place, headline] = [...byId("stage").querySelectorAll("p")].map((line) => line.textContent);
  byId("scrubber").setAttribute("aria-valuetext", place);
  fill(byId("spoken"), `${place}. ${headline}`);
  if (!focused.isConnected) (byId(focused.id) ?? byId("scrubber")).focus({ preventScroll: true });
}

/** What a link came for: the seat that it names, with any fault of that seat's, or else the first fault. */
function bringFocusIntoSight() {
  const pointed = byId("scene").querySelector(".pointed-at");
  (pointed ?? byId("scene").querySelector(".incident"))?.scrollIntoView({ block: "nearest" });
}

function momentAddress(at) {
  return address("replay", { game: viewer.game.game, ...viewer.moments[at].place, seat: viewer.seat });
}

function goTo(at) {
  viewer.at = Math.max(0, Math.min(viewer.moments.length - 1, at));
  viewer.focus = null;
  drawMoment();
  // Browsers refuse a flood of changes to the address, as scrubbing would make.
  viewer.addressTimer ??= setTimeout(writeAddress, 350);
}

function writeAddress() {
  if (viewer.addressTimer === null) return;
  clearTimeout(viewer.addressTimer);
  viewer.addressTimer = null;
  if (location.hash !== viewer.address) return; // the reader has just left, and the page is yet to hear of it
  history.replaceState(history.state, "", momentAddress(viewer.at));
  viewer.address = location.hash;
}

function leaveReplay() {
  if (!viewer.game) return;
  pause();
  clearTimeout(viewer.addressTimer);
  Object.assign(viewer, { game: null, addressTimer: null });
}
