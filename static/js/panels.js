// Panels, folds and tabs: all that opens without asking the server.
import { all, byId, emit, hear, on, page, parse, stored } from "./dom.js";
import { morph } from "./morph.js";
import { clearErrors, toast } from "./notices.js";
import { place } from "./updates.js";

const result = byId("result");
const remember = (name, value) => stored(`${location.pathname}:${name}`, value, "sessionStorage");
let opener, mirrored;

export function openPanel(panel) {
  if (!document.activeElement.closest("dialog")) opener = document.activeElement;
  closePanels(panel);
  // One history entry serves every panel, so that the back gesture closes it.
  if (!history.state?.panel) history.pushState({ panel: true }, "");
  emit("opening", panel);
  panel.show();
  panel.scrollTop = 0;
}

function closePanels(except) {
  for (const panel of all("dialog[open]").filter((each) => each !== except)) {
    panel.close();
    clearErrors(panel);
  }
  if (except !== result) mirror(null);
  if (!except && opener?.isConnected) opener.focus({ preventScroll: true });
}

addEventListener("popstate", () => {
  if (history.state?.panel) return;
  if (document.querySelector("dialog[open]")) closePanels();
  else history.back();
});
addEventListener("keydown", (event) => event.key === "Escape" && document.querySelector("dialog[open]") && closePanels());
on("click", "[data-close]", () => closePanels());
on("click", "[data-open]", (button) => {
  const panel = byId(button.dataset.open);
  if (panel) openPanel(panel);
});

// The result panel shows a copy of the journal's card, whose own buttons are hidden meanwhile.
function mirror(card) {
  mirrored?.removeAttribute("data-local-mirrored");
  const same = card && card === mirrored;
  mirrored = card;
  remember("card", card?.dataset.ref ?? null);
  if (!card) return byId("result-card")?.replaceChildren();
  const copy = document.createElement("div");
  copy.append(...card.cloneNode(true).childNodes);
  Object.assign(copy, { id: "mirror", className: card.className });
  copy.dataset.band = card.dataset.band ?? "";
  for (const each of all(".error", copy)) each.remove();
  for (const each of all("*", copy)) {
    for (const { name, value } of [...each.attributes]) {
      if (/^(id|for|aria-controls|aria-describedby)$/.test(name)) each.setAttribute(name, `m${value}`);
      if (/^data-(local|htmx)/.test(name)) each.removeAttribute(name);
      if (name === "aria-expanded") each.setAttribute(name, false);
    }
  }
  card.dataset.localMirrored = "";
  byId("result-title").textContent = card.dataset.title;
  if (same) return morph(byId("mirror"), copy);
  byId("result-card").replaceChildren(copy);
  htmx.process(copy);
  emit("updated");
}

async function showCard(ref) {
  if (!result) return closePanels();
  if (!byId(`c${ref}`)) {
    const answer = await fetch(`card-${ref}`).catch(() => null);
    if (!answer?.ok) return toast();
    place([parse(await answer.text()).firstElementChild], false);
  }
  mirror(byId(`c${ref}`));
  openPanel(result);
}

on("click", "[data-card]", (button) => showCard(button.dataset.card));
hear("card", ({ card }) => card === mirrored && mirror(card));

// `data-then` is "result", "close", or the id of a panel.
export function afterGesture(source, card, guard) {
  if (source.matches("[data-repeat], input, textarea")) return;
  const { then } = source.dataset;
  if (source.matches("form")) source.reset();
  const fold = source.closest(".fold");
  if (fold && !("stay" in source.dataset)) setFold(fold, false);
  if (then === "result" && card) {
    showCard(card);
    if (guard > 0) result?.toggleAttribute("data-local-busy", true);
  } else if (byId(then) && then !== "result") openPanel(byId(then));
  else if (then && (source.closest("dialog") || !source.isConnected)) closePanels();
  if (document.activeElement === document.body) document.querySelector("dialog[open] h2")?.focus();
}

export function setFold(fold, open) {
  fold.toggleAttribute("data-local-open", open);
  for (const button of all(`[aria-controls="${fold.id}"]`)) button.setAttribute("aria-expanded", open);
  emit("folded", fold);
}

on("click", "[aria-controls]", (button) => {
  const fold = byId(button.getAttribute("aria-controls"));
  setFold(fold, "onlyOpen" in button.dataset || !("localOpen" in fold.dataset));
  fold.scrollIntoView({ block: "nearest" });
});

function choose(name, value) {
  page[name] = value;
  remember(name, value);
  for (const each of all(`[data-set="${name}"]`)) each.setAttribute("aria-pressed", each.value === value);
}

on("click", "[data-set]", ({ dataset, value }) => {
  closePanels();
  choose(dataset.set, value);
  if (dataset.set === "tab") scrollTo(0, 0);
});

// A reload comes back to the same tab and the same result.
if (performance.getEntriesByType("navigation")[0]?.type === "reload") {
  for (const name of ["tab", "filter"]) if (remember(name)) choose(name, remember(name));
  if (remember("card")) showCard(remember("card"));
}
