// The analysis board. The arena keeps the game, and answers each step or change with the `scene` to draw.

let scene = null;
let queue = Promise.resolve(); // so that quick keys act in their order, each on the scene that the last one left

const place = () => ({ game: scene.game, at: scene.at, end: scene.end });
const say = (text) => fill(byId("said"), text || null);

function complain(error) {
  if (error instanceof Refusal) say(error.message);
  else if (byId("offline").hidden) throw error;
}

/** As `fill`, but the keyboard keeps its place. */
function refill(node, ...children) {
  const controls = () => [...node.querySelectorAll("button, input")];
  const [index, text] = [controls().indexOf(document.activeElement), document.activeElement?.textContent];
  fill(node, ...children);
  if (index < 0) return;
  const same = controls().find((each) => text && each.textContent === text);
  (same ?? controls()[index] ?? controls()[0])?.focus({ preventScroll: true });
}

/** Gives whether it was done. */
function request(action, fieldsOf, refused = complain) {
  const done = queue.then(async () => show(await call(action, fieldsOf()))).then(() => true, refused);
  queue = done.catch(reportError);
  return done;
}

const go = (at, end) => request("go", () => ({ ...place(), at: at instanceof Function ? at() : at, end: end ?? scene.end }));
const edit = (name, value, refused) => request("edit", () => ({ ...place(), edit: name, value }), refused);
const refuseDraft = (error) => sayOfDraft(error.message, true);

function show(next) {
  const before = scene;
  scene = next;
  DATA.rules = scene.rules;
  history.replaceState(null, "", `#${scene.game}`);
  const hasMoved = before?.game !== scene.game || before.at !== scene.at;
  const last = scene.turns[scene.turn - 1];
  if (hasMoved || before.cgp !== scene.cgp) {
    setPosition(scene, last?.withdrawn ? null : last);
    byId("rack").value = scene.rack.join("");
  }
  if (hasMoved) byId("note").value = scene.note;
  resetAdvice(hasMoved);
  say(scene.notes.join("\n"));
  fill(byId("wordlist"), `Word list: ${scene.wordlist}`);
  byId("undo").disabled = !scene.undo;
  byId("rack").readOnly = Boolean(scene.practice) || REVIEW.puzzles.length > 0;
  byId("correct").hidden = scene.at === scene.end || REVIEW.puzzles.length > 0;
  for (const draw of [drawPlayers, drawSteps, drawTurnEdits, drawSheet, keepReview]) draw();
  const told = last ? `${scene.players[(scene.turn - 1) % 2]}: ${last.label}, ${last.gain}. ` : "";
  const upcoming = scene.over ? `The game ends ${scene.totals.join(" to ")}.` : `${scene.players[scene.turn % 2]} to move.`;
  if (hasMoved) sayOfDraft(told + upcoming);
  fill(byId("spoken"), `Turn ${scene.turn + 1}. Rack: ${scene.rack.join(" ") || "not known"}.`);
  if (before?.practice && before.game === scene.game && scene.over) startReview();
}

ENTRY.preview = (typed) => queue.then(() => call("preview", { ...place(), typed }));
ENTRY.commit = (typed) => (REVIEW.puzzles.length ? answerPuzzle(typed) : edit("play", typed, refuseDraft));

const correct = () => (typedMove() ? edit("correct", typedMove(), refuseDraft) : sayOfDraft("Put the right move on the board first.", true));
fill(byId("entry"), entryPanel(button("Add to the list", addOwnMove), button("Correct this turn", correct, { id: "correct" })));
fill(byId("unseen"), ENTRY.unseen);
setUpFiles();

byId("undo").onclick = () => edit("undo");
byId("rack").onchange = ({ target }) => edit("rack", target.value);
byId("rack").onfocus = ({ target }) => target.setSelectionRange(target.value.length, target.value.length);
onSubmit("rack-form", () => ENTRY.board.focus());

// A note is saved as it is typed, for the turn on which it was typed.
byId("note").oninput = ({ target }) => {
  const fields = { ...place(), note: target.value };
  queue = queue.then(() => call("note", fields)).catch(complain);
};

addEventListener("keydown", (event) => {
  if (!scene || event.target.closest("input, textarea, select, dialog") || event.altKey) return;
  const isHeld = event.ctrlKey || event.metaKey;
  if (isHeld && event.key === "z" && scene.undo) edit("undo");
  else if (event.key === "/") byId("rack").focus();
  else if (!isHeld && event.key in STEPS && !REVIEW.puzzles.length && !ENTRY.draft.size) stepTo(STEPS[event.key][2]);
  else return;
  event.preventDefault();
});

const openLatest = () => request("open", () => ({ kind: "latest" }));
if (location.hash) request("go", () => ({ game: location.hash.slice(1) }), () => void openLatest());
else openLatest();
