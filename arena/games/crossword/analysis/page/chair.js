// The board for a person's seat in `arena play`.

ENTRY.preview = (typed) => call("preview", { typed, version: shown.version });
ENTRY.commit = (typed) => call("answer", { typed, version: shown.version }).catch((error) => sayOfDraft(error.message, true));

SEAT.spoken = ({ view }) => `${view.last ? `${view.last.label} was played. ` : ""}You hold ${view.rack.join(" ")}.`;

SEAT.draw = ({ view, asked, log }) => {
  setPosition(view, view.last);
  const entry = entryPanel();
  if (asked) queueMicrotask(() => ENTRY.board.focus({ preventScroll: true }));
  const totals = view.totals.map((total, seat) => `${seatName(seat)} ${total}`).join(", ");
  const review = element("div");
  const save = view.gcg && [
    element(
      "p.row",
      button("Review the game", ({ target }) => reviewGame(view.turns, review, target)),
      button("Save GCG", () => download("game.gcg", new Blob([view.gcg]))),
    ),
    review,
  ];
  return element(
    "div.desk",
    element("div", asked ? entry : [ENTRY.board, ENTRY.rack]),
    element(
      "div",
      card(totals, null, element("p"), ENTRY.unseen, asked && coachButton(), save),
      card("The game so far", null, element("pre.picture.log", { tabindex: 0 }, log)),
    ),
  );
};

async function reviewGame(turns, place, starter) {
  const verdicts = [];
  const item = (each) => note(element("b", `Turn ${each.turn}: ${each.move}`), ` ${costOf(each)} `, each.reason);
  starter.disabled = true;
  fill(place, note("The engine's first answer may take a minute."));
  for (const turn of d3.range(turns)) {
    verdicts.push(await call("review", { turn }));
    const own = verdicts.filter((each) => each.seat === DATA.seat && isMistake(each));
    fill(place, element("div.chart", winGraph(verdicts, turns, seatName(0), place)), own.map(item));
  }
  place.append(note("For puzzles and variations, open the GCG with ", element("code", "arena crossword board"), "."));
}
