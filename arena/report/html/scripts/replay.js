// The replay viewer. Its whole state is in the address: game, round, step and seat.

const viewer = { game: null, moments: [], at: 0, seat: null, timer: null, addressTimer: null };

function showReplay(_view, parameters) {
  const number = wholeNumber(parameters, "game");
  const game = GAMES.get(number);
  byId("viewer").hidden = !game;
  byId("game-list").hidden = Boolean(game);
  if (!game) return showGameList(number);
  if (viewer.game !== game) Object.assign(viewer, { game, moments: momentsOf(game) });
  const seat = wholeNumber(parameters, "seat");
  viewer.seat = seat in game.seats ? seat : null;
  const [round, step] = [wholeNumber(parameters, "round") ?? 1, parameters.get("step") ?? "0"];
  viewer.at = Math.max(
    0,
    viewer.moments.findIndex((moment) => moment.round === round && String(moment.step) === step),
  );
  fill(byId("game-title"), `Game ${game.game} `, element("small", DATA.tables[game.table].title));
  fill(
    byId("seat"),
    element("option", { value: "" }, "everything"),
    game.seats.map((bot, each) =>
      element(
        "option",
        { value: each, selected: each === viewer.seat },
        `what seat ${each} knew (${nameOf(bot)})`,
      ),
    ),
  );
  byId("scrubber").max = viewer.moments.length - 1;
  drawMoment();
}

function momentAddress({ round, step }) {
  return address("replay", { game: viewer.game.game, round, step, seat: viewer.seat });
}

function goTo(at) {
  viewer.at = Math.max(0, Math.min(viewer.moments.length - 1, at));
  drawMoment();
  // Browsers refuse a flood of changes to the address, as scrubbing would make.
  viewer.addressTimer ??= setTimeout(() => {
    viewer.addressTimer = null;
    history.replaceState(null, "", momentAddress(viewer.moments[viewer.at]));
  }, 350);
}

function leaveReplay() {
  pause();
  clearTimeout(viewer.addressTimer);
  viewer.addressTimer = null;
}

function pause() {
  clearTimeout(viewer.timer);
  viewer.timer = null;
  byId("play").setAttribute("aria-pressed", false);
}

function playOrPause() {
  if (viewer.timer !== null) return pause();
  const atEnd = () => viewer.at === viewer.moments.length - 1;
  const advance = () => {
    goTo(atEnd() ? 0 : viewer.at + 1);
    if (atEnd()) return pause();
    viewer.timer = setTimeout(advance, byId("speed").value * (viewer.moments[viewer.at].scores ? 2.5 : 1));
  };
  byId("play").setAttribute("aria-pressed", true);
  advance();
}

function jump(at) {
  pause();
  goTo(at);
}

function connectViewer() {
  const isDeal = (moment) => moment.step === 0;
  const actions = {
    previous: () => jump(viewer.at - 1),
    next: () => jump(viewer.at + 1),
    "previous-round": () =>
      jump(viewer.moments.findLastIndex((moment, at) => at < viewer.at && isDeal(moment))),
    "next-round": () => {
      const next = viewer.moments.findIndex((moment, at) => at > viewer.at && isDeal(moment));
      jump(next < 0 ? Infinity : next);
    },
    play: playOrPause,
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  byId("scrubber").oninput = (event) => jump(Number(event.target.value));
  byId("seat").onchange = (event) => {
    viewer.seat = event.target.value === "" ? null : Number(event.target.value);
    goTo(viewer.at);
  };
  document.addEventListener("keydown", (event) => {
    const action = {
      ArrowLeft: event.shiftKey ? actions["previous-round"] : actions.previous,
      ArrowRight: event.shiftKey ? actions["next-round"] : actions.next,
      Home: () => jump(0),
      End: () => jump(Infinity),
      " ": event.target.matches("button") ? null : playOrPause,
    }[event.key];
    const taken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select");
    if (!action || taken || !byId("viewer").offsetParent) return;
    event.preventDefault();
    action();
  });
}
