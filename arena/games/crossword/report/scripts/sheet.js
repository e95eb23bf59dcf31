// The score sheet: each seat's turns in a column, as on paper.

/** A seat's own view leaves out what is still to come. */
function scoreSheet() {
  const shown = viewer.moments.slice(0, viewer.seat === null ? Infinity : viewer.at + 1);
  const entries = shown.map(({ turn, gains, racks, points, incidents }, at) => {
    const entry = (seat, rack, move, score) =>
      momentLink(
        classed("a", at > viewer.at && "to-come", turn?.move.bingo && "bingo"),
        at,
        { "aria-current": at === viewer.at && "step", style: `grid-column: ${seat + 1}` },
        element("span.move", move),
        element("span.rack", rack),
        element("span.figure", signed(score, count)),
        element("b.figure", count(points[seat])),
      );
    if (gains)
      return gains.map((gain, seat) => entry(seat, racks[seat], racks[seat] ? "tiles left" : "out", gain));
    if (!turn) return null;
    const seen = isSeen(turn.seat);
    const fault = seen && incidents && element("small.costly", ` ${incidents[0].kind ?? "sits out"}`);
    return entry(turn.seat, seen && turn.rack, [moveText(turn), fault], turn.score);
  });
  return card("Score sheet", null, element("div.sheet", [0, 1].map(seatLabel), entries));
}
