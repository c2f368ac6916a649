// What a page leaves out until it is opened: the pieces that edit a row, and the menus of older cards.
import { all, byId, hear, page, stored } from "./dom.js";
import { fetchFragment } from "./updates.js";

const PARTIAL = "[data-lazy], [data-local-stale]";

// Gives the fold's card if it is brief, and its pieces that are missing or outdated. Those of an inner fold wait.
function lacking(fold) {
  const card = fold.id.endsWith("-menu") && fold.closest("[data-brief]");
  return card ? [card] : all(PARTIAL, fold).filter((piece) => piece.closest(".fold") === fold);
}

async function load(element, quietly) {
  if (element.loading) return;
  element.loading = true;
  element.setAttribute("aria-busy", true);
  await fetchFragment(element.dataset.ref ? `card-${element.dataset.ref}` : `part-${element.id}`, quietly);
  element.removeAttribute("aria-busy");
  element.loading = false;
}

function loadOpened() {
  for (const fold of all(".fold[data-local-open]")) {
    for (const element of lacking(fold)) load(element, true);
  }
}

// A text that is still unsaved on this device needs its field, to be sent at last.
function loadDrafted() {
  const drafts = Object.keys(localStorage).filter((key) => key.startsWith(`${page.seat}draft:`));
  for (const element of drafts.length ? all("[data-lazy], [data-brief]") : []) {
    const row = element.dataset.ref ? `card-${element.dataset.ref}-` : element.id.replace(/[a-z]+$/, "");
    if (drafts.some((key) => key.includes(`draft:${row}`))) load(element, true);
  }
}

// Few screens ever show a request to get back in.
function loadClaims() {
  if (byId("claims-box")) import("./claims.js").catch(() => {});
}

// Only a table that writes to each other has anything to mark as unread.
function loadUnread() {
  const writes = byId("journal") && (document.querySelector("#journal > .post") || stored(`${page.seat}read`));
  if (writes) import("./unread.js").catch(() => {});
}

hear("folded", async (fold) => {
  const elements = "localOpen" in fold.dataset ? lacking(fold) : [];
  if (!elements.length) return;
  await Promise.all(elements.map((element) => load(element)));
  fold.scrollIntoView({ block: "nearest" });
});
hear("opening", (panel) => panel.querySelector(".order") && import("./order.js").catch(() => {}));
hear("opening", (panel) => panel.querySelector(".writing") && import("./writing.js").catch(() => {}));
hear("opening", async (panel) => {
  const date = panel.querySelector("[data-moment]");
  if (date) (await import("./next-game.js")).prepare(date);
});
hear("updated", loadOpened);
hear("reachable", loadOpened);
hear("updated", loadClaims);
loadClaims();
hear("placed", loadUnread);
loadUnread();
try {
  loadDrafted();
} catch {
  // Storage is forbidden, so it holds no draft.
}
