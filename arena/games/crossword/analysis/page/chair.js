// The board for a person's seat in `arena play`.

ENTRY.preview = (typed) => call("preview", { typed, version: shown.version });
ENTRY.commit = (typed) => call("answer", { typed, version: shown.version }).catch((error) => sayOfDraft(error.message, true));

SEAT.spoken = ({ view }) => `${view.last ? `${view.last.label} was played. ` : ""}You hold ${view.rack.join(" ")}.`;

SEAT.draw = ({ view, asked, log }) => {
  setPosition(view, view.last);
  const entry = entryPanel();
  if (asked) queueMicrotask(() => ENTRY.board.focus({ preventScroll: true }));
  const totals = view.totals.map((total, seat) => `${seatName(seat)} ${total}`).join(", ");
  const save = view.gcg && [
    element("p", button("Save GCG", () => download("game.gcg", new Blob([view.gcg])))),
    note("For a review, open that file with ", element("code", "arena crossword board"), "."),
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
