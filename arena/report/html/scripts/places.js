// Keeps the reader's place in each entry of the browser's history. The browser cannot: it would scroll
// before the view is drawn.

history.scrollRestoration = "manual";
const places = storedPlaces();
let entry = null;
// The address lags behind the viewer, so a reload may have come before it caught up.
if (places[history.state]?.address) history.replaceState(history.state, "", places[history.state].address);

function storedPlaces() {
  try {
    return JSON.parse(sessionStorage.arenaPlaces);
  } catch {
    return {};
  }
}

const sideScrollers = () => [...document.querySelectorAll("main > section:not([hidden]) .scroll")];

function savePlace() {
  if (entry) places[entry] = { top: scrollY, lefts: sideScrollers().map((box) => box.scrollLeft) };
}

/** Enters the history's current entry. Returns whether the reader was here before, and so is back in place. */
function restorePlace() {
  if (!history.state) history.replaceState(Math.random().toString(36), "");
  entry = history.state;
  const place = places[entry];
  if (!place) return false;
  sideScrollers().forEach((box, index) => (box.scrollLeft = place.lefts[index] ?? 0));
  scrollTo(0, place.top);
  return true;
}

addEventListener("pagehide", () => {
  savePlace();
  if (viewer.addressTimer !== null) places[entry].address = momentAddress(viewer.at);
  try {
    sessionStorage.arenaPlaces = JSON.stringify(places);
  } catch {} // where storage is refused, only a reload loses the place
});
