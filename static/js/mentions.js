// Suggests pages while a mention is typed, after `@` or `[[`.
import { all, ask, byId, on, parse } from "./dom.js";

const STARTED = /(?:\[\[([^[\]|\n]{0,80})|(?<![\p{L}\p{N}/\\@])@(?! )([^@[\]\n.,;:!?]{0,40}))$/u;
// After `@`, more words than this are a sentence, unless a page has them in its name.
const NEW_NAME_WORDS = 3;
const PAUSE = 100;
let field;
let timer;
// How many times the list was closed, so that an answer on its way does not open it again.
let closings = 0;

const options = () => all("#suggestions [role=option]");
const chosen = () => byId(field?.getAttribute("aria-activedescendant"));
const started = () => STARTED.exec(field.value.slice(0, field.selectionStart).slice(-100));

function close() {
  closings += 1;
  clearTimeout(timer);
  byId("suggestions")?.remove();
  field?.removeAttribute("aria-activedescendant");
}

function choose(option) {
  for (const each of options()) each.setAttribute("aria-selected", each === option);
  if (option) field.setAttribute("aria-activedescendant", option.id);
  else field.removeAttribute("aria-activedescendant");
}

// Under the field, or above it if the keyboard leaves no room.
function position(list) {
  const { left, top, bottom, width } = field.getBoundingClientRect();
  const { offsetTop, height } = visualViewport;
  list.style.left = `${left}px`;
  list.style.width = `${Math.min(width, 360)}px`;
  const fitsBelow = bottom + list.offsetHeight < offsetTop + height;
  list.style.top = `${fitsBelow ? bottom : Math.max(top - list.offsetHeight, offsetTop)}px`;
}

async function open() {
  const found = started();
  if (!found) return close();
  const typed = found[1] ?? found[2];
  const before = closings;
  const answer = await ask(`carnet-names?${new URLSearchParams({ q: typed })}`);
  if (closings !== before || started()?.[0] !== found[0] || document.activeElement !== field) return;
  close();
  const list = answer?.ok && parse(answer.text).getElementById("suggestions");
  const createsNone = field.closest("[data-mentions=known]") || found[2]?.split(" ").length > NEW_NAME_WORDS;
  if (list && createsNone) list.querySelector("[data-new]")?.remove();
  if (!list?.childElementCount) return;
  (field.closest("dialog, main") ?? document.body).append(list);
  position(list);
  // A panel that is moved by a transform is what its fixed children are placed from.
  list.style.left = `${2 * Number.parseFloat(list.style.left) - list.getBoundingClientRect().left}px`;
  list.style.top = `${2 * Number.parseFloat(list.style.top) - list.getBoundingClientRect().top}px`;
  // Enter ends a line, unless there is a page to take.
  choose(list.querySelector("[role=option]:not([data-new])"));
}

export function suggest(typedIn) {
  if (field !== typedIn || !started()) close();
  field = typedIn;
  clearTimeout(timer);
  timer = setTimeout(open, PAUSE);
}

function take(option) {
  const found = started();
  close();
  if (!found) return;
  const caret = field.selectionStart;
  const end = caret + (field.value.startsWith("]]", caret) ? 2 : 0);
  field.setRangeText(`[[${option.dataset.name.replace(/[[\]|]/g, " ")}]]`, caret - found[0].length, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function onKey(event) {
  const list = options();
  if (event.target !== field || !list.length || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) choose(list.at((list.indexOf(chosen()) + step) % list.length));
  else if (event.key === "Escape") close();
  else if (["Enter", "Tab"].includes(event.key) && chosen()) take(chosen());
  else return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("keydown", onKey, true);
// The field keeps the focus, and a phone its keyboard.
on("mousedown", "#suggestions", (_, event) => event.preventDefault());
on("click", "#suggestions [role=option]", take);
on("focusout", "[data-mentions]", close);
