// The address says which view is on show.

const VIEWS = {
  overview: ["Overview", overview],
  games: ["Games", gameList],
  study: ["Study list", studyList],
};
let drawn = null;

function draw(view) {
  fill(byId("view"), (drawn = view)());
  drawCharts(byId("view"));
}

function route() {
  const [name, query] = location.hash.slice(1).split("?");
  const fields = new URLSearchParams(query);
  const isGame = name === "game" && REVIEWS[fields.get("game") - 1];
  const tab = isGame ? "games" : Object.hasOwn(VIEWS, name) ? name : "overview";
  const link = ([each, [label]]) =>
    element("a", { href: `#${each}`, "aria-current": each === tab && "page" }, label);
  fill(byId("tabs"), Object.entries(VIEWS).map(link));
  if (isGame) {
    shown.number = fields.get("game") - 1;
    step(Number.parseInt(fields.get("turn")) || 1);
  } else draw(VIEWS[tab][1]);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
addEventListener("resize", () => drawCharts(byId("view")));
addEventListener("keydown", (event) => {
  if (drawn !== gameView || !GAME_KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  GAME_KEYS[event.key]();
});
route();
