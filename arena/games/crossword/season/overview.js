// What all the games add up to: the overview, the list of games, and the words to study.

const { player: PLAYER, games: REVIEWS, study: STUDY, left_out: LEFT_OUT } = DATA.review;
const COSTLIEST_LISTED = 15;

const ownTurns = (game) => game.turns.filter((turn) => game.seats.includes(turn.seat));
const isJudged = (turn) => turn.loss !== null;
const byCost = (turns) =>
  d3.sort(
    turns,
    (turn) => -turn.win_loss.toFixed(3),
    (turn) => -turn.loss,
  );
const TURNS = REVIEWS.flatMap((game, number) => ownTurns(game).map((turn) => ({ ...turn, number })));
const JUDGED = TURNS.filter(isJudged);
const MISTAKES = JUDGED.filter((turn) => turn.loss);

const turnAddress = (number, turn) => `#game?${new URLSearchParams({ game: number + 1, turn })}`;
const turnLink = (number, turn) =>
  element("a", { href: turnAddress(number, turn) }, `Game ${number + 1}, turn ${turn}`);
const scored = (move, score) => (score ? `${move} ${score}` : move);
const playedText = (turn) =>
  turn.withdrawn ? `${turn.withdrawn} withdrawn` : scored(turn.move + (turn.unlisted ? "*" : ""), turn.score);
const chanceLost = (turns) => d3.sum(turns, (turn) => turn.win_loss);
/** From the side of the report's player, or of the first seat. */
const sideOf = (game) => game.seats[0];
const spreadOf = (game) => game.totals[sideOf(game)] - game.totals[1 - sideOf(game)];

function overview() {
  const stat = (figure, label, aside) =>
    element("div.card", element("span", label), element("b", figure), element("small", aside));
  const finished = REVIEWS.filter((game) => game.finished);
  const record = [1, -1, 0].map(
    (sign) => finished.filter((game) => Math.sign(spreadOf(game)) === sign).length,
  );
  const sides = d3.sum(REVIEWS, (game) => game.seats.length);
  const bingos = MISTAKES.filter((turn) => turn.mistake === "missed bingo").length;
  return [
    LEFT_OUT.length > 0 &&
      element(
        "p.caveat",
        `${plural(LEFT_OUT.length, "file")} left out. `,
        element("a", { href: "#games" }, "See why"),
      ),
    element(
      "div.stats",
      PLAYER &&
        stat(
          record.slice(0, record[2] ? 3 : 2).join("–"),
          "Won–lost" + (record[2] ? "–tied" : ""),
          `in ${plural(finished.length, "finished game")}`,
        ),
      stat(percent(chanceLost(JUDGED) / sides), "Of a win given up", "for each game"),
      stat(
        `${count(JUDGED.filter((turn) => !turn.loss && !turn.unlisted).length)} of ${count(JUDGED.length)}`,
        "Turns with no mistake",
        TURNS.length > JUDGED.length && `no verdict on ${count(TURNS.length - JUDGED.length)} more`,
      ),
      stat(count(bingos), "Missed bingos", "that were the best move"),
    ),
    element("div.cards", fullWidth(kindsCard()), fullWidth(costliestTurns())),
  ];
}

function kindsCard() {
  const stages = Object.keys(DATA.stages);
  const cell = (turns) =>
    turns.length > 0 && [percent(chanceLost(turns)), element("small", ` ${turns.length}×`)];
  const row = (name, turns) => [
    name,
    ...stages.map((stage) => cell(turns.filter((turn) => turn.stage === stage))),
    cell(turns),
  ];
  const kinds = d3.sort(
    d3.groups(MISTAKES, (turn) => turn.mistake),
    ([, turns]) => -chanceLost(turns),
  );
  const columns = Object.fromEntries([
    ["Kind", "left"],
    ...[...stages, "all"].map((stage) => [capitalised(stage), ""]),
  ]);
  const { opening, middle } = DATA.stages;
  return card(
    "Kinds of mistake, by stage",
    `The chance to win that they cost in all, and how many there were. The opening has ${opening} or more tiles in the bag, and late is under ${middle}.`,
    table(
      columns,
      kinds.length
        ? [...kinds.map(([kind, turns]) => row(capitalised(kind), turns)), row(element("b", "All"), MISTAKES)]
        : [],
    ),
  );
}

function costliestTurns() {
  const entry = (turn) =>
    element(
      "li",
      element(
        "p",
        element("b.costly", `−${percent(turn.win_loss)}`),
        " ",
        turnLink(turn.number, turn.turn),
        ": ",
        !PLAYER && [element("bdi", turn.player), ", "],
        element("b", playedText(turn)),
        ` from ${turn.rack}`,
      ),
      element("p.quiet", turn.reason),
    );
  const entries = byCost(MISTAKES).slice(0, COSTLIEST_LISTED).map(entry);
  return card("The costliest turns", null, entries.length ? element("ol.turns", entries) : note("None."));
}

function gameList() {
  const row = (game, number) => {
    const [own, side] = [ownTurns(game).filter(isJudged), sideOf(game)];
    const names = PLAYER ? game.players[1 - side] : game.players.join(" and ");
    const result = !game.finished
      ? "unfinished"
      : PLAYER && ["lost", "tied", "won"][Math.sign(spreadOf(game)) + 1];
    return [
      element("a", { href: turnAddress(number, 1) }, `${number + 1}. `, element("bdi", names)),
      [`${game.totals[side]}–${game.totals[1 - side]} `, element("small", result)],
      own.length ? percent(chanceLost(own)) : "?",
      own.filter((turn) => turn.loss).length,
      element("small", game.file),
    ];
  };
  const columns = {
    [PLAYER ? "Against" : "Players"]: "prose",
    Score: "left",
    "Given up": "",
    Mistakes: "",
    File: "left",
  };
  const problems = LEFT_OUT.map(({ problem }) => element("li", element("p", problem)));
  return element(
    "div.cards",
    fullWidth(card("Games", null, table(columns, REVIEWS.map(row)))),
    problems.length > 0 && fullWidth(card("Left out", null, element("ul.turns", problems))),
  );
}

function studyList() {
  const list = STUDY.map(({ word }) => `${word}\n`).join("");
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(list)}`;
  const rows = STUDY.map(({ word, missed, turns }) => [
    element("b", word),
    splitTiles(word).sort().join(""),
    missed,
    element(
      "span.places",
      turns.map(([number, turn]) => turnLink(number, turn)),
    ),
  ]);
  return card(
    "Words to study",
    [
      "Better moves that were bingos or scored more. ",
      element("a", { href, download: "study.txt", id: "export" }, "Save as a plain list"),
    ],
    table({ Word: "left", Letters: "left", Missed: "", Where: "prose" }, rows),
  );
}
