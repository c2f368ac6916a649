// The adversaries that a card's damage can go to. The MC's screen lists them once, and each card offers them.
import { all, byId, hear, make } from "./dom.js";
import { morph } from "./morph.js";

const OFFERED = 4;
// A group takes a whole line, so only the latest cards offer it unfolded.
const CARDS_WITH_GROUPS = 2;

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

// The foes of the first few rows, row by row, with groups first.
function offered(targets, withGroups) {
  const ids = [...new Set(targets.map(({ row }) => row))];
  const rows = ids.map((id) => targets.filter(({ row }) => row === id));
  const first = rows.filter((foes) => withGroups || foes.length === 1).slice(0, OFFERED);
  return first.sort((a, b) => (b.length > 1) - (a.length > 1));
}

function button(id, address, ref, text) {
  const made = make("button", { id: `${id}-${ref}`, type: "button", className: "chip", textContent: text });
  made.setAttribute("hx-post", address);
  made.setAttribute("hx-vals", `{"adversaries":${ref}}`);
  return made;
}

// A button for a lone foe. A group has a line, with a button for each member and one that sends them all.
function offer(id, address, foes) {
  const [{ ref, name, group, row }] = foes;
  if (foes.length === 1) return button(id, address, ref, `→ ${name}`);
  const line = make("div", { className: "chips group-targets" });
  const form = make("form", { id: `${id}-${row}` });
  form.setAttribute("hx-post", address);
  line.append(make("span", { textContent: `→ ${group}` }));
  for (const foe of foes) {
    const one = button(id, address, foe.ref, foe.rank);
    one.setAttribute("aria-label", `→ ${foe.name}`);
    line.append(one);
    form.append(make("input", { type: "hidden", name: "adversaries", value: foe.ref }));
  }
  const everyone = make("button", {
    id: `${form.id}-all`,
    className: "chip",
    textContent: byId("targets").dataset.all,
  });
  everyone.setAttribute("aria-label", `→ ${group} · ${everyone.textContent}`);
  form.append(everyone);
  line.append(form);
  return line;
}

function checkbox(id, { ref, name }) {
  const label = make("label", { className: "chip" });
  const input = make("input", { id: `${id}-${ref}`, type: "checkbox" });
  Object.assign(input, { name: "adversaries", value: ref });
  label.append(input, name);
  return label;
}

function fill(holder, adversaries, withGroups) {
  const struck = holder.dataset.struck.split(" ");
  const targets = adversaries.filter(({ ref }) => !struck.includes(ref));
  // The whole list is built only once it is asked for.
  const listed = holder.querySelector("[data-local-open]") ? targets : [];
  const rows = offered(targets, withGroups);
  const shown = JSON.stringify([rows, listed]);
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
  chips.prepend(...rows.map((foes) => offer(`${id}-hit`, address, foes)));
  form.id = `${id}-all`;
  form.setAttribute("hx-post", address);
  form.firstElementChild.append(...listed.map((each) => checkbox(`${id}-tick`, each)));
  morph(holder, next);
}

function fillAll() {
  const adversaries = standing();
  const holders = all("[data-blow]");
  const cards = [...new Set(holders.map((holder) => holder.dataset.blow))];
  const latest = cards.sort((a, b) => b - a).slice(0, CARDS_WITH_GROUPS);
  for (const holder of holders) fill(holder, adversaries, latest.includes(holder.dataset.blow));
}

if (byId("targets")) {
  hear("updated", fillAll);
  hear("folded", fillAll);
  hear("opening", fillAll);
  fillAll();
}
