// Every htmx request: its one-time key, and what becomes of its answer or of its silence.
import { all, ask, emit, hear, page, parse } from "./dom.js";
import { clearErrors, dismiss, isShown, reason, showErrors, toast } from "./notices.js";
import { afterGesture, openPanel } from "./panels.js";
import { apply, known, screenHeaders, showOlder, whenFree } from "./updates.js";

const DOUBLE_TAP = 350;
// The server refuses a gesture after 20 s, so by then it has either arrived or never will.
const TOO_LATE = 23000;
// By what they send, the gestures not yet answered. The same tap again reuses the key, so it counts once.
const unsettled = new Map();
const failed = () => [...unsettled.values()].filter((each) => each.failed);
const guardLeft = (gesture) => gesture.at + DOUBLE_TAP - Date.now();
const onHtmx = (name, handle) => document.addEventListener(`htmx:${name}`, (event) => handle(event.detail.ctx, event));

// crypto.randomUUID is missing over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const signed = (key = newKey()) => ({
  ...(page.seat && screenHeaders()),
  "HX-Request": true,
  "X-CSRFToken": page.csrf,
  "Tablee-Key": key,
});

function options({ ctx: { request }, key, at }) {
  const headers = { ...request.headers, ...signed(key), "Tablee-Sent": Math.round(at / 1000 + known.skew) };
  return { method: "POST", body: request.body, headers };
}

onHtmx("config:request", (ctx, event) => {
  const { request, sourceElement: source } = ctx;
  dismiss();
  if (request.method !== "POST") return;
  const repeats = source.matches("[data-repeat], [hx-trigger]");
  const sign = repeats ? newKey() : request.action + new URLSearchParams(request.body);
  const earlier = unsettled.get(sign);
  // A form sent again while on its way would carry its first words a second time.
  if (source.sending || (earlier && !earlier.failed)) return event.preventDefault();
  const gesture = (ctx.gesture = { ctx, sign, source, key: earlier?.key ?? newKey(), at: Date.now() });
  // The answer may remove the button from its fold.
  gesture.fold = source.closest(".fold");
  ctx.fetch = () => {
    unsettled.set(sign, gesture);
    // A tap that waited behind a lost one is not sent on its own long afterwards.
    if (failed().some((each) => each.source === source && each.failed > gesture.at)) throw "waited";
    if (!repeats) {
      source.sending = true;
      // A new attempt takes the place of the one that failed, and of its offer to retry.
      for (const each of failed()) each.replaced ||= each.source === source;
      dismiss(source);
      source.closest("dialog, article, .call")?.toggleAttribute("data-local-busy", true);
    }
    return fetch(request.action, { ...options(gesture), signal: request.signal }).then(whenFree);
  };
});

onHtmx("after:request", ({ gesture, response, text }, event) => {
  const answer = { ok: response.raw.ok, status: response.status, headers: response.headers, text };
  if (gesture) return settle(gesture, answer) && event.preventDefault();
  if (!answer.ok) toast(reason(answer));
  else if (/\/before-\d+$/.test(response.raw.url)) showOlder(parse(text));
  else return;
  event.preventDefault();
});

// Gives false for an answer that is htmx's own to swap.
function settle(gesture, answer) {
  const { source, sign } = gesture;
  const card = answer?.headers.get("Tablee-Done"), content = parse(answer?.text ?? "");
  const errors = all("[data-error]", content), isGesture = card || errors.length;
  const refused = answer?.status >= 400 && answer.status < 500 && ![422, 429].includes(answer.status) && reason(answer);
  const swaps = (answer?.ok || answer?.status === 422) && source.matches("[hx-target], [hx-swap]");
  if (!isGesture && !refused && !swaps) {
    fail(gesture, reason(answer));
    return true;
  }
  gesture.failed = false;
  if (!failed().some((each) => each.source === source && !each.replaced)) dismiss(source);
  // Held a moment longer, so that the second half of a double tap does nothing.
  setTimeout(() => unsettled.get(sign) === gesture && unsettled.delete(sign), guardLeft(gesture));
  if (refused) {
    toast(refused);
    emit("abandoned", source);
  } else if (isGesture) {
    clearErrors(source);
    emit("answered", { source, sent: gesture.ctx.request.body, errors });
    apply(content);
    if (errors.length) showErrors(source, errors);
    else afterGesture(gesture, Number(card), guardLeft(gesture));
  }
  return refused || isGesture;
}

function fail(gesture, message) {
  const { source } = gesture;
  gesture.failed = Date.now();
  emit("abandoned", source);
  toast(message || "failed", source, () => failed().forEach((each) => each.source === source && !each.replaced && retry(each)));
}

async function retry(gesture) {
  Object.assign(gesture, { failed: false, lost: false, at: Date.now() });
  const answer = await ask(gesture.ctx.request.action, options(gesture));
  if (!settle(gesture, answer)) htmx.swap({ ...gesture.ctx, text: answer.text });
  unblock(gesture);
}

function unblock(gesture) {
  setTimeout(() => all("[data-local-busy]").forEach((each) => each.removeAttribute("data-local-busy")), guardLeft(gesture));
}

onHtmx("error", (ctx) => (ctx?.gesture ? fail(ctx.gesture) : toast()));

onHtmx("finally:request", ({ gesture, text }) => {
  if (!gesture) return;
  gesture.source.sending = false;
  // htmx gave it up for a newer request.
  if (text === undefined && !gesture.failed) unsettled.delete(gesture.sign);
  unblock(gesture);
});

onHtmx("after:swap", ({ target }) => {
  if (target?.id === "lazy") openPanel(target);
  emit("updated");
});

// An unanswered gesture is never sent again by itself. The server is only asked whether it arrived.
let asking;
async function askAfterFailed() {
  if (asking) return;
  asking = true;
  for (const gesture of failed().filter((each) => !each.lost)) {
    const { at, key, sign, source } = gesture, late = Date.now() - at > TOO_LATE;
    const answer = await ask(`${page.seat}updates`, { headers: signed(key) }, 2000);
    if (!answer?.ok) break;
    if (!gesture.failed || gesture.at !== at || unsettled.get(sign) !== gesture) continue;
    if (answer.headers.has("Tablee-Done")) settle(gesture, answer);
    else if ((gesture.lost = late) && isShown(source) && !gesture.replaced) fail(gesture, "lost");
  }
  asking = false;
}

if (page.seat) {
  hear("reachable", askAfterFailed);
  setInterval(askAfterFailed, 1000);
}
