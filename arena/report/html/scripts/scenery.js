// Pieces for a game's scene. They show no more than the chosen seat knew.

const COURSE_POINTS = 1500; // the most moments that the chart draws for a seat
const LARGE_TOTAL = 1000; // from here labels are wide, and an axis from 0 would flatten the lines

const isSeen = (seat) => viewer.seat === null || viewer.seat === seat;

/** A bot never learns who its rivals are. */
const seatName = (seat) => (isSeen(seat) ? nameOf(viewer.game.seats[seat]) : `Seat ${seat}`);

function seatLabel(seat) {
  const name = isSeen(seat) ? botLink(viewer.game.seats[seat], viewer.game.table) : seatName(seat);
  return element("span.name", marker(seat), name);
}

/** Every scene has one: where in the game it is, and what has just happened. */
function stage(place, headline, picture) {
  const lines = element("div", element("p.quiet", place), element("p.headline", headline));
  return element("div", { id: "stage" }, picture, lines);
}

/** A bot is told of no faults but its own. */
function incidentsOf(moment, seat) {
  const own = isSeen(seat) ? (moment.incidents ?? []).filter((each) => each.seat === seat) : [];
  return own.map(({ kind, text }) => element("p.caveat.incident", kind && element("b", `${kind} `), text));
}

const bringSceneIntoSight = () => byId("scene").firstChild.scrollIntoView({ block: "nearest" });

/** A link that moves the viewer as its buttons do, and so leaves no trail for Back to retrace. */
function momentLink(selector, at, attributes, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    jump(at);
    bringSceneIntoSight();
  };
  return element(selector, { href: momentAddress(at), onclick, ...attributes }, ...children);
}

/** The seats that have the most of something. */
function leadersIn(figures) {
  return d3.range(figures.length).filter((seat) => figures[seat] === d3.max(figures));
}

/** Everybody's points so far. The axes are the whole game's, so that they stay still. `xOf(width)` labels one. */
function courseChart(xOf, behind = [], curve = "linear") {
  const { moments, at, game } = viewer;
  const past = [...d3.range(0, at, Math.ceil(moments.length / COURSE_POINTS)), at];
  const lineOf = (seat) => {
    const course = { x: (index) => index, y: (index) => moments[index].points[seat] };
    const dashes = seat < COLOURS ? null : "4 3";
    return [
      Plot.line(past, {
        ...course,
        curve,
        stroke: colourOf(seat),
        strokeWidth: rem(0.11),
        strokeDasharray: dashes,
      }),
      Plot.dot([at], { ...course, ...paintOf(seat), symbol: symbolOf(seat), r: rem(0.28) }),
    ];
  };
  const [least, most] = d3.extent(moments.flatMap((each) => d3.extent(each.points)));
  const place = chart("Points through the game", (width) => ({
    height: rem(13),
    marginTop: rem(0.6),
    marginLeft: rem(most < LARGE_TOTAL ? 2.4 : 4.4),
    x: {
      labelAnchor: "center",
      labelArrow: false,
      domain: [0, moments.length - 1],
      tickSize: 0,
      ...xOf(width),
    },
    y: {
      label: null,
      grid: true,
      ticks: 5,
      nice: true,
      domain: least < LARGE_TOTAL ? d3.extent([0, least, most]) : [least, most],
    },
    marks: [behind, Plot.ruleX([at], { stroke: REST }), d3.range(game.seats.length).map(lineOf)],
  }));
  place.id = "totals";
  place.onclick = (event) => {
    const drawn = place.firstChild;
    jump(Math.round(drawn.scale("x").invert(d3.pointer(event, drawn)[0])));
  };
  return place;
}
