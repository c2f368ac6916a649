// A device that has asked for its seat has no socket yet, so it polls until its request has an outcome.
import { ask, byId, retryAfter } from "./dom.js";

const PAUSE = 1000;
const box = byId("waiting-claim");
let timer;
let asking = false;

async function check() {
  clearTimeout(timer);
  if (asking || document.hidden) return;
  asking = true;
  const answer = await ask(location.href, { headers: { "Tablee-Shown": box.dataset.shown } }, 4000);
  asking = false;
  // A proxy's error or a hotel's sign-in page is no outcome.
  if (answer?.headers.has("Tablee-Outcome") || answer?.gone) return location.reload();
  box.querySelector(".error").hidden = answer?.status === 204;
  timer = setTimeout(check, retryAfter(answer) || PAUSE);
}

if (box) {
  document.addEventListener("visibilitychange", check);
  addEventListener("pageshow", check);
  addEventListener("online", check);
  check();
}
