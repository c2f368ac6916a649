// Makes a text area as tall as its text, in a browser without `field-sizing`.
import { all } from "./dom.js";

const measured = new WeakMap();
const sizes = new ResizeObserver(fitSoon);
let isDue = false;

// On a copy, since shrinking the field to measure it would scroll the page.
function heightOf(field) {
  const copy = document.createElement("textarea");
  const style = getComputedStyle(field);
  for (const name of ["width", "fontFamily", "fontSize", "fontWeight", "lineHeight", "padding", "borderWidth"]) {
    copy.style[name] = style[name];
  }
  Object.assign(copy.style, { position: "fixed", height: 0, minHeight: 0, overflow: "hidden" });
  copy.value = field.value;
  document.documentElement.append(copy);
  const height = copy.scrollHeight + copy.offsetHeight - copy.clientHeight;
  copy.remove();
  return height;
}

function fit() {
  isDue = false;
  for (const field of all("textarea")) {
    if (!measured.has(field)) sizes.observe(field);
    const state = `${field.offsetWidth} ${field.value}`;
    if (field.offsetWidth && state !== measured.get(field)) {
      field.style.setProperty("--text-height", `${heightOf(field)}px`);
    }
    measured.set(field, state);
  }
}

function fitSoon() {
  if (!isDue) requestAnimationFrame(fit);
  isDue = true;
}

// A script that fills a field sends no event, but it follows one of these or a change to the page.
for (const name of ["input", "click", "reset", "focusout", "updated", "done"]) addEventListener(name, fitSoon, true);
new MutationObserver(fitSoon).observe(document.body, { childList: true, subtree: true });
fitSoon();
