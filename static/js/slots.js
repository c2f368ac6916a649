// What a screen holds once and shows in several places. `data-slot` names the element or the template whose
// content it copies, its `own` template, or a list of gear.js. The slots of a closed panel wait until it opens.
import { all, byId, hear, page } from "./dom.js";
import { gearSlots } from "./gear.js";
import { morph } from "./morph.js";

// A Move's panel or tile holds its own template, unless the MC's request has brought another.
const ownTemplate = (slot) => byId(`asked-${slot.closest("[id]").id}`) ?? slot.previousElementSibling;

function contentOf(slot, form) {
  const name = slot.dataset.slot;
  if (name in gearSlots) return gearSlots[name]((form ?? slot).dataset);
  const source = name === "own" ? ownTemplate(slot) : byId(name);
  return (source?.content ?? source)?.cloneNode(true).childNodes ?? [];
}

function fill(slot) {
  const form = slot.closest("form");
  const next = slot.cloneNode();
  next.append(...contentOf(slot, form));
  if ("peopleFirst" in slot.dataset) next.prepend(...all('[data-subject="pnj"]', next));
  // In a shared template, the ids that start with `own-` take the name of the panel that shows it.
  const owner = form?.id.replace(/-form$/, "") ?? slot.closest("dialog")?.id;
  for (const name of ["id", "aria-controls"]) {
    for (const each of all(`[${name}^="own-"]`, next)) {
      each.setAttribute(name, each.getAttribute(name).replace("own", owner));
    }
  }
  const html = next.innerHTML;
  if (html !== slot.shown || !slot.hasChildNodes()) {
    slot.shown = html;
    if (slot.hasChildNodes() && next.hasChildNodes()) morph(slot, next);
    else slot.replaceChildren(...next.childNodes);
    htmx.process(slot);
    // The weapon that was picked may have just left the sheet.
    const usual = slot.querySelector("[type=radio][checked]");
    if (usual && !slot.querySelector("[type=radio]:checked")) usual.checked = true;
  }
  fillWithin(slot);
}

function fillWithin(root) {
  // The nested ones are left to their parent, which may replace them.
  const isOutermost = (slot) => [root, null].includes(slot.parentElement.closest("[data-slot]"));
  const isWanted = (slot) => root !== document || !slot.closest("dialog:not([open])");
  for (const slot of all("[data-slot]", root).filter(isWanted).filter(isOutermost)) fill(slot);
}

if (page.pj) {
  hear("opening", fillWithin);
  hear("updated", () => fillWithin(document));
  fillWithin(document);
}
