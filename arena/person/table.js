// A person's seat. The page waits for each new `scene`: the chair's `view`, and whether the person is `asked`.

/** A game's own script may replace these. `draw` gives the scene's element, and `spoken` its gist. */
const SEAT = { draw: drawPlainly, spoken: (scene) => scene.prompt };

const MOST_BUTTONS = 60;
let shown = { version: -1 };

const seatName = (seat) => (seat === DATA.seat ? "You" : DATA.names[seat]);

async function act(action, fields, then = () => {}) {
  try {
    then(await call(action, { ...fields, version: shown.version }));
  } catch (error) {
    if (error instanceof Refusal) say(error.message);
  }
}

function say(message) {
  (byId("scene").querySelector("form, .moves") ?? byId("scene")).after(byId("said"));
  fill(byId("said"), message);
}

const answer = (typed) => act("answer", { typed });

function answerForm(label, input, verb) {
  Object.assign(input, { id: "answer", autocomplete: "off", spellcheck: false });
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  const button = element("button.primary", verb);
  return element("form.answer", { onsubmit }, element("label", { for: "answer" }, label), input, button);
}

function coachButton() {
  const onclick = () => {
    say("The coach is thinking. Its first answer may take a minute.");
    act("hint", {}, say);
  };
  return element("p", element("button", { type: "button", id: "hint", onclick }, "Ask the coach"));
}

function drawPlainly({ view, asked, prompt, log }) {
  const few = view.moves?.length <= MOST_BUTTONS;
  const button = (move) => element("button", { type: "button", onclick: () => answer(move) }, move);
  const entry = few
    ? element("div.moves", { role: "group", "aria-label": "Legal moves" }, view.moves.map(button))
    : answerForm(prompt, element("input"), "Play");
  return element(
    "div.cards",
    card("What you see", null, element("pre.picture", { tabindex: 0 }, view.picture), asked && [entry, !view.moves && coachButton()]),
    card("The game so far", null, element("pre.picture.log", { tabindex: 0 }, log)),
  );
}

function show(scene) {
  shown = scene;
  fill(byId("said"));
  byId("scene").after(byId("said"));
  fill(byId("scene"), scene.view && SEAT.draw(scene));
  fill(byId("status"), scene.over ? element("pre.result", scene.result) : scene.asked ? "Your turn." : "The others are thinking.");
  if (scene.asked) fill(byId("spoken"), SEAT.spoken(scene));
  fill(byId("leave"), scene.over ? "Close" : "Leave the game");
  (byId("answer") ?? byId("scene").querySelector(".moves button"))?.focus({ preventScroll: true });
}

async function follow() {
  while (!shown.over) {
    const scene = await call("look", { version: shown.version }).catch(() => null);
    if (scene === null) await new Promise((resume) => setTimeout(resume, 2000));
    else if (scene.version !== shown.version) show(scene);
  }
}

byId("leave").onclick = async () => {
  if (!shown.over && !DATA.saved && !confirm("This game is not being saved. Leave it?")) return;
  shown.over = true;
  await call("leave").catch(() => {});
  fill(document.querySelector("main"), element("p", "You have left the table, and may close this page."));
  byId("offline").classList.add("spoken");
};

// After the game's own scripts have run.
queueMicrotask(follow);
