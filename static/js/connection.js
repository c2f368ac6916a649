// Keeps the screen live: by the socket, and by polling whenever the socket is not.
import { ask, byId, emit, page } from "./dom.js";
import { applySoon, known, screenHeaders, startAfresh } from "./updates.js";

// The server's heartbeat comes each second.
const SILENCE = 1400;
// A poll leaves each second. A browser has six connections to a host, and taps need theirs.
const POLL_PATIENCE = 4000;
// A new socket is a new connection, whereas a poll may be given an idle one that has died. This many polls
// use those up. After that sockets slow down: a handshake may need the time, and browsers punish failures.
const QUICK_TRIES = 8;
let socket, heard = 0, tried = 0, tries = 0, polled = 0, answered = true, confirmed = Date.now();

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
  tries++;
  const query = new URLSearchParams({ since: known.entry, history: known.history, screen: page.screen, language: document.documentElement.lang });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${page.seat}live?${query}`);
  socket.onmessage = ({ data }) => {
    heard = Date.now();
    tries = 0;
    if (data) applySoon(data, show);
    else show(true);
  };
  socket.onclose = () => {
    drop();
    poll();
  };
}

async function poll() {
  const before = confirmed;
  polled = Date.now();
  answered = false;
  const doubt = () => confirmed === before && show(false);
  // A slow answer is no proof of being live, least of all after a long silence.
  const slow = setTimeout(doubt, since(confirmed) > 5000 ? 700 : 2500);
  const answer = await ask(`${page.seat}updates`, { headers: screenHeaders() }, POLL_PATIENCE);
  clearTimeout(slow);
  if (answer) answered = true;
  if (answer?.gone || known.outdated) startAfresh(true);
  if (answer?.ok) applySoon(answer.text, show);
  else doubt();
}

function watch() {
  // A handshake that a poll has overtaken is slow, not dead.
  const patient = tries >= QUICK_TRIES || (socket && confirmed > tried);
  if (heard ? since(heard) > SILENCE : since(tried) >= (patient ? 5000 : 1000)) connect();
  // Polling goes on beside a new socket until it is answered, so that no tap meets a dead connection.
  if (since(polled) >= 1000 && (!heard || !answered || known.outdated)) poll();
}

function revive() {
  if (document.hidden) return;
  tries = 0;
  connect();
  poll();
}

if (page.seat) {
  connect();
  setInterval(watch, 200);
  document.addEventListener("visibilitychange", revive);
  addEventListener("online", revive);
  addEventListener("pageshow", (event) => event.persisted && revive());
  addEventListener("pagehide", drop);
  addEventListener("offline", () => {
    drop();
    poll();
  });
}
