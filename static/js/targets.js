// The adversaries that a card's damage can go to. The MC's screen lists them once, and each card offers them.
import { all, byId, hear } from "./dom.js";
import { morph } from "./morph.js";

const OFFERED = 4;

function standing() {
  const rows = all("[data-adversary]:not(.away)").map((row) => ({
    ref: row.dataset.adversary,
    name: row.querySelector("strong").textContent,
    revealed: "revealed" in row.dataset,
  }));
  return rows.sort((a, b) => b.revealed - a.revealed);
}

function button(id, address, { ref, name }) {
  const made = Object.assign(document.createElement("button"), { id: `${id}-${ref}`, type: "button" });
  made.className = "chip";
  made.textContent = `→ ${name}`;
  made.setAttribute("hx-post", address);
  made.setAttribute("hx-vals", `{"adversaries":${ref}}`);
  return made;
}

function checkbox(id, { ref, name }) {
  const label = Object.assign(document.createElement("label"), { className: "chip" });
  const input = Object.assign(document.createElement("input"), { id: `${id}-${ref}`, type: "checkbox" });
  Object.assign(input, { name: "adversaries", value: ref });
  label.append(input, name);
  return label;
}

function fill(holder, adversaries) {
  const struck = holder.dataset.struck.split(" ");
  const targets = adversaries.filter(({ ref }) => !struck.includes(ref));
  // The whole list is built only once it is asked for.
  const listed = holder.querySelector("[data-local-open]") ? targets : [];
  const shown = JSON.stringify([targets.slice(0, OFFERED), listed]);
  if (holder.shown === shown) return;
  holder.shown = shown;
  if (!targets.length) return holder.replaceChildren();

  const { id } = holder;
  const address = `card-${holder.dataset.blow}-hit`;
  const next = holder.cloneNode();
  next.append(byId("targets").content.cloneNode(true));
  const [chips, form] = next.children;
  chips.firstElementChild.id = `${id}-others`;
  chips.firstElementChild.setAttribute("aria-controls", `${id}-all`);
  chips.prepend(...targets.slice(0, OFFERED).map((each) => button(`${id}-hit`, address, each)));
  form.id = `${id}-all`;
  form.setAttribute("hx-post", address);
  form.firstElementChild.append(...listed.map((each) => checkbox(`${id}-tick`, each)));
  morph(holder, next);
}

function fillAll() {
  const adversaries = standing();
  for (const holder of all("[data-blow]")) fill(holder, adversaries);
}

if (byId("targets")) {
  hear("updated", fillAll);
  hear("folded", fillAll);
  hear("opening", fillAll);
  fillAll();
}
