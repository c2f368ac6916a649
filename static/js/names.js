// What a tap is called in the list of unsent ones, from the words around its control.
import { all, tidy } from "./dom.js";

const LONGEST_TYPED = 40;
const TYPED = "textarea, input:not([type]), input[type=text]";

function wordsOf(element) {
  if (!element) return "";
  const copy = element.cloneNode(true);
  for (const aside of all("small, select, .to-enter", copy)) aside.remove();
  return tidy(element.getAttribute("aria-label") ?? copy.textContent);
}

// The card, panel or row that a control belongs to.
function subjectOf(source) {
  const around = source.closest("[data-title], dialog, .call, .box");
  return around?.dataset.title ?? wordsOf(around?.querySelector("h2, h3, strong, b"));
}

function typedIn(form) {
  const field = all(TYPED, form).find((each) => each.value.trim() && each.matches(":enabled"));
  const letters = [...tidy(field?.value)];
  return letters.length > LONGEST_TYPED ? `${letters.slice(0, LONGEST_TYPED).join("")}…` : letters.join("");
}

function partsOfForm(form, submitter, changed) {
  // A form that saves each change has no button.
  if (form.matches("[hx-trigger]")) return [wordsOf(changed.labels?.[0] ?? changed), subjectOf(form)];
  const button = submitter ?? form.querySelector("button:enabled:not([type=button])");
  if (form.matches("dialog .roll:not(.in-row)")) return [subjectOf(form), button?.name && wordsOf(button)];
  const targets = all("[name=pjs]:checked, [name=adversaries]:checked", form).map((each) => wordsOf(each.labels[0]));
  const formula = tidy(form.elements.formula?.value);
  if (formula) return [`${wordsOf(button)} ${formula}`, targets.join(", ")];
  return [wordsOf(button), targets.join(", ") || typedIn(form) || subjectOf(form)];
}

export function nameOfTap(source, event) {
  const given = event.submitter?.dataset.name ?? source.dataset.name;
  if (given) return given;
  if (source.matches("input")) return `${wordsOf(source)} ${source.defaultValue} → ${tidy(source.value)}`;
  if (source.hasAttribute("aria-label")) return wordsOf(source);
  const isForm = source.matches("form");
  const parts = isForm ? partsOfForm(source, event.submitter, event.target) : [wordsOf(source), subjectOf(source)];
  return [...new Set(parts)].filter(Boolean).join(" · ");
}
