// Every htmx request: its one-time key, and what becomes of its answer or of its silence.
import { screenHeaders } from "./connection.js";
import { all, emit, hear, page, parse } from "./dom.js";
import { clearErrors, showErrors, toast } from "./notices.js";
import { afterGesture, openPanel } from "./panels.js";
import { apply, known, showOlder } from "./updates.js";

const DOUBLE_TAP = 350;
// By what they send, the gestures not yet answered. The same tap again reuses the key, so it counts once.
const unsettled = new Map();

// crypto.randomUUID is missing over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { request, sourceElement: source } = ctx;
  if (request.method !== "POST") return;
  request.headers["X-CSRFToken"] = page.csrf;
  const repeats = source.matches("[data-repeat], [data-text]");
  const sign = repeats ? newKey() : request.action + new URLSearchParams(request.body);
  const earlier = unsettled.get(sign);
  if (earlier && !earlier.failed) return event.preventDefault();
  ctx.gesture = { sign, source, key: earlier?.key ?? newKey(), request, at: Date.now(), repeats };
  unsettled.set(sign, ctx.gesture);
  ctx.fetch = () => send(ctx.gesture, request.signal);
  if (!repeats) source.closest("dialog, article, .call")?.toggleAttribute("data-local-busy", true);
});

function send({ request, key }, signal) {
  const headers = { ...request.headers, ...(page.seat && screenHeaders()), "Tablee-Key": key };
  if (isFinite(known.skew)) headers["Tablee-Sent"] = Math.round(Date.now() / 1000 + known.skew);
  return fetch(request.action, { ...request, headers, signal });
}

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { gesture, response, text } = ctx;
  if (gesture ? settle(gesture, response.raw, text) : read(response.raw, text)) event.preventDefault();
});

function read(response, text) {
  if (!response.ok) toast(failure(response, text));
  else if (/\/before-\d+$/.test(response.url)) showOlder(parse(text));
  else return false;
  return true;
}

const failure = (response, text) => response.headers.get("Content-Type")?.startsWith("text/plain") && text;

// Gives false for an answer that is htmx's own to swap.
function settle(gesture, response, text) {
  const { source } = gesture;
  const card = response.headers.get("Tablee-Done");
  const answer = parse(text);
  const errors = all("[data-error]", answer);
  if (response.status >= 500 || response.status === 429) {
    fail(gesture, failure(response, text));
    return true;
  }
  if (gesture.failed) toast(null);
  gesture.failed = false;
  // Held a moment longer, so that the second half of a double tap does nothing.
  setTimeout(() => unsettled.get(gesture.sign) === gesture && unsettled.delete(gesture.sign), guardLeft(gesture));
  if (!card && !errors.length) {
    if (response.ok || response.status === 422) return false;
    toast(failure(response, text));
    return true;
  }
  clearErrors(source);
  emit("answered", { source, gesture, response, errors });
  apply(answer);
  if (errors.length) showErrors(source, errors);
  else afterGesture(source, Number(card), guardLeft(gesture));
  return true;
}

const guardLeft = (gesture) => gesture.at + DOUBLE_TAP - Date.now();

function fail(gesture, message) {
  gesture.failed = true;
  toast(message || "failed", async () => {
    try {
      const response = await send(gesture, AbortSignal.timeout(8000));
      settle(gesture, response, await response.text());
    } catch {
      fail(gesture);
    }
  });
}

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.gesture) fail(ctx.gesture);
  else toast();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.gesture) return;
  if (!ctx.response && !ctx.gesture.failed) unsettled.delete(ctx.gesture.sign);
  const release = () => all("[data-local-busy]").forEach((each) => each.removeAttribute("data-local-busy"));
  setTimeout(release, guardLeft(ctx.gesture));
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target?.id === "lazy") openPanel(ctx.target);
  emit("updated");
});

// An unanswered gesture is never sent again by itself. The server is only asked whether it arrived.
async function askAfterUnsettled() {
  for (const gesture of [...unsettled.values()].filter((each) => each.failed)) {
    const headers = { ...screenHeaders(), "Tablee-Key": gesture.key };
    const response = await fetch(`${page.seat}updates`, { headers }).catch(() => null);
    if (response?.headers.has("Tablee-Done") && gesture.failed) settle(gesture, response, await response.text());
    else if (Date.now() - gesture.at > 60000 && response?.ok) unsettled.delete(gesture.sign);
  }
}

if (page.seat) {
  hear("reachable", askAfterUnsettled);
  setInterval(askAfterUnsettled, 2000);
}
