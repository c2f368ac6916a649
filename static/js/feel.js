// The reader's own settings, and how a roll or a request makes itself known.
import { all, ask, byId, hear, holdFocus, on, page, stored } from "./dom.js";

// A phone that wakes up to thirty rolls reads out the last few.
const MOST_ANNOUNCED = 3;
const news = [];
const root = document.documentElement;
const title = document.title;
const wants = (name) => document.querySelector(`[data-setting=${name}]`)?.checked;
let audio;
let wakeLock;
let keeping = Promise.resolve();

const cookie = (name) => document.cookie.match(`\\b${name}=(\\w+)`)?.[1];

// The script's cookie serves at once, and offline. The server's replaces it, since Safari lets that one last.
function keep(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP.
  document.cookie = `${name}=${value};path=/;max-age=34560000;samesite=lax`;
  const body = new URLSearchParams({ name, value, csrfmiddlewaretoken: page.csrf });
  keeping = keeping.then(() => ask("/preferences", { method: "POST", body }));
}

function setTheme(theme) {
  root.dataset.theme = theme;
  for (const radio of all("[name=theme]")) radio.checked = radio.value === theme;
  // The colour of the phone's own bars.
  for (const meta of all("[data-scheme]")) {
    const { scheme } = meta.dataset;
    meta.media = theme ? (theme === scheme ? "all" : "not all") : `(prefers-color-scheme: ${scheme})`;
  }
}

// From the cookie, since an offline copy may be older than the choice.
setTheme(cookie("theme")?.match(/^(dark|light)$/)?.[0] ?? "");
on("change", "[name=theme]", ({ value }) => {
  setTheme(value);
  keep("theme", value);
});

const missing = { awake: !navigator.wakeLock, vibration: !navigator.vibrate };
for (const box of all("[data-setting]")) {
  const kept = cookie(`tablee_${box.dataset.setting}`);
  // Release 0.1.0 kept these in the browser's storage.
  box.checked = kept ? kept === "on" : (stored(box.dataset.setting) ?? box.checked);
  box.parentNode.hidden = missing[box.dataset.setting];
}
on("change", "[data-setting]", (box) => {
  keep(`tablee_${box.dataset.setting}`, box.checked ? "on" : "off");
  stayAwake();
});

async function stayAwake() {
  const lock = wants("awake") && !document.hidden ? await navigator.wakeLock?.request().catch(() => null) : null;
  // Only now, since another request may have been granted meanwhile.
  wakeLock?.release();
  wakeLock = lock;
}

// A browser plays sound only once it has been touched, and Safari keeps the screen awake only from then.
addEventListener("click", () => {
  if (wants("awake") && (!wakeLock || wakeLock.released)) stayAwake();
  if (!wants("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
});

function signal(pitches) {
  if (document.hidden) document.title = `● ${title}`;
  if (wants("vibration")) navigator.vibrate?.(pitches.map(() => 40));
  if (!wants("sound") || !audio) return;
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.07;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" }),
      gain = new GainNode(audio);
    gain.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.12);
    tone.connect(gain).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.12);
  });
}

hear("card", ({ card, said, live }) => {
  const { say } = card.dataset;
  if (live && say?.trim() && say !== said)
    news.push({ card, said, rolled: said === undefined && "rolled" in card.dataset });
});

// Screen readers hear it once. The eye gets it only if the card is out of sight.
function announce({ card, rolled }) {
  const ticker = byId("ticker");
  const isInPanel = "localMirrored" in card.dataset;
  const line = document.createElement("span");
  line.textContent = card.dataset.say;
  ticker.append(line);
  ticker.classList.toggle("shown", !isInPanel && !isInSight(card) && !repeatsCall(card));
  setTimeout(() => line.remove(), 4000);
  if (!rolled || isInPanel) return;
  card.dataset.localFresh = "";
  setTimeout(() => delete card.dataset.localFresh, 1000);
}

// A call on screen says enough of its own card, and of the requests that the others got with it.
function repeatsCall(card) {
  const isCalled = all("[data-call]").some((call) => call.offsetParent);
  return isCalled && ("request" in card.dataset || Boolean(byId(`call-${card.dataset.ref}`)));
}

function isInSight(card) {
  const { top, height } = card.getBoundingClientRect();
  return height > 0 && top >= 0 && top <= innerHeight - 140;
}

const callsNow = () => new Set(all("[data-call]").map((call) => call.id));
let calls = callsNow();
document.body.toggleAttribute("data-called", calls.size > 0);

hear("updated", () => {
  // A card from beyond the loaded pages was only drawn again, as when an adversary is added.
  const fresh = news.splice(0).filter(({ card, said }) => said || !("localStray" in card.dataset));
  const latest = fresh.sort((a, b) => a.card.dataset.ref - b.card.dataset.ref).slice(-MOST_ANNOUNCED);
  // By then, a roller's own card is in the result panel.
  queueMicrotask(() => latest.forEach(announce));
  const now = callsNow();
  document.body.toggleAttribute("data-called", now.size > 0);
  if ([...now].some((id) => !calls.has(id))) signal([660, 880]);
  else if (latest.some((each) => each.rolled)) signal([330, 250, 390]);
  calls = now;
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = title;
  stayAwake();
});
stayAwake();

for (const hint of all("[data-hint]")) hint.hidden = Boolean(stored(hint.id));
on("click", "[data-hint] button", ({ parentNode: hint }) => {
  const restoreFocus = holdFocus();
  hint.hidden = true;
  stored(hint.id, true);
  restoreFocus();
});
hear("answered", () => {
  for (const hint of all("[data-hint]")) stored(hint.id, true);
});
hear("opening", ({ id }) => {
  if (id === "result") for (const hint of all("[data-hint]")) hint.hidden = true;
});

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat || !wants("shortcuts")) return;
  // The digit row gives other signs on a French keyboard.
  const key = event.code?.match(/^Digit(\d)/)?.[1] ?? event.key?.toLowerCase();
  const targets = all("[data-key]").filter((each) => each.dataset.key === key && each.offsetParent);
  const target = targets.find((each) => each.closest("dialog")) ?? targets[0];
  if (!target) return;
  event.preventDefault();
  target.focus();
  target.click();
});
