// Shows the view that the address names.

const VIEWS = { standings: showStandings, bot: showBot, replay: showReplay, about() {}, ...PART.views };
const TABS = [...document.querySelectorAll("nav a[data-view]")];
let shownPage = null;

function reveal(name) {
  for (const view of document.querySelectorAll("main > section")) view.hidden = view.id !== `${name}-view`;
  return byId(`${name}-view`);
}

function showView(name, parameters) {
  try {
    if (!TABS.some((tab) => tab.dataset.view === name)) {
      const links = TABS.map((tab) => link(address(tab.dataset.view), tab.innerText));
      throw new Missing(`This report has no part called ${quoted(name)}.`, links);
    }
    const view = reveal(name);
    VIEWS[name](view.querySelector(".content"), parameters);
    drawCharts(view);
    return view;
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    const offers = error.links.map((each) => element("li", each));
    const view = reveal("missing");
    fill(view, element("p.caveat", { role: "alert" }, error.message), element("ul.offers", offers));
    return view;
  }
}

function showAddress() {
  const [wanted, ...query] = (location.hash || DATA.home).slice(1).split("?");
  const parameters = new URLSearchParams(query.join("?"));
  const focused = document.activeElement;
  savePlace();
  leaveReplay();
  const view = showView(wanted, parameters);
  const table = view.id === "missing-view" ? null : (viewer.game?.table ?? parameters.get("table"));
  for (const tab of TABS) {
    const { view: name } = tab.dataset;
    tab.ariaCurrent = name === wanted ? "page" : null;
    tab.href = address(name, {
      table: ["replay", "about"].includes(name) ? null : tableParameter(table === "" ? null : table),
    });
  }
  // Redrawing replaces the control that led here, and a keyboard must not lose its place.
  if (!focused.isConnected)
    (byId(focused.id) ?? view.querySelector(".picker [aria-current]"))?.focus({ preventScroll: true });
  const page = [view.id, parameters.get("name"), parameters.get("game")].join();
  if (!restorePlace()) {
    // A game needs the whole screen. Any other new page starts no lower than its top.
    const top = document.querySelector("header").offsetHeight;
    if (page !== shownPage) scrollTo(0, viewer.game ? top : Math.min(scrollY, top));
    if (viewer.game) bringFocusIntoSight();
  }
  shownPage = page;
}

function redrawOnResize() {
  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone's height changes with every scroll.
    if (innerWidth === width) return;
    width = innerWidth;
    drawCharts(document.querySelector("main > section:not([hidden])"));
  });
}

for (const button of document.querySelectorAll(".sortable th button"))
  button.onclick = () => sortBy(button.parentNode);
if (PART.replay) connectViewer();
redrawOnResize();
addEventListener("hashchange", showAddress);
showAddress();
