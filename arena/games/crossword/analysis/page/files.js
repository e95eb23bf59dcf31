// Games and positions coming in and going out.

const LARGEST_FILE = 1 << 20;
const CHOICES = { wordlist: "Word list", tiles: "Tiles", board: "Board" };

async function openGame(kind, value) {
  const chosen = Object.keys(CHOICES).map((key) => [key, byId(`choose-${key}`).value]);
  fill(byId("refused"), kind === "practice" ? "Preparing the rival…" : "");
  try {
    show(await call("open", { kind, value, ...Object.fromEntries(chosen) }));
    byId("opening").close();
    ENTRY.board.focus({ preventScroll: true });
  } catch (error) {
    refuseOpening(error.message);
  }
}

async function refuseOpening(message) {
  if (!byId("opening").open) await offerOpening();
  fill(byId("refused"), message);
}

function openFile(file) {
  if (file.size > LARGEST_FILE) return refuseOpening(`${file.name} is larger than the limit of 1 MB.`);
  const reader = new FileReader();
  reader.onload = () => openGame("gcg", reader.result.split(",")[1] ?? "");
  reader.readAsDataURL(file);
}

async function offerOpening() {
  fill(byId("refused"));
  byId("opening").showModal();
  const reopen = (game) => request("go", () => ({ game })).then(() => byId("opening").close());
  const recent = (await call("recent").catch(complain)) ?? [];
  const rows = recent.map(([game, title]) => element("div", button(title, () => reopen(game), { class: "plain" })));
  fill(byId("recent"), rows.length > 0 && [element("h3", "Earlier games"), rows]);
}

async function saveGcg() {
  await queue;
  const text = await call("gcg", place()).catch(complain);
  if (!text) return;
  download(`${scene.players.join(" - ")}.gcg`, new Blob([text]));
  const tilesNeeded = (turn) => Number(/^exchange (\d)$/.exec(turn.text)?.[1] ?? 1);
  const bare = scene.turns.findIndex((turn) => splitTiles(turn.rack).length < tilesNeeded(turn));
  if (bare >= 0) say(`Saved. Macondo will read it only once turn ${bare + 1} has its rack.`);
}

async function copyCgp() {
  try {
    await navigator.clipboard.writeText(scene.cgp);
    say(`Copied: ${scene.cgp}`);
  } catch {
    say(scene.cgp); // a page that is reached over the network has no clipboard
  }
}

/** The page's own board and styles, drawn through an SVG image. */
async function savePicture() {
  const [width, height] = [900, 1040];
  const totals = scene.players.map((name, seat) => `${name} ${scene.totals[seat]}`).join("  ·  ");
  const rules = [...document.styleSheets[0].cssRules].map((rule) => rule.cssText).join("\n");
  const sheet = element(
    "div",
    { style: `color-scheme: light; box-sizing: border-box; height: ${height}px; padding: 16px; background: #fff; color: #000; font-size: 26px; text-align: center` },
    element("style", rules, "* { animation: none !important } .arrow { display: none !important }"),
    ENTRY.board.firstChild.cloneNode(true),
    element("p", tiles(scene.rack.join(""))),
    element("p", totals),
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${new XMLSerializer().serializeToString(sheet)}</foreignObject></svg>`;
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  canvas.toBlob((blob) => download(`turn ${scene.turn + 1}.png`, blob));
}

function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

function setUpFiles() {
  const choice = ([key, label]) => {
    const options = DATA.choices[key].map((name) => element("option", name));
    return element("label", `${label} `, element("select", { id: `choose-${key}` }, element("option", { value: "" }, "default"), options));
  };
  fill(byId("choices"), Object.entries(CHOICES).map(choice));
  fill(byId("level"), Object.entries(DATA.choices.levels).map(([value, about]) => element("option", { value }, `${value}: ${about}`)));
  byId("stored-form").hidden = !DATA.folder;
  byId("open").onclick = offerOpening;
  byId("empty").onclick = () => openGame("empty");
  byId("practise").onclick = () => openGame("practice", byId("level").value);
  byId("file").onchange = ({ target }) => {
    openFile(target.files[0]);
    target.value = "";
  };
  onSubmit("cgp-form", () => openGame("cgp", byId("cgp").value));
  onSubmit("stored-form", () => openGame("stored", byId("stored").valueAsNumber));
  byId("save").onclick = saveGcg;
  byId("copy").onclick = copyCgp;
  byId("picture").onclick = savePicture;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
  addEventListener("paste", (event) => {
    if (!event.target.closest("input, textarea")) openGame("cgp", event.clipboardData.getData("text"));
  });
}
