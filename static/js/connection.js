// Keeps the screen live: by the socket, and by polling whenever the socket is not.
import { all, byId, emit, page } from "./dom.js";
import { applySoon, known, startAfresh } from "./updates.js";

const SILENCE = 12000;
let socket, heard = 0, tried = 0, polled = 0, polls = 0, failures = 0, isLive;

function show(live) {
  if (live === isLive) return;
  isLive = live;
  byId("signal").dataset.state = live ? "live" : "down";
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
    if (data) applySoon(data, () => show(true));
  };
  socket.onclose = () => {
    drop();
    failures++;
    poll();
  };
}

export const screenHeaders = () => ({ "Tablee-Since": known.entry, "Tablee-Screen": page.screen });

async function poll() {
  if (polls > 3) return;
  polls++;
  const started = Date.now();
  // A slow answer is no proof of being live.
  const slow = setTimeout(() => heard || polled > started || show(false), 2500);
  try {
    const answer = await fetch(`${page.seat}updates`, { headers: screenHeaders(), signal: AbortSignal.timeout(4000) });
    if (answer.status === 404) return startAfresh();
    if (!answer.ok) throw answer;
    applySoon(await answer.text(), () => show(true));
    polled = Date.now();
  } catch {
    if (!heard && polled < started) show(false);
  } finally {
    polls--;
    clearTimeout(slow);
  }
}

function watch() {
  const now = Date.now();
  if (heard && now - heard < SILENCE) return;
  if (heard) {
    show(false);
    connect();
  } else if (now - tried > (socket ? 5000 : Math.min(failures, 15) * 1000)) connect();
  if (now - tried > 500 || failures || !isLive) poll();
}

function revive() {
  if (document.hidden) return;
  failures = 0;
  connect();
  poll();
}

async function showPresence() {
  const answer = await fetch("presence").catch(() => null);
  if (!answer?.ok) return;
  const { connected } = await answer.json();
  for (const member of all("[data-player]")) {
    member.toggleAttribute("data-local-connected", connected.includes(Number(member.dataset.player)));
  }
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
if (page.screen === "mc") {
  showPresence();
  setInterval(() => document.hidden || showPresence(), 4000);
}
