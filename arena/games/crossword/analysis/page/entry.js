// A board to type, tap and drag tiles on. It knows no rules: the arena scores each draft, or says what is wrong.

let SIZE = DATA.rules?.size;
let COLUMNS = [];
const isBlank = (letter) => letter !== letter.toUpperCase();
const button = (text, onclick, attributes = {}) => element("button", { type: "button", onclick, ...attributes }, text);

const ENTRY = {
  // The page sets these two. Each takes the move as text.
  preview: async () => null,
  commit: () => {},
  position: null,
  last: null, // the move that led here
  cursor: null,
  across: true,
  draft: new Map(), // from squares to letters, in the order of typing
  scored: null,
  pointed: null, // a move to show in the place of the draft, perhaps on a `board` of its own
  several: null, // the letters typed since a `[`
  board: element("div.entry", {
    tabindex: 0,
    role: "application",
    "aria-label": "The board. Space starts a word and turns it, arrows move, letters place tiles, Shift makes a blank, Enter plays.",
  }),
  rack: element("div.rack", { role: "group", "aria-label": "The rack" }),
  unseen: element("div.unseen"),
  status: element("p.draft", { role: "status" }),
  where: element("p.spoken", { "aria-live": "polite" }),
  input: element("input", {
    id: "typed",
    "aria-label": "A move in notation",
    placeholder: "8H WORD, exchange ABC, pass",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  }),
};

function setPosition(position, last) {
  SIZE = DATA.rules.size;
  COLUMNS = d3.range(SIZE).map((column) => String.fromCharCode(65 + column));
  Object.assign(ENTRY, { position, last, pointed: null });
  drawUnseen();
  clearDraft();
}

function clearDraft() {
  Object.assign(ENTRY, { cursor: null, scored: null, several: null });
  ENTRY.draft.clear();
  ENTRY.input.value = "";
  scoreDraft();
}

const typedMove = () =>
  [...ENTRY.draft].map(([square, letter]) => `${squareName(square)}=${letter}`).join(" ") || ENTRY.input.value.trim();

function sayOfDraft(text, isWrong) {
  fill(ENTRY.status, text);
  ENTRY.status.classList.toggle("wrong", Boolean(isWrong));
}

async function scoreDraft() {
  const [typed, position] = [typedMove(), ENTRY.position];
  ENTRY.scored = null;
  drawEntry();
  if (!typed) return sayOfDraft("");
  const result = await ENTRY.preview(typed).catch((error) => error);
  if (typed !== typedMove() || position !== ENTRY.position || !result) return;
  if (result instanceof Error) return sayOfDraft(result.message, true);
  ENTRY.scored = result;
  sayOfDraft(result.phony ? `${result.phony}. It scores ${result.score}.` : `${result.label} scores ${result.score}.`, result.phony);
  drawEntry();
}

function pointAt(move) {
  if (move === ENTRY.pointed) return;
  ENTRY.pointed = move;
  drawEntry();
}

function drawEntry() {
  const { position, pointed, scored, draft, last, cursor } = ENTRY;
  const move = pointed ?? scored ?? (draft.size ? { tiles: [...draft] } : null);
  const board = [...(pointed?.board ?? position.board)];
  for (const [square, letter] of move?.tiles ?? []) board[square] = letter;
  const marked = move ?? last;
  const fresh = marked?.tiles.map(([square]) => square) ?? [];
  const drawn = drawBoard(board, marked?.squares && { ...marked, fresh }, marked?.score, Boolean(move));
  const squares = drawn.querySelectorAll(".square");
  if (move) for (const square of fresh) squares[square].querySelector(".tile")?.classList.add("imagined");
  if (cursor !== null && !pointed) {
    squares[cursor].classList.add("cursor");
    if (board[cursor] === ".") squares[cursor].append(element("span.arrow", ENTRY.across ? "→" : "↓"));
  }
  fill(ENTRY.board, drawn);
  drawRack();
}

/** What is left of it beside the draft. */
function rackLeft() {
  const left = [...ENTRY.position.rack];
  for (const letter of ENTRY.draft.values()) {
    const place = left.indexOf(isBlank(letter) ? "?" : letter);
    if (place >= 0) left.splice(place, 1);
  }
  return left;
}

function drawRack() {
  const unknown = d3.range(ENTRY.position.missing).map(() => element("span.tile.empty"));
  const drawn = rackLeft().map((letter) => tileButton(letter, tile(letter), letter === "?" ? "A blank" : letter));
  fill(ENTRY.rack, drawn, unknown);
}

function drawUnseen() {
  const { unseen, bag, vowels, consonants, missing } = ENTRY.position;
  const shown = ([letter, copies]) => {
    const face = [element("b", tileFace(letter)), element("small", copies || null)];
    if (missing && copies) return tileButton(letter, face, `${letter}, ${copies} unseen`, -1);
    return element(classed("span", !copies && "gone"), face);
  };
  const summary = `${d3.sum(unseen, (each) => each[1])} unseen: ${plural(vowels, "vowel")}, ${plural(consonants, "consonant")}. ${bag} in the bag.`;
  fill(ENTRY.unseen, element("div", unseen.map(shown)), note(summary));
}

/** A tap puts the tile at the cursor, and a drag on any square. */
function tileButton(letter, face, label, tabindex = 0) {
  const onclick = () => placeTile(letter);
  return button(face, onclick, { "aria-label": label, tabindex, onpointerdown: (event) => dragTile(event, letter) });
}

const squareOf = (node) => [...ENTRY.board.querySelectorAll(".square")].indexOf(node?.closest(".square"));

