// Shows the view that the address names: #view?parameters.

const VIEWS = {
  standings: showStandings,
  bot: showBot,
  market: showMarket,
  replay: showReplay,
  about: () => {},
};
let shownPage = null;

function showAddress() {
  const [wanted, ...query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : "standings";
  const parameters = new URLSearchParams(query.join("?"));
  const view = byId(`${name}-view`);
  const focused = document.activeElement;
  leaveReplay();
  for (const each of Object.keys(VIEWS)) {
    byId(`${each}-view`).hidden = each !== name;
    const link = document.querySelector(`nav a[href="#${each}"]`);
    link.ariaCurrent = each === name ? "page" : null;
  }
  VIEWS[name](view, parameters);
  drawCharts(view);
  // Redrawing replaces the control that led here, and a keyboard must not lose its place.
  if (!focused.isConnected)
    (byId(focused.id) ?? view.querySelector(".picker [aria-current]"))?.focus({ preventScroll: true });
  const page = [name, parameters.get("name"), parameters.get("game")].join();
  // A game needs the whole screen. Any other new page starts no lower than its top.
  const top = document.querySelector("header").offsetHeight;
  if (page !== shownPage) scrollTo(0, byId("viewer").offsetParent ? top : Math.min(scrollY, top));
  shownPage = page;
}

function connectTheme() {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);
  const label = () => fill(byId("theme"), isDark() ? "Light" : "Dark");
  byId("theme").onclick = () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
  };
  prefersDark.onchange = label;
  label();
}

function redrawOnResize() {
  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone's height changes with every scroll.
    if (innerWidth === width) return;
    width = innerWidth;
    drawCharts(document.querySelector("main > section:not([hidden])"));
    if (byId("viewer").offsetParent) drawTotals();
  });
}

for (const button of document.querySelectorAll(".sortable th button"))
  button.onclick = () => sortBy(button.parentNode);
connectTheme();
connectViewer();
redrawOnResize();
addEventListener("hashchange", showAddress);
showAddress();
