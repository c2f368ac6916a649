// Shows the MC who is connected.
import { all, ask, backoff, byId, retryAfter } from "./dom.js";

const INTERVAL = 4000;
let failures = 0;

async function refresh() {
  const answer = await ask("presence", {}, 3000);
  if (!answer?.ok || !answer.headers.get("Content-Type")?.includes("json")) {
    failures += 1;
    return backoff(Math.max(INTERVAL, retryAfter(answer)), failures);
  }
  failures = 0;
  const { connected } = JSON.parse(answer.text);
  for (const member of all("[data-player]")) {
    member.toggleAttribute("data-local-connected", connected.includes(Number(member.dataset.player)));
  }
  return INTERVAL;
}

// The next request is timed from the end of the last, so that there is never more than one.
async function keepRefreshing() {
  let delay = INTERVAL;
  try {
    if (!document.hidden && byId("signal").dataset.state !== "down") delay = await refresh();
  } finally {
    setTimeout(keepRefreshing, delay);
  }
}

keepRefreshing();
