// Keeps the screen live: by the socket, and by polling whenever the socket is not.
import { ask, byId, emit, page } from "./dom.js";
import { applySoon, known, screenHeaders, startAfresh } from "./updates.js";

// The server's heartbeat comes every 5 s.
const SILENCE = 6500;
// A poll leaves each second. A browser has six connections to a host, and taps need theirs.
const POLL_PATIENCE = 4000;
let socket, heard = 0, tried = 0, confirmed = Date.now(), failures = 0;

// The device's clock may be set back.
const since = (time) => Math.abs(Date.now() - time);

function show(live) {
  const { dataset } = byId("signal"), state = live && !known.outdated ? "live" : "down";
  if (live) confirmed = Date.now();
  if (dataset.state === state) return;
  dataset.state = state;
  if (live) emit("reachable");
}

function drop() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  heard = 0;
}

function connect() {
  drop();
  tried = Date.now();
  const query = new URLSearchParams({ since: known.entry, screen: page.screen, language: document.documentElement.lang });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${page.seat}live?${query}`);
  socket.onmessage = ({ data }) => {
    heard = Date.now();
    failures = 0;
    if (data) applySoon(data, show);
    else show(true);
  };
  socket.onclose = () => {
    drop();
    failures++;
    poll();
  };
}

async function poll() {
  const before = confirmed;
  const doubt = () => confirmed === before && show(false);
  // A slow answer is no proof of being live, least of all after a long silence.
  const slow = setTimeout(doubt, since(confirmed) > SILENCE ? 700 : 2500);
  const answer = await ask(`${page.seat}updates`, { headers: screenHeaders() }, POLL_PATIENCE);
  clearTimeout(slow);
  if (answer?.gone) startAfresh(true);
  if (answer?.ok) applySoon(answer.text, show);
  else doubt();
}

function watch() {
  if (known.outdated) return startAfresh(true);
  if (heard && since(heard) < SILENCE) return;
  if (heard || since(tried) > (socket ? 5000 : Math.min(failures, 15) * 1000)) connect();
  poll();
}

function revive() {
  if (document.hidden) return;
  failures = 0;
  connect();
  poll();
}

if (page.seat) {
  connect();
  setInterval(watch, 1000);
  document.addEventListener("visibilitychange", revive);
  addEventListener("online", revive);
  addEventListener("pageshow", (event) => event.persisted && revive());
  addEventListener("pagehide", drop);
  addEventListener("offline", () => {
    drop();
    poll();
  });
}
