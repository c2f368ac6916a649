// Times in the reader's own time zone and language.
import { all, hear } from "./dom.js";

const { lang } = document.documentElement;
const today = new Intl.DateTimeFormat(lang, { timeStyle: "short" });
const earlier = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });
// By `data-style`. They are seldom needed, and slow to make.
const STYLES = {
  day: { dateStyle: "long" },
  appointment: { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" },
};
// A game's date stays on screen while it is being played.
const GAME = 6 * 3600000;
const relative = new Intl.RelativeTimeFormat(lang, { style: "short", numeric: "auto" });
const IDLE_MINUTES = 15;

function ago(minutes) {
  if (minutes < 1) return relative.format(0, "second");
  const [size, unit] = minutes < 90 ? [1, "minute"] : minutes < 2160 ? [60, "hour"] : [1440, "day"];
  return relative.format(-Math.round(minutes / size), unit);
}

// By `datetime`. Formatting is slow, and every update asks for every time on the page.
const formatted = new Map();

function clockTime(moment, style) {
  if (style) return new Date(moment).toLocaleString(lang, STYLES[style]);
  if (!formatted.has(moment)) {
    const date = new Date(moment);
    formatted.set(moment, (date.toDateString() === new Date().toDateString() ? today : earlier).format(date));
  }
  return formatted.get(moment);
}

function show() {
  for (const each of all("[data-until]")) each.hidden = Date.now() - new Date(each.dataset.until) > GAME;
  for (const time of all("time[datetime]")) {
    const minutes = time.hasAttribute("data-ago") ? (Date.now() - new Date(time.dateTime)) / 60000 : null;
    const text = minutes === null ? clockTime(time.dateTime, time.dataset.style) : ago(minutes);
    if (time.textContent !== text) time.textContent = text;
    if (minutes !== null) time.classList.toggle("idle", minutes >= IDLE_MINUTES);
  }
}

show();
hear("updated", show);
hear("opening", show);
setInterval(() => {
  formatted.clear();
  show();
}, 30000);
