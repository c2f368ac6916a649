// Applies what the server says this screen has missed, whichever way it came.
import { all, byId, emit, page, parse } from "./dom.js";
import { morph, steady } from "./morph.js";

export const known = { entry: Number(page.entry), skew: -Infinity };
let heldUntil = 0;

// Nothing moves under a finger.
addEventListener("pointerdown", () => (heldUntil = Date.now() + 1500), true);
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (heldUntil = Date.now() + 150), true);

export function applySoon(html, done) {
  if (Date.now() < heldUntil) return setTimeout(applySoon, 50, html, done);
  apply(parse(html));
  done?.();
}

export function apply(answer) {
  const update = answer.querySelector("[data-entry]");
  if (!update) return;
  if (update.dataset.release !== page.release || update.querySelector("[data-refresh]")) return startAfresh();
  known.entry = Math.max(known.entry, update.dataset.entry);
  // A message that waited in a sleeping phone would make the server's clock look late.
  known.skew = Math.max(known.skew, update.dataset.now - Date.now() / 1000);
  if (update.children.length) place([...update.children], true);
}

// The seat's own address, if this page's PJ is no longer the seat's to play.
export async function startAfresh() {
  if (known.leaving) return;
  known.leaving = true;
  const status = await fetch(location.href, { method: "HEAD" }).then((answer) => answer.status, () => 0);
  if (status === 404 && location.pathname !== page.seat) location.replace(page.seat);
  else if (status) location.reload();
  else known.leaving = false;
}

export function place(fragments, live) {
  emit("updating");
  steady(() => {
    for (const next of fragments) {
      const old = byId(next.id);
      if (old && Number(old.dataset.v) >= next.dataset.v) continue;
      const said = old?.dataset.say;
      if (old) morph(old, next);
      else if (next.dataset.ref) insert(next);
      if (next.dataset.ref) emit("card", { card: old ?? next, said, live });
    }
    markStrays();
  });
  emit("updated");
}

function insert(card) {
  const journal = byId("journal");
  journal?.insertBefore(card, [...journal.children].find((each) => Number(each.dataset.ref) < card.dataset.ref) ?? null);
  htmx.process(card);
}

// A card from beyond the loaded pages stays out of the list until those between are loaded.
function markStrays() {
  const oldest = Number(byId("older")?.dataset.oldest);
  for (const card of all("#journal > article")) card.toggleAttribute("data-local-stray", card.dataset.ref < oldest);
}

export function showOlder(answer) {
  morph(byId("older"), answer.getElementById("older"));
  place(all("article", answer), false);
}

markStrays();
