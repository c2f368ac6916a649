// Keeps a copy of this screen and of the rules, which worker.js shows when the server is out of reach.
import { all, ask, byId, hear, page } from "./dom.js";

const CACHE = `tablee-${page.release}-${document.documentElement.lang}`;
const pathOf = ({ url }) => new URL(url).pathname;
const seatOf = (name) => name.match(/^\/t\/\w+\//)?.[0];
const filesOf = (root) => all("[rel=stylesheet], [rel=preload], script", root).map((each) => each.href || each.src);
let cache, policy, timer;

function put(path, copy) {
  const headers = { "Content-Type": "text/html;charset=utf-8", "Content-Security-Policy": policy };
  return cache.put(path, new Response(`<!doctype html>${copy.documentElement.outerHTML}`, { headers }));
}

async function keepFiles() {
  cache = await caches.open(CACHE);
  const rules = (await cache.match("/rules")) ?? (await fetch("/rules"));
  const copy = new DOMParser().parseFromString(await rules.text(), "text/html");
  policy = rules.headers.get("Content-Security-Policy");
  copy.getElementById("offline-copy").hidden = false;
  const modules = performance.getEntriesByType("resource").map(({ name }) => name).filter((name) => /\/static\/.*js$/.test(name));
  for (const file of new Set([...filesOf(document), ...filesOf(copy), ...modules])) {
    if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
  }
  await put("/rules", copy);
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  // One screen for each seat: the last.
  for (const key of await cache.keys()) if (seatOf(pathOf(key)) === page.seat && pathOf(key) !== location.pathname) await cache.delete(key);
}

// The copy holds only what the server sent, so this module runs before any other has touched the page.
function keepScreen(copy) {
  let ready, entry;
  const save = () => ready && put(location.pathname, copy).catch(() => {});
  copy.getElementById("signal").dataset.state = "down";
  hear("fragment", (next) => {
    const old = copy.getElementById(next.id), journal = copy.getElementById("journal");
    if (old) old.replaceWith(next.cloneNode(true));
    else if (next.dataset.ref) {
      const older = [...journal.children].find((each) => Number(each.dataset.ref) < next.dataset.ref);
      journal.insertBefore(next.cloneNode(true), older ?? null);
    }
  });
  hear("current", async (latest) => {
    if (latest === entry) return;
    copy.body.dataset.entry = entry = latest;
    clearTimeout(timer);
    timer = setTimeout(save, 1000);
    if (ready !== undefined) return;
    ready = false;
    try {
      if (await navigator.serviceWorker.register("/worker.js")) ready = await keepFiles().then(() => true);
      save();
    } catch {
      ready = entry = undefined;
    }
  });
  document.addEventListener("visibilitychange", save);
}

// Whatever this device kept for a seat goes once the server says that the seat is no longer its own.
async function forgetLostSeats() {
  const kept = [localStorage, sessionStorage].flatMap((area) => Object.keys(area).map((key) => [key, () => area.removeItem(key)]));
  for (const name of (await window.caches?.keys()) ?? []) {
    const each = await caches.open(name);
    for (const key of await each.keys()) kept.push([pathOf(key), () => each.delete(key)]);
  }
  for (const seat of new Set(kept.map(([name]) => seatOf(name)))) {
    if (!seat || seat === page.seat || !(await ask(`${seat}sides`, { method: "HEAD" }))?.gone) continue;
    for (const [name, remove] of kept) if (seatOf(name) === seat) remove();
  }
}

// There is no service worker over plain HTTP.
if (byId("result") && navigator.serviceWorker) keepScreen(document.cloneNode(true));
forgetLostSeats().catch(() => {});
