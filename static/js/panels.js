// Panels, folds and tabs: all that opens without asking the server.
import { all, byId, emit, hear, holdFocus, on, page } from "./dom.js";
import { morph } from "./morph.js";
import { clearErrors } from "./notices.js";
import { fetchFragment } from "./updates.js";

const result = byId("result");
const openPanels = () => all("dialog[open]");
// The address at which the current history entry is a panel's.
const marker = () => history.state?.panel && location.href;
const firstTab = page.tab;
let backToOpener,
  mirrored,
  marked = marker();

// One history entry serves every panel and tab, so that the back gesture leaves those first, and scrolls nothing.
function catchBack() {
  if (marker()) return;
  history.scrollRestoration = "manual";
  history.pushState({ panel: true }, "");
  history.scrollRestoration = "auto";
  marked = marker();
}

export function openPanel(panel) {
  if (!document.activeElement.closest("dialog")) backToOpener = holdFocus();
  closePanels(panel);
  catchBack();
  emit("opening", panel);
  panel.show();
  panel.scrollTop = 0;
}

function closePanels(except) {
  const closing = openPanels().filter((each) => each !== except);
  for (const panel of closing) {
    // `close` moves the focus, which lays the page out. The panel that opens is about to do both.
    if (except) panel.open = false;
    else panel.close();
    clearErrors(panel);
  }
  if (except !== result) mirror(null);
  if (!except && closing.length) backToOpener?.();
}

addEventListener("popstate", () => {
  // A link to a heading of this page comes here too, with another address.
  const wentBack = marked === location.href;
  marked = marker();
  if (marked || !wentBack) return;
  setTimeout(() => (history.scrollRestoration = "auto"));
  if (openPanels().length) closePanels();
  else if (page.tab !== firstTab) showTab(firstTab);
  else history.back();
});
addEventListener("keydown", (event) => event.key === "Escape" && closePanels());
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
  if (!card) return byId("result-card")?.replaceChildren();
  const copy = document.createElement("div");
  copy.append(...card.cloneNode(true).childNodes);
  Object.assign(copy, { id: "mirror", className: card.className });
  copy.dataset.band = card.dataset.band ?? "";
  copy.toggleAttribute("data-choosing", "choosing" in card.dataset);
  for (const each of all(".error, [data-blow] > *", copy)) each.remove();
  // The copy has offers of its own, for what is typed in it.
  for (const each of all(".subjects", copy)) each.replaceChildren();
  for (const each of all("*", copy)) {
    for (const { name, value } of [...each.attributes]) {
      if (/^(id|for|aria-controls|aria-describedby)$/.test(name)) each.setAttribute(name, `m${value}`);
      if (/^(data-local|data-htmx|aria-invalid)/.test(name)) each.removeAttribute(name);
      if (name === "aria-expanded") each.setAttribute(name, false);
    }
  }
  card.dataset.localMirrored = "";
  byId("result-title").textContent = card.dataset.title;
  if (same) return morph(byId("mirror"), copy);
  byId("result-card").replaceChildren(copy);
  htmx.process(copy);
}

export async function showCard(ref) {
  if (!result) return closePanels();
  emit("awaiting", ref);
  const held = byId(`c${ref}`);
  if (!held || "brief" in held.dataset) await fetchFragment(`card-${ref}`, Boolean(held));
  if (!byId(`c${ref}`)) return;
  if (byId(`c${ref}`).hidden) return closePanels();
  mirror(byId(`c${ref}`));
  openPanel(result);
}

on("click", "[data-card]", (button) => showCard(button.dataset.card));
hear("card", ({ card }) => {
  if (card !== mirrored) return;
  // A card that was withdrawn is left blank and hidden.
  if (!card.hidden) return mirror(card);
  closePanels();
  byId("result-title").textContent = "";
});

// `data-then` is "result", "close", or the id of a panel.
export function afterGesture({ source, fold }, card, guard) {
  if (source.matches("[data-repeat], input, textarea")) return;
  const { then } = source.dataset;
  if (source.matches("form")) source.reset();
  emit("done", source);
  if (fold && !("stay" in source.dataset)) setFold(fold, false);
  if (then === "result" && card) {
    showCard(card);
    if (guard > 0) result?.toggleAttribute("data-local-busy", true);
  } else if (byId(then) && then !== "result") openPanel(byId(then));
  else if (then && (source.closest("dialog") || !source.isConnected)) closePanels();
}

export function setFold(fold, open) {
  const buttons = all(`[aria-controls="${fold.id}"]`);
  if (!open && fold.contains(document.activeElement)) buttons.find((each) => !fold.contains(each))?.focus();
  fold.toggleAttribute("data-local-open", open);
  for (const button of buttons) button.setAttribute("aria-expanded", open);
  emit("folded", fold);
}

on("click", "[aria-controls]", (button) => {
  const fold = byId(button.getAttribute("aria-controls"));
  setFold(fold, "onlyOpen" in button.dataset || !("localOpen" in fold.dataset));
  fold.scrollIntoView({ block: "nearest" });
  // The faces come before « Mes dés », where Tab would never reach them. A lone field is there to be typed in.
  if ("onlyOpen" in button.dataset || fold.firstElementChild?.matches(".field:only-child"))
    all("input:enabled", fold)[0]?.focus({ preventScroll: true });
});

export function choose(name, value) {
  page[name] = value;
  for (const each of all(`[data-set="${name}"]`)) each.setAttribute("aria-pressed", each.value === value);
}

function showTab(tab) {
  choose("tab", tab);
  scrollTo(0, 0);
}

on("click", "[data-set]", ({ dataset, value }) => {
  closePanels();
  if (dataset.set !== "tab") return choose(dataset.set, value);
  catchBack();
  showTab(value);
});
