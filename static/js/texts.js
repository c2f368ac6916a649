// Text saves itself as it is typed, and is kept on the device until the server has it.
import { all, hear, on, page, stored } from "./dom.js";

const PAUSE = 600;
const draft = (field, value) => stored(`${page.seat}draft:${field.dataset.text ?? field.id}`, value);
const same = (a, b) => a?.trim().replace(/\s+/g, " ") === b.trim().replace(/\s+/g, " ");

function edited(field) {
  field.dirty = true;
  field.blocked = false;
  field.parentNode.removeAttribute("data-local-saved");
  draft(field, { value: field.value, seen: field.dataset.seen });
  clearTimeout(field.timer);
  field.timer = setTimeout(save, PAUSE, field);
}

async function save(field) {
  if (!field.dirty || field.saving || field.blocked) return;
  field.saving = true;
  const values = { text: field.dataset.text, value: field.value, seen: field.dataset.seen };
  field.sent = [...(field.sent ?? []), field.value];
  await htmx.ajax("POST", "text", { source: field.isConnected ? field : document.body, values });
  field.saving = false;
  if (field.value !== values.value || field.dataset.seen !== values.seen) save(field);
}

hear("answered", ({ source: field, gesture, response, errors }) => {
  if (field.matches("form") && !errors.length) all("[data-draft]", field).forEach((each) => draft(each, null));
  if (field.matches("[data-number]")) field.dirty = errors.length > 0;
  if (!field.dataset.text) return;
  const conflict = errors[0]?.dataset.seen;
  // A save whose answer was lost comes back as a conflict with one's own words.
  if (conflict && field.sent.some((sent) => same(sent, errors[0].querySelector("blockquote").textContent))) {
    field.dataset.seen = conflict;
    errors.length = 0;
  } else if (errors.length) field.blocked = field.value === gesture.request.body.get("value");
  else if (response.headers.has("Tablee-Version")) {
    field.dataset.seen = response.headers.get("Tablee-Version");
    field.dirty = field.value !== gesture.request.body.get("value");
    field.sent = [];
    field.incoming = null;
    draft(field, field.dirty ? { value: field.value, seen: field.dataset.seen } : null);
    field.parentNode.toggleAttribute("data-local-saved", !field.dirty);
  }
});

on("input", "[data-text]", edited);
on("input", "[data-draft]", (field) => draft(field, { value: field.value }));
on("input", "[data-number]", (field) => (field.dirty = true));
on("focusin", "[data-number]", (field) => field.select());
on("focusout", "[data-text]", (field) => {
  if (field.dirty) return save(field);
  if (field.incoming) [field.value, field.dataset.seen] = [field.incoming.value, field.incoming.dataset.seen];
  field.incoming = null;
});

on("click", "[data-merge]", (button) => {
  const error = button.closest(".error");
  const { field } = error, theirs = error.querySelector("blockquote").textContent;
  const both = [theirs, field.value].join(field.matches("textarea") ? "\n\n" : " / ");
  field.value = { both, theirs, mine: field.value }[button.dataset.merge];
  field.dataset.seen = error.dataset.seen;
  edited(field);
  save(field);
});

const saveAll = () => all("[data-text]").forEach(save);
hear("reachable", saveAll);
document.addEventListener("visibilitychange", saveAll);

for (const field of all("[data-text], [data-draft]")) {
  const kept = draft(field);
  if (!kept) continue;
  field.value = kept.value;
  if (!field.dataset.text) continue;
  field.dataset.seen = kept.seen;
  edited(field);
}
