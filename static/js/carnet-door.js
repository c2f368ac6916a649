// What leads to the Carnet. Its own scripts are fetched when they are first needed.
import { byId, hear, on, page, stored } from "./dom.js";
import { toast } from "./notices.js";

// A page that the MC shows waits until its reader has touched nothing for this long.
const CALM = 1200;
const WIDE = matchMedia("(min-width: 66em)");
const seen = (ref) => stored(`${page.seat}carnet:shown`, ref, "sessionStorage");
const offered = () => document.querySelector("[data-shown]");
let touchedAt = 0;
let lastShown;
let timer;

function enter(address, options) {
  import("./carnet.js").then(
    (carnet) => carnet.go(address, options),
    () => toast(),
  );
}

on("click", "[data-carnet]", (link, event) => {
  if (link.dataset.shown) putAway(link);
  if (!byId("carnet") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.whole && WIDE.matches) location.assign(link.dataset.whole);
  else enter("index" in link.dataset ? "index" : link.getAttribute("href"));
});
on("input", "[data-mentions] :is(textarea, input)", async (field) => {
  if (/[@[]/.test(field.value)) (await import("./mentions.js")).suggest(field);
});

// A page that is loaded again opens the panel that it had open, which is then empty.
hear("opening", (panel) => panel.id === "carnet-panel" && !panel.querySelector("[data-address]") && enter("index"));

function putAway(offer) {
  offer.removeAttribute("data-local-offered");
  seen(Number(offer.dataset.shown));
}

function isBusy() {
  const isTyping = document.activeElement.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  const isElsewhere = document.querySelector("dialog[open]:not(#carnet-panel), [data-address$=edit], main :active");
  return isTyping || isElsewhere || document.hidden || Date.now() - touchedAt < CALM;
}

// Until then, a small banner offers it.
function openWhenCalm() {
  clearTimeout(timer);
  const offer = document.querySelector("[data-local-offered]");
  if (!offer || !byId("carnet")) return;
  if (isBusy()) timer = setTimeout(openWhenCalm, CALM / 2);
  else enter(offer.getAttribute("href"), { unless: isBusy, opened: () => putAway(offer), later: openWhenCalm });
}

function noticeShown() {
  const offer = offered();
  if (!(offer?.dataset.shown > lastShown)) return;
  lastShown = Number(offer.dataset.shown);
  offer.dataset.localOffered = "";
  openWhenCalm();
}

for (const name of ["pointerdown", "pointerup", "keydown", "wheel", "touchmove"]) {
  addEventListener(name, () => (touchedAt = Date.now()), { capture: true, passive: true });
}
if (byId("carnet-shown")) {
  // A tab that was loaded again, after a sleep, still opens what it missed, unless « Précédemment » tells it.
  lastShown = (byId("previously") ? null : seen()) ?? Number(offered()?.dataset.shown ?? 0);
  seen(lastShown);
  hear("placed", noticeShown);
  noticeShown();
}
