// The viewer's buttons, slider and keys.

const gameIsOver = () => viewer.at === viewer.moments.length - 1;

function pause() {
  clearTimeout(viewer.timer);
  viewer.timer = null;
  byId("play").setAttribute("aria-pressed", false);
}

function playOrPause() {
  if (viewer.timer !== null) return pause();
  const advance = () => {
    goTo(gameIsOver() ? 0 : viewer.at + 1);
    if (gameIsOver()) return pause();
    viewer.timer = setTimeout(advance, byId("speed").value * (viewer.moments[viewer.at].linger ? 2.5 : 1));
  };
  byId("play").setAttribute("aria-pressed", true);
  advance();
}

function jump(at) {
  pause();
  goTo(at);
}

const ACTIONS = {
  previous: () => jump(viewer.at - 1),
  next: () => jump(viewer.at + 1),
  "previous-landmark": () =>
    jump(viewer.moments.findLastIndex((each, at) => at < viewer.at && each.landmark)),
  "next-landmark": () => {
    const next = viewer.moments.findIndex((each, at) => at > viewer.at && each.landmark);
    jump(next < 0 ? Infinity : next);
  },
  play: playOrPause,
};

function obeyKey(event) {
  const action = {
    ArrowLeft: event.shiftKey ? ACTIONS["previous-landmark"] : ACTIONS.previous,
    ArrowRight: event.shiftKey ? ACTIONS["next-landmark"] : ACTIONS.next,
    Home: () => jump(0),
    End: () => jump(Infinity),
    " ": event.target.matches("button") ? null : playOrPause,
    ...PART.replay.keys,
  }[event.key];
  if (!action || !viewer.game || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // Firefox changes a focused list even so. The up and down arrows are left to choose from one.
  if (event.target.matches("select")) byId("scrubber").focus({ preventScroll: true });
  action();
}

function connectViewer() {
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
  byId("scrubber").oninput = (event) => jump(Number(event.target.value));
  byId("seat").onchange = (event) => {
    viewer.seat = event.target.value === "" ? null : Number(event.target.value);
    goTo(viewer.at);
  };
  document.addEventListener("keydown", obeyKey);
  // Back must return to the moment at which a link was followed.
  document.addEventListener("click", (event) => event.target.closest("a") && writeAddress(), true);
}
