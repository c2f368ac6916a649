// Keeps the screen live: by the socket, and by polling whenever the socket is not.
//
// A server out of reach is tried about once a second, which costs it nothing and finds it as soon as it is back.
// A server that is busy says so, and is left alone for as long as it asks. A hidden page only keeps its socket.
// tests/bench/recovery.py retries in the same way, and reads the constants below.
import { ask, backoff, byId, emit, page, retryAfter } from "./dom.js";
import { applySoon, known, screenHeaders, startAfresh } from "./updates.js";

const TICK = 100;
// The heartbeat comes each second, or every 25 to a hidden page.
const SILENCE = 1400;
const HIDDEN_SILENCE = 60000;
const POLL_INTERVAL = 1000;
const SHORTEST_RETRY = 450;
const HIDDEN_RETRY = 2000;
const HIDING_DELAY = 3000;
// Silence is a dead connection or a slow link. So of the socket and the poll, one is replaced quickly
// while the other is given time.
const SHORT_TIMEOUT = 1000;
const POLL_TIMEOUT = 4000;
const HANDSHAKE_TIMEOUT = 10000;
// Browsers delay sockets that keep failing, so only this many are tried in quick succession.
const QUICK_HANDSHAKES = 8;
const SLOW_HANDSHAKE_INTERVAL = 5000;
// A browser keeps up to six idle connections, which may all have died. Polls use them up, so that no tap meets one.
const IDLE_CONNECTIONS = 6;
const STALE = 4000;

// The device's clock may be set back.
const since = (time) => Math.abs(Date.now() - time);

// `open` is the socket in use, and `opening` the one that is to replace it.
const sockets = { open: null, opening: null, heardAt: 0, triedAt: 0, tries: 0, refused: false };
const polls = { pending: null, sentAt: 0, interval: 0, answeredAt: 0, timeouts: 0, failed: false };
const pause = { from: 0, length: 0, count: 0 };
let hiddenRetry = 0;
let hiding;
let confirmedAt = Date.now();

const isPaused = () => since(pause.from) < pause.length;
const socketIsHeard = () => sockets.open && since(sockets.heardAt) <= (document.hidden ? HIDDEN_SILENCE : SILENCE);

function show(live) {
  const { dataset } = byId("signal");
  const state = live && !known.outdated ? "live" : "down";
  if (live) confirmedAt = Date.now();
  if (dataset.state === state) return;
  dataset.state = state;
  if (live) emit("reachable");
}

function close(which) {
  const socket = sockets[which];
  sockets[which] = null;
  if (!socket) return;
  socket.onopen = null;
  socket.onmessage = null;
  socket.onclose = null;
  socket.close();
}

function closeSockets() {
  close("open");
  close("opening");
}

function socketAddress() {
  const query = new URLSearchParams({
    since: known.entry,
    history: known.history,
    screen: page.screen,
    language: document.documentElement.lang,
  });
  if (document.hidden) query.set("hidden", 1);
  return `${location.origin.replace("http", "ws")}${page.seat}live?${query}`;
}

function connect() {
  close("opening");
  sockets.triedAt = Date.now();
  sockets.tries += 1;
  hiddenRetry = backoff(HIDDEN_RETRY, 2 * sockets.tries);
  const socket = new WebSocket(socketAddress());
  let greeted = false;
  sockets.opening = socket;
  socket.onopen = () => {
    close("open");
    Object.assign(sockets, { open: socket, opening: null, heardAt: Date.now(), refused: false });
  };
  socket.onmessage = ({ data }) => {
    // If another is opening, this one was only late.
    close("opening");
    sockets.heardAt = Date.now();
    greeted ||= Boolean(data);
    // A busy server's heartbeat can come before what the screen has missed.
    if (!greeted) return;
    sockets.tries = 0;
    if (!isPaused()) pause.count = 0;
    if (known.outdated) startAfresh(true);
    else if (data) applySoon(data, show);
    else show(true);
  };
  socket.onclose = () => {
    sockets.refused = socket === sockets.opening;
    close(sockets.refused ? "opening" : "open");
    tick();
  };
}

