// A reload comes back to the same tab and result. One that the reader did not ask for also keeps their choices.
import { all, byId, fillIn, hear, page, stored } from "./dom.js";
import { refresh } from "./forms.js";
import { choose, openPanel, setFold, showCard } from "./panels.js";
import { known } from "./updates.js";

const place = (value) => stored(`${location.pathname}:place`, value, "sessionStorage");
const nameOf = (form) => form.id || form.getAttribute("hx-post");
const forms = () => all("form[hx-post]:not([data-repeat])");

function choices() {
  const { id, selectionStart, selectionEnd } = document.activeElement;
  const begun = forms().filter((form) => form.touched || form.closest("dialog[open]"));
  return {
    panel: document.querySelector("dialog[open]:not(#result, #lazy)")?.id,
    fetched: document.querySelector("#lazy[open] [data-resume]")?.dataset.resume,
    folds: all("[data-local-open]").map((fold) => fold.id),
    values: Object.fromEntries(begun.map((form) => [nameOf(form), [...new FormData(form)]])),
    focus: [id, selectionStart, selectionEnd],
  };
}

function fill(form, values) {
  fillIn(all("[name]:not(button)", form), values);
  form.touched = true;
  refresh(form);
}

function resume({ tab, filter, card, panel, fetched, folds = [], values = {}, focus: [id, ...caret] = [] }) {
  if (tab) choose("tab", tab);
  if (filter) choose("filter", filter);
  if (card) showCard(card);
  if (byId(panel)) openPanel(byId(panel));
  if (fetched) htmx.ajax("GET", fetched, { target: "#lazy" });
  for (const fold of folds.map(byId)) if (fold) setFold(fold, true);
  for (const form of forms()) if (values[nameOf(form)]) fill(form, values[nameOf(form)]);
  byId(id)?.focus({ preventScroll: true });
  if (Number.isInteger(caret[0])) byId(id)?.setSelectionRange(...caret);
}

// A phone may keep this page for days without loading it again. The server says if that was an absence.
const LONG_SLEEP = 3600000;
let hiddenAt;

async function noticeSleep() {
  if (document.hidden) hiddenAt = Date.now();
  else if (Date.now() - hiddenAt > LONG_SLEEP) (await import("./previously.js")).fetchAfterSleep();
}

if (byId("result")) {
  document.addEventListener("visibilitychange", () => noticeSleep().catch(() => {}));
  // A roll may be answered by a newer release than this page, whose card only the next page can show.
  let awaited;
  hear("awaiting", (ref) => {
    awaited = known.outdated && ref;
  });
  addEventListener("pagehide", () => {
    const card = awaited || document.querySelector("[data-local-mirrored]")?.dataset.ref;
    place({ tab: page.tab, filter: page.filter, card, ...(known.outdated && !awaited && choices()) });
  });
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") resume(place() ?? {});
}
