// The pages that are offered under a subject or a blank. A tap writes one's name there, and typing looks for others.
import { all, ask, byId, hear, on, parse } from "./dom.js";

const PAUSE = 150;
const fieldOf = (offers) => offers.previousElementSibling.querySelector("input");
let timer;

function markChosen() {
  for (const chip of all("[data-subject]")) {
    chip.setAttribute("aria-pressed", chip.textContent === fieldOf(chip.parentNode).value);
  }
}

async function search(offers, field) {
  const name = field.value;
  const answer = await ask(`carnet-subjects?${new URLSearchParams({ name, field: field.dataset.text ?? field.name })}`);
  if (!answer?.ok || field.value !== name) return;
  const wasTicked = offers.querySelector(":checked");
  offers.replaceChildren(parse(answer.text));
  for (const box of all("input", offers)) box.checked = wasTicked;
  htmx.process(offers);
  markChosen();
}

on("click", "[data-subject]", (chip) => {
  const field = fieldOf(chip.parentNode);
  field.value = field.value === chip.textContent ? "" : chip.textContent;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
on("input", ".field", (box, { target, isTrusted }) => {
  const offers = box.nextElementSibling;
  if (!offers?.matches(".subjects") || !byId("subjects")) return;
  clearTimeout(timer);
  // After a tap, the other pages stay where they are.
  if (isTrusted) timer = setTimeout(search, PAUSE, offers, target);
  markChosen();
});
hear("answered", ({ source, errors }) => source.matches(".subjects button") && !errors.length && source.remove());
// slots.js then brings back the usual ones.
hear("opening", (panel) => {
  for (const offers of all(".subjects", panel)) offers.replaceChildren();
  setTimeout(markChosen);
});
hear("updated", () => queueMicrotask(markChosen));
