// The players, the turns of the line on show, and the steps and changes that they allow.

function drawPlayers() {
  const player = (name, seat) => {
    const onchange = (event) => edit(`name${seat}`, event.target.value);
    const input = element("input", { value: name, "aria-label": `Player ${seat + 1}`, onchange });
    return element("div", { "aria-current": String(!scene.over && seat === scene.turn % 2) }, input, element("b", scene.totals[seat]));
  };
  refill(byId("players"), scene.players.map(player));
}

/** The position before a turn, or past the last of them the end. */
const stepTo = (turnOf) => go(() => scene.turns[Math.max(0, turnOf(scene.turn))]?.from ?? scene.end);

const STEPS = {
  Home: ["⇤", "The start", () => 0],
  ArrowLeft: ["←", "One turn back", (turn) => turn - 1],
  ArrowRight: ["→", "One turn on", (turn) => turn + 1],
  End: ["⇥", "The end", () => Infinity],
};

function drawSteps() {
  const step = ([sign, label, turnOf]) => button(sign, () => stepTo(turnOf), { "aria-label": label, title: label });
  const practice = [button("Take back", () => edit("take back")), button("Stop practising", () => edit("stop"))];
  refill(byId("steps"), scene.practice ? practice : Object.values(STEPS).map(step));
}

function drawTurnEdits() {
  const [last, next] = [scene.turns[scene.turn - 1], scene.turns[scene.turn]];
  const isPlay = last?.tiles.length > 0;
  const edits = [
    isPlay && button(last.withdrawn ? `Let ${last.label} stand` : `Challenge off ${last.label}`, () => edit("withdraw")),
    isPlay && !last.withdrawn && button("+5 for a failed challenge", () => edit("reward")),
    next && button("Delete from here", () => edit("remove")),
    scene.fork !== null && [button("Back to the game", () => go(scene.fork, scene.fork)), button("Make this the game", () => edit("promote"))],
  ];
  refill(byId("turn-edits"), element("h3", scene.fork === null ? "Turns" : "Variation"), !scene.practice && edits);
}

function drawSheet() {
  const link = (text, at, end) => button(text, () => go(at, end), { class: "plain", "aria-current": String(at === scene.at) });
  const row = (turn, index) => {
    const remarks = present([turn.withdrawn ? "challenged off" : turn.phony && "not on the word list", turn.extras, turn.noted && "has a note"]);
    const others = turn.others.map(([at, text]) => element("small", "or ", link(text, at, at)));
    const move = [link(turn.label, turn.from), remarks.length > 0 && element("small", remarks.join(", ")), others];
    return [index + 1, element("bdi", scene.players[index % 2]), turn.rack, move, turn.gain, turn.total];
  };
  const left = scene.left?.filter(Boolean).join(" and ");
  const end = ["", "", left ?? "", link(scene.left ? "The end" : "The next turn", scene.end), "", ""];
  const columns = { "#": "", Player: "prose", Rack: "left", Move: "left", Score: "", Total: "" };
  const sheet = byId("sheet");
  refill(sheet, table(columns, [...scene.turns.map(row), end]));
  sheet.scrollTop = sheet.querySelectorAll("tbody tr")[scene.turn].offsetTop - sheet.clientHeight / 2;
}
