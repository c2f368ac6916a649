export const page = document.body.dataset;
export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const hear = (name, handle) => document.addEventListener(name, (event) => handle(event.detail));

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();

export function on(name, selector, handle) {
  document.addEventListener(name, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// `pairs` are names and values, as a form sends them. A box that is not among them is unticked.
export function fillIn(fields, pairs) {
  const values = new URLSearchParams(pairs);
  for (const field of fields) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
  }
}

export function loadStylesheet(href, media = "all") {
  return new Promise((resolve) => {
    document.head.append(make("link", { rel: "stylesheet", href, media, onload: resolve, onerror: resolve }));
  });
}

// Gives whether it worked. There is no clipboard API over plain HTTP.
export function toClipboard(text) {
  return navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
}

// Storage may be full or forbidden, and play goes on without it.
export function stored(name, value, area = "localStorage") {
  try {
    if (value === undefined) return JSON.parse(window[area].getItem(name));
    if (value === null) window[area].removeItem(name);
    else window[area].setItem(name, JSON.stringify(value));
  } catch {}
  return null;
}

// crypto.randomUUID is missing over plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A request that always ends: with its whole answer, or with null.
export async function ask(address, options, timeout = 8000) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(timeout), cache: "no-store", ...options });
    const { ok, status, headers } = response;
    // A tunnel that has closed answers 404 too, and that takes nobody's seat away.
    return { ok, status, headers, gone: headers.has("Tablee-Missing"), text: await response.text() };
  } catch {
    return null;
  }
}

const LONGEST_BACKOFF = 30000;
const BACKOFF_GROWTH = 1.3;

// Milliseconds to wait after this many failures in a row: never under `least`, and never the same for two devices.
export function backoff(least, failures = 1) {
  const longest = Math.min(2 * least * BACKOFF_GROWTH ** (failures - 1), least + LONGEST_BACKOFF);
  return least + Math.random() * (longest - least);
}

const LONGEST_HINT = 60000;

// The milliseconds that the server asks a client to wait, or 0.
export function retryAfter(answer) {
  const hint = answer?.headers.get("Retry-After");
  const wait = /^\d+$/.test(hint) ? hint * 1000 : Date.parse(hint) - Date.now();
  return wait > 0 ? Math.min(wait, LONGEST_HINT) : 0;
}

// Gives a function that puts the focus back where it is now, or on the nearest thing that is left.
export function holdFocus() {
  const path = [];
  for (let each = document.activeElement; each && each !== document.body; each = each.parentElement) path.push(each);
  return () => {
    const holds = (each, depth) => !each.disabled && (!depth || each.matches("dialog, article, .box, .pane, main"));
    const left = path.find((each, depth) => each.getClientRects().length && holds(each, depth));
    const target = left?.matches("dialog") ? left.querySelector("h2") : (left ?? (path[0] && all("main")[0]));
    if (target?.tabIndex < 0) target.tabIndex = -1;
    target?.focus({ preventScroll: true });
  };
}
