// Times in the reader's own time zone and language.
import { all, hear } from "./dom.js";

const { lang } = document.documentElement;
const today = new Intl.DateTimeFormat(lang, { timeStyle: "short" });
const earlier = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });
const relative = new Intl.RelativeTimeFormat(lang, { style: "short", numeric: "auto" });
const IDLE_MINUTES = 15;

function ago(minutes) {
  if (minutes < 1) return relative.format(0, "second");
  const [size, unit] = minutes < 90 ? [1, "minute"] : minutes < 2160 ? [60, "hour"] : [1440, "day"];
  return relative.format(-Math.round(minutes / size), unit);
}

function show() {
  for (const time of all("time[datetime]")) {
    const date = new Date(time.dateTime), minutes = (Date.now() - date) / 60000;
    const format = date.toDateString() === new Date().toDateString() ? today : earlier;
    const text = "ago" in time.dataset ? ago(minutes) : format.format(date);
    if (time.textContent !== text) time.textContent = text;
    time.classList.toggle("idle", "ago" in time.dataset && minutes >= IDLE_MINUTES);
  }
}

show();
hear("updated", show);
setInterval(show, 30000);
