// Runs in the page: WebDriver has no way to look for an accessible name.
const [wanted, selector, toTap] = arguments;
const plain = (text) => text.replace(/\s+/g, " ").trim();
const nameOf = (control) =>
  control.getAttribute("aria-label") ??
  document.getElementById(control.getAttribute("aria-labelledby"))?.textContent ??
  (control.labels?.[0] ?? control.querySelector(":scope > legend") ?? control).innerText;
const isShown = (control) => control.getClientRects().length && getComputedStyle(control).visibility === "visible";
const within = (root) =>
  [...root.querySelectorAll(selector)].find((each) => isShown(each) && plain(nameOf(each)).startsWith(wanted));

// An open panel is where the eye goes first.
const panel = document.querySelector("dialog[open]");
const group = arguments[3];
const found = group ? within(group) : (panel && within(panel)) || within(document);
if (!found || !toTap) return found;

const isUnderFinger = () => {
  const { x, y, width, height } = found.getBoundingClientRect();
  return found.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};
if (!isUnderFinger()) found.scrollIntoView({ block: "center" });
if (document.readyState !== "complete" || document.querySelector(".htmx-request") || !isUnderFinger()) return null;
window.tapPending = true;
addEventListener("click", () => (window.tapPending = false), { once: true, capture: true });
return found;
