// Every page works without this. It keeps the parts marked data-live current, and adds small comforts.
"use strict";

const USUAL_SECONDS = 4;
const PATIENCE = 10_000; // for an answer, in milliseconds
const LOCAL_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function decorate() {
  for (const time of all("time")) time.title = LOCAL_TIME.format(new Date(time.dateTime));
  const own = document.getElementById("ladder")?.dataset.own;
  if (own) document.querySelector(`tr[data-team="${own}"]`)?.classList.add("own");
}

// A reader keeps the focus, the open parts and the scrolling that the old copy had.
function replace(old, fresh) {
  const selection = getSelection();
  if (!selection.isCollapsed && old.contains(selection.anchorNode)) return;
  const name = (element) => element.id || element.getAttribute("href") || element.form?.action || element.className;
  const twin = (element) => all(element.tagName, fresh).find((other) => name(other) === name(element));
  const focused = old.contains(document.activeElement) && twin(document.activeElement);
  const scrolled = all(".scroll, .log", old).map((each) => [twin(each), each.scrollLeft, each.scrollTop]);
  for (const details of all("details[open]", old)) twin(details)?.setAttribute("open", "");
  old.replaceWith(fresh);
  for (const [each, left, top] of scrolled) each?.scrollTo(left, top);
  if (focused) focused.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE) });
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok || response.redirected) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const old of all("[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) replace(old, fresh);
  }
  decorate();
}

async function keepCurrent() {
  for (let parts; (parts = all("main [data-live]")).length; ) {
    const seconds = Math.min(...parts.map((part) => Number(part.dataset.live) || USUAL_SECONDS));
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    if (document.hidden) continue;
    document.getElementById("offline").hidden = await refresh().then(
      () => true,
      () => false,
    );
  }
}

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
// What is invited must be what is shown, so a changed choice takes the old list of teams away.
addEventListener("change", ({ target }) => target.form?.querySelector("#teams")?.remove());
addEventListener("focusin", (event) => event.target.matches("input.link") && event.target.select());
decorate();
keepCurrent();
