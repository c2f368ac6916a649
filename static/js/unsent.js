// The list of unsent taps, where the player retries or drops each one.
import { DOUBLE_TAP, retryGesture } from "./delivery.js";
import { all, byId, emit, hear, holdFocus, on } from "./dom.js";
import { advance, allows, gestures } from "./queue.js";

const box = byId("toast");
const section = byId("unsent");
const list = section.querySelector("ul");
const rows = new Map();
let restoreFocus;

// A tap on its way for the first time is no news.
function isListed({ state, retries }) {
  return ["waiting", "sending"].includes(state) ? retries > 0 : state !== "dropping";
}

function newRow(gesture) {
  const row = section.querySelector("template").content.firstElementChild.cloneNode(true);
  row.querySelector("b").textContent = gesture.name;
  for (const button of all("button", row)) {
    button.setAttribute("aria-label", `${button.dataset.label} · ${gesture.name}`);
  }
  return row;
}

function setText(element, text) {
  // Screen readers would read the same words again.
  if (element.textContent !== text) element.textContent = text;
}

function drawRow(gesture) {
  if (!rows.has(gesture)) rows.set(gesture, newRow(gesture));
  const row = rows.get(gesture);
  const onItsWay = allows(gesture, "silence");
  const retry = row.querySelector("[data-again]");
  row.dataset.state = gesture.state;
  setText(row.querySelector("small"), list.dataset[onItsWay ? "sending" : gesture.state]);
  retry.hidden = !onItsWay && !allows(gesture, "retry");
  retry.setAttribute("aria-disabled", onItsWay);
  return row;
}

function draw() {
  const listed = gestures.filter(isListed);
  const hadFocus = section.contains(document.activeElement);
  for (const [gesture, row] of rows) {
    if (listed.includes(gesture)) continue;
    row.remove();
    rows.delete(gesture);
  }
  if (section.hidden && listed.length) restoreFocus = holdFocus();
  section.hidden = !listed.length;
  document.body.toggleAttribute("data-unsent", !section.hidden);
  listed.map(drawRow).forEach((row, index) => {
    if (row.isConnected) return;
    list.insertBefore(row, list.children[index] ?? null);
    list.scrollTop += row.getBoundingClientRect().top - list.getBoundingClientRect().top;
  });
  const open = listed.filter((each) => allows(each, "retry") || allows(each, "silence"));
  const heading = section.querySelector("header p");
  const usual = heading.dataset[open.length ? "openText" : "closedText"];
  setText(heading, open.findLast((each) => each.reason)?.reason ?? usual);
  section.querySelector("[data-drop-all]").hidden = listed.length < 2;
  if (hadFocus && section.hidden) restoreFocus();
  else if (hadFocus && !section.contains(document.activeElement)) section.focus({ preventScroll: true });
  standClear();
}

// The list is at the foot of the screen, unless it would cover the control that was last used.
function standClear() {
  const height = section.hidden ? 0 : box.offsetHeight;
  // Setting it restyles the whole page, and it is read only while the list shows.
  if (height) document.body.style.setProperty("--unsent", `${height}px`);
  box.classList.remove("raised");
  const control = height && gestures.findLast(isListed).source?.getBoundingClientRect();
  if (!control?.height) return;
  const { top, bottom, left } = box.getBoundingClientRect();
  box.classList.toggle("raised", control.bottom > top && control.top < bottom && control.right > left);
}

// The next row moves up under the finger, where the second half of a double tap must not find it.
function guard() {
  section.toggleAttribute("data-local-busy", true);
  setTimeout(() => section.removeAttribute("data-local-busy"), DOUBLE_TAP);
}

function drop(dropped) {
  for (const gesture of dropped) advance(gesture, "drop");
  emit("dropped");
}

on("click", "#unsent button", (button) => {
  const chosen = [...rows].filter(([, row]) => row.contains(button)).map(([gesture]) => gesture);
  guard();
  if ("again" in button.dataset) retryGesture(chosen[0]);
  else drop("dropAll" in button.dataset ? [...rows.keys()] : chosen);
});

hear("queue", draw);
// Also when a message comes to stand above the list.
new ResizeObserver(() => requestAnimationFrame(standClear)).observe(box);
