// Keeps a copy of this screen and of the rules, which worker.js shows when the server is out of reach.
import { all, byId, hear, page } from "./dom.js";
import { forgetScreens, forgetWhatIsLost, pathOf, seatOf } from "./forget.js";
import { KEPT_CARDS } from "./journal.js";
import { arrange, insertCard, supersedes } from "./lists.js";
import { known } from "./updates.js";

const CACHE = `tablee-${page.release}-${document.documentElement.lang}`;
const filesOf = (root) => all("[rel=stylesheet], [rel=preload], script", root).map((each) => each.href || each.src);
const reviewed = forgetWhatIsLost();
let cache;
let policy;

function put(path, copy) {
  const headers = { "Content-Type": "text/html;charset=utf-8", "Content-Security-Policy": policy };
  return cache.put(path, new Response(`<!doctype html>${copy.documentElement.outerHTML}`, { headers }));
}

async function keepFiles() {
  await reviewed;
  cache = await caches.open(CACHE);
  const rules = (await cache.match("/rules")) ?? (await fetch("/rules"));
  const copy = new DOMParser().parseFromString(await rules.text(), "text/html");
  policy = rules.headers.get("Content-Security-Policy");
  copy.getElementById("offline-copy").hidden = false;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const modules = loaded.filter((name) => /\/static\/.*js$/.test(name));
  for (const file of new Set([...filesOf(document), ...filesOf(copy), ...modules])) {
    if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
  }
  await put("/rules", copy);
  for (const name of await caches.keys()) {
    if (name !== CACHE) await caches.delete(name);
  }
  // One screen for each seat: the last.
  for (const key of await cache.keys()) {
    if (seatOf(pathOf(key)) === page.seat && pathOf(key) !== location.pathname) await cache.delete(key);
  }
}

function addTo(copy, fragments) {
  const journal = copy.getElementById("journal");
  for (const next of fragments) {
    const old = copy.getElementById(next.id);
    if (old === next || (old && !supersedes(next, old))) continue;
    if (old && "rows" in next.dataset) arrange(old, next, fragments);
    else if (old) old.replaceWith(next);
    else if (next.dataset.ref) insertCard(journal, next);
  }
  while (journal.childElementCount > KEPT_CARDS) journal.lastElementChild.remove();
}

// The copy holds only what the server sent, so this module runs before any other has touched the page.
function keepScreen(copy) {
  let files = "missing";
  let unsaved = false;
  let entry;
  let timer;

  // A copy is saved once: a tab that wakes must not put back what another has since been told to forget.
  function save() {
    if (files !== "kept" || !unsaved || known.outdated) return;
    unsaved = false;
    put(location.pathname, copy).catch(() => {});
  }

  copy.getElementById("signal").dataset.state = "down";
  hear("fragments", (fragments) => {
    const copies = fragments.map((each) => each.cloneNode(true));
    addTo(copy, copies);
  });
  hear("current", async (latest) => {
    if (latest === entry) return;
    entry = latest;
    unsaved = true;
    Object.assign(copy.body.dataset, { entry, history: known.history });
    clearTimeout(timer);
    timer = setTimeout(save, 1000);
    if (files !== "missing") return;
    files = "asked";
    try {
      if (!(await navigator.serviceWorker.register("/worker.js"))) return;
      await keepFiles();
      files = "kept";
      save();
    } catch {
      files = "missing";
      entry = undefined;
    }
  });
  document.addEventListener("visibilitychange", save);
}

// A page that must start afresh may have lost its rights, and the network may fail before it can ask.
function forgetIfOutdated() {
  if (!known.outdated) return;
  forgetScreens(page.seat).catch(() => {});
  forgetWhatIsLost(page.seat);
}

// There is no service worker over plain HTTP.
if (byId("result") && navigator.serviceWorker) keepScreen(document.cloneNode(true));
if (page.seat) {
  new MutationObserver(forgetIfOutdated).observe(byId("signal"), { attributeFilter: ["data-state"] });
  addEventListener("pagehide", forgetIfOutdated);
}
