// Finds out what became of the taps that got no answer. It never sends one.
import { keyedHeaders, showPlayed } from "./delivery.js";
import { ask, backoff, byId, hear, page, retryAfter } from "./dom.js";
import { advance, allows, gestures } from "./queue.js";
import { known, whenFree } from "./updates.js";

// The server refuses a tap that is 20 s old. The rest is for one that it was already working on.
const TOO_LATE = 30000;
const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 15000;
let pause = FIRST_PAUSE;
let timer = null;
let asking = false;
let notBefore = 0;
let lastEntry = known.entry;

const inDoubt = () => gestures.filter((each) => allows(each, "arrive") && !each.anonymous);

function plan(delay) {
  if (asking) return;
  clearTimeout(timer);
  timer = null;
  if (document.hidden || !inDoubt().length) return;
  timer = setTimeout(askAfterAll, Math.max(delay, notBefore - Date.now()));
}

function askSoon(delay = 0) {
  pause = FIRST_PAUSE;
  plan(delay);
}

function heedRetryAfter(answer) {
  const hint = retryAfter(answer);
  if (hint) notBefore = Date.now() + backoff(hint);
}

async function askAfterAll() {
  asking = true;
  // Dropped taps first, since a copy of one may be about to arrive.
  const dropped = (gesture) => Number(gesture.state === "dropping");
  for (const gesture of inDoubt().sort((a, b) => dropped(b) - dropped(a))) {
    if (document.hidden || Date.now() < notBefore) break;
    if (allows(gesture, "arrive") && !(await askAfter(gesture))) break;
  }
  asking = false;
  const delay = backoff(pause);
  pause = Math.min(pause * 2, LONGEST_PAUSE);
  plan(delay);
}

// Gives false if the server did not answer.
async function askAfter(gesture) {
  const { key, leftAt, retries, state } = gesture;
  const mayStillArrive = leftAt && Date.now() - leftAt < TOO_LATE;
  // The server then uses up the key, so that a copy which is still on its way can no longer count.
  const revokes = mayStillArrive && state === "dropping";
  const options = { method: revokes ? "POST" : "GET", headers: keyedHeaders(key) };
  const answer = await ask(`${page.seat}${revokes ? "drop" : "updates"}`, options);
  await whenFree();
  heedRetryAfter(answer);
  // A hotel's sign-in page answers 200 too.
  if (!answer?.ok || !answer.text.includes("data-entry")) return false;
  if (gesture.retries !== retries || !allows(gesture, "arrive")) return true;
  if (answer.headers.has("Tablee-Done")) showPlayed(gesture, answer, "arrive");
  else if (revokes || !mayStillArrive) advance(gesture, "miss");
  return true;
}

// The server keeps no key for the X card, so only the table can tell that such a tap is no longer needed.
function settleAnonymous(isCurrent) {
  for (const gesture of gestures.filter((each) => each.anonymous && allows(each, "arrive"))) {
    const asWished = new URLSearchParams(gesture.body).has("on") === Boolean(byId("paused"));
    if (gesture.state === "dropping") advance(gesture, "miss");
    else if (gesture.pausedSince || (isCurrent && asWished)) advance(gesture, "arrive");
  }
}

hear("current", () => {
  settleAnonymous(true);
  // The new entry may be one of these taps.
  if (known.entry !== lastEntry && pause > FIRST_PAUSE) askSoon(FIRST_PAUSE);
  lastEntry = known.entry;
});

// A pause since the tap has served an X card, even if it is over. And a late « Reprendre » must not end it.
hear("card", ({ card }) => {
  if (card.dataset.event !== "paused") return;
  const pausedAt = Date.parse(card.querySelector("time").dateTime) - known.skew * 1000;
  for (const gesture of gestures) gesture.pausedSince ||= pausedAt >= gesture.tappedAt;
});

hear("queue", () => {
  settleAnonymous(false);
  if (!inDoubt().length) askSoon();
  else if (timer === null) plan(0);
});
hear("dropped", () => askSoon());
hear("deferred", heedRetryAfter);
hear("reachable", () => askSoon());
document.addEventListener("visibilitychange", () => askSoon());
