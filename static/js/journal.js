// An open page keeps about a hundred cards, so that a long evening never slows it. Older ones come on demand.
import { all, ask, byId, hear, page, parse } from "./dom.js";
import { place, whenFree } from "./updates.js";

export const KEPT_CARDS = 100;
// As many as a fresh page brings from beyond its first cards.
const KEPT_AWAITING = 60;
// Trimming needs a layout, so it waits for a few cards.
const SLACK = 15;
const IN_USE = "[data-local-mirrored], :focus-within, :has([data-local-open], [aria-invalid])";

const journal = byId("journal");
let nextTrim = KEPT_CARDS + SLACK;

function trim() {
  const cards = [...journal.children];
  const beyond = cards.slice(KEPT_CARDS);
  const isNear = (card) => card.offsetParent && card.getBoundingClientRect().top < 2 * innerHeight;
  const isTypedIn = (card) => card.querySelector("[data-text]:focus");
  if (beyond.some(isTypedIn) || (page.filter !== "todo" && beyond.some(isNear))) return;
  const awaiting = new Set(beyond.filter((card) => "awaits" in card.dataset).slice(0, KEPT_AWAITING));
  for (const card of beyond) {
    if (!awaiting.has(card) && !card.matches(IN_USE)) card.remove();
  }
  const older = byId("older");
  const oldest = Math.max(cards[KEPT_CARDS - 1].dataset.ref, older.dataset.oldest);
  older.dataset.oldest = oldest;
  older.firstElementChild.setAttribute("hx-get", `before-${oldest}`);
  older.firstElementChild.hidden = false;
  htmx.process(older);
}

// A card from beyond the loaded pages stays out of the list until those between are loaded.
function markStrays() {
  const oldest = Number(byId("older").dataset.oldest);
  for (const card of all(":scope > article", journal)) {
    card.toggleAttribute("data-local-stray", card.dataset.ref < oldest);
  }
}

const lastRedraw = () => document.querySelector("[data-cards-version]").dataset.cardsVersion;
let redrawn = journal && lastRedraw();

// When a PJ is renamed or a game session ends, an update brings only the campaign's latest cards.
// The page asks for the rest.
async function redrawAll() {
  redrawn = lastRedraw();
  let before = Number(journal.firstElementChild?.dataset.ref);
  while (before > Number(byId("older").dataset.oldest)) {
    const answer = await ask(`before-${before}`).then(whenFree);
    if (!answer?.ok) {
      redrawn = null;
      return;
    }
    const older = parse(answer.text);
    const held = all("article", older).filter((card) => byId(card.id));
    before = Number(older.getElementById("older").dataset.oldest);
    place(held, false);
  }
}

// The MC's « Du nouveau » is offered only while the journal's start has gone under its title.
function markScrolled(link) {
  const isScrolled = journal.getBoundingClientRect().top < link.parentNode.getBoundingClientRect().bottom;
  link.toggleAttribute("data-local-scrolled", isScrolled);
}

const newRolls = byId("new-rolls");
if (newRolls) addEventListener("scroll", () => markScrolled(newRolls), true);

if (journal) {
  hear("current", () => redrawn !== lastRedraw() && redrawAll());
  hear("placed", (live) => {
    if (live && journal.childElementCount > nextTrim) {
      trim();
      nextTrim = Math.max(journal.childElementCount, KEPT_CARDS) + SLACK;
    }
    markStrays();
  });
  markStrays();
}
