// The Carnet's two halves, the index and the open page. Each is fetched by its address, and again when it changes.
import "./carnet-pictures.js";
import { keyedHeaders } from "./delivery.js";
import { all, ask, byId, emit, hear, loadStylesheet, make, on, page, parse } from "./dom.js";
import { morph, steady } from "./morph.js";
import { dismiss, inform, toast } from "./notices.js";
import { openPanel } from "./panels.js";
import { saveNow } from "./texts.js";
import { apply, whenFree } from "./updates.js";

const SEARCH_PAUSE = 150;
const REFRESH_PAUSE = 200;
const TAP_GUARD = 400;
const carnet = byId("carnet");
// There is none on the Carnet's own page.
const panel = byId("carnet-panel");
const addresses = {
  index: byId("carnet-index").dataset.address ?? "carnet",
  page: byId("carnet-page").dataset.address,
};
// The number of each half's latest request, so that a slower one is ignored.
const latest = { index: 0, page: 0 };
const half = (name) => byId(`carnet-${name}`);
const news = () => byId("carnet-news").dataset.v;
const isShown = (element) => element.offsetParent;
const isReading = () => "reading" in carnet.dataset;
const styled = carnet.dataset.style && loadStylesheet(carnet.dataset.style);
let version = news();
let moving = 0;
let written;
let creating = Promise.resolve();
let refreshTimer;
let searchTimer;

// Gives the half, "gone", "overtaken", or nothing if the server did not answer.
async function fetchHalf(name, address) {
  const turn = ++latest[name];
  const answer = await ask(address, { headers: { "Tablee-Fragment": 1 } });
  await styled;
  await whenFree();
  if (turn !== latest[name]) return "overtaken";
  return answer?.gone ? "gone" : answer?.ok && parse(answer.text).getElementById(`carnet-${name}`);
}

function put(name, next) {
  const old = half(name);
  addresses[name] = next.dataset.address;
  emit("updating");
  if (name === "index" || old.dataset.address === next.dataset.address) steady(() => morph(old, next));
  else old.replaceWith(next);
  htmx.process(half(name));
  markOpenPage();
  emit("placed", false);
  emit("updated");
}

function markOpenPage() {
  const open = isReading() && `listed-${half("page").dataset.page}`;
  for (const line of all("li", half("index"))) line.toggleAttribute("data-local-current", line.id === open);
}

function empty(name) {
  half(name).replaceWith(make("div", { id: `carnet-${name}` }));
}

function closePage() {
  addresses.page = undefined;
  delete carnet.dataset.reading;
  empty("page");
  markOpenPage();
}

async function createMentioned() {
  if (!written) return;
  const address = `page-${written}-mentions`;
  written = null;
  const answer = await ask(address, { method: "POST", headers: keyedHeaders(), keepalive: true }).then(whenFree);
  const content = parse(answer?.text ?? "");
  const error = content.querySelector("[data-error] p");
  apply(content);
  if (error) toast(error.textContent);
}

// Once its texts are saved, the pages that they name are created. Gives the field that needs its writer, if any.
async function finishWriting() {
  const fields = all("[data-text]", half("page"));
  await Promise.all(fields.map(saveNow));
  const refused = fields.find((field) => field.dirty && field.matches("[aria-invalid]"));
  if (!refused) creating = creating.then(createMentioned);
  await creating;
  return refused;
}

function reveal(name, keepsPlace) {
  if (panel && !panel.open) openPanel(panel);
  if (keepsPlace) return;
  for (const scroller of [panel ?? document.scrollingElement, half(name)]) scroller.scrollTop = 0;
  const line = name === "index" && byId(`listed-${carnet.lastPage}`);
  if (line) line.scrollIntoView({ block: "center" });
  const start = line ? line.querySelector("a") : all(".page-name, .page-bar a", half("page")).find(isShown);
  start?.focus({ preventScroll: true });
}

async function move(address, { unless, opened, later, isReturn }) {
  const name = address.startsWith("page-") ? "page" : "index";
  const leavesPage = name === "page" || half("index").offsetParent === null || address === "index";
  const refused = leavesPage && (await finishWriting());
  if (refused) return refused.focus();
  const next = await fetchHalf(name, address === "index" ? addresses.index : address);
  if (next === "overtaken") return;
  if (unless?.()) return later();
  opened?.();
  if (next === "gone") {
    inform(carnet.dataset.gone, carnet);
    return name === "page" && move("index", {});
  }
  if (!next) return toast(null, carnet, () => go(address));
  carnet.lastPage = half("page").dataset.page;
  if (name === "page") carnet.dataset.reading = "";
  else if (leavesPage) closePage();
  put(name, next);
  reveal(name, !leavesPage);
  if (!panel && leavesPage && !isReturn) history.pushState(null, "", addresses[name]);
  if (!opened) return;
  // A finger that was on its way to the table must not land on the page.
  carnet.dataset.localBusy = "";
  setTimeout(() => delete carnet.dataset.localBusy, TAP_GUARD);
}

// Without an address, it opens where it was left. A second tap on the tab goes to the index.
export async function go(address, options = {}) {
  moving += 1;
  dismiss(carnet);
  try {
    await move(address ?? ((!panel?.open && addresses.page) || "index"), options);
  } finally {
    moving -= 1;
  }
}

async function refreshHalf(name) {
  const next = await fetchHalf(name, addresses[name]);
  if (next === "gone" && name === "page") {
    closePage();
    inform(carnet.removing ? carnet.dataset.removed : carnet.dataset.gone, carnet);
    carnet.removing = false;
    if (!panel) history.replaceState(null, "", addresses.index);
    await refreshHalf("index");
  } else if (next?.id) put(name, next);
  // It is tried again with the next update.
  else if (!next) version = null;
}

function refresh() {
  if (moving) return refreshSoon();
  if (news() === version) return;
  version = news();
  // A closed Carnet keeps nothing that may have been taken back.
  if (panel && !panel.open) return Object.keys(addresses).forEach(empty);
  if (addresses.page) refreshHalf("page");
  if (panel && isReading()) empty("index");
  else refreshHalf("index");
}

function refreshSoon() {
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refresh, moving || document.activeElement.dataset.text ? REFRESH_PAUSE : 0);
}

function search(form) {
  clearTimeout(searchTimer);
  go(`carnet?${new URLSearchParams(new FormData(form))}`);
}

hear("current", refreshSoon);
hear("reachable", refreshSoon);
hear("answered", ({ source, sent, errors }) => {
  if (errors.length) return;
  if ("removes" in source.dataset) carnet.removing = true;
  if (source.dataset.leadsTo) go(source.dataset.leadsTo);
  if ("newPage" in source.dataset) go(`page-named?edit&${new URLSearchParams({ name: sent.get("name") })}`);
});
on("input", "#carnet-page [data-text]", () => (written = half("page").dataset.page));
on("input", "#carnet-search", (form) => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(search, SEARCH_PAUSE, form);
});
on("submit", "#carnet-search", (form, event) => {
  event.preventDefault();
  search(form);
});
on("click", "#carnet [data-focus]", (button) => byId(button.dataset.focus).focus());
// Going to another window may cut a name in two.
on("focusout", "#carnet-page [data-text]", () => document.hasFocus() && finishWriting());

if (!panel && page.seat) {
  addEventListener("popstate", () => {
    const address = location.pathname.slice(page.seat.length) + location.search;
    if (address === (addresses.page ?? addresses.index)) return;
    go(address.startsWith("page-") ? address : "index", { isReturn: true });
  });
  markOpenPage();
}