function dragTile(start, letter, from) {
  const [ghost, done] = [playedTile(letter, "dragged"), new AbortController()];
  const follow = ({ clientX, clientY }) => {
    if (Math.hypot(clientX - start.clientX, clientY - start.clientY) > 8) document.body.append(ghost);
    Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
  };
  const drop = ({ type, clientX, clientY }) => {
    done.abort();
    if (!ghost.isConnected) return;
    ghost.remove();
    if (type === "pointercancel") return;
    const square = squareOf(document.elementFromPoint(clientX, clientY));
    ENTRY.draft.delete(from);
    if (ENTRY.position.board[square] !== ".") return scoreDraft();
    ENTRY.cursor = square;
    placeTile(letter);
  };
  addEventListener("pointermove", follow, done);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, drop, done);
}

/** The next square in a direction, or null off the board. */
function neighbour(square, right, down) {
  const [row, column] = [Math.floor(square / SIZE) + down, (square % SIZE) + right];
  return Math.min(row, column) >= 0 && Math.max(row, column) < SIZE ? row * SIZE + column : null;
}

function nextFree(square) {
  while (square !== null && ENTRY.position.board[square] !== ".") square = neighbour(square, +ENTRY.across, +!ENTRY.across);
  return square;
}

function placeTile(letter) {
  const square = nextFree(ENTRY.cursor);
  if (square === null) return sayOfDraft("Choose an empty square first.");
  if (letter === "?") {
    const name = prompt("Which letter does the blank stand for?")?.trim().toLowerCase();
    letter = name?.length > 1 ? `[${name}]` : name;
  }
  if (!letter || !(letter.toUpperCase() in DATA.rules.values)) return scoreDraft();
  ENTRY.draft.delete(square);
  const left = rackLeft();
  const needsBlank = !ENTRY.position.missing && !left.includes(letter) && left.includes("?");
  ENTRY.draft.set(square, needsBlank ? letter.toLowerCase() : letter);
  ENTRY.cursor = nextFree(neighbour(square, +ENTRY.across, +!ENTRY.across));
  ENTRY.input.value = "";
  ENTRY.pointed = null;
  ENTRY.board.focus({ preventScroll: true });
  scoreDraft();
}

function takeTileBack(square = [...ENTRY.draft.keys()].at(-1)) {
  if (!ENTRY.draft.delete(square)) return;
  ENTRY.cursor = square;
  scoreDraft();
}

function moveCursor(square) {
  if (square === ENTRY.cursor) ENTRY.across = !ENTRY.across;
  else if (ENTRY.cursor === null && !ENTRY.draft.size) ENTRY.across = true;
  Object.assign(ENTRY, { cursor: square, pointed: null });
  const holds = ENTRY.position.board[square].replace(".", PREMIUMS[DATA.rules.premiums[square]]?.[0] ?? "empty");
  fill(ENTRY.where, `${squareName(square)}, ${holds}, ${ENTRY.across ? "across" : "down"}`);
  drawEntry();
}

function typeLetter({ key, shiftKey }) {
  if (key === "[") return void (ENTRY.several = "");
  if (ENTRY.several !== null && key !== "]") return void (ENTRY.several += key);
  const typed = ENTRY.several === null ? key : `[${ENTRY.several}]`;
  const isMeantBlank = ENTRY.several === null ? shiftKey : typed === typed.toUpperCase();
  ENTRY.several = null;
  placeTile(isMeantBlank ? typed.toLowerCase() : typed.toUpperCase());
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

ENTRY.board.onkeydown = (event) => {
  const { key } = event;
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return; // with Alt it is AltGr, for an accent
  if (key === " ") moveCursor(ENTRY.cursor ?? (SIZE * SIZE - 1) / 2);
  else if (key in ARROWS && ENTRY.cursor !== null) {
    const next = neighbour(ENTRY.cursor, ...ARROWS[key]);
    if (next !== null) moveCursor(next);
  } else if (key === "Backspace") takeTileBack();
  else if (key === "Escape") clearDraft();
  else if (key === "Enter") commitDraft();
  else if (/^[\p{L}?[\]·]$/u.test(key)) typeLetter(event);
  else return;
  event.preventDefault();
  event.stopPropagation();
};

function commitDraft() {
  if (typedMove()) ENTRY.commit(typedMove());
}

ENTRY.board.onclick = (event) => {
  const square = squareOf(event.target);
  if (ENTRY.draft.has(square)) takeTileBack(square);
  else if (square >= 0) moveCursor(square);
};
ENTRY.board.onpointerdown = (event) => {
  const square = squareOf(event.target);
  if (ENTRY.draft.has(square)) dragTile(event, ENTRY.draft.get(square), square);
};
ENTRY.input.oninput = () => {
  ENTRY.draft.clear();
  scoreDraft();
};

function startExchange() {
  ENTRY.input.value = "exchange ";
  ENTRY.input.focus();
}

/** The board, the rack and the ways to make a move, with the page's `more` buttons. */
function entryPanel(...more) {
  const onsubmit = (event) => {
    event.preventDefault();
    commitDraft();
  };
  const form = element("form.row", { onsubmit }, ENTRY.input, element("button.primary", "Play"));
  const pass = button("Pass", () => ENTRY.commit("pass"));
  const others = element("div.row", button("Exchange", startExchange), pass, button("Clear", clearDraft), more);
  return [ENTRY.board, ENTRY.where, ENTRY.rack, ENTRY.status, form, others];
}

function download(name, blob) {
  element("a", { href: URL.createObjectURL(blob), download: name }).click();
}
