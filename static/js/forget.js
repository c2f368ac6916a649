// What this device keeps for a seat goes as soon as it learns that the seat may no longer see it.
import { ask, byId, hear, page, stored } from "./dom.js";

const AREAS = ["localStorage", "sessionStorage"];
const ROW = /\b(pj|item|boon|card|adversary|clock)-(\d+)/;
const isMc = "mc" in byId("menu").dataset;
const refOf = ({ name }) => Number(name.match(ROW)?.[2]);

export const pathOf = ({ url }) => new URL(url).pathname;
export const seatOf = (name) => name.match(/^\/t\/\w+\//)?.[0];

// The offline copies, each with the `name` of its path.
async function keptPages() {
  const pages = [];
  for (const cacheName of (await window.caches?.keys()) ?? []) {
    const cache = await caches.open(cacheName);
    for (const key of await cache.keys()) {
      pages.push({ name: pathOf(key), read: () => cache.match(key), remove: () => cache.delete(key) });
    }
  }
  return pages;
}

// Drafts, and whatever else is stored under a seat's address.
function keptValues() {
  try {
    return AREAS.flatMap((area) =>
      Object.keys(window[area]).map((name) => ({ name, remove: () => stored(name, null, area) })),
    );
  } catch {
    return [];
  }
}

export async function forgetScreens(seat) {
  for (const copy of await keptPages()) {
    if (seatOf(copy.name) === seat) await copy.remove();
  }
}

async function askRights(seat, values) {
  const query = new URLSearchParams(values.filter(refOf).map((value) => ["ref", refOf(value)]));
  const answer = await ask(`${seat}rights?${query}`);
  // A request may go without its cookie, and one such answer must not cost anyone their drafts.
  return answer?.gone ? ask(`${seat}rights?${query}`) : answer;
}

async function review(seat, copies, values) {
  const answer = await askRights(seat, values);
  if (answer?.gone) return Promise.all([...copies, ...values].map((each) => each.remove()));
  if (!answer?.ok) return;
  const { mc, changed, lost } = JSON.parse(answer.text);
  if (mc) return;
  // The last two are an MC's drafts from before the mark was kept.
  const wasMc = values.some(({ name }) => /\/(was-mc|draft:new-note|draft:new-adversary)$/.test(name));
  for (const value of values) {
    const ofASheet = /^(pj|item|boon)$/.test(value.name.match(ROW)?.[1]);
    if (lost.includes(refOf(value)) || (wasMc && !ofASheet)) value.remove();
  }
  for (const copy of copies) {
    const entry = (await (await copy.read())?.text())?.match(/<body[^>]* data-entry="(\d+)"/)?.[1];
    if (!(Number(entry) >= changed)) await copy.remove();
  }
}

export async function forgetWhatIsLost(only) {
  const copies = await keptPages().catch(() => []);
  const values = keptValues();
  const seats = only ? [only] : new Set([...copies, ...values].map(({ name }) => seatOf(name)));
  for (const seat of seats) {
    const [itsCopies, itsValues] = [copies, values].map((kept) => kept.filter(({ name }) => seatOf(name) === seat));
    if (seat && itsCopies.length + itsValues.length) await review(seat, itsCopies, itsValues).catch(() => {});
  }
}

if (isMc) {
  for (const area of AREAS) stored(`${page.seat}was-mc`, true, area);
}

// A page with a form in progress is not reloaded when its seat's rights change, so it asks at each update.
if (page.screen === "page") {
  let reviewed = Number(page.entry);
  hear("current", (entry) => {
    if (entry !== reviewed) forgetWhatIsLost(page.seat);
    reviewed = entry;
  });
}
