// Words typed in a panel are kept on the device until they are sent: through Escape, another use of it, or a reload.
import { all, fillIn, hear, on, page, stored, tidy } from "./dom.js";

const PANEL_FORM = "dialog form[hx-post], .call form.roll";
const WORDS = "textarea, input:not([type], [inputmode], [name=formula], [name=modifier], [name=bonus], [name=delta])";
// The rest of a roll is chosen afresh each time.
const KEPT_OF_A_ROLL = `${WORDS}, [name=question], [name=secret]`;

const keptFields = (form) => all(form.matches(".roll") ? KEPT_OF_A_ROLL : "[name]:not(button, output)", form);
const topicOf = (form) => form.elements.card?.value ?? form.topic ?? "";

// A form's drafts by topic, which is what it was opened for: a card, a PJ. Only long texts outlive the tab.
function draftsOf(form, changed) {
  const name = `${page.seat}drafts:${form.getAttribute("hx-post")}:${form.id}`;
  return stored(name, changed, form.querySelector("textarea") ? "localStorage" : "sessionStorage") ?? {};
}

function setDraft(form, topic, draft) {
  const drafts = draftsOf(form);
  if (draft) drafts[topic] = draft;
  else delete drafts[topic];
  draftsOf(form, Object.keys(drafts).length ? drafts : null);
}

export function keepDraft(form) {
  // `shown` is the stored text that the form started from.
  const hasWords = all(WORDS, form).some(({ value }) => value.trim() && value !== form.elements.shown?.value);
  setDraft(form, topicOf(form), hasWords && String(new URLSearchParams(new FormData(form))));
}

export function dropDraft(form) {
  setDraft(form, topicOf(form), null);
  form.written = false;
}

// Ticks come back with the words, or a secret would be sent in the open.
export function restoreDraft(form, topic = "") {
  const draft = draftsOf(form)[topic];
  form.topic = topic;
  form.written = Boolean(draft);
  if (!draft) return;
  fillIn(keptFields(form), draft);
  form.touched = true;
}

on("input", PANEL_FORM, (form, { target }) => {
  form.written ||= target.matches(WORDS);
  if (form.written) keepDraft(form);
});

// The answer may come late, when the form is open for something else, so its draft is told by what it says.
hear("answered", ({ source, sent, errors }) => {
  if (errors.length || !source.matches(PANEL_FORM)) return;
  const names = all(`${WORDS}, [name=card]`, source).map((field) => field.name);
  for (const [topic, draft] of Object.entries(draftsOf(source))) {
    const values = new URLSearchParams(draft);
    const wasSent = names.every((name) => tidy(values.get(name)) === tidy(sent.get(name)));
    if (wasSent) setDraft(source, topic, null);
  }
});
