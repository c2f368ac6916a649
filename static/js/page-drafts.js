// A `<form data-keep="name">` is kept on the device until it is saved.
// One named "a/b" is a step of the form named "a", and its draft goes with that one's.
import { all, emit, fillIn, hear, on, page, stored } from "./dom.js";
import { toast } from "./notices.js";
import { addressOf, fieldsOf, fingerprint, hasArrived, NOT_FILLED_IN, post, setBusy } from "./submit.js";

const KEPT = "form[data-keep]";
// By name: `saved` is the form's fields as the server first sent them, and `latest` as they were last seen.
const states = new Map();
const known = new WeakSet();

const storageKey = (form) => `${page.seat}form:${form.dataset.keep}`;
const stateOf = (form) => states.get(form.dataset.keep);
const same = (some, others) => JSON.stringify(some) === JSON.stringify(others);
const versionIn = (fields) => fields.find(([name]) => name === "seen")?.[1];
const withoutVersion = (fields) => fields.filter(([name]) => name !== "seen");

// Shows the parts of forms/draft.html that are named, and no other.
function say(form, ...names) {
  const notice = form.querySelector(".draft");
  notice.hidden = names.length === 0;
  for (const part of all("[data-says]", notice)) part.hidden = !names.includes(part.dataset.says);
}

function keep(form, step) {
  const state = stateOf(form);
  if (!state || state.paused) return;
  const fields = fieldsOf(form);
  state.latest = fields;
  if (same(fields, state.saved)) return stored(storageKey(form), null);
  form.touched = true;
  const draft = { fields, attempt: form.attempt, step };
  stored(storageKey(form), draft);
  if (!same(stored(storageKey(form)), draft)) say(form, "unkept");
}

// A form that is only open in another tab must leave the draft alone.
function keepChanges() {
  for (const form of all(KEPT)) {
    if (!same(fieldsOf(form), stateOf(form)?.latest)) keep(form);
  }
}

function forget(form) {
  const key = storageKey(form);
  stateOf(form).paused = true;
  stored(key, null);
  try {
    for (const each of Object.keys(localStorage)) {
      if (each.startsWith(`${key}/`)) stored(each, null);
    }
  } catch {
    // Storage is forbidden, so it holds nothing.
  }
}

function fill(form, fields) {
  fillIn(all(`[name]:not(button, ${NOT_FILLED_IN})`, form), fields);
  return form;
}

// Only the server can draw a form's rows and its preview. Gives the new form, or nothing.
async function redraw(form, fields) {
  const others = all(NOT_FILLED_IN, form).map((input) => [input.name, input.value]);
  const outcome = await post(addressOf(form), new URLSearchParams([...others, ...fields, ["draft", "1"]]));
  const drawn = outcome.document?.getElementById(form.id);
  if (!drawn) return toast(outcome.failure);
  form.replaceWith(drawn);
  known.add(drawn);
  htmx.process(drawn);
  return drawn;
}

// Gives the form that now holds the fields. Until one does, the draft is left as it is.
async function put(form, fields) {
  const state = stateOf(form);
  state.paused = true;
  setBusy(form, true);
  const filled = "redrawn" in form.dataset ? await redraw(form, fields) : fill(form, fields);
  setBusy(form, false);
  if (!filled) return;
  emit("updated");
  state.paused = false;
  return filled;
}

async function restore(form, { fields, attempt }) {
  const state = stateOf(form);
  const filled = await put(form, fields);
  if (!filled) {
    state.aside = { fields, attempt };
    say(form, "waiting", "resume");
    return;
  }
  filled.attempt = attempt;
  keep(filled);
  say(filled, versionIn(fields) === versionIn(state.saved) ? "restored" : "outdated", "discard");
  return filled;
}

// Whether the draft was saved after all, by a sending whose answer never came.
async function wasSaved(form, { fields, attempt, step }) {
  if (!step && same(withoutVersion(fields), withoutVersion(stateOf(form).saved))) return true;
  if (!attempt || attempt.contents !== fingerprint(fields)) return false;
  setBusy(form, true);
  const arrived = await hasArrived(attempt.key);
  setBusy(form, false);
  return arrived;
}

async function begin(form) {
  const saved = fieldsOf(form);
  states.set(form.dataset.keep, { saved, latest: saved });
  const draft = stored(storageKey(form));
  if (!Array.isArray(draft?.fields)) return;
  if (await wasSaved(form, draft)) {
    stored(storageKey(form), null);
    if (draft.attempt) say(form, "arrived");
    return;
  }
  const filled = await restore(form, draft);
  const button = filled && all("[data-step]", filled).find((each) => each.dataset.step === draft.step);
  // Someone who came by Back or Forward must be able to go on that way.
  const passing = performance.getEntriesByType("navigation")[0]?.type === "back_forward" && !history.state?.depth;
  if (button && !passing) filled.requestSubmit(button);
}

// `sender` is the form whose answer is on screen, if any.
function watch(sender) {
  for (const form of all(KEPT)) {
    const name = form.dataset.keep;
    const continues = known.has(form) || `${sender?.dataset.keep ?? sender?.dataset.returns}/`.startsWith(`${name}/`);
    known.add(form);
    if (continues && stateOf(form)) keep(form);
    else begin(form);
  }
}

on("click", "[data-says=discard]", async ({ form }) => {
  const state = stateOf(form);
  const aside = { fields: fieldsOf(form) };
  const filled = await put(form, state.saved);
  state.paused = false;
  if (!filled) return;
  Object.assign(state, { aside, saved: fieldsOf(filled) });
  filled.attempt = null;
  keep(filled);
  say(filled, "discarded", "resume");
  filled.querySelector("[data-says=resume]").focus();
});

on("click", "[data-says=resume]", async ({ form }) => {
  const filled = await restore(form, stateOf(form).aside);
  filled?.querySelector("[data-says=discard]").focus();
});

on("input", KEPT, (form) => {
  const state = stateOf(form);
  // Writing something else gives up the draft that was set aside, and the offer to resume it.
  if (!form.querySelector("[data-says=resume]").hidden) {
    state.paused = false;
    say(form);
  }
  keep(form);
});
// A button may fill a field in, and an answer may add or remove a row.
on("click", `${KEPT} [data-fill]`, keepChanges);
hear("updated", keepChanges);
hear("page-shown", watch);
hear("form-sending", (form) => keep(form));
hear("form-failed", (form) => keep(form));
hear("form-accepted", ({ form, button }) => {
  if (button?.dataset.step) keep(form, button.dataset.step);
  else if (form.matches(KEPT)) forget(form);
  else if ("endsDrafts" in form.dataset) all(KEPT).forEach(forget);
});

watch();
