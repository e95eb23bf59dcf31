// A game as the moments that the viewer steps through, and what one seat knew of a moment. No page here.

/**
 * Each round has step 0 (the deal), one step for each auction, and the step "words".
 * A rack lists its concealed letters first, then the others in the order won.
 */
function momentsOf(game) {
  const moments = [];
  let points = game.seats.map(() => game.start);
  const verdictsLeft = game.verdicts?.map((text) => text.split(" ").values());
  game.rounds.forEach((played, index) => {
    const round = index + 1;
    let racks = played.concealed.map(splitTiles);
    const add = (step, details) => moments.push({ place: { round, step }, racks, points, ...details });
    add(0, { landmark: true });
    (played.auctions ? played.auctions.split("/") : []).forEach((text, place) => {
      const [letter, ...numbers] = text.split(" ");
      const [winner, price, ...amounts] = numbers.map(Number);
      const bids = racks.map((rack) => (rack.length < DATA.rules.rack ? amounts.shift() : null));
      racks = racks.map((rack, seat) => (seat === winner ? [...rack, letter] : rack));
      points = points.map((held, seat) => (seat === winner ? held - price : held));
      const verdicts = bids.map((bid, seat) => bid !== null && verdictsLeft?.[seat].next().value.split("/"));
      add(place + 1, { sale: { letter, winner, price, bids, verdicts } });
    });
    points = points.map((held, seat) => held + played.scores[seat]);
    add("words", { linger: true, scores: played.scores, words: played.words, best: played.best });
  });
  return moments;
}

const UNKNOWN = "?";

/** A bot never learns its rivals' concealed letters or words. A `viewer` of null sees everything. */
function knownTo(viewer, moment, hidden) {
  if (viewer === null) return moment;
  const own = (list) => list?.map((item, seat) => (seat === viewer ? item : undefined));
  return {
    ...moment,
    racks: moment.racks.map((rack, seat) =>
      seat === viewer ? rack : rack.map((letter, place) => (place < hidden ? UNKNOWN : letter)),
    ),
    sale: moment.sale && { ...moment.sale, verdicts: own(moment.sale.verdicts) },
    words: own(moment.words),
    best: own(moment.best),
  };
}
