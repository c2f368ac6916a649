// Sends the queue's taps, and shows what the server answers.
import { all, ask, byId, emit, newKey, page, parse } from "./dom.js";
import { clearErrors, reason, showErrors, toast } from "./notices.js";
import { afterGesture, showCard } from "./panels.js";
import { advance, allows, expireOld, gestures } from "./queue.js";
import { apply, known, screenHeaders, whenFree } from "./updates.js";

export const DOUBLE_TAP = 350;
// A tap that has waited this long for its turn would now come as a surprise.
const LONGEST_WAIT = 20000;

export const keyedHeaders = (key = newKey()) => ({
  ...(page.seat && screenHeaders()),
  "HX-Request": true,
  "X-CSRFToken": page.csrf,
  "Tablee-Key": key,
});

export const contentOf = (form) => String(new URLSearchParams(new FormData(form)));

// Taps on one control go one at a time, in order. Those on others, and so the X card, do not wait for them.
const laneOf = (gesture) => gesture.source?.closest(".stepper") ?? gesture.source ?? gesture;
const beside = (gesture, state) => gestures.filter((each) => each.state === state && laneOf(each) === laneOf(gesture));
const holdBack = (gesture) => advance(gesture, gesture.leftAt ? "silence" : "miss");
const guardLeft = (gesture) => gesture.askedAt + DOUBLE_TAP - Date.now();

export function sendInTurn(gesture) {
  gesture.askedAt = Date.now();
  if (!beside(gesture, "sending").length) send(gesture);
}

export function retryGesture(gesture) {
  expireOld();
  if (advance(gesture, "retry")) sendInTurn(gesture);
}

async function send(gesture) {
  const earlierCopy = gesture.leftAt;
  if (!advance(gesture, "send")) return;
  const headers = {
    ...keyedHeaders(gesture.key),
    ...gesture.position,
    "Tablee-Sent": Math.round(gesture.leftAt / 1000 + known.skew),
  };
  const release = showBusy(gesture);
  const answer = await ask(gesture.action, { method: "POST", body: new URLSearchParams(gesture.body), headers });
  await whenFree();
  release();
  const answered = settle(gesture, answer, earlierCopy);
  for (const next of beside(gesture, "waiting")) {
    // The taps behind a lost one are not sent by themselves either.
    if (!answered || Date.now() - next.askedAt > LONGEST_WAIT) holdBack(next);
    else if (!beside(gesture, "sending").length) send(next);
  }
}

// Gives the function that ends it.
function showBusy(gesture) {
  const { source, repeats } = gesture;
  if (!source) return () => {};
  const around = repeats ? null : source.closest("dialog, article, .call");
  around?.toggleAttribute("data-local-busy", true);
  source.classList.add("htmx-request");
  source.sending = !repeats;
  return () => {
    source.classList.remove("htmx-request");
    source.sending = false;
    // Held a moment longer, so that the second half of a double tap does nothing.
    setTimeout(() => around?.removeAttribute("data-local-busy"), guardLeft(gesture));
  };
}

// Gives false if the server neither played the tap nor refused it for good.
function settle(gesture, answer, earlierCopy) {
  if (answer?.headers.has("Tablee-Done")) {
    showPlayed(gesture, answer, "answer");
    return true;
  }
  const content = parse(answer?.text ?? "");
  const errors = all("[data-error]", content);
  const message = reason(answer);
  const busy = answer?.status === 429 || (answer?.status === 503 && answer.headers.has("Retry-After"));
  const refused = errors.length || (message && !busy && answer.status >= 400 && answer.status < 500);
  if (busy || refused) gesture.leftAt = earlierCopy;
  if (refused) {
    showRefused(gesture, content, errors, message);
    return true;
  }
  gesture.reason = message || "";
  if (busy) emit("deferred", answer);
  advance(gesture, gesture.leftAt ? "silence" : "busy");
  if (gesture.source) emit("abandoned", gesture.source);
  return false;
}

function showRefused(gesture, content, errors, message) {
  const { source } = gesture;
  const wanted = gesture.state === "sending";
  if (wanted && source && errors.length) {
    clearErrors(source);
    emit("answered", { source, sent: new URLSearchParams(gesture.body), errors });
  }
  apply(content);
  if (!wanted) return;
  // This answer says nothing of an earlier copy. And the list outlasts a reload, which a message does not.
  if (gesture.leftAt && !known.outdated) advance(gesture, "drop");
  else advance(gesture, known.outdated ? "outdate" : "answer");
  if (source && errors.length) return showErrors(source, errors);
  toast(errors[0]?.firstElementChild.textContent ?? message);
  if (source) emit("abandoned", source);
}

// `event` is "answer" for the tap's own answer, and "arrive" when the server was asked after it.
export function showPlayed(gesture, answer, event) {
  const wanted = allows(gesture, event) && gesture.state !== "dropping";
  const source = wanted && (gesture.source ?? byId(gesture.sourceId));
  const card = Number(answer.headers.get("Tablee-Done"));
  // A form that has been filled in anew is neither emptied nor closed. Drafts see to their own words.
  const comparable = source && gesture.content && !source.querySelector("[data-draft]");
  const untouched = !comparable || (event === "answer" && !gesture.retries) || contentOf(source) === gesture.content;
  advance(gesture, event);
  if (source) {
    clearErrors(source);
    emit("answered", { source, sent: new URLSearchParams(gesture.body), errors: [] });
  }
  apply(parse(answer.text));
  const guard = guardLeft(gesture);
  if (source && untouched) afterGesture({ source, fold: gesture.fold }, card, guard);
  else if (wanted && !gesture.source && gesture.showsResult && card) showCard(card);
  if (guard > 0) setTimeout(() => byId("result")?.removeAttribute("data-local-busy"), guard);
}
