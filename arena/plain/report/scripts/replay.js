// A game turn by turn: what each mover was shown, and the move that counted.

function momentsOf(game) {
  const faulty = new Set(game.faults.map(([, [turn]]) => turn));
  const turns = game.turns.map((choices, index) => ({
    place: { turn: index + 1 },
    points: game.totals.map(() => 0),
    landmark: faulty.has(index + 1),
    choices,
  }));
  return [...turns, { place: { turn: "end" }, points: game.totals }];
}

function seatCard(moment, seat, said, picture) {
  const heading = element("p", seatLabel(seat), " ", said);
  const shown = picture && isSeen(seat) && element("pre", { tabindex: 0 }, picture);
  return element("div.card.mover", { "data-seat": seat }, heading, shown, incidentsOf(moment, seat));
}

function drawEnd(moment) {
  const { totals, last } = viewer.game;
  const winners = leadersIn(totals).map(seatName);
  const headline = winners.length === 1 ? `${winners[0]} wins.` : `The win is shared: ${winners.join(", ")}.`;
  const cards = totals.map((total, seat) =>
    seatCard(moment, seat, ["scores ", element("b", count(total))], last[seat]),
  );
  return [stage("The end", headline), element("div.movers", cards)];
}

function drawTurn(moment) {
  const { turn } = moment.place;
  const said = (seat, move) => (isSeen(seat) ? ["sees this, and plays ", element("b", move)] : "moves");
  const cards = moment.choices.map(([seat, move, picture]) => seatCard(moment, seat, said(seat, move), picture));
  const moves = moment.choices.map(([seat, move]) => `${seatName(seat)} ${isSeen(seat) ? `plays ${move}` : "moves"}`);
  const place = `Turn ${turn} of ${viewer.game.turns.length}${turn <= viewer.game.opening ? ", at random" : ""}`;
  return [stage(place, `${moves.join(", ")}.`), element("div.movers", cards)];
}

PART.replay = {
  momentsOf,
  placeOf: ([turn]) => ({ turn }),
  draw: (moment) => (moment.choices ? drawTurn(moment) : drawEnd(moment)),
  keys: {},
};
