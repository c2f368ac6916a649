// Text saves itself as it is typed, and is kept on the device until the server has it.
import { keyedHeaders } from "./delivery.js";
import { all, ask, hear, on, page, parse, stored } from "./dom.js";
import { mergeLines } from "./merge.js";
import { catchUp } from "./morph.js";
import { clearErrors, dismiss, reason, showErrors, toast } from "./notices.js";
import { apply, whenFree } from "./updates.js";

const PAUSE = 600;
// Also those whose panel has closed since.
const unsaved = new Set();
const draft = (field, value) => stored(`${page.seat}draft:${field.dataset.text ?? field.id}`, value);
const keep = (field) =>
  draft(field, field.dirty ? { value: field.value, seen: field.dataset.seen, sent: field.sent } : null);

function edited(field) {
  field.dirty = true;
  unsaved.add(field);
  field.parentNode.removeAttribute("data-local-saved");
  keep(field);
  clearTimeout(field.timer);
  field.timer = setTimeout(save, PAUSE, field);
}

async function save(field) {
  if (!unsaved.has(field) || field.saving) return;
  const { dataset } = field;
  // A save whose answer was lost goes again first, or the next would be in conflict with one's own words.
  field.sent ??= { text: dataset.text, value: field.value, seen: dataset.seen };
  const { sent } = field;
  keep(field);
  field.saving = true;
  const answer = await ask("text", { method: "POST", headers: keyedHeaders(), body: new URLSearchParams(sent) }).then(
    whenFree,
  );
  field.saving = false;
  const version = answer?.headers.get("Tablee-Version"),
    content = parse(answer?.text ?? "");
  const errors = all("[data-error]", content),
    overtaken = field.value !== sent.value || dataset.seen !== sent.seen;
  if (!version && !errors.length && ![403, 404, 413].includes(answer?.status)) {
    if (!field.warned) toast(reason(answer) || "unsaved", field);
    field.warned = true;
    return;
  }
  dismiss(field);
  clearErrors(field);
  field.sent = field.warned = null;
  apply(content);
  if (version) {
    dataset.seen = version;
    field.base = sent.value;
    field.dirty = overtaken;
    if (field.incoming?.dataset?.seen === sent.seen) field.incoming = null;
    field.parentNode.toggleAttribute("data-local-saved", !overtaken);
  }
  keep(field);
  // A refused text waits for its writer.
  if (!overtaken) unsaved.delete(field);
  if (errors.length) showErrors(field, errors);
  else if (!version) toast(reason(answer) || "unsaved");
  catchUp(field);
  if (overtaken) save(field);
}

// For whoever is about to take a field away. It ends once the text is saved, refused, or known to be stuck.
export async function saveNow(field) {
  do {
    if (field.saving) await new Promise((resolve) => setTimeout(resolve, 50));
    else await save(field);
  } while (field.saving);
}

// The text that these changes start from, for a merge.
on("beforeinput", "[data-text]", (field) => {
  if (!field.dirty) field.base = field.value;
});
on("input", "[data-text]", edited);
on("focusout", "[data-text]", (field) => (field.dirty ? save(field) : setTimeout(catchUp, 0, field)));

// The text that one of a conflict's buttons chooses.
export function mergedText(button) {
  const error = button.closest(".error");
  const { field } = error;
  const theirs = error.querySelector("blockquote").textContent;
  const both = field.matches("textarea")
    ? mergeLines(theirs, field.value, field.base)
    : [theirs, field.value].filter(Boolean).join(" / ");
  return { both, theirs, mine: field.value }[button.dataset.merge];
}

on("click", "[data-merge]", (button) => {
  const error = button.closest(".error");
  const { field } = error;
  if (!field.dataset.text) return;
  field.value = mergedText(button);
  field.base = error.querySelector("blockquote").textContent;
  field.dataset.seen = error.dataset.seen;
  field.focus();
  edited(field);
  save(field);
});

const saveAll = () => unsaved.forEach(save);
hear("reachable", saveAll);
document.addEventListener("visibilitychange", saveAll);
setInterval(() => {
  for (const field of unsaved) if (field.warned) save(field);
}, 3000);

// A number being typed is spared by updates until it is accepted or given up.
function letGo(field) {
  if (!field.matches("[data-number]")) return;
  field.dirty = false;
  catchUp(field);
}

function giveUp(field) {
  letGo(field);
  if (field.matches("[data-number]")) field.value = field.defaultValue;
}

on("input", "[data-number]", (field) => (field.dirty = true));
on("focusin", "[data-number]", (field) => field.select());
on("focusout", "[data-number]", (field) => field.value === field.defaultValue && setTimeout(letGo, 0, field));
hear("abandoned", giveUp);

// A form is emptied once sent, but for whatever was typed while it was on its way.
on("input", "[data-draft]", (field) => draft(field, { value: field.value }));
hear("answered", ({ source, sent, errors }) => {
  if (errors.length) return;
  giveUp(source);
  for (const field of all("[data-draft]", source)) {
    const before = sent.get(field.name) ?? "";
    field.rest = field.value.startsWith(before) ? field.value.slice(before.length) : field.value;
    draft(field, field.rest ? { value: field.rest } : null);
  }
});
hear("done", (form) => {
  for (const field of all("[data-draft]", form)) if (field.rest) field.value = field.rest;
});

// Also for a field that the page fetches later.
function restoreDrafts() {
  for (const field of all("[data-text], [data-draft]")) {
    const kept = !field.restored && !field.closest("#mirror") && draft(field);
    field.restored = true;
    if (!kept || field.dirty) continue;
    field.value = kept.value;
    if (!field.dataset.text) continue;
    field.dataset.seen = kept.seen;
    field.sent = kept.sent;
    edited(field);
  }
}

restoreDrafts();
hear("placed", (live) => live || restoreDrafts());
