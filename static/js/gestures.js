// Where htmx's requests begin. A tap that changes the table joins the queue, and htmx sends the rest itself.
import { contentOf, DOUBLE_TAP, keyedHeaders, retryGesture, sendInTurn } from "./delivery.js";
import { emit, newKey, page, parse } from "./dom.js";
import "./inquiry.js";
import { nameOfTap } from "./names.js";
import { dismiss, reason, toast } from "./notices.js";
import { openPanel } from "./panels.js";
import { advance, allows, enqueue, expireOld, gestures, restoreQueue } from "./queue.js";
import "./unsent.js";
import { known, showOlder, whenFree } from "./updates.js";

let latest;

function onHtmx(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => handle(event.detail.ctx, event));
}

function readTap({ request, sourceElement: source, sourceEvent }) {
  const action = new URL(request.action, location.href).href;
  return {
    action,
    body: String(new URLSearchParams(request.body)),
    name: nameOfTap(source, sourceEvent),
    position: { "Tablee-History": known.history, "Tablee-Since": known.entry },
    tappedAt: Date.now(),
    anonymous: action.endsWith("/pause"),
    repeats: source.matches("[data-repeat], [hx-trigger]"),
    showsResult: source.dataset.then === "result",
    content: source.matches("form") ? contentOf(source) : "",
    source,
    sourceId: source.id,
    // The answer may remove the button from its fold.
    fold: source.closest(".fold"),
  };
}

function takeTap(tap) {
  const { source } = tap;
  const isSame = (other) => !tap.repeats && other?.action === tap.action && other.body === tap.body;
  const isDouble = isSame(latest) && Math.abs(tap.tappedAt - latest.tappedAt) < DOUBLE_TAP;
  // A form sent again while on its way would carry its first words a second time.
  if (source.sending || gestures.some((each) => isSame(each) && allows(each, "silence"))) return;
  expireOld();
  // The same tap made again by hand is a retry. It keeps its key, so that it counts once.
  const earlier = gestures.find((each) => isSame(each) && allows(each, "retry"));
  if (isDouble && !earlier) return;
  latest = tap;
  if (earlier) return retryGesture(Object.assign(earlier, tap));
  // A field says what a value is to be, so only its last word holds.
  const setsValue = source.matches("input, [hx-trigger]");
  const replaced = gestures.filter((each) => isSame(each) || (setsValue && each.source === source));
  for (const each of replaced) {
    if (each.state !== "sending") advance(each, "drop");
  }
  tap.key = newKey();
  enqueue(tap);
  sendInTurn(tap);
}

onHtmx("config:request", (ctx, event) => {
  dismiss();
  if (ctx.request.method !== "POST") return;
  // Previews and editors post only to have a part of their page drawn again.
  if (ctx.sourceElement.matches("[hx-target], [hx-swap]")) {
    Object.assign(ctx.request.headers, keyedHeaders());
    ctx.fetch = (action, request) => fetch(action, request).then(whenFree);
    return;
  }
  event.preventDefault();
  takeTap(readTap(ctx));
});

function report(ctx, message) {
  const again = ctx && (() => htmx.trigger(ctx.sourceElement, ctx.sourceEvent.type));
  toast(message, undefined, again);
}

onHtmx("after:request", (ctx, event) => {
  const { response, text } = ctx;
  if (!response.raw.ok && response.status !== 422) report(ctx, reason({ headers: response.headers, text }));
  else if (/\/before-\d+$/.test(response.raw.url)) showOlder(parse(text));
  else return;
  event.preventDefault();
});

onHtmx("error", (ctx) => report(ctx));

onHtmx("after:swap", ({ target }) => {
  if (target?.id === "lazy") openPanel(target);
  emit("updated");
});

if (page.seat) {
  restoreQueue();
  // The pages seen since may have dropped what this one remembers.
  addEventListener("pageshow", (event) => event.persisted && restoreQueue());
}