async function poll() {
  const request = new AbortController();
  const confirmedBefore = confirmedAt;
  const doubt = () => {
    if (confirmedAt === confirmedBefore && !socketIsHeard()) show(false);
  };
  polls.pending = request;
  polls.sentAt = Date.now();
  // A slow answer is no proof of being live, least of all after a long silence.
  const slow = setTimeout(doubt, since(confirmedAt) > STALE ? 700 : 2500);
  const answer = await ask(`${page.seat}updates`, { headers: screenHeaders(), signal: request.signal });
  clearTimeout(slow);
  if (polls.pending !== request) return;
  polls.pending = null;
  noteOutcome(answer);
  if (answer?.gone) startAfresh(true);
  if (answer?.ok) applySoon(answer.text, show);
  else doubt();
}

function noteOutcome(answer) {
  const hint = retryAfter(answer);
  const reached = answer?.ok || hint > 0;
  if (reached && polls.failed) sockets.tries = 0;
  polls.failed = !reached;
  polls.interval = answer?.ok ? POLL_INTERVAL : backoff(SHORTEST_RETRY);
  if (answer) polls.timeouts = 0;
  if (reached) polls.answeredAt = Date.now();
  if (answer?.ok) pause.count = 0;
  else if (hint) {
    pause.count += 1;
    pause.from = Date.now();
    pause.length = backoff(hint, pause.count);
  }
}

function cancelPoll() {
  polls.pending?.abort();
  polls.pending = null;
}

function shouldConnect() {
  if (socketIsHeard()) return false;
  const waited = since(sockets.triedAt);
  if (document.hidden) return waited >= hiddenRetry + (sockets.opening ? HANDSHAKE_TIMEOUT : 0);
  const isQuick = sockets.tries < QUICK_HANDSHAKES;
  if (!sockets.opening) return waited >= (isQuick ? SHORT_TIMEOUT : SLOW_HANDSHAKE_INTERVAL);
  // A handshake that a poll has overtaken is slow, not dead.
  return waited >= (isQuick && polls.answeredAt < sockets.triedAt ? SHORT_TIMEOUT : HANDSHAKE_TIMEOUT);
}

function pollHasTimedOut() {
  const canHurry = socketIsHeard() || (polls.timeouts > 0 && !sockets.refused);
  return polls.pending && since(polls.sentAt) >= (canHurry ? SHORT_TIMEOUT : POLL_TIMEOUT);
}

function shouldPoll() {
  if (polls.pending || known.outdated || since(polls.sentAt) < polls.interval) return false;
  return !socketIsHeard() || (polls.timeouts > 0 && polls.timeouts <= IDLE_CONNECTIONS);
}

function tick() {
  if (pollHasTimedOut()) {
    cancelPoll();
    polls.timeouts += 1;
    polls.failed = true;
  }
  if (!isPaused() && shouldConnect()) connect();
  if (document.hidden) return;
  if (known.outdated) startAfresh(true);
  // The first socket of a page is given a moment to spare it a poll.
  const isStarting = sockets.opening && polls.sentAt === 0 && since(confirmedAt) < SHORT_TIMEOUT;
  if (!isPaused() && !isStarting && shouldPoll()) poll();
  const isUnsure = !polls.pending && (isPaused() ? !socketIsHeard() : since(confirmedAt) > STALE);
  if (known.outdated || (isUnsure && since(confirmedAt) > SILENCE)) show(false);
}

// The network or the page's visibility has changed, so what was learned of the connection no longer holds.
function startOver() {
  closeSockets();
  cancelPoll();
  sockets.tries = 0;
  sockets.triedAt = 0;
  if (isPaused()) return;
  connect();
  if (!document.hidden) poll();
}

function followVisibility() {
  clearTimeout(hiding);
  // A page is also hidden for a moment as it is left, which is not worth a new socket.
  if (document.hidden) hiding = setTimeout(startOver, HIDING_DELAY);
  else startOver();
}

if (page.seat) {
  connect();
  setInterval(tick, TICK);
  document.addEventListener("visibilitychange", followVisibility);
  addEventListener("online", startOver);
  addEventListener("offline", startOver);
  addEventListener("pageshow", (event) => event.persisted && startOver());
  addEventListener("pagehide", closeSockets);
}
