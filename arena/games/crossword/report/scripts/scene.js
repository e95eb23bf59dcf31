// Draws the moment that the viewer is at: the board, and beside it the racks and the score.

PART.replay = {
  momentsOf,
  placeOf: ([turn]) => ({ turn }),
  draw: drawScene,
  keys: { b: toggleBest, B: toggleBest },
};

function drawScene(moment) {
  const { turn, board } = moment;
  const best = bestOnShow(moment);
  const pictured = best
    ? drawBoard(best.move.board, best.move, best.score, true)
    : drawBoard(board, turn?.move, turn?.score);
  const turns = viewer.game.turns.length;
  const place = turn ? `Turn ${moment.place.turn} of ${turns}` : moment.gains ? "The end" : "The deal";
  return [
    element("div.card.on-board", pictured),
    element(
      "div.beside-board",
      element(
        "div.card",
        stage(place, headline(moment)),
        [0, 1].map((seat) => playerRow(moment, seat)),
        verdictBox(moment),
      ),
      element("div.card", element("h3", "The score"), scoreChart(), unseenTiles(moment)),
      costliestCard(),
      scoreSheet(),
    ),
  ];
}

/** A line would else break after a blank's question mark. */
const rackText = (rack) => element("span.unbroken", rack);

/** A bot learns how many tiles its rival exchanged, and not which. */
function moveText({ seat, move }) {
  return move.kind === "exchange" && !isSeen(seat) ? `exchange ${splitTiles(move.used).length}` : move.text;
}

function headline({ turn, gains, points }) {
  if (gains) {
    const [winner, other] = leadersIn(points);
    const score = `${count(d3.max(points))} to ${count(d3.min(points))}`;
    return other ? `A draw, ${score}` : `${seatName(winner)} wins, ${score}`;
  }
  if (!turn) return `${seatName(0)} begins`;
  const { seat, move, score } = turn;
  if (move.kind === "pass") return `${seatName(seat)} passes`;
  if (move.kind === "exchange") return `${seatName(seat)} exchanges ${plural(splitTiles(move.used).length, "tile")}`;
  return `${seatName(seat)} plays ${move.text} for ${score}${move.bingo ? ", a bingo" : ""}`;
}

/** The mover's rack is the one that it moved from. Its rival's is the one that moves next. */
function playerRow(moment, seat) {
  const { turn, gains, points } = moment;
  const moved = turn?.seat === seat;
  const rack = moved ? turn.rack : moment.racks[seat];
  const used = moved ? turn.move.used : "";
  const rackTile = (letter, ...classes) =>
    isSeen(seat) || gains ? tile(letter === BLANK ? "" : letter, classes) : tile("", "face-down");
  const held = [
    splitTiles(used).map((letter) => rackTile(letter, "placed")),
    splitTiles(without(rack, used)).map((letter) => rackTile(letter)),
    d3.range(DATA.rules.rack - splitTiles(rack).length).map(() => tile("", "empty")),
  ];
  const gain = moved ? turn.score : gains?.[seat];
  const won = gains && leadersIn(points).includes(seat);
  return element(
    classed("div.player", (moved || won) && "active"),
    { "data-seat": seat },
    seatLabel(seat),
    element("b.total", count(points[seat])),
    element("span.tiles", { role: "img", "aria-label": isSeen(seat) || gains ? rack : "unseen" }, held),
    element("span.gain", gain !== undefined && signed(gain, count)),
    element("small.aside", moved ? turnAside(turn) : gains && endAside(moment, seat)),
    incidentsOf(moment, seat),
  );
}

function turnAside({ seat, rack, move }) {
  const others = crossWords(move);
  const leave = isSeen(seat) && move.kind !== "pass" && without(rack, move.used);
  return [
    others.length > 0 && `Also makes ${others.join(", ")}. `,
    leave ? ["Keeps ", rackText(leave), "."] : null,
  ];
}

function endAside({ racks }, seat) {
  if (!racks[seat]) return ["Goes out, and gains twice the value of ", rackText(racks[1 - seat]), "."];
  return racks[1 - seat]
    ? ["Loses the value of ", rackText(racks[seat]), ", after six turns with no tile placed."]
    : null;
}

const KNOWS_VOWELS = "A" in DATA.rules.values; // of the Latin alphabet alone

/** What a player would track on paper. Seeing everything, that is the bag. */
function unseenTiles({ board, racks }) {
  const seen = racks.filter((_, seat) => isSeen(seat));
  const [bag, unseen] = [racks, seen].map((held) => splitTiles(tilesBeside(board, held)));
  const vowels = unseen.filter((letter) => /^[AEIOUÆØ]/.test(letter.normalize("NFD"))).length;
  const title =
    viewer.seat === null ? `${bag.length} in the bag` : `${unseen.length} unseen, ${bag.length} in the bag`;
  const groups = d3.groups(unseen, String).map(([, group]) => element("span", group.join("")));
  return [
    element("h4.tracking", title, KNOWS_VOWELS && unseen.length > 0 && element("small", ` ${plural(vowels, "vowel")}`)),
    element("p.unseen", groups),
  ];
}

function scoreChart() {
  const { moments, at, game } = viewer;
  const bingos = d3.range(at + 1).filter((index) => moments[index].turn?.move.bingo);
  const seatAt = (index) => moments[index].turn.seat;
  const past = d3.range(at + 1);
  const points = (seat) => (index) => moments[index].points[seat];
  const lead = Plot.differenceY(past, {
    x: (index) => index,
    y1: points(1),
    y2: points(0),
    curve: "step-after",
    positiveFill: colourOf(0),
    negativeFill: colourOf(1),
    fillOpacity: 0.16,
    stroke: "none",
  });
  const stars = Plot.text(bingos, {
    x: (index) => index,
    y: (index) => points(seatAt(index))(index),
    text: () => "★",
    fill: (index) => colourOf(seatAt(index)),
    dx: -rem(0.45),
  });
  const turns = (width) => ({
    label: null,
    ticks: wholeTicks([1, game.turns.length], width),
    tickFormat: "d",
  });
  return courseChart(turns, [at > 0 ? lead : null, stars], "step-after");
}
