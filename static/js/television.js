// The table's screen: nobody scrolls it or touches it, so it fits what it shows and keeps itself awake.
import { all, byId, hear } from "./dom.js";

const SCALES = [1, 0.92, 0.84, 0.76, 0.68, 0.6];
const BUTTON_LINGERS = 3000;
const CHECK_INTERVAL = 30000;
const button = byId("full-screen");
const rollShown = () => document.querySelector("[data-roll]");
let newest = Number(rollShown()?.dataset.roll ?? 0);
let wakeLock;
let hiding;

// From the bottom up, since each box leaves more or less room to those above it.
function fit() {
  for (const box of all("[data-fit]").reverse()) {
    for (const scale of SCALES) {
      box.style.setProperty("--fit", scale);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

// The roll that an undo brings back has already been thrown.
function tumbleIfNew() {
  const roll = rollShown();
  if (!(Number(roll?.dataset.roll) > newest)) return;
  newest = Number(roll.dataset.roll);
  roll.dataset.localFresh = "";
}

async function stayAwake() {
  if (document.hidden || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock?.request().catch(() => null);
}

// A picture that met an outage would otherwise stay broken all evening.
function retryPictures() {
  for (const picture of all("main img")) {
    if (picture.complete && !picture.naturalWidth) picture.setAttribute("src", picture.getAttribute("src"));
  }
}

function offerFullScreen() {
  button.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
  clearTimeout(hiding);
  hiding = setTimeout(() => (button.hidden = true), BUTTON_LINGERS);
}

button.addEventListener("click", () => {
  button.hidden = true;
  document.documentElement.requestFullscreen().catch(() => {});
});
for (const name of ["pointermove", "pointerdown", "keydown"]) addEventListener(name, offerFullScreen);
// Safari keeps a screen awake only once it has been touched.
for (const name of ["click", "visibilitychange"]) document.addEventListener(name, stayAwake);
addEventListener("resize", fit);
hear("reachable", retryPictures);
hear("updated", () => {
  fit();
  tumbleIfNew();
});
setInterval(() => {
  stayAwake();
  retryPictures();
}, CHECK_INTERVAL);

stayAwake();
fit();
document.fonts.ready.then(fit);
