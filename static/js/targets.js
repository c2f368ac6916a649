// The adversaries that a card's damage can go to. The MC's screen lists them once, and each card offers them.
import { all, byId, hear } from "./dom.js";
import { morph } from "./morph.js";

const OFFERED = 4;

function standing() {
  const rows = all("[data-adversary]").map((foe) => ({
    ref: foe.dataset.adversary,
    name: foe.dataset.label,
    rank: foe.dataset.rank,
    row: foe.closest(".adversary").id,
    group: foe.closest("[data-group]")?.dataset.group,
    revealed: foe.closest("[data-revealed]") !== null,
  }));
  return rows.sort((a, b) => b.revealed - a.revealed);
}

// The first few rows, each with those of its foes that are given.
function offered(targets) {
  const rows = [...new Set(targets.map(({ row }) => row))].slice(0, OFFERED);
  return rows.map((id) => targets.filter(({ row }) => row === id));
}

function button(id, address, text, foes) {
  const made = Object.assign(document.createElement("button"), { id, type: "button", className: "chip" });
  made.textContent = text;
  made.setAttribute("hx-post", address);
  made.setAttribute("hx-vals", JSON.stringify({ adversaries: foes.map(({ ref }) => ref) }));
  return made;
}

// A button for a lone foe. A group has a line, with a button for each member and one for them all.
function offer(id, address, foes) {
  const [{ ref, name, group }] = foes;
  if (foes.length === 1) return button(`${id}-${ref}`, address, `→ ${name}`, foes);
  const line = Object.assign(document.createElement("div"), { className: "chips group-targets" });
  line.append(Object.assign(document.createElement("span"), { textContent: `→ ${group}` }));
  for (const foe of foes) {
    line.append(button(`${id}-${foe.ref}`, address, foe.rank, [foe]));
    line.lastChild.setAttribute("aria-label", `→ ${foe.name}`);
  }
  const everyone = byId("targets").dataset.all;
  line.append(button(`${id}-${ref}-all`, address, everyone, foes));
  line.lastChild.setAttribute("aria-label", `→ ${group} · ${everyone}`);
  return line;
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
  const shown = JSON.stringify([offered(targets), listed]);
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
  chips.prepend(...offered(targets).map((foes) => offer(`${id}-hit`, address, foes)));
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
