// Applies what the server says this screen has missed, whichever way it came.
import { all, ask, backoff, byId, emit, page, parse, retryAfter, stored } from "./dom.js";
import { arrange, insertCard, supersedes } from "./lists.js";
import { morph, steady } from "./morph.js";
import { dismiss, toast } from "./notices.js";

// `history` and `entry` are this screen's position. A restart changes the history's id too, so only the server
// can tell whether a position still holds. `skew` is the server's clock less this device's, in seconds.
export const known = { history: page.history, entry: Number(page.entry), skew: page.now - Date.now() / 1000 };
export const screenHeaders = () => ({
  "Tablee-History": known.history,
  "Tablee-Since": known.entry,
  "Tablee-Screen": page.screen,
  // The lazy pieces that are in view, which an answer then brings whole.
  "Tablee-Open": all(".fold[data-local-open] > [data-v]")
    .map(({ id }) => id)
    .join(" "),
});
// Tells the next page why this one was replaced.
const restored = (value) => stored(`${page.seat}restored`, value, "sessionStorage");
const waiting = [];
let pressed;
let timer;
let leaving;
let failedReloads = 0;

// Nothing moves under a finger, from its press to its click. Neither end is sure to be reported.
function hold(most) {
  pressed = true;
  clearTimeout(timer);
  timer = setTimeout(letGo, most);
}

function letGo() {
  pressed = false;
  for (const resolve of waiting.splice(0)) resolve();
}

addEventListener("pointerdown", () => hold(3000), true);
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => hold(150), true);
addEventListener("click", letGo);

// Gives its argument back once the screen may change.
export function whenFree(value) {
  return pressed ? new Promise((resolve) => waiting.push(() => resolve(value))) : value;
}

export async function applySoon(html, done) {
  // The socket can outrun a roll's own answer, and its panel must not show the consequences before the result.
  if (document.querySelector("dialog form.roll.htmx-request")) {
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
  const answer = parse(await whenFree(html));
  const update = answer.querySelector("[data-entry]");
  // A tap's own answer has already brought all this.
  const isKnown = update?.dataset.history === known.history && Number(update.dataset.entry) <= known.entry;
  if (isKnown && !update.querySelector("[data-refresh]")) update.replaceChildren();
  done(apply(answer));
}

// Gives false for what is no update at all, such as a hotel's sign-in page.
export function apply(answer) {
  const update = answer.querySelector("[data-entry]");
  if (!update) return false;
  // A message that waited in a sleeping phone would make the server's clock look late.
  known.skew = Math.max(known.skew, update.dataset.now - Date.now() / 1000);
  const refresh = update.querySelector("[data-refresh]");
  const isRestored = refresh?.dataset.refresh === "history";
  if (isRestored) restored(true);
  // Even a form being filled in gives way to another history, where what it edits may be something else.
  if (refresh || update.dataset.release !== page.release) startAfresh(isRestored);
  if (known.outdated) return true;
  if (Number(update.dataset.entry) >= known.entry) {
    known.entry = Number(update.dataset.entry);
    known.history = update.dataset.history;
  }
  if (update.children.length) place([...update.children], true);
  emit("current", known.entry);
  if (restored()) {
    restored(null);
    toast(byId("signal").dataset.restored);
  }
  return true;
}

// Loads the page again, as soon as the server is there to send it.
export async function startAfresh(always) {
  const isScreen = page.screen !== "page";
  // Away from the table, a form being filled in matters more. The next page will be fresh.
  if (leaving || !(always || isScreen || !all("form").some((form) => form.touched))) return;
  known.outdated = true;
  leaving = true;
  const answer = await ask(location.href, { method: "HEAD" }, 4000);
  // The seat's own address, if this page is no longer the seat's to see, or was the answer to a form.
  if (answer?.gone || answer?.status === 405) location.replace(page.seat);
  else if (!answer?.ok) allowAnotherReload(retryAfter(answer));
  else if (isScreen) location.reload();
  else location.replace(location.pathname + location.search);
}

// connection.js asks again for as long as the screen is outdated.
function allowAnotherReload(hint) {
  failedReloads += 1;
  const delay = hint ? backoff(hint, failedReloads) : backoff(500);
  setTimeout(() => {
    leaving = false;
  }, delay);
}

// Asks for a card, a list or a piece that this screen lacks. Gives false if it did not come.
export async function fetchFragment(address, quietly) {
  const answer = await ask(address, { headers: screenHeaders() }).then(whenFree);
  const fragment = answer?.ok && parse(answer.text).firstElementChild;
  if (!fragment?.dataset?.v) {
    if (!quietly) toast(null, address);
    return false;
  }
  dismiss(address);
  place("rows" in fragment.dataset ? [fragment, ...fragment.children] : [fragment], false);
  return true;
}

function placeOne(next, fragments, live) {
  const old = byId(next.id);
  if (old === next || (old && !supersedes(next, old))) return;
  const said = old?.dataset.say;
  if (old && "rows" in next.dataset) {
    if (!arrange(old, next, fragments) && !next.childElementCount) fetchFragment(`part-${old.id}`, true);
    htmx.process(old);
  } else if (old) {
    morph(old, next);
  } else if (next.dataset.ref) {
    insertCard(byId("journal"), next);
    htmx.process(next);
  }
  if (next.dataset.ref) emit("card", { card: old ?? next, said, live });
}

export function place(fragments, live) {
  emit("fragments", fragments);
  steady(() => {
    emit("updating");
    for (const next of fragments) placeOne(next, fragments, live);
    emit("placed", live);
    emit("updated");
  });
}

export function showOlder(answer) {
  morph(byId("older"), answer.getElementById("older"));
  place(all("article", answer), false);
}
