// The PJ's items, as a roll's form offers them. The sheet lists them once, and each form takes those that it needs.
import { all, byId } from "./dom.js";

const items = () =>
  [...byId("items").children].map((row) => ({
    ...row.dataset,
    ref: row.dataset.item,
    name: row.querySelector("strong").textContent,
  }));
const isNae = (item) => "fiabilite" in item;
// Naming one of these changes what an échec does, so they are offered first.
const isRisky = (item) => isNae(item) || "ether" in item;

function shape(name) {
  const made = byId("gear-shapes").content.querySelector(`[data-shape=${name}]`).cloneNode(true);
  made.removeAttribute("data-shape");
  return made;
}

function choice(name, { ref }, checked = false) {
  const label = shape(name);
  const input = label.querySelector("input");
  input.id = `own-${input.name}-${ref}`;
  input.setAttribute("value", ref);
  input.defaultChecked = checked;
  return label;
}

// The weapons that suit the Move, then the others, then bare hands.
// « Utiliser » picks its own. Otherwise it is the last one used that suits the Move.
function weapons({ suits, unarmed, using }) {
  const own = items().filter((item) => item.weapon);
  const suited = own.filter((item) => !suits || suits.split(" ").includes(item.weapon));
  const hands = { ...byId("unarmed").dataset, ref: "", name: unarmed };
  const [latest = hands] = [...suited].sort((a, b) => b.used - a.used);
  const picked = own.find((item) => item.ref === using) ?? latest;
  return { picked, offered: [...new Set([...suited, ...own]), hands] };
}

function weaponChip(weapon, picked) {
  const label = choice("weapon", weapon, weapon === picked);
  label.querySelector("input").after(weapon.name);
  label.querySelector("small").textContent = [weapon.damage, weapon.munitions, weapon.charges]
    .filter(Boolean)
    .join(" · ");
  return label;
}

function gearChip(item, { using }) {
  const label = choice("gear", item, item.ref === using);
  if (!isNae(item)) for (const icon of all("svg", label)) icon.remove();
  label.append([item.name, item.charges].filter(Boolean).join(" · "));
  return label;
}

function naeOptions({ using }) {
  const objects = items().filter(isNae);
  const picked = objects.find((item) => item.ref === using) ?? objects[0];
  return objects.map((item) => naeOption(item, item === picked));
}

function naeOption(item, picked) {
  const label = choice("nae", item, picked);
  label.querySelector("span").prepend(item.name);
  label.querySelector("small").textContent = `Fiabilité ${item.fiabilite}`;
  return label;
}

function shownFor(chosen, name) {
  const made = shape(name);
  made.dataset.when = `weapon=${chosen.map(({ ref }) => ref).join(",")}`;
  return made;
}

function throwFaces(sides, when) {
  const fieldset = shape("faces");
  fieldset.dataset.when = when;
  fieldset.append(byId(`faces-${sides}`)?.content.cloneNode(true) ?? "");
  return fieldset;
}

function weaponFaces(move) {
  const { offered } = weapons(move);
  return [...new Set(offered.map(({ sides }) => sides))].map((sides) => {
    const alike = offered.filter((weapon) => weapon.sides === sides);
    const fieldset = shownFor(alike, "faces");
    fieldset.id = `own-faces-${sides}`;
    fieldset.append(throwFaces(sides, "of_two="), throwFaces(`${sides}-${sides}`, "of_two!="));
    return fieldset;
  });
}

// The objects that a roll may name, its weapon aside.
function gearChips(move, first) {
  const isFirst = (item) => isRisky(item) || item.ref === move.using;
  const offered = items().filter((item) => !(item.weapon && move.unarmed) && isFirst(item) === first);
  return offered.map((item) => gearChip(item, move));
}

// By the name of its slot, what gives the nodes. `move` is the dataset of the Move's form or tile.
export const gearSlots = {
  weapons(move) {
    const { offered, picked } = weapons(move);
    return offered.map((weapon) => weaponChip(weapon, picked));
  },
  unloaded() {
    const unloaded = items().filter((item) => item.weapon && "unloaded" in item);
    return unloaded.length ? [shownFor(unloaded, "unloaded")] : [];
  },
  "usual-damage": (move) => [weapons(move).picked.damage],
  "weapon-faces": weaponFaces,
  "nae-objects": naeOptions,
  "risky-gear": (move) => gearChips(move, true),
  "other-gear": (move) => gearChips(move, false),
};
