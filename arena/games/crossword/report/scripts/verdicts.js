// The engine's view of each turn, where the report has one: `{loss}`, and with a loss `{best, score, kind}`.

const COSTLIEST_LISTED = 6;

/** The moment whose better move is on the board in place of the one played. Any step puts it away. */
let imagining = null;

/** It needs the rack, so a seat has none for its rival's turns. */
const verdictOf = ({ turn }) => (turn?.verdict && isSeen(turn.seat) ? turn.verdict : null);
const isMistake = (verdict) => verdict?.loss > 0;

function bestOnShow(moment) {
  if (imagining !== moment || !isMistake(verdictOf(moment))) return (imagining = null);
  const { best, score } = moment.turn.verdict;
  return { move: readMove(best, viewer.moments[viewer.at - 1].board), score };
}

function toggleBest() {
  imagining = imagining ? null : viewer.moments[viewer.at];
  jump(viewer.at);
  bringSceneIntoSight();
}

function verdictBox(moment) {
  if (!viewer.game.verdicts) return null;
  const verdict = verdictOf(moment);
  if (!isMistake(verdict)) return element("div.verdict", verdict && element("p", "The engine agrees."));
  const move = readMove(verdict.best, viewer.moments[viewer.at - 1].board);
  const leave = without(moment.turn.rack, move.used);
  return element(
    "div.verdict",
    element(
      "p",
      "The engine prefers ",
      element("b", verdict.best),
      move.kind === "play" && ` for ${verdict.score}`,
      leave && move.kind !== "pass" ? [", keeping ", rackText(leave), ". "] : ". ",
      element("span.costly", `Lost\u00a0${decimal(verdict.loss)} (${verdict.kind}).`),
    ),
    element(
      "button",
      {
        type: "button",
        id: "best",
        title: "On the board (B)",
        "aria-pressed": String(imagining !== null),
        onclick: toggleBest,
      },
      "Show it",
    ),
  );
}

function costliestCard() {
  if (!viewer.game.verdicts) return null;
  const { moments } = viewer;
  const known = (at) => viewer.seat === null || at <= viewer.at;
  const mistakes = d3.range(moments.length).filter((at) => known(at) && isMistake(verdictOf(moments[at])));
  const lossAt = (at) => moments[at].turn.verdict.loss;
  const rows = d3
    .sort(mistakes, (at) => -lossAt(at))
    .map((at) => {
      const { seat, move, verdict } = moments[at].turn;
      return [
        momentLink("a", at, {}, marker(seat), `Turn ${at}`),
        move.text,
        verdict.best,
        decimal(verdict.loss),
      ];
    });
  const totals = [0, 1].filter(isSeen).map((seat) => {
    const lost = d3.sum(mistakes, (at) => (moments[at].turn.seat === seat ? lossAt(at) : 0));
    return `${seatName(seat)} lost ${decimal(lost)}`;
  });
  const list = table(
    { Where: "left", Played: "prose", Better: "prose", Lost: "" },
    rows.slice(0, COSTLIEST_LISTED),
  );
  const explanation = `In points, counting what the tiles kept are worth: ${totals.join(", and ")}.`;
  return card("The costliest turns", explanation, list);
}

/** Over the games in this file that have verdicts. */
function botCostliestCard(bot, chosen) {
  const games = DATA.games.filter((game) => game.verdicts && (chosen ?? game.table) === game.table);
  const turns = games.flatMap((game) =>
    game.turns.flatMap(([, played], index) =>
      game.seats[index % 2] === bot ? [{ game: game.game, index, played, ...game.verdicts[index] }] : [],
    ),
  );
  if (!turns.length) return null;
  const rows = d3
    .sort(turns.filter(isMistake), (turn) => -turn.loss)
    .slice(0, COSTLIEST_LISTED)
    .map(({ game, index, played, best, loss }) => [
      played,
      best,
      decimal(loss),
      gameLink(game, [index + 1], index % 2),
    ]);
  return card(
    "Its costliest turns",
    `In the replays with verdicts, it lost ${decimal(d3.mean(turns, (turn) => turn.loss))} points a turn over ${plural(turns.length, "turn")}.`,
    table({ Played: "prose", Better: "prose", Lost: "", Where: "" }, rows),
  );
}
