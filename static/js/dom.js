export const page = document.body.dataset;
export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const hear = (name, handle) => document.addEventListener(name, (event) => handle(event.detail));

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

// Storage may be full or forbidden, and play goes on without it.
export function stored(name, value, area = "localStorage") {
  try {
    if (value === undefined) return JSON.parse(window[area].getItem(name));
    if (value === null) window[area].removeItem(name);
    else window[area].setItem(name, JSON.stringify(value));
  } catch {}
  return null;
}
