// The auction's table, from a person's seat.

const RACK_SIZE = 7;

function rackOf(view, seat) {
  const known = splitTiles(view.racks[seat]);
  const concealed = seat === DATA.seat ? 0 : view.hidden;
  const others = (number, kind) => d3.range(number).map(() => element(`span.tile.${kind}`));
  const label = [view.racks[seat] || "No letters", concealed && `${concealed} concealed`].filter(Boolean);
  return element(
    "span.tiles",
    { role: "img", "aria-label": label.join(", and ") },
    known.map((letter) => tile(letter)),
    others(concealed, "face-down"),
    others(RACK_SIZE - known.length - concealed, "empty"),
  );
}

function bidForm(view) {
  const points = view.points[DATA.seat];
  const amount = element("input", { type: "number", min: 0, max: points, placeholder: "0" });
  return answerForm(`Your bid, 0 to ${count(points)}`, amount, "Bid");
}

function wordForm(view) {
  const word = element("input", { autocapitalize: "characters" });
  const keys = splitTiles(view.racks[DATA.seat]).map((letter) =>
    element("button", { type: "button", "aria-label": `Add ${letter}`, onclick: () => (word.value += letter) }, tile(letter)),
  );
  return [element("div.keys", keys), answerForm("Your word, or nothing", word, "Name it")];
}

function offer(view, asked, over) {
  const place = `Round ${view.round} of ${view.rounds}`;
  if (over) return card(place, null, element("div.own-rack", rackOf(view, DATA.seat)));
  const stage = view.letter
    ? element("div.offer", tile(view.letter), element("p", `is on sale, with ${plural(view.auctionsLeft - 1, "auction")} to follow.`))
    : element("p", "Every rack is full. A word of all seven earns the bonus.");
  const choosing = asked && !view.letter;
  return card(
    place,
    null,
    stage,
    !choosing && element("div.own-rack", rackOf(view, DATA.seat)),
    asked && (view.letter ? bidForm(view) : wordForm(view)),
    asked && coachButton(),
  );
}

function seats(view) {
  const rows = view.racks.map((_, seat) => [seatName(seat), rackOf(view, seat), count(view.points[seat])]);
  return card("The table", null, table({ Player: "left", Rack: "left", Points: "" }, rows));
}

const bySeat = () => Object.fromEntries(DATA.names.map((_, seat) => [seatName(seat), ""]));

function sales(view) {
  const rows = view.sales.map(({ letter, bids, winner, price }) => [
    tiles(letter),
    price,
    ...bids.map((bid, seat) => (seat === winner ? element("b.won", `${bid} ✓`) : (bid ?? "–"))),
  ]);
  const explanation = "The highest bid wins, and pays the second highest. The latest is first.";
  return card("Bids this round", explanation, table({ Letter: "left", Price: "", ...bySeat() }, rows.reverse()));
}

function scores(view) {
  const rows = view.scored.map(({ word, scores }, index) => [index + 1, word || "–", ...scores]);
  return card("Scores", null, table({ Round: "left", "Your word": "left", ...bySeat() }, rows.reverse()));
}

function unseen(view) {
  const left = Object.entries(view.unseen).filter(([, number]) => number);
  const each = left.map(([letter, number]) => element("li", element("b", letter), ` ${number}`));
  return card("Unseen letters", "In the bag, or concealed by others.", element("ul.unseen", each));
}

SEAT.draw = ({ view, asked, over }) =>
  element("div.cards", offer(view, asked, over), seats(view), sales(view), unseen(view), view.scored.length > 0 && scores(view));

SEAT.spoken = ({ view }) => {
  const sale = view.sales.at(-1);
  const sold = sale ? `${seatName(sale.winner)} bought ${sale.letter} for ${sale.price}. ` : "";
  return `${sold}${view.letter ? `${view.letter} is on sale.` : "Name your word."} You hold ${view.racks[DATA.seat] || "no letters"}.`;
};
