// Keeps `data-refetch="address"` current, on a page that is not made of parts, by fetching that page again.
// The socket tells such a page nothing, so it asks. The server answers 204 while `data-shown` still holds.
import { all, ask, byId, emit, parse } from "./dom.js";
import { morph, steady } from "./morph.js";
import { whenFree } from "./updates.js";

const PAUSE = 1500;
// Looked up each time, since the answer to a form may have taken their place.
const regions = () => all("[data-refetch]");

async function refetch(old) {
  const answer = await ask(old.dataset.refetch, { headers: { "Tablee-Shown": old.dataset.shown } });
  const next = answer?.ok && parse(answer.text).getElementById(old.id);
  if (!next) return;
  await whenFree();
  steady(() => morph(old, next));
  emit("updated");
}

async function follow() {
  // The host's page has no socket, and so no signal.
  const state = byId("signal")?.dataset.state ?? "live";
  if (!document.hidden && state === "live") await Promise.all(regions().map(refetch));
  setTimeout(follow, PAUSE);
}

if (regions().length) setTimeout(follow, PAUSE);
